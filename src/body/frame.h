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
    transform pose; // Valid while the weight is above 0.
    float weight;   // Against the inferred joint.
} tracker;

// Metres or radians a second, averaged over each pace. Body space.
typedef struct motion {
    vec3 head[PACE_COUNT];
    vec3 gaze[PACE_COUNT];
    vec3 wrist[SIDE_COUNT][PACE_COUNT];
    float yaw[PACE_COUNT];
    float rooted; // 1 for a user who has kept to one spot for some seconds, however they sway.
} motion;

// The posture as the torso and feet need it.
typedef struct stance {
    float kneel, sit, lie; // Eased weights.
    float upright;         // What they leave for standing and crouching.
    float slide;  // 0 to 1. Lying down or getting up, both feet slide at once, rather than have the hips wait on them.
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
    float roll;    // What the swing adds.
} foot_goal;

// The hips as a seat or the base pose has them.
typedef struct pin {
    transform hips; // Room space. Valid while the share is above 0.
    float share;    // Against the tracked or inferred hips.
    float seated;   // The seat's part in that.
} pin;

// A solved leg.
typedef struct posed_leg {
    limb_pose limb;
    foot_pose foot;
} posed_leg;

// Filled by the steps in turn. Body space unless marked.
typedef struct frame {
    // lb_targets_read
    bool born;  // The body has no history at all.
    bool first; // It has none on this avatar.
    float seconds;
    smoothing pace[PACE_COUNT];
    bool is_desktop;
    space space;
    devices devices;
    tracking_fit fit;
    vec3 origin;                       // Of room space, in steady space.
    vec3 shift;                        // How far that origin has moved since the last frame.
    vec3 travel;                       // The stick's velocity. Room space.
    vec3 passage;                      // How far that and the shift have taken the origin over the ground.
    transform room[LIMBER_ROLE_COUNT]; // The joint of each device that is tracked, and always the head's. Room space.
    limber_ground ground[SIDE_COUNT];
    float headset_height; // Of the head joint, before it was kept off the floor.
    float floor;          // The height of the ground under the body.
    float drop;           // Of the head joint, from standing on that ground.
    float height;         // Of that joint, as a share of standing.

    pin pin; // lb_pin_find

    // lb_yaw_follow
    float turned;   // Radians since the last frame.
    float head_yaw; // From the body's.
    quat facing;    // From body space to room space.
    transform head;
    vec3 nod; // Along the floor from the head joint, to where it would be if the head were of a human's size.

    // lb_hands_place, lb_trackers_place
    transform wrist[SIDE_COUNT];
    tracker tracker[LIMBER_ROLE_COUNT]; // For the roles from the hips on.
    tracker hips_rotation;

    motion motion; // lb_motion_measure
    stance stance; // lb_posture_choose

    // lb_torso_plan
    torso_turns plain;
    float trunk_drop; // The head's drop, less what bending the neck explains.
    vec3 drift;       // How far the body is leaning out from where its feet have been.

    hints hints; // lb_hints_predict

    // lb_torso_solve
    spine_goal torso;
    spine_pose spine;
    vec3 pelvis;
    vec3 hips_place; // Where a tracker or a pin asks for the hips bone.
    vec3 surprise;   // How far along the floor the trackers have put the pelvis from where it was inferred.

    // lb_gait_step, for feet that are not wholly tracked
    vec3 home[SIDE_COUNT]; // Where each would best stand now.
    foot_goal foot[SIDE_COUNT];

    posed_leg leg[SIDE_COUNT]; // lb_legs_pose
} frame;

// The seconds over which each pace averages: its half-life over ln 2.
static inline float pace_seconds(int pace) {
    const float half_life[PACE_COUNT] = {0.035f, 0.1f, 0.3f};
    return half_life[pace] / LN_2;
}

// `facing` turns about Y alone, which makes these cheaper than a general rotation.
static inline vec3 to_room(const frame *frame, vec3 body) {
    float cosine = 1 - 2 * square(frame->facing.y);
    float sine = 2 * frame->facing.y * frame->facing.w;
    return (vec3){body.x * cosine + body.z * sine, body.y, body.z * cosine - body.x * sine};
}

static inline vec3 to_body(const frame *frame, vec3 room) {
    vec3 mirrored = to_room(frame, (vec3){-room.x, room.y, room.z});
    return (vec3){-mirrored.x, mirrored.y, mirrored.z};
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
