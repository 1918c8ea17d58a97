// Where each wrist should be: on its device, or, when that is lost, held to the chest and then lowered to the side.
#include "body/body.h"
#include "body/presence.h"

#define LOWERING_SPEED 0.7f // Metres a second: slow enough not to look like flying away.

// In the chest's space.
static transform resting_wrist(const struct figure_side *figure, limber_side side) {
    vec3 hanging = {0.2f * side_sign(side), -0.955f, -0.08f};
    vec3 shoulder = shoulder_on_chest(figure);
    return (transform){vec3_add_scaled(shoulder, hanging, figure->arm.length),
                       quat_about(VEC3_FORWARD, 82 * DEGREES * side_sign(side))};
}

static void lower(const limber_body *body, presence *hand, transform rest, float seconds) {
    const preferences *prefs = &body->prefs;
    float lowering = prefs->freeze ? 0 : seconds * ease(hand->lost_for - prefs->hold_seconds, 0, prefs->fade_seconds);
    float distance = vec3_distance(hand->held.position, rest.position);
    float share = lesser(1 - decay(prefs->fade_seconds / 3, lowering),
                         LOWERING_SPEED * body->figure.size * lowering / (distance + TINY));
    hand->held = transform_blend(hand->held, rest, share);
}

// A hanging hand turns with its forearm as it swings.
static transform swung(transform wrist, vec3 swing, const struct figure_side *figure) {
    quat turn = quat_from_turn((vec3){(1.5f * swing.y - swing.z) / figure->arm.length, 0, 0});
    return (transform){vec3_add(wrist.position, swing), quat_mul(turn, wrist.rotation)};
}

static void smooth_hand(limber_body *body, frame *frame, limber_side side) {
    arm_state *state = &body->state.arm[side];
    quat *rotation = &frame->room[hand_role(side)].rotation;
    if (body->prefs.hand_smoothing > 0 && !body->controls.owns_hand[side] && state->hand.returned > 0)
        *rotation = quat_blend(*rotation, state->smoothed_hand, decay(body->prefs.hand_smoothing, frame->seconds));
    state->smoothed_hand = *rotation;
}

// An arm that nothing has driven for a while passes to the base pose, and comes back as quickly as its hand does.
static void abandon(limber_body *body, const frame *frame, limber_side side) {
    arm_state *state = &body->state.arm[side];
    const preferences *prefs = &body->prefs;
    bool never_seen = state->hand.lost_for >= LONG_AGO;
    bool undriven = state->hand.returned <= 0 && frame->tracker[LIMBER_ROLE_LEFT_ELBOW + side].weight <= 0 &&
                    (never_seen || (state->hand.lost_for > prefs->hold_seconds && !prefs->freeze));
    float seconds = undriven ? prefs->fade_seconds : (body->controls.owns_hand[side] ? TINY : RETURN_SECONDS);
    state->abandoned = move_toward(state->abandoned, undriven ? 1 : 0, (frame->seconds + TINY) / seconds);
}

static void place_hand(limber_body *body, frame *frame, limber_side side) {
    presence *hand = &body->state.arm[side].hand;
    transform chest = body->state.torso.chest;
    chest.position.y += frame->head.position.y;
    bool tracked = is_tracked(&frame->devices, hand_role(side));
    if (frame->first)
        *hand = (presence){.held = resting_wrist(&body->figure.side[side], side), .lost_for = LONG_AGO};
    else if (!tracked && hand->returned > 0)
        hand->held = body->state.arm[side].wrist;

    if (tracked)
        smooth_hand(body, frame, side);
    if (tracked && body->controls.owns_hand[side])
        hand->returned = 1;
    float weight = presence_weight(hand, tracked, frame->seconds);
    transform wrist = tracked ? transform_to_body(frame, frame->room[hand_role(side)]) : hand->held;
    if (!tracked)
        lower(body, hand, resting_wrist(&body->figure.side[side], side), frame->seconds);
    frame->wrist[side] = wrist;
    if (weight < 1) {
        transform held = hand->held;
        if (frame->is_desktop)
            held = swung(held, lb_desktop_arm_swing(body, side), &body->figure.side[side]);
        held = transform_mul(chest, held);
        frame->wrist[side] = tracked ? transform_blend(held, wrist, weight) : held;
    }
}

void lb_hands_place(limber_body *body, frame *frame) {
    const vec3 *offset = body->figure.spine.offset;
    if (frame->first) {
        vec3 chest_to_head = vec3_add(offset[LIMBER_BONE_NECK], offset[LIMBER_BONE_HEAD]);
        body->state.torso.chest = (transform){vec3_scale(chest_to_head, -1), QUAT_IDENTITY};
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        place_hand(body, frame, side);
        abandon(body, frame, side);
    }
}
