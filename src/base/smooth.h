// Smoothing by half-life. Exact for an input that moves steadily between frames, so the frame rate changes little.
#ifndef LIMBER_BASE_SMOOTH_H
#define LIMBER_BASE_SMOOTH_H

#include "base/vector.h"

#define LN_2 0.69314718f

// One half-life over one frame.
typedef struct smoothing {
    real kept;   // The share of an old difference that is left.
    real missed; // The share of the input's movement during the frame that has not been followed yet.
} smoothing;

static inline smoothing smoothing_over(real half_life, real seconds) {
    real kept = decay(half_life, seconds);
    real x = seconds * (LN_2 / half_life);
    // The series takes over where 1 - kept has lost its digits.
    return (smoothing){kept, pick(x < 0.1f, 1 - x * (1.0f / 2 - x * (1.0f / 6 - x / 24)), (1 - kept) / x)};
}

// How far the input is ahead of its smoothed self, after it has moved by `change`.
static inline real next_lead(real lead, real change, smoothing by) {
    return lead * by.kept + change * by.missed;
}

static inline vec3 vec3_next_lead(vec3 lead, vec3 change, smoothing by) {
    return vec3_add_scaled(vec3_scale(lead, by.kept), change, by.missed);
}

typedef struct smoothed {
    real input, lead;
} smoothed;

static inline real smoothed_value(smoothed state) {
    return state.input - state.lead;
}

static inline real smooth(smoothed *state, real input, smoothing by) {
    *state = (smoothed){input, next_lead(state->lead, input - state->input, by)};
    return smoothed_value(*state);
}

#endif
