// Smoothing by half-life. Exact for an input that moves steadily between frames, so the frame rate changes little.
#ifndef LIMBER_BASE_SMOOTH_H
#define LIMBER_BASE_SMOOTH_H

#include "base/vector.h"

#define LN_2 0.69314718f

// The coefficients of an exponential filter for one frame. With x = seconds * ln 2 / half-life, `kept` is e^-x and
// `missed` is (1 - e^-x) / x.
typedef struct smoothing {
    float kept;   // The share of an old difference that is left.
    float missed; // The share of the input's movement during the frame that has not been followed yet.
} smoothing;

static inline smoothing smoothing_over(float half_life, float seconds) {
    float kept = decay(half_life, seconds);
    float x = seconds * (LN_2 / half_life);
    // The series takes over where 1 - kept has lost its digits.
    return (smoothing){kept, x < 0.1f ? 1 - x * (1.0f / 2 - x * (1.0f / 6 - x * (1.0f / 24))) : (1 - kept) / x};
}

// The filter's state is its lead: the input minus the smoothed value. This gives it after the input has moved by
// `change`.
static inline float next_lead(float lead, float change, smoothing by) {
    return flush_to_zero(lead * by.kept + change * by.missed);
}

static inline vec3 vec3_next_lead(vec3 lead, vec3 change, smoothing by) {
    return (vec3){next_lead(lead.x, change.x, by), next_lead(lead.y, change.y, by), next_lead(lead.z, change.z, by)};
}

typedef struct smoothed {
    float input, lead;
} smoothed;

static inline float smoothed_value(smoothed state) {
    return state.input - state.lead;
}

static inline float smooth(smoothed *state, float input, smoothing by) {
    *state = (smoothed){input, next_lead(state->lead, input - state->input, by)};
    return smoothed_value(*state);
}

typedef struct smoothed_vec3 {
    vec3 input, lead;
} smoothed_vec3;

static inline vec3 smooth_vec3(smoothed_vec3 *state, vec3 input, smoothing by) {
    *state = (smoothed_vec3){input, vec3_next_lead(state->lead, vec3_sub(input, state->input), by)};
    return vec3_sub(input, state->lead);
}

#endif
