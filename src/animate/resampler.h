// Smooth interpolation of poses that come one at a time, with planted feet kept still.
#ifndef LIMBER_ANIMATE_RESAMPLER_H
#define LIMBER_ANIMATE_RESAMPLER_H

#include "rig/rest_body.h"

typedef struct timed_pose {
    double time;
    limber_pose pose;
    vec3 root; // Extracted root motion, which the pose's hips lack.
} timed_pose;

typedef struct resampler_key {
    timed_pose frame;
    transform ankles[SIDE_COUNT]; // With the root motion.
} resampler_key;

// Starts as zeros, with `body` set.
typedef struct resampler {
    const rest_body *body;
    bool has_keys;
    resampler_key keys[4]; // The curve runs from the second to the third. The outer two give its slopes.
} resampler;

// Times must rise, but the last frame is pushed twice, which brings it within reach.
void lb_resampler_push(resampler *curve, const timed_pose *frame);

// The latest time that can be sampled.
static inline double resampler_reach(const resampler *curve) {
    return curve->keys[2].frame.time;
}

// `time` is clamped between the reach before the last push and the reach now.
void lb_resampler_sample(const resampler *curve, double time, timed_pose *frame);

#endif
