// A shock absorber. It passes its input on exactly, unless that accelerates faster than a limb can. The excess then
// becomes an offset, which a critically damped spring takes away.
#ifndef LIMBER_BASE_ABSORBER_H
#define LIMBER_BASE_ABSORBER_H

#include "base/smooth.h"

typedef struct absorber_axis {
    float input, velocity;
    float surge; // The velocity's lead over its smoothed self.
    float offset, offset_velocity;
} absorber_axis;

typedef struct absorber {
    absorber_axis axis[3];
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

// Keeps up with an input that is not to be softened for now.
static inline void keep_up_axes(absorber_axis *axes, const float *input, int count, float seconds) {
    float per_second = 1 / (seconds + TINY);
    for (int i = 0; i < count; i++)
        axes[i] = (absorber_axis){.input = input[i],
                                  .velocity = seconds > 0 ? (input[i] - axes[i].input) * per_second : axes[i].velocity};
}

// Up to three axes of one motion. Their offsets are then to be added to the input.
static inline void absorb_axes(absorber_axis *axes, const float *input, int count, const absorbing *by) {
    float velocity[3], surge[3], squared = 0;
    for (int i = 0; i < count; i++) {
        velocity[i] = (input[i] - axes[i].input) * (1 / (by->seconds + TINY));
        surge[i] = next_lead(axes[i].surge, velocity[i] - axes[i].velocity, by->surge);
        squared += square(surge[i]);
    }
    float allowed = minf(1, by->most_surge / sqrtf(squared + TINY));
    for (int i = 0; i < count; i++) {
        absorber_axis was = axes[i];
        float excess = (surge[i] - surge[i] * allowed) * (1 / by->surge.missed);
        // The offset first cancels the excess for this frame, and the spring acts from the next.
        float pull = (was.offset_velocity + was.offset * by->rate) * by->seconds;
        absorber_axis next = {input[i], velocity[i], surge[i] * allowed,
                              (was.offset + pull) * by->kept - excess * by->seconds,
                              (was.offset_velocity - pull * by->rate) * by->kept - excess};
        was.input = input[i];
        axes[i] = by->seconds > 0 ? next : was;
    }
}

// Returns the offset to add to the input.
static inline vec3 absorb_vec3(absorber *state, vec3 input, const absorbing *by, bool soften) {
    const float axes[] = {input.x, input.y, input.z};
    if (soften)
        absorb_axes(state->axis, axes, 3, by);
    else
        keep_up_axes(state->axis, axes, 3, by->seconds);
    return (vec3){state->axis[0].offset, state->axis[1].offset, state->axis[2].offset};
}

// For when the input's origin has moved, and not the input.
static inline void absorber_shift(absorber *state, vec3 by) {
    state->axis[0].input += by.x;
    state->axis[1].input += by.y;
    state->axis[2].input += by.z;
}

#endif
