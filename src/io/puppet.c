#include "io/puppet.h"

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

void lb_plain_skeleton_build(plain_skeleton *plain, const limber_rig *rig, const limber_pose *zero_pose,
                             bool has_eyes) {
    transform zero_bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(rig, zero_pose, zero_bones, LIMBER_BONE_COUNT);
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

puppet lb_puppet_of(const motion *take, const plain_skeleton *plain) {
    const limber_rig *rig = take->avatar->rig;
    const skeleton *own = &take->avatar->bones;
    if (plain)
        return (puppet){rig, plain, plain->nodes, plain->count, plain->node_of[LIMBER_BONE_HIPS], take->locals};
    return (puppet){rig, NULL, own->nodes, own->count, limber_rig_get_bone_node(rig, LIMBER_BONE_HIPS), take->locals};
}

static void pose_plain_skeleton(const puppet *figure, const limber_pose *pose) {
    const plain_skeleton *plain = figure->plain;
    transform bones[LIMBER_BONE_COUNT];
    quat world[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(figure->rig, pose, bones, LIMBER_BONE_COUNT);
    for (uint32_t i = 0; i < plain->count; i++) {
        const limber_node *node = &plain->nodes[i];
        transform bone = bones[plain->bone_of[i]];
        world[i] = quat_mul(bone.rotation, quat_inverse(plain->from_canonical[i]));
        if (node->parent == LIMBER_NONE)
            figure->locals[i] = (transform){bone.position, world[i]};
        else
            figure->locals[i] = (transform){node->rest.position, quat_relative(world[node->parent], world[i])};
    }
}

void lb_puppet_pose(const puppet *figure, const limber_pose *pose) {
    if (figure->plain)
        pose_plain_skeleton(figure, pose);
    else
        limber_rig_write_locals(figure->rig, pose, figure->locals, figure->node_count);
}
