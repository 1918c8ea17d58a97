// LimberSolver: one body with its rig, calibrator and network ends, for LimberBody's scripts. It is not a public class.
// A method that can fail returns the error's message, or else an empty string.
#ifndef LIMBER_GODOT_SOLVER_H
#define LIMBER_GODOT_SOLVER_H

#include "classes.h"
#include "limber/controls.h"
#include "limber/math.h"
#include "limber/net.h"

enum { MOST_DEVICES = 64 };

// What begin_frame clears, and the methods after it fill. `input` and `controls` point into the rest.
typedef struct frame {
    limber_input input;
    limber_controls controls;
    limber_device devices[MOST_DEVICES]; // Their names are owned.
    uint32_t device_count;
    limber_play_space play_space;
    limber_ground ground[2];
    limber_fingers fingers[2];
    limber_transform finger_joints[2][LIMBER_HAND_JOINT_COUNT];
    limber_desktop desktop;
    limber_seat seat;
} frame;

typedef struct solver {
    instance base;
    limber_prefs *defaults;
    limber_rig *rig; // The mannequin's until a skeleton is bound, so that there is always a body.
    limber_body *body;
    limber_calibrator *calibrator;
    limber_sender *sender;
    limber_receiver *receiver; // NULL unless the body is a remote player's.
    frame frame;

    // The rig's nodes are the skeleton's bones, by index, and then the Skeleton3D itself.
    int32_t bone_count;
    limber_transform *locals, *animated; // For each node: the pose to write, and the skeleton's own.
    limber_transform *rest;              // For each bone, as the skeleton has it.
    limber_pose *base_pose;
} solver;

extern const class_table solver_class;
extern const method skeleton_methods[], frame_methods[], report_methods[], calibration_methods[];

// Call it once the engine's scene classes are registered.
void skeleton_find_methods(void);

void frame_clear(frame *cleared);

#endif
