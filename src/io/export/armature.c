#include "io/export/armature.h"

#include "rig/rest_body.h"

static const quat HALF_TURN = {0, 1, 0, 0};

static bool is_eye(limber_bone bone) {
    return bone == LIMBER_BONE_LEFT_EYE || bone == LIMBER_BONE_RIGHT_EYE;
}

static int32_t nearest_node_above(const plain_skeleton *plain, limber_bone bone) {
    for (limber_bone above = limber_bone_parent(bone); above != LIMBER_NONE; above = limber_bone_parent(above))
        if (plain->node_of[above] != LIMBER_NONE)
            return plain->node_of[above];
    return LIMBER_NONE;
}

static void add_node(plain_skeleton *plain, limber_bone bone, const transform *zero_bones) {
    int32_t parent = nearest_node_above(plain, bone);
    vec3 origin = parent == LIMBER_NONE ? VEC3_ZERO : zero_bones[plain->bone_of[parent]].position;
    transform rest = {quat_rotate(HALF_TURN, vec3_sub(zero_bones[bone].position, origin)), QUAT_IDENTITY};
    uint32_t node = plain->count++;
    plain->nodes[node] = (limber_node){sizeof(limber_node), parent, limber_bone_name(bone), rest, {1, 1, 1}};
    plain->bone_of[node] = bone;
    plain->node_of[bone] = (int32_t)node;
    plain->from_canonical[node] = quat_mul(HALF_TURN, zero_bones[bone].rotation);
}

static void locate_nodes(const plain_skeleton *plain, const limber_rig *rig, const limber_pose *pose,
                         transform *bones) {
    limber_rig_locate_bones(rig, pose, bones, LIMBER_BONE_COUNT);
    transform *hips = &bones[LIMBER_BONE_HIPS];
    hips->position = vec3_sub(hips->position, quat_rotate(hips->rotation, plain->hips_shift));
}

void lb_plain_skeleton_build(plain_skeleton *plain, const limber_rig *rig, const limber_pose *zero_pose,
                             bool has_eyes) {
    transform zero_bones[LIMBER_BONE_COUNT];
    plain->hips_shift = lb_rig_hips_shift(rig);
    locate_nodes(plain, rig, zero_pose, zero_bones);
    plain->count = 0;
    limber_bone waiting[LIMBER_BONE_COUNT] = {LIMBER_BONE_HIPS};
    for (size_t waiting_count = 1; waiting_count > 0;) {
        limber_bone bone = waiting[--waiting_count];
        plain->node_of[bone] = LIMBER_NONE;
        if (limber_rig_get_bone_node(rig, bone) != LIMBER_NONE && (has_eyes || !is_eye(bone)))
            add_node(plain, bone, zero_bones);
        for (limber_bone child = LIMBER_BONE_COUNT - 1; child > bone; child--)
            if (limber_bone_parent(child) == bone)
                waiting[waiting_count++] = child;
    }
}

void lb_plain_skeleton_centre_hips(plain_skeleton *plain) {
    int32_t hips = plain->node_of[LIMBER_BONE_HIPS];
    vec3 shift = quat_rotate(plain->from_canonical[hips], plain->hips_shift);
    plain->nodes[hips].rest.position = vec3_add(plain->nodes[hips].rest.position, shift);
    for (limber_node *node = plain->nodes; node < plain->nodes + plain->count; node++)
        if (node->parent == hips)
            node->rest.position = vec3_sub(node->rest.position, shift);
    plain->hips_shift = VEC3_ZERO;
}

static bool carries_every_bone(const limber_avatar *avatar, int32_t root) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        int32_t node = limber_rig_get_bone_node(avatar->rig, bone);
        if (node == LIMBER_NONE)
            continue;
        while (node != root && node != LIMBER_NONE)
            node = avatar->bones.nodes[node].parent;
        if (node != root)
            return false;
    }
    return true;
}

