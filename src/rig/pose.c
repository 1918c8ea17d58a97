#include "rig/pose.h"

#include "base/error.h"
#include "base/memory.h"

typedef struct owned_pose {
    limber_pose pose;
    limber_allocator allocator;
} owned_pose;

void lb_pose_clear(limber_pose *pose) {
    pose->hips = VEC3_ZERO;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        pose->rotation[bone] = QUAT_IDENTITY;
}

limber_status limber_pose_create(const limber_allocator *allocator, limber_pose **pose, limber_error *error) {
    limber_allocator memory = lb_allocator_or_default(allocator);
    owned_pose *owned = lb_allocate(&memory, 1, sizeof *owned);
    *pose = (limber_pose *)owned;
    if (!owned)
        return FAIL_MEMORY(error);
    owned->allocator = memory;
    lb_pose_clear(&owned->pose);
    return LIMBER_OK;
}

void limber_pose_destroy(limber_pose *pose) {
    if (pose)
        lb_free(&((owned_pose *)pose)->allocator, pose);
}

void limber_pose_copy(limber_pose *to, const limber_pose *from) {
    *to = *from;
}

limber_vec3 limber_pose_get_hips(const limber_pose *pose) {
    return pose->hips;
}

void limber_pose_set_hips(limber_pose *pose, limber_vec3 position) {
    pose->hips = position;
}

limber_quat limber_pose_get_rotation(const limber_pose *pose, limber_bone bone) {
    return is_bone(bone) ? pose->rotation[bone] : QUAT_IDENTITY;
}

void limber_pose_set_rotation(limber_pose *pose, limber_bone bone, limber_quat rotation) {
    if (is_bone(bone))
        pose->rotation[bone] = quat_normalize(rotation);
}
