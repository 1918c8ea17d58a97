#include "animate/clip_space.h"

#include "animate/foot_track.h"
#include "base/error.h"
#include "base/memory.h"

// In leg lengths.
#define ON_THE_FLOOR 0.001f
#define AT_THE_ORIGIN 0.01f
#define NEAR_THE_FLOOR 0.2f
#define LOWEST_LYING 0.03f // The joints of a body that lies on the floor are between these heights.
#define HIGHEST_LYING 0.7f

#define STANDING_COSINE 0.8f

static vec3 nearest_axis(vec3 v) {
    if (fabsf(v.y) >= maxf(fabsf(v.x), fabsf(v.z)))
        return (vec3){0, copysignf(1, v.y), 0};
    return fabsf(v.z) >= fabsf(v.x) ? (vec3){0, 0, copysignf(1, v.z)} : (vec3){copysignf(1, v.x), 0, 0};
}

static uint32_t count_nodes(const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    return info.node_count;
}

transform lb_clip_space_of_rig(const limber_rig *rig, transform *locals) {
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

// The height at which the soles are when they are down, once the clip is turned. `feet` has room for every key.
static float find_feet_level(const limber_clip *clip, quat turn, foot_track *feet) {
    for (uint32_t key = 0; key < clip->key_count; key++) {
        limber_pose pose;
        lb_clip_get_key(clip, key, &pose);
        pose_transform(&pose, (transform){VEC3_ZERO, turn});
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            sole *own = &feet->samples[key].own[side];
            *own = lb_legs_locate_sole(&clip->body, &pose, side);
            if (!clip->body.has[limb_bone(LIMBER_BONE_LEFT_TOES, side)]) // The performer's toes may have bent.
                own->front =
                    transform_point(lb_legs_locate_ankle(&clip->body, &pose, side), clip->body.foot[side].ball);
        }
    }
    return lb_foot_track_find_floor(feet);
}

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
        lowest = minf(lowest, lb_legs_locate_ankle(body, pose, side).position.y);
    return lowest > LOWEST_LYING * leg_length(body) && pose->hips.y < HIGHEST_LYING * leg_length(body);
}

static uint32_t count_keys(const limber_clip *clip, transform space,
                           bool (*passes)(const rest_body *body, const limber_pose *pose)) {
    uint32_t count = 0;
    for (uint32_t key = 0; key < clip->key_count; key++) {
        limber_pose pose;
        lb_clip_get_key(clip, key, &pose);
        pose_transform(&pose, space);
        count += passes(&clip->body, &pose);
    }
    return count;
}

// Some exporters give the hips' position from where they began, which says nothing of the floor.
static bool starts_at_origin(const limber_clip *clip) {
    return vec3_length(clip->keys[0].hips) < AT_THE_ORIGIN * leg_length(&clip->body);
}

// Exporters change between Y-up and Z-up by turning the root in every frame, and leave the skeleton as it was.
// A body that fell with its soles at the origin looks as if it stood on another axis, but is just above its own floor.
static quat find_up(const limber_clip *clip, quat at_rest, foot_track *feet) {
    vec3 up = quat_unrotate(at_rest, VEC3_UP);
    vec3 other = up.y > 0.5f ? VEC3_BACK : VEC3_UP;
    if (fabsf(vec3_dot(up, other)) > 0.5f)
        return at_rest;
    transform own = {VEC3_ZERO, at_rest}, turned = {VEC3_ZERO, quat_mul(at_rest, quat_between(other, up))};
    uint32_t few = clip->key_count / 4;
    if (count_keys(clip, own, stands) > 0 || count_keys(clip, own, may_lie) >= clip->key_count - few)
        return at_rest;
    if (count_keys(clip, turned, stands) > few)
        return turned.rotation;
    if (!starts_at_origin(clip))
        return at_rest;
    own.position.y = -find_feet_level(clip, own.rotation, feet);
    turned.position.y = -find_feet_level(clip, turned.rotation, feet);
    return count_keys(clip, own, stands) == 0 && count_keys(clip, turned, stands) > few ? turned.rotation : at_rest;
}

// A file states its floor as height 0 or by where its skeleton rests. Only if both agree are they better than the
// soles.
static float find_floor(const limber_clip *clip, quat turn, float rest_floor, bool is_capture, foot_track *feet) {
    float leg = leg_length(&clip->body);
    float soles = find_feet_level(clip, turn, feet);
    float stated = fabsf(soles) < fabsf(soles - rest_floor) ? 0 : rest_floor;
    bool rests_on_zero = fabsf(rest_floor) < ON_THE_FLOOR * leg;
    if (fabsf(soles - stated) < NEAR_THE_FLOOR * leg)
        return rests_on_zero ? 0 : soles;
    if (starts_at_origin(clip) ||
        (is_capture && count_keys(clip, (transform){{0, -soles, 0}, turn}, stands) > clip->key_count / 4))
        return soles;
    return rests_on_zero ? 0 : stated;
}

limber_status lb_clip_space_detect(limber_clip *clip, const limber_rig *rig, bool is_capture, limber_error *error) {
    transform *locals = lb_allocate(&clip->allocator, count_nodes(rig), sizeof *locals);
    foot_track feet = {.samples = lb_allocate(&clip->allocator, clip->key_count, sizeof(foot_sample)),
                       .count = clip->key_count};
    bool has_room = locals && feet.samples;
    if (has_room) {
        transform at_rest = lb_clip_space_of_rig(rig, locals);
        quat turn = find_up(clip, at_rest.rotation, &feet);
        clip->to_canonical = (transform){{0, -find_floor(clip, turn, -at_rest.position.y, is_capture, &feet), 0}, turn};
    }
    lb_free(&clip->allocator, locals);
    lb_free(&clip->allocator, feet.samples);
    return has_room ? LIMBER_OK : FAIL_MEMORY(error);
}

transform lb_clip_space_upright(const limber_clip *clip) {
    vec3 up = nearest_axis(quat_unrotate(clip->to_canonical.rotation, VEC3_UP));
    quat turn = up.y > 0 ? QUAT_IDENTITY : up.y < 0 ? (quat){1, 0, 0, 0} : quat_between(up, VEC3_UP);
    return (transform){clip->to_canonical.position, turn};
}
