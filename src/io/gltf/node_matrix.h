// Between nodes and glTF's matrices.
#ifndef LIMBER_IO_GLTF_NODE_MATRIX_H
#define LIMBER_IO_GLTF_NODE_MATRIX_H

#include "limber/rig.h"
#include "rig/affine.h"

// From a 4 by 4 matrix, column after column.
static inline affine affine_from_columns(const float m[16]) {
    return (affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

// Sets a node's transform and scale. A mirror image gets a negative X scale.
static inline void set_node_matrix(limber_node *node, affine a) {
    float mirror = vec3_dot(a.x, vec3_cross(a.y, a.z)) < 0 ? -1.0f : 1.0f;
    vec3 x = vec3_scale(vec3_normalize(a.x), mirror);
    node->scale = (vec3){mirror * vec3_length(a.x), vec3_length(a.y), vec3_length(a.z)};
    node->rest = (transform){a.origin, quat_from_axes(x, vec3_normalize(a.y), vec3_normalize(a.z))};
}

// `child` as seen from `parent`.
static inline affine affine_relative(const affine *parent, const affine *child) {
    affine inverse = affine_inverse(parent);
    return affine_mul(&inverse, child);
}

// The identity for LIMBER_NONE.
static inline affine node_world_matrix(const limber_node *nodes, int32_t node) {
    affine world = AFFINE_IDENTITY;
    for (; node != LIMBER_NONE; node = nodes[node].parent) {
        affine local = affine_from(nodes[node].rest, nodes[node].scale);
        world = affine_mul(&local, &world);
    }
    return world;
}

#endif
