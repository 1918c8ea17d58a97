// Scalar maths from arithmetic and sqrtf alone, because the C library's other functions differ between platforms.
#ifndef LIMBER_BASE_SCALAR_H
#define LIMBER_BASE_SCALAR_H

#include "base/real.h"

#define PI 3.14159265358979f
#define DEGREES (PI / 180)

// Keeps a divisor or a squared length away from zero without disturbing any real value.
#define TINY 1e-20f

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline real clamp(real x, real low, real high) {
    return lesser(greater(x, low), high);
}

static inline real square(real x) {
    return x * x;
}

static inline real lerp(real a, real b, real t) {
    return a + (b - a) * t;
}

// 0 at `from` and 1 at `to`, in either order, clamped outside.
static inline real ramp(real x, real from, real to) {
    return clamp((x - from) * (1 / (to - from)), wide(0), wide(1));
}

// As ramp, and flat at both ends.
static inline real ease(real x, real from, real to) {
    real t = ramp(x, from, to);
    return t * t * (3 - 2 * t);
}

// The square root, and 0 for what rounding has left just below zero.
static inline real root(real x) {
    return sqrtf(greater(x, 0));
}

// The square root without its infinite slope at zero: it is linear below about `knee`.
static inline real soft_root(real x, real knee) {
    return greater(x, 0) / sqrtf(greater(x, 0) + knee);
}

// Follows x near zero, and levels off toward +-most.
static inline real soft_limit(real x, real most) {
    return x * most / sqrtf(x * x + most * most + TINY);
}

// max(x, 0), with the corner rounded over the first `width` of x.
static inline real soft_positive(real x, real width) {
    real start = clamp(x, wide(0), width);
    return start * start / (2 * width) + greater(x - width, 0);
}

static inline real move_toward(real x, real target, real most) {
    return x + clamp(target - x, -most, most);
}

// The nearest whole number, for |x| under 4 million: adding 1.5 * 2^23 pushes the fraction out of the float.
static inline real nearest_whole(real x) {
    real shifted = x + 12582912.0f;
    return shifted - 12582912.0f;
}

// The same angle within [-pi, pi].
static inline real wrap_angle(real angle) {
    real turns = nearest_whole(angle * (0.5f / PI));
    return angle - turns * 6.28125f - turns * 1.9353072e-3f; // A turn in two parts, the first exact.
}

// Taylor series, for |x| up to pi / 2.
static inline real sine_near_zero(real x) {
    real s = x * x;
    real tail = 1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880 - s * (1.0f / 39916800.0f)));
    return x + x * s * (-1.0f / 6 + s * tail);
}

static inline real sine(real angle) {
    real x = wrap_angle(angle);
    return sine_near_zero(greater(lesser(x, PI - x), -PI - x));
}

static inline real cosine(real angle) {
    return sine_near_zero(PI / 2 - fabsf(wrap_angle(angle)));
}

// As atan2, and 0 at the origin.
static inline real arc_tangent(real y, real x) {
    real across = fabsf(x);
    real up = fabsf(y);
    real low = lesser(across, up);
    real high = greater(across, up);
    // Half the first octant's angle, where the series converges quickly.
    real t = low / (high + sqrtf(low * low + high * high) + TINY);
    real s = t * t;
    real tail = -1.0f / 7 + s * (1.0f / 9 + s * (-1.0f / 11 + s * (1.0f / 15)));
    real angle = 2 * (t + t * s * (-1.0f / 3 + s * (1.0f / 5 + s * tail)));
    angle = pick(up > across, PI / 2 - angle, angle);
    angle = pick(x < 0, PI - angle, angle);
    return copysignf(angle, y);
}

// What is left of a difference after `seconds`: 2^(-seconds / half_life). A half-life of 0 leaves nothing.
static inline real decay(real half_life, real seconds) {
    real halvings = lesser((seconds + TINY) / half_life, 60);
    real whole = nearest_whole(halvings);
    real x = (whole - halvings) * 0.69314718f;
    real fraction = 1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6 + x * (1.0f / 24 + x * (1.0f / 120 + x / 720)))));
    return fraction * power_of_half(whole);
}

#endif
