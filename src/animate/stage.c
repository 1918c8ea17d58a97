#include "animate/stage.h"

#include "animate/take.h"
#include "base/error.h"
#include "base/memory.h"

// In legs.
#define ON_THE_FLOOR 0.001f
#define NEAR_THE_FLOOR 0.2f
#define LOWEST_LYING 0.03f // The joints of a body that lies on the floor are between these heights.
#define HIGHEST_LYING 0.7f

#define STANDING_COSINE 0.8f

static vec3 nearest_axis(vec3 v) {
    if (fabsf(v.y) >= greater(fabsf(v.x), fabsf(v.z)))
        return (vec3){0, copysignf(1, v.y), 0};
    return fabsf(v.z) >= fabsf(v.x) ? (vec3){0, 0, copysignf(1, v.z)} : (vec3){copysignf(1, v.x), 0, 0};
}

static uint32_t count_nodes(const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    return info.node_count;
}

transform lb_stage_of_rig(const limber_rig *rig, transform *locals) {
    uint32_t count = count_nodes(rig);
    for (uint32_t i = 0; i < count; i++) {
        limber_node node = {.size = sizeof node};
        limber_rig_get_node(rig, (int32_t)i, &node);
        locals[i] = node.rest;
    }
    limber_pose modelled;
    limber_pose standing;
    limber_rig_read_locals(rig, locals, count, &modelled);
    limber_rig_get_rest_pose(rig, &standing);
    // A rest pose may lean, as a capture's first frame does, but a file's up is always one of its axes.
    quat hips = modelled.rotation[LIMBER_BONE_HIPS];
    vec3 up = nearest_axis(quat_up(hips));
    vec3 right = vec3_normalize(vec3_reject(quat_right(hips), up));
    float floor = vec3_dot(modelled.hips, up) - standing.hips.y;
    return (transform){{0, -floor, 0}, quat_inverse(quat_from_axes(right, up, vec3_cross(right, up)))};
}

static limber_status find_feet_level(const limber_clip *clip, float *level, limber_error *error) {
    take feet = {.moments = lb_allocate(&clip->allocator, clip->key_count, sizeof(moment)), .count = clip->key_count};
    if (!feet.moments)
        return FAIL_MEMORY(error);
    for (uint32_t key = 0; key < clip->key_count; key++) {
        limber_pose pose;
        lb_clip_get_key(clip, key, &pose);
        pose_carry(&pose, clip->to_stage);
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            feet.moments[key].own[side] = lb_legs_locate_sole(&clip->body, &pose, side);
    }
    *level = lb_take_find_floor(&feet);
    lb_free(&clip->allocator, feet.moments);
    return LIMBER_OK;
}

// ---- Motion whose up is not its rest pose's ----

static bool stands(const rest_body *body, const limber_pose *pose) {
    bool is_on_a_foot = false;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        is_on_a_foot |= quat_up(lb_legs_locate_ankle(body, pose, side).rotation).y > STANDING_COSINE &&
                        fabsf(sole_height(lb_legs_locate_sole(body, pose, side))) < NEAR_THE_FLOOR * leg_length(body);
    return is_on_a_foot && quat_up(pose->rotation[LIMBER_BONE_HIPS]).y > STANDING_COSINE;
}

static bool may_lie(const rest_body *body, const limber_pose *pose) {
    float lowest = pose->hips.y;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        lowest = lesser(lowest, lb_legs_locate_ankle(body, pose, side).position.y);
    return lowest > LOWEST_LYING * leg_length(body) && pose->hips.y < HIGHEST_LYING * leg_length(body);
}

// A body that fell with its soles at the origin looks as if it stood on another axis, but is just above its own floor.
static bool stands_only_when_turned(const limber_clip *clip, quat own, quat turned) {
    uint32_t standing = 0;
    uint32_t lying = 0;
    for (uint32_t key = 0; key < clip->key_count; key++) {
        limber_pose pose;
        lb_clip_get_key(clip, key, &pose);
        pose_carry(&pose, (transform){VEC3_ZERO, own});
        if (stands(&clip->body, &pose))
            return false;
        lying += may_lie(&clip->body, &pose);
        pose_carry(&pose, (transform){VEC3_ZERO, quat_mul(turned, quat_inverse(own))});
        standing += stands(&clip->body, &pose);
    }
    return standing > clip->key_count / 4 && lying < clip->key_count - clip->key_count / 4;
}

// Exporters change between Y-up and Z-up by turning the root in every frame, and leave the skeleton as it was.
static transform stage_of_motion(const limber_clip *clip, transform at_rest) {
    vec3 up = quat_unrotate(at_rest.rotation, VEC3_UP);
    vec3 other = up.y > 0.5f ? VEC3_BACK : VEC3_UP;
    if (fabsf(vec3_dot(up, other)) > 0.5f)
        return at_rest;
    quat turned = quat_mul(at_rest.rotation, quat_between(other, up));
    return stands_only_when_turned(clip, at_rest.rotation, turned) ? (transform){at_rest.position, turned} : at_rest;
}

limber_status lb_stage_clip(limber_clip *clip, const limber_rig *rig, limber_error *error) {
    transform *locals = lb_allocate(&clip->allocator, count_nodes(rig), sizeof *locals);
    if (!locals)
        return FAIL_MEMORY(error);
    transform at_rest = stage_of_motion(clip, lb_stage_of_rig(rig, locals));
    lb_free(&clip->allocator, locals);
    float leg = leg_length(&clip->body);
    float rest_floor = -at_rest.position.y;
    clip->to_stage = (transform){VEC3_ZERO, at_rest.rotation};
    if (fabsf(rest_floor) < ON_THE_FLOOR * leg)
        return LIMBER_OK;

    // The skeleton does not rest on height 0. Its motion may stand there or where it rests, and its soles are a guess.
    float feet = 0;
    TRY(find_feet_level(clip, &feet, error));
    float stated = fabsf(feet) < fabsf(feet - rest_floor) ? 0 : rest_floor;
    clip->to_stage.position.y = fabsf(feet - stated) < NEAR_THE_FLOOR * leg ? -feet : -stated;
    return LIMBER_OK;
}
