// Poses to and from a skeleton's local transforms. This runs every frame.
#include "rig/locals.h"

#include "rig/spacers.h"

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

static transform place_in_parent_bone(const limber_rig *rig, const transform *located, const bone_binding *binding) {
    transform bone = located[binding->bone];
    if (binding->bone == LIMBER_BONE_HIPS)
        bone.position = vec3_sub(bone.position, quat_rotate(bone.rotation, rig->hips_shift));
    if (binding->parent_bone == LIMBER_NONE)
        return bone;
    transform parent_bone = located[binding->parent_bone];
    return (transform){quat_unrotate(parent_bone.rotation, vec3_sub(bone.position, parent_bone.position)),
                       quat_relative(parent_bone.rotation, bone.rotation)};
}

// Returns the inverse of the root's motion from its rest, which the bones that hang from it must make up for.
static transform write_root(const skinned_root *root, const transform *located, transform *locals) {
    transform place = lb_root_locate(root, located);
    locals[root->node] = (transform){affine_point(&root->to_parent, place.position),
                                     quat_normalize(quat_relative(root->parent_rotation, place.rotation))};
    return transform_mul(root->at_rest, transform_inverse(place));
}

static void write_others(const limber_rig *rig, const limber_pose *pose, bool carries_root, transform *locals) {
    transform located[LIMBER_BONE_COUNT];
    locate(rig, pose, located, rig->bones_to_locate);
    transform undo_root = carries_root ? write_root(&rig->root, located, locals) : TRANSFORM_IDENTITY;
    for (uint32_t i = 0; i < rig->writing.other_count; i++) {
        const bone_binding *binding = &rig->bindings[rig->others[i]];
        transform *local = &locals[binding->node];
        if (binding->is_detached) {
            transform place = place_in_parent_bone(rig, located, binding);
            if (carries_root && binding->rides_root)
                place = transform_mul(undo_root, place);
            local->position = affine_point(&binding->to_parent, place.position);
            write_rotation(binding, place.rotation, &local->rotation);
        } else {
            write_rotation(binding, rotation_in_parent_bone(rig, pose, binding), &local->rotation);
        }
    }
}

// Most bones are eyes and fingers, and most hosts leave those at rest.
static bool are_details_at_rest(const limber_rig *rig, const limber_pose *pose) {
    return memcmp((const char *)&pose->rotation[BODY_BONE_COUNT],
                  (const char *)&rig->rest_pose.rotation[BODY_BONE_COUNT],
                  (LIMBER_BONE_COUNT - BODY_BONE_COUNT) * sizeof(quat)) == 0;
}

static inline void write_plain(const writing_plan *plan, const struct plain_bone *bones, uint32_t count,
                               const limber_pose *pose, transform *locals) {
    for (const struct plain_bone *bone = bones; bone < bones + count; bone++) {
        quad rotation = quad_load(&pose->rotation[bone->bone]);
        if (bone->above)
            rotation = quad_quat_mul(quad_load(&pose->rotation[bone->above]), rotation);
        quad_store((char *)locals + bone->to, local_rotation(&plan->rows[bone->to_local], rotation));
    }
}

static inline void write_moving(const limber_rig *rig, const limber_pose *pose, bool has_details, bool fixes_root,
                                transform *locals) {
    const writing_plan *plan = &rig->writing;
    if (plan->hips_node != LIMBER_NONE) {
        locals[plan->hips_node].position = affine_point(&plan->hips_to_parent, pose->hips);
        quad_store(&locals[plan->hips_node].rotation, local_rotation(plan->rows, quad_load(pose->rotation)));
    }
    write_plain(plan, plan->body, plan->body_count, pose, locals);
    if (has_details)
        write_plain(plan, plan->details, plan->detail_count, pose, locals);
    if (plan->other_count > 0)
        write_others(rig, pose, !fixes_root && rig->root.node != LIMBER_NONE, locals);
    if (plan->has_twists)
        lb_twists_write(&rig->twists, pose, locals);
}

void lb_rig_write_moving(const limber_rig *rig, const limber_pose *pose, bool has_details, transform *locals) {
    write_moving(rig, pose, has_details, false, locals);
}

void lb_rig_write_locals(const limber_rig *rig, const limber_pose *pose, bool has_details, transform *locals) {
    memcpy(locals, rig->idle_locals, rig->writing.node_count * sizeof *locals);
    lb_rig_write_moving(rig, pose, has_details, locals);
}

limber_status limber_rig_write_locals(const limber_rig *rig, const limber_pose *pose, limber_transform *locals,
                                      size_t count) {
    if (!rig || !pose || !locals || count != rig->info.node_count)
        return LIMBER_ERROR_ARGUMENT;
    lb_rig_write_locals(rig, pose, rig->writing.detail_count > 0 && !are_details_at_rest(rig, pose), locals);
    return LIMBER_OK;
}

