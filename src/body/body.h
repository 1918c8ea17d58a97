// The body object, and the steps of a frame. update.c has their order.
#ifndef LIMBER_BODY_BODY_H
#define LIMBER_BODY_BODY_H

#include "body/figure.h"
#include "body/frame.h"
#include "body/observer.h"
#include "body/predictor.h"
#include "body/state.h"
#include "body/tuning.h"
#include "limber/controls.h"
#include "track/calibration/record.h"

// What the last update showed, or the last late update since. Body space.
typedef struct frame_view {
    bool is_current; // The frame is a whole one, and led to the state as it is now.
    space space;
    uint32_t freshened; // The bits of the roles that a late update gave a `target`, in room space.
    transform target[LIMBER_ROLE_HIPS];
    transform head;
    vec3 wrist_offset[SIDE_COUNT];
} frame_view;

struct limber_body {
    body_state state;
    figure figure;
    preferences prefs;
    limber_controls controls; // It points at `base` and `seat`, if at anything.
    limber_pose base;
    limber_seat seat;
    body_observer observer;
    binding binding;
    transform wrist_on_device[SIDE_COUNT];
    limber_pose pose;
    bool has_details;          // Whether the pose's eyes, jaw or fingers are away from rest.
    limber_body_report report; // In steady space.
    frame frame;               // The last, for reports and late updates.
    frame_view view;
    const limber_rig *rig;
    const rest_body *rest;
    const tuning *tuning;
    const predictor *predictor;
    limber_allocator allocator;
    limber_calibration calibration; // Kept only so that new preferences can bind it again.
};

static inline void notify_observer(const limber_body *body, body_event event, const limber_input *input) {
    if (body->observer.notify)
        body->observer.notify(body->observer.context, event, body, input);
}

static inline uint32_t owned_roles(const limber_body *body) {
    return (body->controls.owns_hand[LIMBER_LEFT] ? role_bit(LIMBER_ROLE_LEFT_HAND) : 0) |
           (body->controls.owns_hand[LIMBER_RIGHT] ? role_bit(LIMBER_ROLE_RIGHT_HAND) : 0);
}

// Runs every step on a checked input.
void lb_body_run(limber_body *body, const limber_input *input);

void lb_targets_read(limber_body *body, const limber_input *input, frame *frame);
void lb_pin_find(limber_body *body, frame *frame);
void lb_motion_follow_head(limber_body *body, const frame *frame);
void lb_yaw_follow(limber_body *body, frame *frame);
void lb_hands_place(limber_body *body, frame *frame);
void lb_trackers_place(limber_body *body, frame *frame);
void lb_game_targets_finish(limber_body *body, frame *frame);
void lb_handover_release(limber_body *body, frame *frame);
void lb_pin_apply(frame *frame);
void lb_motion_measure(limber_body *body, frame *frame);
void lb_posture_choose(limber_body *body, frame *frame);
void lb_inertia_weigh(limber_body *body, const frame *frame);
void lb_torso_plan(limber_body *body, frame *frame);
void lb_hints_predict(limber_body *body, frame *frame);
void lb_torso_solve(limber_body *body, frame *frame);
void lb_torso_blend(const limber_body *body, frame *frame);
void lb_gait_step(limber_body *body, frame *frame);
void lb_spine_write(limber_body *body, const frame *frame);
void lb_arm_pose(limber_body *body, const frame *frame, limber_side side);
void lb_legs_pose(limber_body *body, frame *frame);
void lb_allowance_learn(limber_body *body, const frame *frame);
void lb_details_pose(limber_body *body, const limber_input *input);
void lb_limbs_blend(limber_body *body);

// The joint that a device asks for, when the headset is at `headset` and the frame has its head. Room space.
transform lb_device_joint(const limber_body *body, const frame *frame, transform headset, limber_role role);

// A headset for a desktop player, in steady space, and a wrist that swings with their stride, in the chest's.
transform lb_desktop_headset(limber_body *body, const frame *frame);
vec3 lb_desktop_arm_swing(const limber_body *body, limber_side side);

// Sets a leg's rotations in the pose.
void lb_leg_write(limber_body *body, const frame *frame, const posed_leg *leg, limber_side side);

// Lay one limb over the base pose.
void lb_arm_blend(limber_body *body, limber_side side);
void lb_leg_blend(limber_body *body, limber_side side);

// Where a tracked role's device asks for its joint, and where the pose has that joint. The pose's space.
transform lb_role_target(const limber_body *body, limber_role role);
vec3 lb_solved_joint(const limber_body *body, limber_role role);

// Makes the binding from the calibration and the preferences.
void lb_body_bind(limber_body *body);

// What the predictor is told of a frame.
void lb_hints_describe(const limber_body *body, const frame *frame, predictor_input *input);

// How far an arm may reach: less than its length while it is straightening or folding fast.
float lb_arm_reach(const limber_body *body, limber_side side);

// Solves the spine for `frame->torso`.
void lb_torso_hang(const figure *figure, frame *frame);

// Limit how fast a low body's torso, and a leg from `hip`, can change their motion.
void lb_inertia_steady_torso(limber_body *body, frame *frame);
void lb_inertia_steady_leg(limber_body *body, const frame *frame, vec3 hip, float ground, limber_side side,
                           posed_leg *leg);

// Moves the solved torso whole, head and all.
void lb_torso_shift(frame *frame, vec3 by);

// Brings the inferred torso to the hips' and chest's trackers. The first turns it, before the hands have pulled on it;
// the second bends it, and hangs it.
void lb_torso_turn_to_trackers(const limber_body *body, frame *frame);
void lb_torso_reach_trackers(limber_body *body, frame *frame);

// The point of the floor that the solved torso balances on, and where a foot would best stand under it.
vec3 lb_balance_point(const figure *figure, const frame *frame);
vec3 lb_foot_home(const limber_body *body, const frame *frame, limber_side side);

#endif
