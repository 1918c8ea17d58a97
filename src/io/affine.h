// Transforms that may scale, as glTF's matrices do.
#ifndef LIMBER_IO_AFFINE_H
#define LIMBER_IO_AFFINE_H

#include "base/quat.h"
#include "limber/rig.h"

// Where the three axes and the origin go.
typedef struct affine {
    vec3 x, y, z, origin;
} affine;

#define AFFINE_IDENTITY ((affine){VEC3_RIGHT, VEC3_UP, VEC3_BACK, VEC3_ZERO})

// From a 4 by 4 matrix, column after column.
static inline affine affine_from_columns(const float m[16]) {
    return (affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static inline vec3 affine_direction(affine a, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a.x, v.x), a.y, v.y), a.z, v.z);
}

static inline vec3 affine_point(affine a, vec3 point) {
    return vec3_add(affine_direction(a, point), a.origin);
}

// b, then a.
static inline affine affine_mul(affine a, affine b) {
    return (affine){affine_direction(a, b.x), affine_direction(a, b.y), affine_direction(a, b.z),
                    affine_point(a, b.origin)};
}

static inline float affine_determinant(affine a) {
    return vec3_dot(a.x, vec3_cross(a.y, a.z));
}

// Not finite if `a` is flat.
static inline affine affine_inverse(affine a) {
    float k = 1 / affine_determinant(a);
    vec3 u = vec3_scale(vec3_cross(a.y, a.z), k);
    vec3 v = vec3_scale(vec3_cross(a.z, a.x), k);
    vec3 w = vec3_scale(vec3_cross(a.x, a.y), k);
    affine inverse = {{u.x, v.x, w.x}, {u.y, v.y, w.y}, {u.z, v.z, w.z}, VEC3_ZERO};
    inverse.origin = vec3_scale(affine_direction(inverse, a.origin), -1);
    return inverse;
}

static inline affine affine_of_node(const limber_node *node) {
    quat q = node->rest.rotation;
    return (affine){vec3_scale(quat_right(q), node->scale.x), vec3_scale(quat_up(q), node->scale.y),
                    vec3_scale(quat_back(q), node->scale.z), node->rest.position};
}

// Sets a node's transform and scale. A mirror image gets a negative X scale.
static inline void affine_to_node(affine a, limber_node *node) {
    float mirror = affine_determinant(a) < 0 ? -1.0f : 1.0f;
    vec3 x = vec3_scale(vec3_normalize(a.x), mirror);
    node->scale = (vec3){mirror * vec3_length(a.x), vec3_length(a.y), vec3_length(a.z)};
    node->rest = (transform){a.origin, quat_from_axes(x, vec3_normalize(a.y), vec3_normalize(a.z))};
}

// From a node's space, or the world's for LIMBER_NONE, to the world's.
static inline affine affine_to_world(const limber_node *nodes, int32_t node) {
    affine world = AFFINE_IDENTITY;
    for (; node != LIMBER_NONE; node = nodes[node].parent)
        world = affine_mul(affine_of_node(&nodes[node]), world);
    return world;
}

#endif
