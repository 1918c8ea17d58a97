// The little geometry that the program needs. The library keeps its own to itself.
#ifndef LIMBER_CLI_GEOMETRY_H
#define LIMBER_CLI_GEOMETRY_H

#include "limber/base.h"

#include <math.h>

typedef limber_vec3 vec3;
typedef limber_quat quat;
typedef limber_transform transform;

#define PI 3.14159265f
#define DEGREE (PI / 180)
#define X_AXIS ((vec3){1, 0, 0})
#define Y_AXIS ((vec3){0, 1, 0})
#define Z_AXIS ((vec3){0, 0, 1})

static inline vec3 plus(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 times(vec3 v, float k) {
    return (vec3){v.x * k, v.y * k, v.z * k};
}

static inline vec3 minus(vec3 a, vec3 b) {
    return plus(a, times(b, -1));
}

static inline vec3 mix(vec3 a, vec3 b, float t) {
    return plus(a, times(minus(b, a), t));
}

static inline float dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length(vec3 v) {
    return sqrtf(dot(v, v));
}

static inline float distance(vec3 a, vec3 b) {
    return length(minus(a, b));
}

static inline vec3 vector_part(quat q) {
    return (vec3){q.x, q.y, q.z};
}

static inline quat from_parts(vec3 vector, float scalar) {
    return (quat){vector.x, vector.y, vector.z, scalar};
}

// The axis may have any length but zero.
static inline quat turn(vec3 axis, float angle) {
    return from_parts(times(axis, sinf(angle / 2) / length(axis)), cosf(angle / 2));
}

// b, then a.
static inline quat compose(quat a, quat b) {
    vec3 u = vector_part(a), v = vector_part(b);
    return from_parts(plus(plus(times(v, a.w), times(u, b.w)), cross(u, v)), a.w * b.w - dot(u, v));
}

static inline quat inverse(quat q) {
    return from_parts(times(vector_part(q), -1), q.w);
}

static inline vec3 rotate(quat q, vec3 v) {
    return vector_part(compose(compose(q, from_parts(v, 0)), inverse(q)));
}

// A point that is fixed to `frame`, in the space that `frame` is in.
static inline vec3 point_on(transform frame, vec3 point) {
    return plus(frame.position, rotate(frame.rotation, point));
}

// Radians, from 0 to pi.
static inline float angle_between(quat a, quat b) {
    quat step = compose(inverse(a), b);
    return 2 * atan2f(length(vector_part(step)), fabsf(step.w));
}

// At a steady rate, the short way round.
static inline quat mix_rotations(quat a, quat b, float t) {
    quat step = compose(inverse(a), b);
    vec3 axis = times(vector_part(step), copysignf(1, step.w));
    return length(axis) > 1e-9f ? compose(a, turn(axis, t * angle_between(a, b))) : a;
}

#endif
