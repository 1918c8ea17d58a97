// Where a thing is that hangs from a bone or a node.
#include "limber/attach.h"

#include "rig/affine.h"
#include "rig/rig_data.h"

static transform offset_by(transform place, const transform *offset) {
    place = offset ? transform_mul(place, *offset) : place;
    return (transform){place.position, quat_normalize(place.rotation)};
}

limber_status limber_attach_to_bone(const limber_rig *rig, const limber_pose *pose, limber_bone bone,
                                    const limber_transform *offset, limber_transform *place) {
    if (!rig || !pose || !place || !is_bone(bone))
        return LIMBER_ERROR_ARGUMENT;
    transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(rig, pose, bones, (size_t)bone + 1);
    *place = offset_by(bones[bone], offset);
    return LIMBER_OK;
}

limber_status limber_attach_to_node(const limber_rig *rig, const limber_transform *locals, size_t count, int32_t node,
                                    const limber_transform *offset, limber_transform *place) {
    if (!rig || !locals || !place || count != rig->info.node_count || node < 0 || (size_t)node >= count)
        return LIMBER_ERROR_ARGUMENT;
    transform found = TRANSFORM_IDENTITY;
    while (node != LIMBER_NONE) {
        rig_node own = rig->nodes[node];
        affine local = affine_from(locals[node], own.scale);
        found.position = affine_point(&local, found.position);
        found.rotation = quat_mul(turn_with_scale(locals[node].rotation, own.scale), found.rotation);
        node = own.parent;
    }
    found.position = vec3_scale(found.position, rig->info.metres_per_unit);
    *place = offset_by(found, offset);
    return LIMBER_OK;
}
