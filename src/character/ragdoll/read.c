// From the bodies back to a pose. Only rotations and the hips are read, so a stretched joint never stretches a bone.
#include "character/ragdoll/parts.h"

static quat world_rotation(const limber_pose *pose, limber_bone bone) {
    quat rotation = QUAT_IDENTITY;
    for (; bone != LIMBER_NONE; bone = limber_bone_parent(bone))
        rotation = quat_mul(pose->rotation[bone], rotation);
    return rotation;
}

void lb_parts_read(const part_set *set, const transform places[PART_COUNT], limber_pose *pose) {
    pose->hips = transform_point(places[PART_PELVIS], set->bone_in_part[PART_PELVIS].position);
    for (uint32_t i = 0; i < set->count; i++) {
        limber_bone bone = set->parts[i].bone;
        quat rotation = quat_mul(places[i].rotation, set->bone_in_part[i].rotation);
        pose->rotation[bone] = quat_normalize(quat_relative(world_rotation(pose, limber_bone_parent(bone)), rotation));
    }
}
