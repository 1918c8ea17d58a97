// Rotations as unit quaternions, and rigid transforms.
#ifndef LIMBER_BASE_QUAT_H
#define LIMBER_BASE_QUAT_H

#include "base/vector.h"

typedef limber_quat quat;
typedef limber_transform transform;

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((transform){{0, 0, 0}, {0, 0, 0, 1}})

// Short names for what hosts have too.
#define quat_mul limber_quat_mul
#define quat_inverse limber_quat_inverse
#define quat_dot limber_quat_dot
#define quat_normalize limber_quat_normalize
#define quat_rotate limber_quat_rotate
#define transform_point limber_transform_point
#define transform_mul limber_transform_mul
#define transform_inverse limber_transform_inverse

// `child` as seen from `parent`.
static inline quat quat_relative(quat parent, quat child) {
    return quat_mul(quat_inverse(parent), child);
}

static inline quat quat_scale(quat q, float k) {
    return (quat){q.x * k, q.y * k, q.z * k, q.w * k};
}

// The same rotation, with the sign that is nearer to `other`.
static inline quat quat_align(quat q, quat other) {
    return quat_scale(q, copysignf(1, quat_dot(q, other)));
}

// A normalised linear blend that keeps the signs given, so the caller chooses the way round.
static inline quat quat_mix(quat a, quat b, float t) {
    return quat_normalize((quat){lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t), lerp(a.w, b.w, t)});
}

// A normalised linear blend the short way round.
static inline quat quat_blend(quat a, quat b, float t) {
    return quat_mix(a, quat_align(b, a), t);
}

// `from`, turned toward `to` by at most about `most` radians.
static inline quat quat_toward(quat from, quat to, float most) {
    float squared = 8 * (1 - fabsf(quat_dot(from, to))); // Of the angle.
    return squared <= most * most ? to : quat_blend(from, to, most / sqrtf(squared));
}

static inline vec3 quat_unrotate(quat q, vec3 v) {
    return quat_rotate(quat_inverse(q), v);
}

// Where the rotation takes +X, +Y and +Z.
static inline vec3 quat_right(quat q) {
    return (vec3){1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)};
}

static inline vec3 quat_up(quat q) {
    return (vec3){2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

static inline vec3 quat_back(quat q) {
    return (vec3){2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
}

static inline quat quat_about(vec3 unit_axis, float angle) {
    vec3 v = vec3_scale(unit_axis, sine(angle / 2));
    return (quat){v.x, v.y, v.z, cosine(angle / 2)};
}

// The shortest turn from one unit vector to another. They must not be opposite: no turn is then the shortest.
static inline quat quat_between(vec3 from, vec3 to) {
    vec3 axis = vec3_cross(from, to);
    return quat_normalize((quat){axis.x, axis.y, axis.z, 1 + vec3_dot(from, to)});
}

// The rotation that takes +X, +Y and +Z to these orthonormal axes.
static inline quat quat_from_axes(vec3 x, vec3 y, vec3 z) {
    // Each candidate is the answer scaled by one of its own components; the largest is the most precise.
    quat by_x = {1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    quat by_y = {by_x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z};
    quat by_z = {by_x.z, by_y.z, 1 - x.x - y.y + z.z, x.y - y.x};
    quat by_w = {by_x.w, by_y.w, by_z.w, 1 + x.x + y.y + z.z};
    quat first = x.x > y.y ? by_x : by_y;
    quat second = x.x < -y.y ? by_z : by_w;
    return quat_normalize(z.z < 0 ? first : second);
}

// A turn is a rotation written as its axis times 4 tan(angle / 4), which is within 6% of the angle up to a right
// angle. Turns can be added and scaled, and cost no trigonometry.
static inline quat quat_from_turn(vec3 turn) {
    float squared = vec3_dot(turn, turn) * (1.0f / 16);
    float k = 1 / (1 + squared);
    return (quat){turn.x * k / 2, turn.y * k / 2, turn.z * k / 2, (1 - squared) * k};
}

static inline vec3 quat_to_turn(quat q) {
    return vec3_scale((vec3){q.x, q.y, q.z}, copysignf(4, q.w) / (1 + fabsf(q.w)));
}

// The turn that takes one rotation to another, in their common space.
static inline vec3 turn_between(quat from, quat to) {
    return quat_to_turn(quat_mul(to, quat_inverse(from)));
}

// Radians between two rotations, 0 to pi.
static inline float quat_angle_between(quat a, quat b) {
    quat d = quat_relative(a, b);
    return 2 * arc_tangent(vec3_length((vec3){d.x, d.y, d.z}), fabsf(d.w));
}

static inline transform transform_blend(transform a, transform b, float t) {
    return (transform){vec3_lerp(a.position, b.position, t), quat_blend(a.rotation, b.rotation, t)};
}

#endif
