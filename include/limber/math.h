// Vector, quaternion and transform maths for hosts that have none of their own. It is all inline, and compiles as C or
// C++. limber.h does not include it.
#ifndef LIMBER_MATH_H
#define LIMBER_MATH_H

#include "limber/base.h"

#include <math.h>

// ---- Vectors ----

static inline limber_vec3 limber_vec3_add(limber_vec3 a, limber_vec3 b) {
    limber_vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

static inline limber_vec3 limber_vec3_sub(limber_vec3 a, limber_vec3 b) {
    limber_vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

static inline limber_vec3 limber_vec3_scale(limber_vec3 v, float k) {
    limber_vec3 scaled = {v.x * k, v.y * k, v.z * k};
    return scaled;
}

// `a` at t = 0, and `b` at t = 1.
static inline limber_vec3 limber_vec3_lerp(limber_vec3 a, limber_vec3 b, float t) {
    return limber_vec3_add(a, limber_vec3_scale(limber_vec3_sub(b, a), t));
}

static inline float limber_vec3_dot(limber_vec3 a, limber_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline limber_vec3 limber_vec3_cross(limber_vec3 a, limber_vec3 b) {
    limber_vec3 product = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return product;
}

static inline float limber_vec3_length(limber_vec3 v) {
    return sqrtf(limber_vec3_dot(v, v));
}

static inline float limber_vec3_distance(limber_vec3 a, limber_vec3 b) {
    return limber_vec3_length(limber_vec3_sub(a, b));
}

// The zero vector stays zero.
static inline limber_vec3 limber_vec3_normalize(limber_vec3 v) {
    return limber_vec3_scale(v, 1 / sqrtf(limber_vec3_dot(v, v) + 1e-20f));
}

// ---- Rotations, as unit quaternions ----

// `angle` is in radians, counterclockwise when the unit `axis` points at the viewer.
static inline limber_quat limber_quat_from_axis_angle(limber_vec3 axis, float angle) {
    limber_vec3 v = limber_vec3_scale(axis, sinf(angle / 2));
    limber_quat rotation = {v.x, v.y, v.z, cosf(angle / 2)};
    return rotation;
}

// Applies `b`, and then `a`.
static inline limber_quat limber_quat_mul(limber_quat a, limber_quat b) {
    limber_quat product = {
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
        (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
        (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
    };
    return product;
}

static inline limber_quat limber_quat_inverse(limber_quat q) {
    limber_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

static inline float limber_quat_dot(limber_quat a, limber_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

// The zero quaternion becomes the identity.
static inline limber_quat limber_quat_normalize(limber_quat q) {
    q.w += 1e-15f;
    float k = 1 / sqrtf(limber_quat_dot(q, q) + 1e-37f);
    limber_quat unit = {q.x * k, q.y * k, q.z * k, q.w * k};
    return unit;
}

static inline limber_vec3 limber_quat_rotate(limber_quat q, limber_vec3 v) {
    limber_vec3 axis = {q.x, q.y, q.z};
    limber_vec3 t = limber_vec3_scale(limber_vec3_cross(axis, v), 2);
    return limber_vec3_add(limber_vec3_add(v, limber_vec3_scale(t, q.w)), limber_vec3_cross(axis, t));
}

// From `a` at t = 0 to `b` at t = 1, at a steady rate and the short way round.
static inline limber_quat limber_quat_slerp(limber_quat a, limber_quat b, float t) {
    limber_quat step = limber_quat_mul(limber_quat_inverse(a), b);
    limber_vec3 v = {step.x, step.y, step.z};
    float angle = copysignf(2, step.w) * atan2f(limber_vec3_length(v), fabsf(step.w));
    return limber_quat_mul(a, limber_quat_from_axis_angle(limber_vec3_normalize(v), t * angle));
}

// ---- Rigid transforms ----

// Takes a point from the transform's own space to the space that the transform is in.
static inline limber_vec3 limber_transform_point(limber_transform t, limber_vec3 point) {
    return limber_vec3_add(t.position, limber_quat_rotate(t.rotation, point));
}

// Applies `b`, and then `a`: so a parent times a child's local transform is the child's in the parent's space.
static inline limber_transform limber_transform_mul(limber_transform a, limber_transform b) {
    limber_transform product = {limber_transform_point(a, b.position), limber_quat_mul(a.rotation, b.rotation)};
    return product;
}

static inline limber_transform limber_transform_inverse(limber_transform t) {
    limber_quat back = limber_quat_inverse(t.rotation);
    limber_transform inverse = {limber_vec3_scale(limber_quat_rotate(back, t.position), -1), back};
    return inverse;
}

#endif
