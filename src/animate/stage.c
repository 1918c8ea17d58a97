#include "animate/stage.h"

#include "animate/take.h"
#include "base/error.h"
#include "base/memory.h"

// In legs.
#define ON_THE_FLOOR 0.001f
#define NEAR_THE_FLOOR 0.2f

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

limber_status lb_stage_clip(limber_clip *clip, const limber_rig *rig, limber_error *error) {
    transform *locals = lb_allocate(&clip->allocator, count_nodes(rig), sizeof *locals);
    if (!locals)
        return FAIL_MEMORY(error);
    transform at_rest = lb_stage_of_rig(rig, locals);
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
