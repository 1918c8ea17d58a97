// What a rig holds.
#ifndef LIMBER_RIG_RIG_DATA_H
#define LIMBER_RIG_RIG_DATA_H

#include "rig/twist.h"

// Ties a bone to its node. Its carrier is the nearest bone above it among the nodes, or else play space.
typedef struct bone_binding {
    limber_bone bone;
    limber_bone carrier; // Or LIMBER_NONE.
    int32_t node;
    int32_t twist;     // Its place among the rig's twist segments, or LIMBER_NONE.
    bool is_loose;     // The carrier is not its canonical parent, so the node must be moved as well as turned.
    bool is_direct;    // It hangs straight from its canonical parent, and no twist node holds any of its roll.
    quat to_local[4];  // Its local rotation is linear in the bone's, relative to the carrier: a row a component.
    quat node_to_bone; // The bone's rotation in play space is the node's * node_to_bone.
    affine to_parent;  // From the carrier's canonical frame to that of the node's parent.
} bone_binding;

// The bones whose nodes take their own rotations and nothing else, packed for writing. The body's come first.
typedef struct plain_bones {
    int32_t body_count, count;
    struct plain_bone {
        uint32_t from, to; // Bytes to its rotation in a pose, and to its node's among the locals.
        quat to_local[4];
    } of[LIMBER_BONE_COUNT];
} plain_bones;

typedef struct rig_node {
    const char *name;
    int32_t parent;
    vec3 scale;
} rig_node;

struct limber_rig {
    limber_allocator allocator;
    rig_node *nodes;
    transform *rest_locals;
    transform *idle_locals; // The same, but with the plain eyes, jaw and fingers as the rest pose writes them.
    char *names;

    bone_map map;
    limber_bone parent[LIMBER_BONE_COUNT];        // On the full canonical humanoid.
    limber_bone mapped_parent[LIMBER_BONE_COUNT]; // Passing over unmapped bones.
    bone_binding bindings[LIMBER_BONE_COUNT];     // Each after its carrier's.
    int32_t binding_count;
    int32_t binding_of[LIMBER_BONE_COUNT]; // For each mapped bone, its place among the bindings.
    size_t bones_to_locate;                // How many of the first bones must be located to place the loose ones.
    int32_t other_count;
    int32_t others[LIMBER_BONE_COUNT]; // The bindings that are not plain.
    plain_bones plain;
    rig_twists twists;
    bool pins_neck;

    rest_body body;
    limber_pose rest_pose;
    limber_rig_info info;
    rig_notes notes;
};

// Makes the bindings, once the twist nodes are found. Refuses a bone that is scaled to nothing.
limber_status lb_bind_bones(limber_rig *rig, const rig_survey *survey, limber_error *error);

#endif
