// The skeleton that a file's motion is written for: the avatar's own nodes, or a plain stand-in.
#ifndef LIMBER_IO_EXPORT_ARMATURE_H
#define LIMBER_IO_EXPORT_ARMATURE_H

#include "io/avatar/avatar.h"
#include "rig/affine.h"

// An avatar's mapped bones alone, depth first and in metres. With identity rotations it faces +Z in its zero pose.
typedef struct plain_skeleton {
    uint32_t count;
    limber_node nodes[LIMBER_BONE_COUNT]; // Under their VRM 1.0 names.
    limber_bone bone_of[LIMBER_BONE_COUNT];
    int32_t node_of[LIMBER_BONE_COUNT];
    quat from_canonical[LIMBER_BONE_COUNT]; // For each node: turns canonical directions on its bone into its own.
    vec3 hips_shift;                        // From its hips to the pelvis, in their canonical frame.
} plain_skeleton;

typedef struct armature {
    const limber_rig *rig;
    const plain_skeleton *plain; // NULL for the avatar's own nodes.
    const limber_node *nodes;    // As the file has them.
    uint32_t node_count;
    float metres_per_unit; // Of the space that its top nodes are in.
    int32_t hips;
    int32_t root;      // The node that takes extracted root motion, or LIMBER_NONE.
    bool adds_root;    // The root is then the last node, and is not the avatar's.
    affine to_root;    // From play space to that of the root's parent.
    transform *locals; // Set by lb_armature_pose.
} armature;

// The eyes are left out unless asked for.
void lb_plain_skeleton_build(plain_skeleton *plain, const limber_rig *rig, const limber_pose *zero_pose, bool has_eyes);

// Moves the hips from where the avatar has their node into the pelvis, which for most avatars is the same place.
void lb_plain_skeleton_centre_hips(plain_skeleton *plain);

// `plain` may be NULL. `locals` has room for each node, and for an added root.
armature lb_armature_of(const limber_avatar *avatar, const plain_skeleton *plain, transform *locals);
void lb_armature_pose(const armature *armature, const limber_pose *pose);

// Then moves the root, in metres of play space.
void lb_armature_move_root(const armature *armature, const limber_pose *pose, vec3 travel);

// Whether some node, be it the hips, carries every bone. Root motion needs one.
bool lb_has_one_root(const limber_avatar *avatar);

// For an armature that has no root. Its `nodes` must have one more, which is the parent of its skeleton.
void lb_armature_add_root(armature *armature);

#endif
