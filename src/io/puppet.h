// The skeleton that a file's motion is written for: the avatar's own nodes, or a plain stand-in.
#ifndef LIMBER_IO_PUPPET_H
#define LIMBER_IO_PUPPET_H

#include "io/avatar.h"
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

typedef struct puppet {
    const limber_rig *rig;
    const plain_skeleton *plain; // NULL for the avatar's own nodes.
    const limber_node *nodes;    // As the file has them.
    uint32_t node_count;
    int32_t hips;
    int32_t root;      // The node that takes extracted root motion, or LIMBER_NONE.
    bool adds_root;    // The root is then the last node, and is not the avatar's.
    affine to_root;    // From play space to that of the root's parent.
    transform *locals; // Set by lb_puppet_pose.
} puppet;

// In the file's own axes. Its first key is not before time 0.
typedef struct animation {
    char *name; // NULL for "Limber".
    limber_clip *clip;
} animation;

// What every writer of a format is given.
typedef struct motion {
    const limber_avatar *avatar;
    const animation *animations;
    size_t count; // 1, but for a GLB.
    const limber_stream_out *stream;
    transform *locals; // Room for a puppet's, with an added root.
} motion;

// The eyes are left out unless asked for.
void lb_plain_skeleton_build(plain_skeleton *plain, const limber_rig *rig, const limber_pose *zero_pose, bool has_eyes);

// Moves the hips from where the avatar has their node into the pelvis, which for most avatars is the same place.
void lb_plain_skeleton_centre_hips(plain_skeleton *plain);

// `plain` may be NULL.
puppet lb_puppet_of(const motion *take, const plain_skeleton *plain);
void lb_puppet_pose(const puppet *figure, const limber_pose *pose);

// Then moves the root, in metres of play space.
void lb_puppet_move_root(const puppet *figure, const limber_pose *pose, vec3 travel);

// Whether some node, be it the hips, carries every bone. Root motion needs one.
bool lb_has_one_root(const limber_avatar *avatar);

// Whether the take has root motion, and its avatar no node above the hips for it.
bool lb_needs_added_root(const motion *take);

// `nodes` are the avatar's and then one more, which is the parent of its skeleton. The scene's unit is in metres.
void lb_puppet_add_root(puppet *figure, const limber_node *nodes, float scene_unit);

limber_status lb_write_bvh(const motion *take, limber_error *error);
limber_status lb_write_glb(const motion *take, limber_error *error);
limber_status lb_write_vrma(const motion *take, limber_error *error);

#endif
