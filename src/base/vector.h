// Vectors.
#ifndef LIMBER_BASE_VECTOR_H
#define LIMBER_BASE_VECTOR_H

#include "base/scalar.h"
#include "limber/math.h"

typedef limber_vec3 vec3;

#define VEC3_ZERO ((vec3){0, 0, 0})
#define VEC3_RIGHT ((vec3){1, 0, 0})
#define VEC3_UP ((vec3){0, 1, 0})
#define VEC3_DOWN ((vec3){0, -1, 0})
#define VEC3_BACK ((vec3){0, 0, 1})
#define VEC3_FORWARD ((vec3){0, 0, -1})

// Short names for what hosts have too.
#define vec3_add limber_vec3_add
#define vec3_sub limber_vec3_sub
#define vec3_scale limber_vec3_scale
#define vec3_lerp limber_vec3_lerp
#define vec3_dot limber_vec3_dot
#define vec3_cross limber_vec3_cross
#define vec3_length limber_vec3_length
#define vec3_distance limber_vec3_distance
#define vec3_normalize limber_vec3_normalize

// a + b * k
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float k) {
    return (vec3){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
}

// Unlike a lerp, exactly the same whichever comes first, so that a mirrored body rounds alike.
static inline vec3 vec3_middle(vec3 a, vec3 b) {
    return vec3_scale(vec3_add(a, b), 0.5f);
}

// The part of `v` at right angles to a unit axis.
static inline vec3 vec3_reject(vec3 v, vec3 axis) {
    return vec3_add_scaled(v, axis, -vec3_dot(v, axis));
}

// Radians between two vectors of any length, 0 to pi.
static inline float vec3_angle(vec3 a, vec3 b) {
    return arc_tangent(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

// The horizontal part.
static inline vec3 vec3_flat(vec3 v) {
    return (vec3){v.x, 0, v.z};
}

// `v`, shortened to `most` if it is longer.
static inline vec3 vec3_limit(vec3 v, float most) {
    float squared = vec3_dot(v, v) + TINY;
    return squared <= most * most && most >= 0 ? v : vec3_scale(v, most / sqrtf(squared));
}

static inline bool vec3_is_finite(vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

#endif
