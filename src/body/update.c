// One frame of the body. Each driver of the bones acts once, in this order.
#include "body/body.h"

#include "base/error.h"

#define LEAST_TRACE 1e-9f
#define FORGETTING_PERIOD 16 // Updates.

// What decays for ever would end in denormal numbers, which are many times slower to work with.
static void forget_traces(body_state *state) {
    char *end = (char *)state + offsetof(body_state, inertia);
    for (char *at = (char *)state + offsetof(body_state, allowance); at < end; at += sizeof(float)) {
        float trace;
        memcpy(&trace, at, sizeof trace);
        trace = fabsf(trace) < LEAST_TRACE ? 0 : trace;
        memcpy(at, &trace, sizeof trace);
    }
}

void lb_body_begin(limber_body *body, const limber_input *input) {
    frame *frame = &body->frame;
    body->state.settled = body->state.settled && body->state.solved;
    lb_targets_read(body, input, frame);
    lb_pin_find(body, frame);
    lb_hands_follow(body, frame);
    if (++body->state.tick % FORGETTING_PERIOD == 0)
        forget_traces(&body->state);
    body->view.wrist_offset[LIMBER_LEFT] = body->view.wrist_offset[LIMBER_RIGHT] = VEC3_ZERO;
}

void lb_body_pose_alone(limber_body *body, bool pairs_sides) {
    frame *frame = &body->frame;
    frame->pairs_sides = pairs_sides;
    lb_steps_face(body, frame);
    lb_trackers_place(body, frame);
    lb_handover_release(body, frame);
    lb_pin_apply(frame);
    lb_steps_pose(body, frame);
}

void lb_body_end(limber_body *body, const limber_input *input) {
    lb_hips_write(body, &body->frame);
    if (body->has_details || wants_details(body, input))
        lb_details_pose(body, input);
    if (body->controls.base)
        lb_limbs_blend(body);
    body->report.posture = body->state.posture.current;
    body->state.solved = body->view.is_current = true;
}

void lb_body_run(limber_body *body, const limber_input *input) {
    lb_body_begin(body, input);
    lb_body_pose_alone(body, lb_is_plain(body));
    lb_body_end(body, input);
}

limber_status limber_body_update(limber_body *body, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    limber_input spare;
    const limber_input *whole = whole_input(input, &spare);
    lb_body_run(body, whole);
    notify_observer(body, BODY_UPDATE, whole);
    return LIMBER_OK;
}

limber_status limber_body_update_targets(limber_body *body, const limber_input *input, limber_error *error) {
    limber_input whole;
    TRY(lb_input_read(input, &whole, error));
    frame *frame = &body->frame;
    lb_targets_read(body, &whole, frame);
    lb_pin_find(body, frame);
    lb_hands_follow(body, frame);
    lb_steps_face(body, frame);
    lb_trackers_place(body, frame);
    lb_game_targets_finish(body, frame);
    body->state.solved = body->view.is_current = false;
    notify_observer(body, BODY_UPDATE_TARGETS, &whole);
    return LIMBER_OK;
}
