// Transforms that may scale, as a host's nodes do.
#ifndef LIMBER_RIG_AFFINE_H
#define LIMBER_RIG_AFFINE_H

#include "base/quat.h"

// Where the three axes and the origin go.
typedef struct affine {
    vec3 x, y, z, origin;
} affine;

#define AFFINE_IDENTITY ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// Scales, then turns, then moves.
static inline affine affine_from(transform local, vec3 scale) {
    quat q = quat_normalize(local.rotation);
    return (affine){vec3_scale(quat_right(q), scale.x), vec3_scale(quat_up(q), scale.y),
                    vec3_scale(quat_back(q), scale.z), local.position};
}

static inline vec3 affine_vector(const affine *a, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a->x, v.x), a->y, v.y), a->z, v.z);
}

static inline vec3 affine_point(const affine *a, vec3 point) {
    return vec3_add(a->origin, affine_vector(a, point));
}

// b, then a.
static inline affine affine_mul(const affine *a, const affine *b) {
    return (affine){affine_vector(a, b->x), affine_vector(a, b->y), affine_vector(a, b->z), affine_point(a, b->origin)};
}

// Not finite if a scale is zero.
static inline affine affine_inverse(const affine *a) {
    float per_volume = 1 / vec3_dot(a->x, vec3_cross(a->y, a->z));
    vec3 x = vec3_scale(vec3_cross(a->y, a->z), per_volume);
    vec3 y = vec3_scale(vec3_cross(a->z, a->x), per_volume);
    vec3 z = vec3_scale(vec3_cross(a->x, a->y), per_volume);
    affine inverse = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, VEC3_ZERO};
    inverse.origin = affine_vector(&inverse, vec3_scale(a->origin, -1));
    return inverse;
}

static inline bool affine_is_finite(const affine *a) {
    return vec3_is_finite(a->x) && vec3_is_finite(a->y) && vec3_is_finite(a->z) && vec3_is_finite(a->origin);
}

// The turn that a node gives its children. A scale of mixed signs is a scale of one sign and a half turn.
static inline quat turn_with_scale(quat rotation, vec3 scale) {
    bool xy = (scale.x < 0) == (scale.y < 0);
    bool yz = (scale.y < 0) == (scale.z < 0);
    quat half_turn = {yz && !xy ? 1.0f : 0, !xy && !yz ? 1.0f : 0, xy && !yz ? 1.0f : 0, xy && yz ? 1.0f : 0};
    return quat_mul(quat_normalize(rotation), half_turn);
}

#endif