limber_status limber_rig_write_locals_fixed_root(const limber_rig *rig, const limber_pose *pose,
                                                 limber_transform *locals, size_t count) {
    if (!rig || !pose || !locals || count != rig->info.node_count)
        return LIMBER_ERROR_ARGUMENT;
    memcpy(locals, rig->idle_locals, count * sizeof *locals);
    write_moving(rig, pose, !are_details_at_rest(rig, pose), true, locals);
    return LIMBER_OK;
}

quat lb_read_rotation(const limber_rig *rig, const transform *locals, int32_t node, int32_t ancestor) {
    quat rotation = QUAT_IDENTITY;
    for (; node != ancestor; node = rig->nodes[node].parent)
        rotation = quat_mul(turn_with_scale(locals[node].rotation, rig->nodes[node].scale), rotation);
    return rotation;
}

quat lb_node_to_bone(const limber_rig *rig, const transform *locals, const bone_binding *binding) {
    return has_spacers(binding) ? quat_mul(lb_spacers_turn(rig, locals, binding), binding->node_to_bone)
                                : binding->node_to_bone;
}

quat lb_read_frame(const limber_rig *rig, const transform *locals, limber_bone bone, int32_t ancestor) {
    const bone_binding *binding = &rig->bindings[rig->binding_of[bone]];
    quat frame =
        quat_mul(lb_read_rotation(rig, locals, binding->node, ancestor), lb_node_to_bone(rig, locals, binding));
    if (binding->twist == LIMBER_NONE)
        return frame;
    return quat_mul(frame, lb_twist_gather(&rig->twists.segments[binding->twist], locals));
}

// Relative to its mapped parent. The rows of `to_local` are orthonormal, so its transpose undoes it.
static quat read_bone(const limber_rig *rig, const transform *locals, const bone_binding *binding) {
    if (binding->is_direct) {
        const quat *rows = binding->to_local;
        quat local = locals[binding->node].rotation;
        return (quat){quat_dot(rows[0], local), quat_dot(rows[1], local), quat_dot(rows[2], local),
                      quat_dot(rows[3], local)};
    }
    limber_bone parent = rig->mapped_parent[binding->bone];
    int32_t ancestor = binding->is_detached ? LIMBER_NONE : rig->map.node[parent];
    quat frame = lb_read_frame(rig, locals, binding->bone, ancestor);
    return parent == LIMBER_NONE ? frame : quat_relative(lb_read_frame(rig, locals, parent, ancestor), frame);
}

vec3 lb_read_point(const limber_rig *rig, const transform *locals, int32_t node, int32_t ancestor, vec3 point) {
    for (; node != ancestor; node = rig->nodes[node].parent) {
        affine local = affine_from(locals[node], rig->nodes[node].scale);
        point = affine_point(&local, point);
    }
    return point;
}

static vec3 read_hips_node(const limber_rig *rig, const transform *locals) {
    return vec3_scale(lb_read_point(rig, locals, rig->map.node[LIMBER_BONE_HIPS], LIMBER_NONE, VEC3_ZERO),
                      rig->info.metres_per_unit);
}

// Spacers move the thighs, and the hips go with them.
vec3 lb_read_hips_shift(const limber_rig *rig, const transform *locals, quat hips) {
    const bone_binding *binding = &rig->bindings[rig->binding_of[LIMBER_BONE_HIPS]];
    if (!has_spacers(binding))
        return quat_rotate(hips, rig->hips_shift);
    vec3 crotch = vec3_middle(lb_locate_aim_joint(rig, locals, binding, LIMBER_LEFT, LIMBER_NONE),
                              lb_locate_aim_joint(rig, locals, binding, LIMBER_RIGHT, LIMBER_NONE));
    crotch = vec3_sub(vec3_scale(crotch, rig->info.metres_per_unit), read_hips_node(rig, locals));
    return vec3_sub(crotch, crotch_offset(&rig->body, hips));
}

limber_status limber_rig_read_locals(const limber_rig *rig, const limber_transform *locals, size_t count,
                                     limber_pose *pose) {
    if (!rig || !pose || !locals || count != rig->info.node_count)
        return LIMBER_ERROR_ARGUMENT;
    lb_pose_clear(pose);
    for (const bone_binding *binding = rig->bindings; binding < rig->bindings + rig->binding_count; binding++)
        pose->rotation[binding->bone] = quat_normalize(read_bone(rig, locals, binding));
    pose->hips =
        vec3_add(read_hips_node(rig, locals), lb_read_hips_shift(rig, locals, pose->rotation[LIMBER_BONE_HIPS]));
    return LIMBER_OK;
}

bool lb_rig_moves_node(const limber_rig *rig, int32_t node) {
    for (int32_t i = 0; i < rig->binding_count; i++)
        if (rig->bindings[i].node == node)
            return rig->bindings[i].is_detached;
    return node == rig->root.node;
}
