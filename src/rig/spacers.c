#include "rig/spacers.h"

#include "rig/locals.h"

#define SHORTEST_AIM 0.01f // Of the eyes' height. A nearer joint shows no direction.

// The first mapped bone from `first` to `last` that hangs from `bone`, or LIMBER_NONE.
static limber_bone child_among(const limber_rig *rig, limber_bone bone, limber_bone first, limber_bone last) {
    for (limber_bone child = first; child <= last; child++)
        if (map_has(&rig->map, child) && rig->mapped_parent[child] == bone &&
            !rig->bindings[rig->binding_of[child]].is_detached)
            return child;
    return LIMBER_NONE;
}

// The hips aim at the thighs, the bone that carries the arms at those, and any other at its one child.
static bone_aim_nodes find_aim(const limber_rig *rig, const node_tree *tree, const bone_binding *binding) {
    const bone_aim_nodes none = {{LIMBER_NONE, LIMBER_NONE}, LIMBER_NONE};
    limber_bone bone = binding->bone;
    bool is_hips = bone == LIMBER_BONE_HIPS;
    limber_bone root = is_hips ? LIMBER_BONE_LEFT_UPPER_LEG : LIMBER_BONE_LEFT_SHOULDER;
    limber_bone left = child_among(rig, bone, root, root + 1);
    limber_bone right = child_among(rig, bone, limb_bone(root, LIMBER_RIGHT), limb_bone(root, LIMBER_RIGHT) + 1);
    if (!is_hips && (left == LIMBER_NONE || right == LIMBER_NONE))
        left = right = child_among(rig, bone, bone + 1, BODY_BONE_COUNT - 1);
    if (left == LIMBER_NONE || right == LIMBER_NONE || binding->twist != LIMBER_NONE)
        return none;

    bone_aim_nodes aim = {{rig->map.node[left], rig->map.node[right]}, binding->node};
    bool is_spaced =
        tree->nodes[aim.joint[0]].parent != binding->node || tree->nodes[aim.joint[1]].parent != binding->node;
    if (left != right) {
        aim.fork = lb_tree_common_ancestor(tree, aim.joint[0], aim.joint[1]);
        is_spaced = is_hips ? is_spaced : aim.fork != binding->node; // One arm's spacer does not turn the chest.
    }
    vec3 middle = vec3_middle(rig->body.offset[left], rig->body.offset[right]);
    return is_spaced && (is_hips || vec3_length(middle) > SHORTEST_AIM * rig->body.eye_height) ? aim : none;
}

void lb_find_spacers(limber_rig *rig, const node_tree *tree) {
    for (bone_binding *binding = rig->bindings; binding < rig->bindings + rig->binding_count; binding++) {
        binding->aim = find_aim(rig, tree, binding);
        if (has_spacers(binding) ||
            (binding->parent_bone != LIMBER_NONE && has_spacers(&rig->bindings[rig->binding_of[binding->parent_bone]])))
            binding->is_direct = false;
    }
}

vec3 lb_locate_aim_joint(const limber_rig *rig, const transform *locals, const bone_binding *binding, limber_side side,
                         int32_t ancestor) {
    int32_t node = binding->aim.joint[side];
    const transform *own = binding->bone == LIMBER_BONE_HIPS ? locals : rig->rest_locals;
    return lb_read_point(rig, locals, rig->nodes[node].parent, ancestor, own[node].position);
}

// The hips are placed freely, so it is the line between the thighs that they follow.
static vec3 aim_direction(const limber_rig *rig, const transform *locals, const bone_binding *binding) {
    vec3 left = lb_locate_aim_joint(rig, locals, binding, LIMBER_LEFT, binding->node);
    vec3 right = lb_locate_aim_joint(rig, locals, binding, LIMBER_RIGHT, binding->node);
    return vec3_normalize(binding->bone == LIMBER_BONE_HIPS ? vec3_sub(right, left) : vec3_add(left, right));
}

quat lb_spacers_turn(const limber_rig *rig, const transform *locals, const bone_binding *binding) {
    quat turn = quat_mul(lb_read_rotation(rig, locals, binding->aim.fork, binding->node),
                         quat_inverse(lb_read_rotation(rig, rig->rest_locals, binding->aim.fork, binding->node)));
    vec3 carried = quat_rotate(turn, aim_direction(rig, rig->rest_locals, binding));
    return quat_mul(quat_between(carried, aim_direction(rig, locals, binding)), turn);
}
