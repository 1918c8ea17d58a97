// Play space reaches Unity with Z flipped. So does a VRM 0.x file, which faces -Z; but a VRM 1.0 file faces +Z and is
// imported with X flipped. The two flips differ by a half turn, which the pose is given first.
#include "unity.h"

#include "limber/attach.h"
#include "util/geometry.h"

#include <math.h>

#define MOST_T_POSE_DROP 0.25f    // Radians. An avatar whose arms rest lower is not in a T-pose.
#define LEAST_UNTURNED_W 0.99999f // Of a rest rotation that is none, to half a degree.

static const limber_quat HALF_TURN = {0, 1, 0, 0};

// ---- Names ----

// Unity calls the thumb's three bones what it calls a finger's.
unity_name lb_unity_name(limber_bone bone) {
    static const char *const thumb[] = {"Proximal", "Intermediate", "Distal"};
    int left = bone - LIMBER_BONE_LEFT_THUMB_METACARPAL, right = bone - LIMBER_BONE_RIGHT_THUMB_METACARPAL;
    unity_name name;
    if (left >= 0 && left < 3)
        (void)snprintf(name.text, sizeof name.text, "leftThumb%s", thumb[left]);
    else if (right >= 0 && right < 3)
        (void)snprintf(name.text, sizeof name.text, "rightThumb%s", thumb[right]);
    else
        (void)snprintf(name.text, sizeof name.text, "%s", limber_bone_name(bone));
    name.text[0] = (char)(name.text[0] - 'a' + 'A');
    return name;
}

static limber_bone twin_of(limber_bone bone) {
    const char *name = limber_bone_name(bone);
    char twin[32];
    if (strncmp(name, "left", 4) == 0)
        (void)snprintf(twin, sizeof twin, "right%s", name + 4);
    else if (strncmp(name, "right", 5) == 0)
        (void)snprintf(twin, sizeof twin, "left%s", name + 5);
    else
        return bone;
    return limber_bone_find(twin);
}

// ---- Setting up ----

// In metres, as the avatar's locals now have it.
static limber_transform locate_node(const unity_avatar *avatar, int32_t node) {
    limber_transform place = TRANSFORM_IDENTITY;
    limber_attach_to_node(avatar->rig, avatar->locals, avatar->info.node_count, node, NULL, &place);
    return place;
}

static limber_transform locate_root_at_rest(const unity_avatar *avatar) {
    limber_node node = {.size = sizeof node};
    for (int32_t i = 0; limber_rig_get_node(avatar->rig, i, &node) == LIMBER_OK; i++)
        avatar->locals[i] = node.rest;
    limber_quat turn = avatar->info.facing == LIMBER_FACING_NEGATIVE_Z ? QUAT_IDENTITY : HALF_TURN;
    return transform_mul((limber_transform){.rotation = turn}, locate_node(avatar, avatar->info.root_node));
}

// As a VRM 0.x is. It has no control rig, so a receiver sets its own nodes, which may have others between them.
static bool is_normalised_already(const unity_avatar *avatar) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_node node = {.size = sizeof node, .parent = limber_rig_get_bone_node(avatar->rig, bone)};
        while (limber_rig_get_node(avatar->rig, node.parent, &node) == LIMBER_OK)
            if (fabsf(node.rest.rotation.w) < LEAST_UNTURNED_W)
                return false;
    }
    return avatar->info.facing == LIMBER_FACING_NEGATIVE_Z;
}

limber_status lb_unity_open(unity_avatar *avatar, const limber_rig *rig, const limber_vmc_options *options,
                            limber_error *error) {
    *avatar = (unity_avatar){
        .rig = rig, .info.size = sizeof avatar->info, .kind = options->bones, .is_mirrored = options->is_mirrored != 0};
    limber_rig_get_info(rig, &avatar->info);
    if (is_normalised_already(avatar))
        avatar->kind = LIMBER_VMC_BONES_RAW;
    TRY(limber_pose_create(options->allocator, &avatar->pose, error));
    avatar->locals =
        allocate(allocator_or_default(options->allocator), avatar->info.node_count * sizeof *avatar->locals);
    if (!avatar->locals)
        return FAIL_MEMORY(error);
    avatar->root_at_rest = locate_root_at_rest(avatar);

    // VRM's T-pose is the avatar's rest pose, whose limbs need not be as straight as the canonical humanoid's.
    if (avatar->info.arm_drop < MOST_T_POSE_DROP)
        limber_rig_get_rest_pose(rig, avatar->pose);
    limber_transform located[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(rig, avatar->pose, located, LIMBER_BONE_COUNT);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        avatar->t_pose[bone] = located[bone].rotation;
        avatar->twin[bone] = twin_of(bone);
    }
    return LIMBER_OK;
}

void lb_unity_close(unity_avatar *avatar, limber_allocator allocator) {
    limber_pose_destroy(avatar->pose);
    release(allocator, avatar->locals);
}

// ---- Posing ----

static limber_transform flip_x(limber_transform t) {
    return (limber_transform){{-t.position.x, t.position.y, t.position.z},
                              {t.rotation.x, -t.rotation.y, -t.rotation.z, t.rotation.w}};
}

static limber_transform flip_z(limber_transform t) {
    return (limber_transform){{t.position.x, t.position.y, -t.position.z},
                              {-t.rotation.x, -t.rotation.y, t.rotation.z, t.rotation.w}};
}

static void mirror(unity_avatar *avatar, const limber_pose *pose) {
    limber_pose_set_hips(avatar->pose, flip_x((limber_transform){.position = limber_pose_get_hips(pose)}).position);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_transform twin = {.rotation = limber_pose_get_rotation(pose, avatar->twin[bone])};
        limber_pose_set_rotation(avatar->pose, bone, flip_x(twin).rotation);
    }
}

