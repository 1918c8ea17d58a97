// One frame of the body. Each driver of the bones acts once, in this order.
#include "body/body.h"

#include "base/error.h"

static void find_targets(limber_body *body, const limber_input *input, frame *frame) {
    lb_targets_read(body, input, frame);
    lb_pin_find(body, frame);
    lb_motion_follow_head(body, frame);
    lb_yaw_follow(body, frame);
    lb_trackers_place(body, frame);
}

void lb_body_run(limber_body *body, const limber_input *input) {
    frame *frame = &body->frame;
    body->state.settled = body->state.settled && body->state.solved;
    find_targets(body, input, frame);
    lb_handover_release(body, frame);
    lb_pin_apply(frame);
    lb_hands_place(body, frame);
    lb_motion_measure(body, frame);
    lb_posture_choose(body, frame);
    lb_inertia_weigh(body, frame);
    lb_torso_plan(body, frame);
    lb_hints_predict(body, frame);
    lb_torso_solve(body, frame);
    lb_torso_blend(body, frame);
    lb_gait_step(body, frame);
    lb_spine_write(body, frame);
    lb_arm_pose(body, frame, LIMBER_LEFT);
    lb_arm_pose(body, frame, LIMBER_RIGHT);
    lb_legs_pose(body, frame);
    lb_allowance_learn(body, frame);
    lb_details_pose(body, input);
    lb_limbs_blend(body);
    body->state.solved = body->view.is_current = true;
}

limber_status limber_body_update(limber_body *body, const limber_input *input, limber_error *error) {
    limber_input whole;
    TRY(lb_input_read(input, &whole, error));
    lb_body_run(body, &whole);
    notify_observer(body, BODY_UPDATE, &whole);
    return LIMBER_OK;
}

limber_status limber_body_update_targets(limber_body *body, const limber_input *input, limber_error *error) {
    limber_input whole;
    TRY(lb_input_read(input, &whole, error));
    find_targets(body, &whole, &body->frame);
    lb_game_targets_finish(body, &body->frame);
    body->state.solved = body->view.is_current = false;
    notify_observer(body, BODY_UPDATE_TARGETS, &whole);
    return LIMBER_OK;
}
