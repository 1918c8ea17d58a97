// Motion as the program measures and draws it: where each bone of the body is, frame by frame.
#ifndef LIMBER_CLI_FILES_MOTION_H
#define LIMBER_CLI_FILES_MOTION_H

#include "limber/controls.h"
#include "limber/io.h"
#include "util/geometry.h"

#include <stdbool.h>

// Every bone but the jaw and the fingers.
enum { BODY_BONES = LIMBER_BONE_RIGHT_EYE + 1 };

// What the solver was asked for, at the avatar's scale.
typedef struct targets {
    uint32_t tracked_roles; // Bit (1 << role) for each that is there.
    transform of[LIMBER_ROLE_COUNT];
} targets;

typedef struct frame {
    double time;                 // Seconds since the motion began.
    transform bones[BODY_BONES]; // In play space. An unmapped bone sits on its parent.
    targets targets;
    size_t first_mark, mark_count; // Among its motion's.
} frame;

typedef struct motion {
    frame *frames; // In rising time.
    size_t count;
    bool has_position[BODY_BONES], has_rotation[BODY_BONES];
    bool has_targets;
    limber_rig_info body; // Zero, as `rest` is, for motion that came without a skeleton.
    frame rest;
    limber_mark *marks; // The body's debug drawing, if that was asked for.
    size_t mark_count;
} motion;

// Parts of a motion, in order and apart. The owner frees `items`.
typedef struct time_ranges {
    limber_time_range *items;
    size_t count;
} time_ranges;

void time_ranges_add(time_ranges *ranges, double from, double to);

// The bone on that side, given the left one.
limber_bone bone_on(limber_side side, limber_bone left_bone);

// Motion with no frames yet.
motion motion_for(const limber_rig *rig);

// Adds a zeroed frame.
frame *motion_add(motion *motion, double time);
frame *motion_add_pose(motion *motion, double time, const limber_rig *rig, const limber_pose *pose);

// Gives the last frame this mark too.
void motion_add_mark(motion *motion, limber_mark mark);

limber_pose *create_pose(void);

// The last clip of an avatar that was loaded from `path`.
limber_clip *read_last_clip(const limber_avatar *avatar, const char *path);

// Its seconds, without reading its poses.
double measure_last_clip(const limber_avatar *avatar, const char *path);

// As limber_clip_sample, but upright and on the floor whatever the file's axes and origin.
void sample_upright(const limber_clip *clip, double time, limber_pose *pose);

// That clip, with a frame for each key: stood upright, or left in the play space that it was solved in.
// `wanted` is NULL for all of it. Otherwise other parts may be missing.
motion motion_from_clip(const limber_avatar *avatar, const char *path, const time_ranges *wanted);
motion motion_as_solved(const limber_avatar *avatar, const char *path, const time_ranges *wanted);
void motion_free(motion *motion);

// These need at least one frame.
double motion_end(const motion *motion);
const frame *motion_nearest(const motion *motion, double time);
frame motion_between(const motion *motion, double time); // Bones only.

#endif