static void move_pose(limber_pose *pose, limber_transform by) {
    limber_transform hips = {limber_pose_get_hips(pose), limber_pose_get_rotation(pose, LIMBER_BONE_HIPS)};
    hips = transform_mul(by, hips);
    limber_pose_set_hips(pose, hips.position);
    limber_pose_set_rotation(pose, LIMBER_BONE_HIPS, hips.rotation);
}

static limber_bone hand_on(limber_side side) {
    return side == LIMBER_LEFT ? LIMBER_BONE_LEFT_HAND : LIMBER_BONE_RIGHT_HAND;
}

// Takes a step in the pose's space into the axes and scale of a node's parent.
static limber_vec3 step_in_parent(const unity_avatar *avatar, int32_t child, limber_vec3 step) {
    limber_node node = {.size = sizeof node};
    limber_quat rotation = QUAT_IDENTITY;
    float scale = 1;
    limber_rig_get_node(avatar->rig, child, &node);
    for (int32_t at = node.parent; limber_rig_get_node(avatar->rig, at, &node) == LIMBER_OK; at = node.parent) {
        rotation = quat_mul(avatar->locals[at].rotation, rotation);
        scale *= node.scale.x; // VRM allows only uniform scales.
    }
    return quat_rotate(quat_inverse(rotation), (limber_vec3){step.x / scale, step.y / scale, step.z / scale});
}

static void pose_raw(unity_avatar *avatar, const limber_vec3 wrist_offset[2], limber_transform *bones) {
    limber_pose *pose = avatar->pose;
    bool flips_z = avatar->info.facing == LIMBER_FACING_NEGATIVE_Z;
    if (!flips_z)
        move_pose(pose, (limber_transform){.rotation = HALF_TURN});
    limber_rig_write_locals_fixed_root(avatar->rig, pose, avatar->locals, avatar->info.node_count);
    float unit = avatar->info.metres_per_unit;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        int32_t node = limber_rig_get_bone_node(avatar->rig, bone);
        if (node == LIMBER_NONE)
            continue;
        limber_transform local = avatar->locals[node];
        local.position = (limber_vec3){unit * local.position.x, unit * local.position.y, unit * local.position.z};
        if (bone == LIMBER_BONE_LEFT_HAND || bone == LIMBER_BONE_RIGHT_HAND) {
            limber_vec3 step = wrist_offset[bone == LIMBER_BONE_LEFT_HAND ? LIMBER_LEFT : LIMBER_RIGHT];
            local.position =
                vec3_add(local.position, step_in_parent(avatar, node, flips_z ? step : quat_rotate(HALF_TURN, step)));
        }
        bones[bone] = flips_z ? flip_z(local) : flip_x(local);
    }
}

static void pose_normalised(const unity_avatar *avatar, const limber_vec3 wrist_offset[2], limber_transform *bones) {
    limber_transform located[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(avatar->rig, avatar->pose, located, LIMBER_BONE_COUNT);
    // A pose's own hips are the pelvis, where an avatar's node need not be.
    limber_rig_write_locals_fixed_root(avatar->rig, avatar->pose, avatar->locals, avatar->info.node_count);
    located[LIMBER_BONE_HIPS].position =
        locate_node(avatar, limber_rig_get_bone_node(avatar->rig, LIMBER_BONE_HIPS)).position;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        located[bone].rotation = quat_mul(located[bone].rotation, quat_inverse(avatar->t_pose[bone]));
        limber_bone parent = limber_bone_parent(bone);
        while (parent != LIMBER_NONE && limber_rig_get_bone_node(avatar->rig, parent) == LIMBER_NONE)
            parent = limber_bone_parent(parent);
        bones[bone] = flip_z(parent == LIMBER_NONE ? located[bone]
                                                   : transform_mul(transform_inverse(located[parent]), located[bone]));
    }
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        limber_quat forearm = located[limber_bone_parent(hand_on(side))].rotation;
        limber_transform step = {.position = quat_rotate(quat_inverse(forearm), wrist_offset[side])};
        bones[hand_on(side)].position = vec3_add(bones[hand_on(side)].position, flip_z(step).position);
    }
}

// The protocol names no bone above the hips, so a skinned root travels by moving the whole model. Returns that motion,
// and takes it out of the pose.
static limber_transform extract_root(unity_avatar *avatar) {
    if (avatar->info.root_node == LIMBER_NONE)
        return TRANSFORM_IDENTITY;
    limber_pose *pose = avatar->pose;
    limber_rig_write_locals(avatar->rig, pose, avatar->locals, avatar->info.node_count);
    limber_transform root =
        transform_mul(locate_node(avatar, avatar->info.root_node), transform_inverse(avatar->root_at_rest));
    move_pose(pose, transform_inverse(root));
    return root;
}

limber_transform lb_unity_pose(unity_avatar *avatar, const limber_pose *pose, const limber_vec3 wrist_offset[2],
                               limber_transform bones[LIMBER_BONE_COUNT]) {
    if (avatar->is_mirrored)
        mirror(avatar, pose);
    else
        limber_pose_copy(avatar->pose, pose);
    limber_transform root = extract_root(avatar);
    limber_vec3 offsets[2];
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        limber_vec3 offset = avatar->is_mirrored
                                 ? flip_x((limber_transform){.position = wrist_offset[1 - side]}).position
                                 : wrist_offset[side];
        offsets[side] = quat_rotate(quat_inverse(root.rotation), offset);
    }
    if (avatar->kind == LIMBER_VMC_BONES_NORMALISED)
        pose_normalised(avatar, offsets, bones);
    else
        pose_raw(avatar, offsets, bones);
    return flip_z(root);
}
