// What the steps of one update hand on to each other. state.h explains the spaces.
#ifndef LIMBER_BODY_FRAME_H
#define LIMBER_BODY_FRAME_H

#include "body/hints.h"
#include "body/state.h"
#include "solve/foot.h"
#include "solve/limb.h"
#include "solve/spine.h"

// The first frame is taken to come this many seconds after the last, so that all that is smoothed starts settled.
#define LONG_AGO 1e6f

// What a body tracker asks of its joint. Body space.
typedef struct tracker {
    limber_transform pose; // Valid while the weight is above 0.
    float weight;          // Against the inferred joint.
} tracker;

// Metres or radians a second, averaged over each pace. Body space.
typedef struct motion {
    vec3 head[PACE_COUNT];
    vec3 gaze_brisk, gaze_slow;
    vec3 wrist_quick[SIDE_COUNT], wrist_slow[SIDE_COUNT];
    real yaw[PACE_COUNT];
    real rooted; // 1 for a user who has kept to one spot for some seconds, however they sway.
} motion;

// The posture as the torso and feet need it.
typedef struct stance {
    real kneel, sit, lie; // Eased weights.
    real upright;         // What they leave for standing and crouching.
    real slide;   // 0 to 1. Lying down or getting up, both feet slide at once, rather than have the hips wait on them.
    vec3 recline; // The way from the head to a low body's hips: flat, unit, body space.
} stance;

// The rotations that the plain rules give the torso, as turns in body space.
typedef struct torso_turns {
    vec3 hips, chest, neck;
} torso_turns;

// Where the planner has a foot in this frame. Body space.
typedef struct foot_goal {
    vec3 place;    // As a footing's, lifted by the swing.
    quat rotation; // Of the ground under it, and its yaw.
    real roll;     // What the swing adds.
} foot_goal;

// The hips as a seat or the base pose has them.
typedef struct pin {
    limber_transform hips; // Room space. Valid while the share is above 0.
    float share;           // Against the tracked or inferred hips.
    float seated;          // The seat's part in that.
} pin;

// A solved leg.
typedef struct posed_leg {
    limb_pose limb;
    foot_pose foot;
} posed_leg;

// Room space.
typedef struct terrain {
    real height;
    vec3 normal;
} terrain;

// A hand that is not wholly on its device.
typedef struct held_hand {
    transform wrist; // Valid while the share is above 0.
    real share;      // Against the device.
} held_hand;

// Body space unless marked.
typedef struct frame {
    // What a body may only have when it is solved alone.
    bool born;  // The body has no history at all.
    bool first; // It has none on this avatar.
    bool is_desktop;
    bool has_trackers;
    bool pairs_sides; // It is plain, and may solve its two sides in lanes.
    pin pin;
    float handed[SIDE_COUNT]; // How far each foot is out of the planner's hands, for the host's walk.

#if LANES == 1
    space space;
    tracking_fit fit;
    vec3 origin;          // Of room space, in steady space.
    float headset_height; // Of the head joint, before it was kept off the floor.
    vec3 hips_place;      // Where a tracker or a pin asks for the hips bone.
#endif

    // What the steps start from.
    real seconds;
    vec3 shift;   // How far the origin has moved since the last frame.
    vec3 travel;  // The stick's velocity. Room space.
    vec3 passage; // How far that and the shift have taken the origin over the ground.
    terrain ground[SIDE_COUNT];
    real floor;                // The height of the ground under the body.
    real drop;                 // Of the head joint, from standing on that ground.
    real height;               // Of that joint, as a share of standing.
    real tiptoeing;            // 0 to 1, as the user rises above their own height.
    real fits_legs;            // 1 if the scale may allow for short legs, else 0.
    real trust;                // In the hints, by the preferences and the hands.
    real has_hand[SIDE_COUNT]; // 1 if it is tracked, else 0.
    held_hand held[SIDE_COUNT];
    // The joint of each device that is tracked, and always the head's. Room space.
    transform room[LANES == 1 ? LIMBER_ROLE_COUNT : LIMBER_ROLE_HIPS];

    // What they leave, for reports and late updates.
    quat facing; // From body space to room space.
    transform head;
    transform wrist[SIDE_COUNT];
    spine_goal torso;
    spine_pose spine;
    posed_leg leg[SIDE_COUNT];

    // Also only for a body alone, but for the head's and hands' devices. A body in a lane uses nothing after those.
#if LANES == 1
    devices devices;
#endif
    tracker tracker[LIMBER_ROLE_COUNT]; // For the roles from the hips on.
    tracker hips_rotation;

    // What they only hand on to each other, in the order in which they find it.
    smoothing pace[PACE_COUNT];
    real turned;   // Radians since the last frame.
    real head_yaw; // From the body's.
    vec3 nod;      // Along the floor from the head joint, to where it would be if the head were of a human's size.
    motion motion;
    stance stance;
    torso_turns plain;
    real trunk_drop; // The head's drop, less what bending the neck explains.
    vec3 drift;      // How far the body is leaning out from where its feet have been.
    hints hints;
    vec3 pelvis;
    vec3 surprise;         // How far along the floor the trackers have put the pelvis from where it was inferred.
    vec3 home[SIDE_COUNT]; // Where each foot would best stand now.
    foot_goal foot[SIDE_COUNT];
} frame;

// Leaves out all that a body may only have when it is solved alone.
static inline void make_plain(frame *frame) {
    memset(frame, 0, offsetof(struct frame, seconds));
    memset(frame->tracker, 0, sizeof frame->tracker);
    frame->hips_rotation = (tracker){0};
}

// The seconds over which each pace averages: its half-life over ln 2.
static inline float pace_seconds(int pace) {
    const float half_life[PACE_COUNT] = {0.035f, 0.1f, 0.3f};
    return half_life[pace] / LN_2;
}

// `facing` turns about Y alone, which makes these cheaper than a general rotation.
static inline vec3 to_room(const frame *frame, vec3 body) {
    real along = 1 - 2 * square(frame->facing.y);
    real aside = 2 * frame->facing.y * frame->facing.w;
    return VEC3(body.x * along + body.z * aside, body.y, body.z * along - body.x * aside);
}

static inline vec3 to_body(const frame *frame, vec3 room) {
    vec3 mirrored = to_room(frame, VEC3(-room.x, room.y, room.z));
    return VEC3(-mirrored.x, mirrored.y, mirrored.z);
}

static inline transform transform_to_body(const frame *frame, transform room) {
    return (transform){to_body(frame, room.position), quat_relative(frame->facing, room.rotation)};
}

static inline bool are_both_tracked(const frame *frame, limber_role left) {
    return frame->tracker[left].weight >= 1 && frame->tracker[left + 1].weight >= 1;
}

static inline bool is_torso_tracked(const frame *frame) {
    return are_both_tracked(frame, LIMBER_ROLE_HIPS); // The chest is the next role.
}

#endif
