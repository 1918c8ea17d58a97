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
static inline slew slew_after(const slew *state, quat goal, real acceleration, real seconds) {
    vec3 pace = vec3_limit(vec3_scale(turn_between(state->goal, goal), 1 / seconds), wide(FASTEST_SLEW));
    vec3 behind = vec3_add_scaled(turn_between(state->shown, goal), pace, -seconds);
    // It closes the gap no faster than it can stop, with some to spare for what the goal does meanwhile.
    vec3 closing = vec3_limit(vec3_scale(behind, 1 / seconds), sqrtf(acceleration * vec3_length(behind)));
    vec3 change = vec3_limit(vec3_sub(vec3_add(pace, closing), state->velocity), acceleration * seconds);
    vec3 velocity = vec3_add(state->velocity, change);
    slew next = {quat_mul(quat_from_turn(vec3_scale(velocity, seconds)), state->shown), goal, velocity};
    next = pick_struct(seconds > 0, next, *state);
    next.shown = quat_normalize(next.shown); // Also while time stands still, since callers write their products back.
    return next;
}

#endif
