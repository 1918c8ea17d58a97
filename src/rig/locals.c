// Poses to and from a skeleton's local transforms. This runs every frame.
#include "rig/rig_data.h"

// An unmapped bone's rotation turns the bones below it, but cannot move them: it has no node to carry them.
static void locate(const limber_rig *rig, const limber_pose *pose, transform *bones, size_t count) {
    bones[LIMBER_BONE_HIPS] = (transform){pose->hips, pose->rotation[LIMBER_BONE_HIPS]};
    for (size_t bone = LIMBER_BONE_SPINE; bone < count; bone++) {
        bones[bone].position = transform_point(bones[rig->mapped_parent[bone]], rig->body.offset[bone]);
        bones[bone].rotation = quat_mul(bones[rig->parent[bone]].rotation, pose->rotation[bone]);
    }
}

void limber_rig_locate_bones(const limber_rig *rig, const limber_pose *pose, limber_transform *bones, size_t count) {
    if (count > 0)
        locate(rig, pose, bones, count < LIMBER_BONE_COUNT ? count : LIMBER_BONE_COUNT);
    for (size_t unknown = LIMBER_BONE_COUNT; unknown < count; unknown++)
        bones[unknown] = bones[LIMBER_BONE_HIPS];
}

// A bone's rotation relative to its mapped parent.
static quat rotation_in_carrier(const limber_rig *rig, const limber_pose *pose, const bone_binding *binding) {
    quat rotation = pose->rotation[binding->bone];
    for (limber_bone above = rig->parent[binding->bone]; above != binding->carrier; above = rig->parent[above])
        rotation = quat_mul(pose->rotation[above], rotation);
    return rotation;
}

static transform place_in_carrier(const transform *located, const bone_binding *binding) {
    transform bone = located[binding->bone];
    if (binding->carrier == LIMBER_NONE)
        return bone;
    transform carrier = located[binding->carrier];
    return (transform){quat_unrotate(carrier.rotation, vec3_sub(bone.position, carrier.position)),
                       quat_relative(carrier.rotation, bone.rotation)};
}

// Written so that it compiles to four vector products.
static void write_rotation(const bone_binding *binding, quat q, quat *local) {
    const float parts[4] = {q.x, q.y, q.z, q.w};
    float sum[4] = {0};
    for (int part = 0; part < 4; part++)
        for (int i = 0; i < 4; i++)
            sum[i] += parts[part] * binding->to_local[part][i];
    memcpy(local, sum, sizeof sum);
}

limber_status limber_rig_write_locals(const limber_rig *rig, const limber_pose *pose, limber_transform *locals,
                                      size_t count) {
    if (!rig || !pose || !locals || count != rig->info.node_count)
        return LIMBER_ERROR_ARGUMENT;
    transform located[LIMBER_BONE_COUNT];
    locate(rig, pose, located, rig->bones_to_locate);
    memcpy(locals, rig->rest_locals, count * sizeof *locals);
    for (int32_t i = 0; i < rig->binding_count; i++) {
        const bone_binding *binding = &rig->bindings[i];
        quat rotation;
        if (binding->is_loose) {
            transform place = place_in_carrier(located, binding);
            locals[binding->node].position = affine_point(&binding->to_parent, place.position);
            rotation = place.rotation;
        } else {
            rotation = rotation_in_carrier(rig, pose, binding);
        }
        write_rotation(binding, rotation, &locals[binding->node].rotation);
    }
    return LIMBER_OK;
}

// A node's rotation relative to an ancestor, or to play space for LIMBER_NONE.
static quat read_rotation(const limber_rig *rig, const transform *locals, int32_t node, int32_t ancestor) {
    quat rotation = QUAT_IDENTITY;
    for (; node != ancestor; node = rig->nodes[node].parent)
        rotation = quat_mul(turn_with_scale(locals[node].rotation, rig->nodes[node].scale), rotation);
    return rotation;
}

static vec3 read_position(const limber_rig *rig, const transform *locals, int32_t node) {
    vec3 position = VEC3_ZERO;
    for (; node != LIMBER_NONE; node = rig->nodes[node].parent) {
        affine local = affine_from(locals[node], rig->nodes[node].scale);
        position = affine_point(&local, position);
    }
    return vec3_scale(position, rig->info.metres_per_unit);
}

limber_status limber_rig_read_locals(const limber_rig *rig, const limber_transform *locals, size_t count,
                                     limber_pose *pose) {
    if (!rig || !pose || !locals || count != rig->info.node_count)
        return LIMBER_ERROR_ARGUMENT;
    quat of_node[LIMBER_BONE_COUNT] = {0}; // Both in play space.
    quat of_bone[LIMBER_BONE_COUNT] = {0};
    for (int32_t i = 0; i < rig->binding_count; i++) {
        const bone_binding *binding = &rig->bindings[i];
        bool is_carried = binding->carrier != LIMBER_NONE;
        quat within = read_rotation(rig, locals, binding->node, limber_rig_get_bone_node(rig, binding->carrier));
        of_node[binding->bone] = is_carried ? quat_mul(of_node[binding->carrier], within) : within;
        of_bone[binding->bone] = quat_normalize(quat_mul(of_node[binding->bone], binding->node_to_bone));
    }
    lb_pose_clear(pose);
    pose->hips = read_position(rig, locals, rig->map.node[LIMBER_BONE_HIPS]);
    pose->rotation[LIMBER_BONE_HIPS] = of_bone[LIMBER_BONE_HIPS];
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++)
        if (rig->body.has[bone])
            pose->rotation[bone] = quat_relative(of_bone[rig->mapped_parent[bone]], of_bone[bone]);
    return LIMBER_OK;
}

bool lb_rig_moves_node(const limber_rig *rig, int32_t node) {
    for (int32_t i = 0; i < rig->binding_count; i++)
        if (rig->bindings[i].node == node)
            return rig->bindings[i].is_loose;
    return false;
}
