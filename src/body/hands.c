// Where each wrist should be: on its device, or, when that is lost, held to the chest and then lowered to the side.
#include "body/body.h"
#include "body/presence.h"

#define TRUST_SECONDS 0.5f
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
    hand_state *state = &body->state.hand[side];
    quat *rotation = &frame->room[hand_role(side)].rotation;
    if (body->prefs.hand_smoothing > 0 && !body->controls.owns_hand[side] && state->presence.returned > 0)
        *rotation = quat_blend(*rotation, state->smoothed, decay(body->prefs.hand_smoothing, frame->seconds));
    state->smoothed = *rotation;
}

// An arm that nothing has driven for a while passes to the base pose, and comes back as quickly as its hand does.
static void abandon(limber_body *body, const frame *frame, limber_side side) {
    hand_state *state = &body->state.hand[side];
    const preferences *prefs = &body->prefs;
    bool never_seen = state->presence.lost_for >= LONG_AGO;
    bool undriven = state->presence.returned <= 0 && !is_tracked(&frame->devices, LIMBER_ROLE_LEFT_ELBOW + side) &&
                    body->state.tracker[LIMBER_ROLE_LEFT_ELBOW + side - LIMBER_ROLE_HIPS].weight <= 0 &&
                    (never_seen || (state->presence.lost_for > prefs->hold_seconds && !prefs->freeze));
    float seconds = undriven ? prefs->fade_seconds : (body->controls.owns_hand[side] ? TINY : RETURN_SECONDS);
    state->abandoned = move_toward(state->abandoned, undriven ? 1 : 0, (frame->seconds + TINY) / seconds);
}

static void follow_hand(limber_body *body, frame *frame, limber_side side) {
    presence *hand = &body->state.hand[side].presence;
    const struct figure_side *own = &body->figure.side[side];
    bool tracked = is_tracked(&frame->devices, hand_role(side));
    if (frame->first)
        *hand = (presence){.held = resting_wrist(own, side), .lost_for = LONG_AGO};
    else if (!tracked && hand->returned > 0)
        hand->held = body->state.arm[side].wrist;

    if (tracked)
        smooth_hand(body, frame, side);
    if (tracked && body->controls.owns_hand[side])
        hand->returned = 1;
    frame->has_hand[side] = tracked ? 1 : 0;
    frame->held[side].share = 0;
    if (tracked && hand->returned >= 1 && body->state.hand[side].abandoned <= 0)
        return;

    frame->held[side].share = 1 - presence_weight(hand, tracked, frame->seconds);
    if (!tracked)
        lower(body, hand, resting_wrist(own, side), frame->seconds);
    transform chest = body->state.torso.chest;
    chest.position.y += frame->room[LIMBER_ROLE_HEAD].position.y;
    frame->held[side].wrist =
        transform_mul(chest, frame->is_desktop ? swung(hand->held, lb_desktop_arm_swing(body, side), own) : hand->held);
    abandon(body, frame, side);
}

// The usual hand, for which there is nothing to do.
static inline bool is_on_device(const limber_body *body, const frame *frame, limber_side side) {
    const hand_state *state = &body->state.hand[side];
    return is_tracked(&frame->devices, hand_role(side)) && state->presence.returned >= 1 && state->abandoned <= 0 &&
           body->prefs.hand_smoothing <= 0;
}

// The predictor was fitted on both hands, so it fades once either has been lost for a while.
static float follow_trust(limber_body *body, const frame *frame) {
    bool wanted = body->prefs.hints && is_detailed(body);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        wanted = wanted && (is_tracked(&frame->devices, hand_role(side)) ||
                            body->state.hand[side].presence.lost_for < TRUST_SECONDS);
    if (wanted && body->state.trust >= 1)
        return 1;
    body->state.trust = move_toward(body->state.trust, wanted ? 1 : 0, frame->seconds * (1 / TRUST_SECONDS));
    return ease(body->state.trust, 0, 1);
}

static void follow_hands(limber_body *body, frame *frame) {
    const vec3 *offset = body->figure.spine.offset;
    if (frame->first) {
        vec3 chest_to_head = vec3_add(offset[LIMBER_BONE_NECK], offset[LIMBER_BONE_HEAD]);
        body->state.torso.chest = (transform){vec3_scale(chest_to_head, -1), QUAT_IDENTITY};
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        follow_hand(body, frame, side);
}

void lb_hands_follow(limber_body *body, frame *frame) {
    if (is_on_device(body, frame, LIMBER_LEFT) && is_on_device(body, frame, LIMBER_RIGHT)) {
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            frame->has_hand[side] = 1;
            frame->held[side].share = 0;
            body->state.hand[side].smoothed = frame->room[hand_role(side)].rotation;
        }
    } else {
        follow_hands(body, frame);
    }
    frame->trust = follow_trust(body, frame);
}
