// What a rig holds.
#ifndef LIMBER_RIG_RIG_DATA_H
#define LIMBER_RIG_RIG_DATA_H

#include "rig/root.h"
#include "rig/twist.h"

// The nodes by which a bone follows its spacers. All are LIMBER_NONE if it has none.
typedef struct bone_aim_nodes {
    int32_t joint[SIDE_COUNT]; // Of the pair of bones that it carries, or twice that of the one.
    int32_t fork;              // The lowest node that carries the pair, or else the bone's own.
} bone_aim_nodes;

// Ties a bone to its node. Its parent bone is the nearest one above it among the nodes, which need not be its
// canonical parent. With none, its place is given in play space.
typedef struct bone_binding {
    limber_bone bone;
    limber_bone parent_bone; // Or LIMBER_NONE.
    int32_t node;
    int32_t twist;     // Its place among the rig's twist segments, or LIMBER_NONE.
    bool is_detached;  // The parent bone is not its canonical parent, so the node must be moved as well as turned.
    bool is_direct;    // It hangs straight from its canonical parent, and no twist node or spacer has a share in it.
    bool rides_root;   // It has no parent bone, and hangs from the skinned root.
    quat to_local[4];  // Its local rotation is linear in the bone's, relative to the parent bone: a row a component.
    quat node_to_bone; // The bone's rotation in play space is the node's * node_to_bone.
    affine to_parent;  // From the parent bone's canonical frame to that of the node's parent.
    bone_aim_nodes aim;
} bone_binding;

static inline bool has_spacers(const bone_binding *binding) {
    return binding->aim.fork != LIMBER_NONE;
}

// A bone whose node takes its rotation and nothing else, but for that of one unmapped bone above it.
struct plain_bone {
    uint8_t bone, above; // `above` is 0 for none.
    uint16_t to_local;   // Its first row among the plan's.
    uint32_t to;         // Bytes to its node's rotation among the locals.
};

// What writing a pose needs, packed, since a batch fetches it from memory for each body.
typedef struct writing_plan {
    uint32_t node_count;
    uint32_t other_count; // The bindings that are neither the hips' nor plain.
    bool has_twists;
    uint32_t body_count, detail_count;
    int32_t hips_node;     // Or LIMBER_NONE, if they hang from a node that moves, or are shifted from their own.
    affine hips_to_parent; // Their `to_local` is the first.

    uint32_t row_count;

    struct plain_bone body[BODY_BONE_COUNT];
    quat rows[4 * LIMBER_BONE_COUNT]; // The bones' `to_local`, without repeats: a rig with plain axes has only one.
    struct plain_bone details[LIMBER_BONE_COUNT - BODY_BONE_COUNT];
} writing_plan;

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
    bone_binding bindings[LIMBER_BONE_COUNT];     // Each after its parent bone's.
    int32_t binding_count;
    int32_t binding_of[LIMBER_BONE_COUNT]; // For each mapped bone, its place among the bindings.
    size_t bones_to_locate;                // How many of the first bones must be located to place the detached ones.
    int32_t others[LIMBER_BONE_COUNT];     // The bindings that `writing` leaves out.
    rig_twists twists;
    skinned_root root;
    bool pins_neck;
    vec3 hips_shift; // From the hips' node to their joint, in the hips' canonical frame. Zero for most rigs.

    rest_body body;
    writing_plan writing;
    limber_pose rest_pose;
    limber_rig_info info;
    rig_notes notes;
};

// Makes the bindings, once the twist nodes are found. Refuses a bone that is scaled to nothing.
limber_status lb_bind_bones(limber_rig *rig, const rig_survey *survey, limber_error *error);

#endif