// The skinned root, or else the lowest node above the hips, that carries every bone, or LIMBER_NONE.
static int32_t find_root_node(const limber_avatar *avatar) {
    int32_t root = lb_rig_skinned_root(avatar->rig);
    if (root != LIMBER_NONE && carries_every_bone(avatar, root))
        return root;
    root = limber_rig_get_bone_node(avatar->rig, LIMBER_BONE_HIPS);
    do
        root = avatar->bones.nodes[root].parent;
    while (root != LIMBER_NONE && !carries_every_bone(avatar, root));
    return root;
}

bool lb_has_one_root(const limber_avatar *avatar) {
    return find_root_node(avatar) != LIMBER_NONE ||
           carries_every_bone(avatar, limber_rig_get_bone_node(avatar->rig, LIMBER_BONE_HIPS));
}

static affine space_of_parent(const armature *armature, int32_t index) {
    limber_node node = {.size = sizeof node};
    limber_rig_get_node(armature->rig, index, &node);
    affine space = AFFINE_IDENTITY;
    while (node.parent != LIMBER_NONE) {
        limber_rig_get_node(armature->rig, node.parent, &node);
        affine local = affine_from(node.rest, node.scale);
        space = affine_mul(&local, &space);
    }
    affine metres = affine_from(TRANSFORM_IDENTITY, vec3_scale((vec3){1, 1, 1}, armature->metres_per_unit));
    space = affine_mul(&metres, &space);
    return affine_inverse(&space);
}

armature lb_armature_of(const limber_avatar *avatar, const plain_skeleton *plain, transform *locals) {
    const limber_rig *rig = avatar->rig;
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    armature armature = {.rig = rig, .plain = plain, .locals = locals};
    armature.nodes = plain ? plain->nodes : avatar->bones.nodes;
    armature.node_count = plain ? plain->count : avatar->bones.count;
    armature.metres_per_unit = plain ? 1 : info.metres_per_unit;
    armature.hips = plain ? plain->node_of[LIMBER_BONE_HIPS] : limber_rig_get_bone_node(rig, LIMBER_BONE_HIPS);
    armature.root = plain ? LIMBER_NONE : find_root_node(avatar);
    if (armature.root != LIMBER_NONE)
        armature.to_root = space_of_parent(&armature, armature.root);
    return armature;
}

void lb_armature_add_root(armature *armature) {
    armature->root = (int32_t)armature->node_count++;
    armature->adds_root = true;
    armature->to_root = affine_from(TRANSFORM_IDENTITY, vec3_scale((vec3){1, 1, 1}, 1 / armature->metres_per_unit));
}

static void pose_plain_skeleton(const armature *armature, const limber_pose *pose) {
    const plain_skeleton *plain = armature->plain;
    transform bones[LIMBER_BONE_COUNT];
    quat world[LIMBER_BONE_COUNT];
    locate_nodes(plain, armature->rig, pose, bones);
    for (uint32_t i = 0; i < plain->count; i++) {
        const limber_node *node = &plain->nodes[i];
        transform bone = bones[plain->bone_of[i]];
        world[i] = quat_mul(bone.rotation, quat_inverse(plain->from_canonical[i]));
        if (node->parent == LIMBER_NONE)
            armature->locals[i] = (transform){bone.position, world[i]};
        else
            armature->locals[i] = (transform){node->rest.position, quat_relative(world[node->parent], world[i])};
    }
}

void lb_armature_pose(const armature *armature, const limber_pose *pose) {
    if (armature->plain)
        pose_plain_skeleton(armature, pose);
    else
        limber_rig_write_locals(armature->rig, pose, armature->locals, armature->node_count - armature->adds_root);
    if (armature->adds_root)
        armature->locals[armature->root] = TRANSFORM_IDENTITY;
}

void lb_armature_move_root(const armature *armature, const limber_pose *pose, vec3 travel) {
    // A skinned root gets the travel alone, so it must not also follow the feet.
    if (!armature->plain && armature->root == lb_rig_skinned_root(armature->rig))
        limber_rig_write_locals_fixed_root(armature->rig, pose, armature->locals, armature->node_count);
    vec3 *position = &armature->locals[armature->root].position;
    *position = vec3_add(*position, affine_vector(&armature->to_root, travel));
}
