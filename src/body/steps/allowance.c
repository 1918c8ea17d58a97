// Learns where the avatar's limbs fall short of the user's. People seldom stand on tiptoe or strain at full stretch, so
// an avatar that keeps doing either is a poor fit, and is allowed for.
#include "body/gait.h"

#define MOST_ARMS 0.5f
#define ARMS_RATE 0.2f     // A second, for a hand that is out of reach.
#define USUAL_STRAIN 0.03f // The share of the time that one may be.

#define MOST_LEGS 0.025f        // And as much again as a big head's eyes are out of place.
#define LEGS_RATE 0.6f          // A second, for each eye height by which a leg is short.
#define USUAL_SHORTFALL 0.0005f // On average, in eye heights.

static void allow_for_arms(limber_body *body, const frame *frame) {
    real *arms = &body->state.allowance.arms;
    // Only half of the allowance counts here, since a user's own arms are mostly bent.
    real excess = wide(0);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        excess += frame->has_hand[side] * (ramp(body->state.arm[side].extension - *arms / 2, 1, 1.02f) - USUAL_STRAIN);
    *arms = clamp(*arms + ARMS_RATE * frame->seconds * excess, 0, MOST_ARMS);
}

static void allow_for_legs(limber_body *body, const frame *frame) {
    const body_state *state = &body->state;
    real *legs = &body->state.allowance.legs;
    real eye_height = ADULT_EYE_HEIGHT * body->figure.size;
    real shortfall =
        greater(greater(state->leg[LIMBER_LEFT].shortfall, state->leg[LIMBER_RIGHT].shortfall), 0) / eye_height;
    real standing = (1 - frame->tiptoeing) * ease(smoothed_value(state->gait.travel), 0.8f, 0.3f) *
                    frame->stance.upright * (1 - state->motion.bounce) * (1 - frame->pin.share);
    standing *= ramp(shortfall, 0.08f, 0.04f); // More is no misfit: the ground has fallen away.
    standing =
        pick(is_swinging(&state->gait.step[LIMBER_LEFT]) | is_swinging(&state->gait.step[LIMBER_RIGHT]), 0, standing);
    real most = MOST_LEGS + 0.5f * vec3_length(body->figure.outsize) / eye_height;
    real learned = clamp(*legs + LEGS_RATE * frame->seconds * standing * (shortfall - USUAL_SHORTFALL), 0, most);
    *legs = pick(frame->fits_legs > 0, learned, *legs * frame->pace[PACE_SLOW].kept);
}

void lb_allowance_learn(limber_body *body, const frame *frame) {
    if (frame->first)
        return;
    allow_for_arms(body, frame);
    allow_for_legs(body, frame);
}
