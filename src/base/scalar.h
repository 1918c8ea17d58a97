// Scalar maths from arithmetic and sqrtf alone, because the C library's other functions differ between platforms.
#ifndef LIMBER_BASE_SCALAR_H
#define LIMBER_BASE_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PI 3.14159265358979f
#define DEGREES (PI / 180)

// Keeps a divisor or a squared length away from zero without disturbing any real value.
#define TINY 1e-20f

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Unlike fminf and fmaxf, these are one instruction everywhere. They give `b` if either is NaN.
static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float x, float low, float high) {
    return minf(maxf(x, low), high);
}

static inline float square(float x) {
    return x * x;
}

static inline float lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

// 0 at `from` and 1 at `to`, in either order, clamped outside. A macro whose name ends in _RAMP holds such a pair.
static inline float ramp(float x, float from, float to) {
    return clamp((x - from) * (1 / (to - from)), 0, 1);
}

// As ramp, and flat at both ends. The value comes first, unlike in a shader.
static inline float smoothstep(float x, float from, float to) {
    float t = ramp(x, from, to);
    return t * t * (3 - 2 * t);
}

// The square root, and 0 for what rounding has left just below zero.
static inline float root(float x) {
    return sqrtf(maxf(x, 0));
}

// The square root without its infinite slope at zero: it is linear below about `knee`.
static inline float soft_root(float x, float knee) {
    return maxf(x, 0) / sqrtf(maxf(x, 0) + knee);
}

// Follows x near zero, and levels off toward +-most.
static inline float soft_limit(float x, float most) {
    return x * most / sqrtf(x * x + most * most + TINY);
}

// max(x, 0), with the corner rounded over the first `width` of x.
static inline float soft_positive(float x, float width) {
    float start = clamp(x, 0, width);
    return start * start / (2 * width) + maxf(x - width, 0);
}

static inline float move_toward(float x, float target, float most) {
    return x + clamp(target - x, -most, most);
}

// The nearest whole number, for |x| under 4 million: adding 1.5 * 2^23 pushes the fraction out of the float.
static inline float nearest_whole(float x) {
    float shifted = x + 12582912.0f;
    return shifted - 12582912.0f;
}

// The same angle within [-pi, pi].
static inline float wrap_angle(float angle) {
    float turns = nearest_whole(angle * (0.5f / PI));
    return angle - turns * 6.28125f - turns * 1.9353072e-3f; // A turn in two parts, the first exact.
}

// Taylor series, for |x| up to pi / 2.
static inline float sine_near_zero(float x) {
    float s = x * x;
    float tail = 1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880 - s * (1.0f / 39916800.0f)));
    return x + x * s * (-1.0f / 6 + s * tail);
}

static inline float sine(float angle) {
    float x = wrap_angle(angle);
    return sine_near_zero(maxf(minf(x, PI - x), -PI - x));
}

static inline float cosine(float angle) {
    return sine_near_zero(PI / 2 - fabsf(wrap_angle(angle)));
}

// As atan2, and 0 at the origin.
static inline float arc_tangent(float y, float x) {
    float across = fabsf(x);
    float up = fabsf(y);
    float low = minf(across, up);
    float high = maxf(across, up);
    // Half the first octant's angle, where the series converges quickly.
    float t = low / (high + sqrtf(low * low + high * high) + TINY);
    float s = t * t;
    float tail = -1.0f / 7 + s * (1.0f / 9 + s * (-1.0f / 11 + s * (1.0f / 15)));
    float angle = 2 * (t + t * s * (-1.0f / 3 + s * (1.0f / 5 + s * tail)));
    angle = up > across ? PI / 2 - angle : angle;
    angle = x < 0 ? PI - angle : angle;
    return copysignf(angle, y);
}

// 2^-n, for a whole n from 0 to 126.
static inline float power_of_half(float n) {
    uint32_t bits = (uint32_t)(127 - (int32_t)n) << 23U;
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

// A value that decays for ever would end as a denormal number, which is many times slower to work with.
static inline float flush_to_zero(float x) {
    return fabsf(x) < 1e-9f ? 0 : x;
}

// What is left of a difference after `seconds`: 2^(-seconds / half_life). A half-life of 0 leaves nothing.
static inline float decay(float half_life, float seconds) {
    float halvings = minf((seconds + TINY) * (1 / half_life), 60);
    float whole = nearest_whole(halvings);
    float x = (whole - halvings) * 0.69314718f;
    float fraction =
        1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6 + x * (1.0f / 24 + x * (1.0f / 120 + x * (1.0f / 720))))));
    return fraction * power_of_half(whole);
}

#endif
