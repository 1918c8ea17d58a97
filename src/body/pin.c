// Hips that a seat or the host's base pose holds. They enter the solve as a tracker's would.
#include "body/body.h"
#include "body/spaces.h"

// `pose`, with `share` of `over` laid on what has `weight` already. Returns the weight of both.
static float lay_over(transform *pose, float weight, transform over, float share) {
    float both = lerp(weight, 1, share);
    *pose = weight > 0 && share < 1 ? transform_blend(*pose, over, share / both) : over;
    return both;
}

static void follow_seat(limber_body *body, const frame *frame) {
    body_state *state = &body->state;
    const limber_seat *seat = body->controls.seat;
    state->seated =
        move_toward(state->seated, seat ? 1 : 0, (frame->seconds + TINY) / (body->prefs.seat_seconds + TINY));
    if (!seat)
        return;
    state->seat.hips = pose_from_world(&frame->space, seat->hips);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        state->seat.foot[side] = pose_from_world(&frame->space, seat->foot[side]);
        state->seat.has_foot[side] = seat->has_foot[side] != 0;
    }
}

void lb_pin_find(limber_body *body, frame *frame) {
    pin *pin = &frame->pin;
    pin->share = pin->seated = 0;
    if (body->controls.seat || body->state.seated > 0) {
        follow_seat(body, frame);
        pin->hips = room_from_steady(frame, body->state.seat.hips);
        pin->share = pin->seated = ease(body->state.seated, 0, 1);
    }
    if (body->controls.hips_weight < 1) {
        pin->share = lay_over(&pin->hips, pin->share, base_hips(body, frame), 1 - body->controls.hips_weight);
    }
}

void lb_pin_apply(frame *frame) {
    if (frame->pin.share <= 0)
        return;
    frame->has_trackers = true; // So that the next frame clears them.
    transform hips = transform_to_body(frame, frame->pin.hips);
    tracker *both[] = {&frame->tracker[LIMBER_ROLE_HIPS], &frame->hips_rotation};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        both[i]->weight = lay_over(&both[i]->pose, both[i]->weight, hips, frame->pin.share);
}

// Pinned hips have the last word, and the head comes as near as it can.
void lb_pin_shift_torso(frame *frame) {
    if (frame->pin.share > 0)
        lb_torso_shift(frame, vec3_scale(vec3_sub(frame->hips_place, frame->spine.bone[LIMBER_BONE_HIPS].position),
                                         frame->pin.share));
}
