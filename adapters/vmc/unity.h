// A pose as the local transforms that the avatar's bones have in Unity, which are what the protocol carries.
#ifndef LIMBER_VMC_UNITY_H
#define LIMBER_VMC_UNITY_H

#include "common/adapter.h"
#include "limber/vmc.h"

typedef struct unity_avatar {
    const limber_rig *rig;
    limber_rig_info info;
    limber_vmc_bones kind;
    bool is_mirrored;
    limber_bone twin[LIMBER_BONE_COUNT];
    limber_quat t_pose[LIMBER_BONE_COUNT]; // Each bone's canonical rotation, where its normalised one is none.
    limber_transform root_at_rest; // The skinned root, if there is one, with the avatar turned to face as a pose does.
    limber_pose *pose;             // Room to work in.
    limber_transform *locals;      // Likewise, for every node.
} unity_avatar;

typedef struct unity_name {
    char text[32];
} unity_name;

// The bone's name among Unity's HumanBodyBones.
unity_name lb_unity_name(limber_bone bone);

// Even after a failure, the avatar is to be closed.
limber_status lb_unity_open(unity_avatar *avatar, const limber_rig *rig, const limber_vmc_options *options,
                            limber_error *error);
void lb_unity_close(unity_avatar *avatar, limber_allocator allocator);

// Fills in the bones that the avatar has, and returns the transform of the whole model. That is the identity unless
// the avatar has a skinned root. Each wrist is moved by its offset, which is in the pose's space.
limber_transform lb_unity_pose(unity_avatar *avatar, const limber_pose *pose, const limber_vec3 wrist_offset[2],
                               limber_transform bones[LIMBER_BONE_COUNT]);

#endif
