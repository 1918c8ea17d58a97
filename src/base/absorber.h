// A shock absorber. It passes its input on exactly, unless that accelerates faster than a limb can. The excess then
// becomes an offset, which a critically damped spring takes away.
#ifndef LIMBER_BASE_ABSORBER_H
#define LIMBER_BASE_ABSORBER_H

#include "base/smooth.h"

typedef struct absorber {
    vec3 input, velocity;
    vec3 surge; // The velocity's lead over its smoothed self.
    vec3 offset, offset_velocity;
} absorber;

// One stiffness over one frame.
typedef struct absorbing {
    real seconds;
    smoothing surge;
    real most_surge;
    real rate, kept; // The spring's frequency, and e^(-rate * seconds).
} absorbing;

// Acceleration is judged over this half-life, not over a frame, so that the frame rate changes little.
#define SURGE_HALF_LIFE 0.008f

static inline absorbing absorbing_over(real most_acceleration, real half_life, real seconds) {
    return (absorbing){seconds, smoothing_over(wide(SURGE_HALF_LIFE), seconds),
                       most_acceleration * (SURGE_HALF_LIFE / LN_2), LN_2 / half_life, decay(half_life, seconds)};
}

// Keeps up with an input that is not to be softened for now.
static inline absorber absorber_passing(const absorber *state, vec3 input, real seconds) {
    vec3 velocity =
        pick_struct(seconds > 0, vec3_scale(vec3_sub(input, state->input), 1 / (seconds + TINY)), state->velocity);
    return (absorber){input, velocity, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO};
}

// Its `offset` is then to be added to the input. Lanes that do not `soften` only keep up.
static inline absorber absorber_after(const absorber *state, vec3 input, absorbing by, mask soften) {
    absorber next = {.input = input, .velocity = vec3_scale(vec3_sub(input, state->input), 1 / (by.seconds + TINY))};
    vec3 surge = vec3_next_lead(state->surge, vec3_sub(next.velocity, state->velocity), by.surge);
    next.surge = vec3_limit(surge, by.most_surge);
    vec3 excess = vec3_scale(vec3_sub(surge, next.surge), 1 / by.surge.missed);

    // The offset first cancels the excess for this frame, and the spring acts from the next.
    vec3 pull = vec3_scale(vec3_add_scaled(state->offset_velocity, state->offset, by.rate), by.seconds);
    next.offset = vec3_add_scaled(vec3_scale(vec3_add(state->offset, pull), by.kept), excess, -by.seconds);
    next.offset_velocity =
        vec3_sub(vec3_scale(vec3_add_scaled(state->offset_velocity, pull, -by.rate), by.kept), excess);
    if (any_lane(by.seconds <= 0))
        set_where(by.seconds <= 0, next,
                  ((absorber){input, state->velocity, state->surge, state->offset, state->offset_velocity}));
    set_where(is_not(soften), next.surge, VEC3_ZERO);
    set_where(is_not(soften), next.offset, VEC3_ZERO);
    set_where(is_not(soften), next.offset_velocity, VEC3_ZERO);
    return next;
}

#endif
