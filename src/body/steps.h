// The body object, and the steps that pose it. steps/run.c has their order.
//
// All in steps/ and the solvers that it calls are written for any number of lanes (base/real.h). What concerns trackers
// and the host's controls is kept beside it, in src/body, and is called as ALONE.
#ifndef LIMBER_BODY_STEPS_H
#define LIMBER_BODY_STEPS_H

#include "base/prefs/body.h"
#include "body/figure.h"
#include "body/frame.h"
#include "body/predictor.h"
#include "body/tuning.h"

#if LANES == 1
#include "body/observer.h"
#include "track/calibration/record.h"

// What the last update showed, or the last late update since. Body space.
typedef struct frame_view {
    bool is_current; // The frame is a whole one, and led to the state as it is now.
    space space;
    uint32_t freshened; // The bits of the roles that a late update gave a `late_target`.
    transform head;
    vec3 wrist_offset[SIDE_COUNT];
} frame_view;
#endif

// The members here, in the state and in the frame are so ordered that a body in a lane uses one long run of them
// and the pose. Memory delivers that far sooner than scattered lines, and forager.c counts on it.
struct limber_body { // NOLINT(clang-analyzer-optin.performance.Padding): the order matters more.
    body_state state;
    errands *errands; // Of the batch that is solving it, or NULL.
#if LANES == 1
    const rest_body *rest;
    const limber_rig *rig;
    memory_span writing; // In the rig.
    uint32_t node_count; // The rig's.
    bool is_queued;      // It is waiting for its turn in a batch.
    bool was_alone;      // Its last batch could not give it a lane.
    bool has_details;    // Whether the pose's eyes, jaw or fingers are away from rest.
    body_observer observer;
    binding binding; // It points at `mounts`.
    transform wrist_on_device[SIDE_COUNT];
    frame_view view;
    limber_body_report report; // In steady space.
#endif
    const tuning *tuning;
    const predictor *predictor;
    limber_controls controls; // It points at `base` and `seat`, if at anything.
    preferences prefs;
    figure figure;
    frame frame; // The last, for reports and late updates.
#if LANES > 1
    limber_pose pose;
#else
    _Alignas(CACHE_LINE) limber_pose pose;
    transform late_target[LIMBER_ROLE_HIPS]; // Room space.
    mount mounts[LIMBER_ROLE_COUNT];
    limber_pose base;
    limber_seat seat;
    limber_allocator allocator;
    void *block;                    // The body is at its first whole cache line.
    limber_calibration calibration; // Kept only so that new preferences can bind it again.
#endif
};

// Finds which way the body faces, and then all the rest of its pose but for the hips' place in the world.
EACH_WIDTH void lb_steps_face(limber_body *body, frame *frame);
EACH_WIDTH void lb_steps_pose(limber_body *body, frame *frame);

EACH_WIDTH void lb_motion_follow_head(limber_body *body, frame *frame);
EACH_WIDTH void lb_yaw_follow(limber_body *body, frame *frame);
EACH_WIDTH void lb_wrists_place(frame *frame);
EACH_WIDTH void lb_motion_measure(limber_body *body, frame *frame);
EACH_WIDTH void lb_posture_choose(limber_body *body, frame *frame);
EACH_WIDTH void lb_inertia_weigh(limber_body *body, const frame *frame);
EACH_WIDTH void lb_torso_plan(limber_body *body, frame *frame);
EACH_WIDTH void lb_hints_predict(limber_body *body, frame *frame);
EACH_WIDTH void lb_torso_solve(limber_body *body, frame *frame);
EACH_WIDTH void lb_gait_step(limber_body *body, frame *frame);
EACH_WIDTH void lb_arm_pose(limber_body *body, const frame *frame, limber_side side);
EACH_WIDTH void lb_legs_pose(limber_body *body, frame *frame);
EACH_WIDTH void lb_allowance_learn(limber_body *body, const frame *frame);

// What the predictor is told of a frame.
EACH_WIDTH void lb_hints_describe(const limber_body *body, const frame *frame, predictor_input *input);

// How far an arm may reach: less than its length while it is straightening or folding fast.
EACH_WIDTH real lb_arm_reach(const limber_body *body, limber_side side);

// Solves the spine for `frame->torso`.
EACH_WIDTH void lb_torso_hang(const figure *figure, frame *frame);

// Limit how fast a low body's torso, and a leg from `hip`, can change their motion.
EACH_WIDTH void lb_inertia_steady_torso(limber_body *body, frame *frame);
EACH_WIDTH void lb_inertia_steady_leg(limber_body *body, const frame *frame, vec3 hip, real ground, limber_side side,
                                      posed_leg *leg);

// The point of the floor that the solved torso balances on, and where a foot would best stand under it.
EACH_WIDTH vec3 lb_balance_point(const figure *figure, const frame *frame);
EACH_WIDTH vec3 lb_foot_home(const limber_body *body, const frame *frame, limber_side side);

// Sets a leg's rotations in the pose.
EACH_WIDTH void lb_leg_write(limber_body *body, const frame *frame, const posed_leg *leg, limber_side side);

// Lets a large batch prefetch for its later bodies. `count` is one for each 50 ns or so until the next stop, in eight
// lanes. All the stops together run as many errands as the batch adds: any more would bunch them, and slow it.
static inline void stop_for_errands(const limber_body *body, size_t count) {
    run_errands(body->errands, ERRANDS_IN_LANES(count));
}

// Whether a body has the touches that only show from nearby.
static inline mask is_detailed(const limber_body *body) {
    return body->prefs.detail == DETAIL_FULL;
}

// The head's twist about the vertical, which stays true when it looks straight up or down. Its length is 2 for an
// upright head, and 0 for an inverted one, which has no heading.
static inline vec3 heading_of(quat head) {
    return vec3_sub(vec3_cross(VEC3_UP, quat_right(head)), vec3_flat(quat_back(head)));
}

// Radians to the left.
static inline real angle_from(vec3 from, vec3 to) {
    return arc_tangent(vec3_cross(from, to).y, vec3_dot(from, to));
}

#if LANES == 1
#include "body/body.h"
#endif

#endif
