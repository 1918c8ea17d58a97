// Writes motion as a VRM animation, which any VRM avatar can play.
#include "io/gltf/glb_animation.h"
#include "io/gltf/scene.h"
#include "io/gltf/vrm.h"

// A player takes a VRM's own rest pose for the T-pose, however straight its limbs are. Other avatars need a true one.
static void choose_t_pose(const limber_avatar *avatar, limber_pose *pose) {
    limber_rig_get_rest_pose(avatar->rig, pose);
    if (avatar->kind == AVATAR_VRM)
        return;
    vec3 hips = pose->hips;
    lb_pose_clear(pose);
    pose->hips = hips;
}

// A player turns an avatar about its hips' node and scales their path by its height. So a VRM's own node suits that
// VRM, unless it has no height, and the pelvis suits all others.
static bool keeps_own_hips(const limber_avatar *avatar, const limber_pose *t_pose) {
    return avatar->kind == AVATAR_VRM && lb_rig_hips_shift(avatar->rig).y < 0.75f * t_pose->hips.y;
}

void lb_vrma_skeleton(const limber_avatar *avatar, plain_skeleton *plain) {
    limber_pose t_pose;
    choose_t_pose(avatar, &t_pose);
    lb_plain_skeleton_build(plain, avatar->rig, &t_pose, false);
    if (!keeps_own_hips(avatar, &t_pose))
        lb_plain_skeleton_centre_hips(plain);
}

limber_status lb_write_vrma(const motion *take, limber_error *error) {
    const plain_skeleton *plain = take->armature->plain;
    glb_builder glb = lb_glb_begin(&take->avatar->allocator);
    lb_gltf_write_scene(&glb.json, plain->nodes, plain->count, LIMBER_NONE);
    lb_vrm_begin_extension(&glb.json, "VRMC_vrm_animation", plain->node_of);
    lb_vrm_end_extension(&glb.json);
    limber_status status = lb_glb_finish_with_animation(&glb, take, error);
    lb_glb_free(&glb);
    return status;
}
