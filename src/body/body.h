// The body object, the frame that its steps hand on to each other, and the steps. update.c has their order.
#ifndef LIMBER_BODY_BODY_H
#define LIMBER_BODY_BODY_H

#include "body/figure.h"
#include "body/hints.h"
#include "body/predictor.h"
#include "body/state.h"
#include "body/tuning.h"
#include "track/calibration/record.h"

struct limber_body {
    body_state state;
    figure figure;
    preferences prefs;
    binding binding;
    transform wrist_on_device[SIDE_COUNT];
    limber_pose pose;
    limber_body_report report;
    const rest_body *rest;
    const tuning *tuning;
    const predictor *predictor;
    limber_allocator allocator;
    limber_calibration calibration; // Kept only so that new preferences can bind it again.
};

// Metres or radians a second, averaged over each pace. Body space.
typedef struct motion {
    vec3 head[PACE_COUNT];
    vec3 gaze[PACE_COUNT];
    vec3 wrist[SIDE_COUNT][PACE_COUNT];
    float yaw[PACE_COUNT];
} motion;

// The posture as the torso and feet need it.
typedef struct stance {
    float kneel, sit, lie; // Eased weights.
    float upright;         // What they leave for standing and crouching.
    vec3 recline;          // The way from the head to a low body's hips: flat, unit, body space.
} stance;

// Where a foot is in this frame. Body space.
typedef struct foot_goal {
    vec3 place;    // As a footing's, lifted by the swing.
    quat rotation; // Of the ground under it, and its yaw.
    float roll;    // What the swing adds.
} foot_goal;

// The rotations that the plain rules give the torso, as turns in body space.
typedef struct torso_turns {
    vec3 hips, chest, neck;
} torso_turns;

// Filled by the steps in turn. Body space unless marked.
typedef struct frame {
    // lb_targets_read
    bool first;
    float seconds;
    smoothing pace[PACE_COUNT];
    tracking_fit fit;
    vec3 origin;                                 // Of room space, in play space.
    vec3 shift;                                  // How far that origin has moved since the last frame.
    transform room_head, room_wrist[SIDE_COUNT]; // A wrist is only valid while tracked.
    bool tracked[SIDE_COUNT];
    limber_ground ground[SIDE_COUNT];
    float floor; // The height of the ground under the body.
    float drop;  // Of the head joint, from standing on that ground.

    // lb_yaw_follow
    float turned;   // Radians since the last frame.
    float head_yaw; // From the body's.
    quat facing;    // From body space to room space.
    transform head;

    transform wrist[SIDE_COUNT]; // lb_hands_place
    motion motion;               // lb_motion_measure
    stance stance;               // lb_posture_choose

    // lb_torso_plan
    torso_turns plain;
    vec3 drift; // How far the body is leaning out from where its feet have been.

    hints hints; // lb_hints_predict

    // lb_torso_solve
    spine_goal torso;
    spine_pose spine;
    vec3 pelvis;

    // lb_gait_step
    vec3 home[SIDE_COUNT]; // Where each foot would best stand now.
    foot_goal foot[SIDE_COUNT];
} frame;

// Runs every step. The frame is left for tools/fit to study.
void lb_body_run(limber_body *body, const limber_input *input, frame *frame);

void lb_targets_read(limber_body *body, const limber_input *input, const devices *devices, frame *frame);
void lb_motion_follow_head(limber_body *body, const frame *frame);
void lb_yaw_follow(limber_body *body, frame *frame);
void lb_hands_place(limber_body *body, frame *frame);
void lb_motion_measure(limber_body *body, frame *frame);
void lb_posture_choose(limber_body *body, frame *frame);
void lb_torso_plan(limber_body *body, frame *frame);
void lb_hints_predict(limber_body *body, frame *frame);
void lb_torso_solve(limber_body *body, frame *frame);
void lb_gait_step(limber_body *body, frame *frame);
void lb_arm_pose(limber_body *body, const frame *frame, limber_side side);
void lb_legs_pose(limber_body *body, const frame *frame);

// Makes the binding from the calibration and the preferences.
void lb_body_bind(limber_body *body);

// What the predictor is told of a frame.
void lb_hints_describe(const limber_body *body, const frame *frame, predictor_input *input);

// How far an arm may reach: less than its length while it is straightening or folding fast.
float lb_arm_reach(const limber_body *body, limber_side side);

// The point of the floor that the solved torso balances on, and where a foot would best stand under it.
vec3 lb_balance_point(const figure *figure, const frame *frame);
vec3 lb_foot_home(const limber_body *body, const frame *frame, limber_side side);

// Where a foot is along the ground, planted or part-way through its swing. Room space.
footing lb_foot_footing(const foot_state *foot);

#define LONG_AGO 1e6f // Seconds since the frame before the first.

// The seconds over which each pace averages: its half-life over ln 2.
static inline float pace_seconds(int pace) {
    const float half_life[PACE_COUNT] = {0.035f, 0.1f, 0.3f};
    return half_life[pace] / LN_2;
}

static inline vec3 to_body(const frame *frame, vec3 room) {
    return quat_unrotate(frame->facing, room);
}

static inline vec3 to_room(const frame *frame, vec3 body) {
    return quat_rotate(frame->facing, body);
}

#endif
