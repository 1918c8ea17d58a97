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
    float seconds;
    smoothing surge;
    float most_surge;
    float rate, kept; // The spring's frequency, and e^(-rate * seconds).
} absorbing;

// Acceleration is judged over this half-life, not over a frame, so that the frame rate changes little.
#define SURGE_HALF_LIFE 0.008f

static inline absorbing absorbing_over(float most_acceleration, float half_life, float seconds) {
    return (absorbing){seconds, smoothing_over(SURGE_HALF_LIFE, seconds), most_acceleration * (SURGE_HALF_LIFE / LN_2),
                       LN_2 / half_life, decay(half_life, seconds)};
}

// Returns the offset to add to the input.
static inline vec3 absorb(absorber *state, vec3 input, absorbing by) {
    if (by.seconds > 0) {
        vec3 velocity = vec3_scale(vec3_sub(input, state->input), 1 / by.seconds);
        vec3 surge = vec3_next_lead(state->surge, vec3_sub(velocity, state->velocity), by.surge);
        state->surge = vec3_limit(surge, by.most_surge);
        vec3 excess = vec3_scale(vec3_sub(surge, state->surge), 1 / by.surge.missed);
        state->velocity = velocity;

        // The offset first cancels the excess for this frame, and the spring acts from the next.
        vec3 pull = vec3_scale(vec3_add_scaled(state->offset_velocity, state->offset, by.rate), by.seconds);
        state->offset = vec3_add_scaled(vec3_scale(vec3_add(state->offset, pull), by.kept), excess, -by.seconds);
        state->offset_velocity =
            vec3_sub(vec3_scale(vec3_add_scaled(state->offset_velocity, pull, -by.rate), by.kept), excess);
    }
    state->input = input;
    return state->offset;
}

// Keeps up with an input that is not to be softened for now.
static inline void absorber_pass(absorber *state, vec3 input, float seconds) {
    vec3 velocity = seconds > 0 ? vec3_scale(vec3_sub(input, state->input), 1 / seconds) : state->velocity;
    *state = (absorber){.input = input, .velocity = velocity};
}

#endif
