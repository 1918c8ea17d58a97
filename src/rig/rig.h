// What file readers and writers need of rigs, beyond the public interface.
#ifndef LIMBER_RIG_RIG_H
#define LIMBER_RIG_RIG_H

#include "rig/pose.h"

typedef enum unit_hint {
    UNITS_LIKELY_METRES, // A host's skeleton, or glTF.
    UNITS_SURELY_METRES, // VRM.
    UNITS_ARBITRARY,     // BVH.
} unit_hint;

// Takes a vertex, in the space of the node that moves it most.
typedef void (*vertex_visitor)(void *context, int32_t node, vec3 position);

// What a file knows beyond its nodes. Any field may be zero.
typedef struct rig_hints {
    const int32_t *bone_nodes; // A VRM table: for each bone, its node or LIMBER_NONE. Only overrides add to it.
    vec3 eye_offset;           // In the head node's own axes and units. Zero counts as absent.
    unit_hint units;
    bool floor_is_origin;       // The soles are at height 0, as VRM demands. Otherwise the feet must bear that out.
    const bool *is_joint;       // For each node, whether a skin uses it.
    const bool *has_mesh;       // For each node.
    const bool *is_constrained; // For each node, whether a constraint drives it or reads it.
    // The same nodes in another pose, such as a BVH's first frame. Only `rest` and `scale` are read. It becomes the
    // rig's rest, which limber_rig_get_node then gives, if the first is not a way to stand and this is nearer to one.
    const limber_node *other_pose;
    // Visits enough of the vertices of `file` to show its shape.
    void (*sample_mesh)(const void *file, vertex_visitor visit, void *context);
    // Whether any vertex of `file` may be weighted to this joint by more than `least`.
    bool (*has_weights)(const void *file, int32_t node, float least);
    const void *file;
} rig_hints;

// As limber_rig_create. `hints` may be NULL.
limber_status lb_rig_create(const limber_node *nodes, size_t count, const rig_hints *hints,
                            const limber_rig_options *options, limber_rig **rig, limber_error *error);

// Whether limber_rig_write_locals gives a node another position than its rest's.
bool lb_rig_moves_node(const limber_rig *rig, int32_t node);

// The node above the hips that is carried along with the body, or LIMBER_NONE.
int32_t lb_rig_skinned_root(const limber_rig *rig);

// From the hips' node to their joint in the pelvis, in the hips' canonical frame. Zero for most rigs.
vec3 lb_rig_hips_shift(const limber_rig *rig);

// The mannequin's skeleton: node i is bone i, under its VRM 1.0 name. It is about 1.72 m tall and stands on y = 0 in a
// T-pose facing +Z, with identity rotations.
void lb_mannequin_nodes(limber_node nodes[LIMBER_BONE_COUNT]);

limber_status lb_check_node_count(size_t count, limber_error *error);

#endif
