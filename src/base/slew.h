// A rotation with a limit on its acceleration. It follows its goal exactly for as long as that keeps within the limit,
// and otherwise catches up as fast as it may.
#ifndef LIMBER_BASE_SLEW_H
#define LIMBER_BASE_SLEW_H

#include "base/quat.h"

#define FASTEST_SLEW 10.0f // Radians a second. A goal that goes faster has jumped.

typedef struct slew {
    quat shown, goal;
    vec3 velocity;
} slew;

static inline vec3 turn_between(quat from, quat to) {
    return quat_to_turn(quat_mul(to, quat_inverse(from)));
}

// `acceleration` is in radians a second squared.
static inline quat slew_toward(slew *state, quat goal, float acceleration, float seconds) {
    if (seconds <= 0)
        return state->shown;
    vec3 pace = vec3_limit(vec3_scale(turn_between(state->goal, goal), 1 / seconds), FASTEST_SLEW);
    vec3 behind = vec3_add_scaled(turn_between(state->shown, goal), pace, -seconds);
    // It closes the gap no faster than it can stop, with some to spare for what the goal does meanwhile.
    vec3 closing = vec3_limit(vec3_scale(behind, 1 / seconds), sqrtf(acceleration * vec3_length(behind)));
    vec3 change = vec3_limit(vec3_sub(vec3_add(pace, closing), state->velocity), acceleration * seconds);
    state->velocity = vec3_add(state->velocity, change);
    state->goal = goal;
    state->shown = quat_normalize(quat_mul(quat_from_turn(vec3_scale(state->velocity, seconds)), state->shown));
    return state->shown;
}

#endif
