// Keeps poses over time.
#include "animate/clip.h"

#include "animate/clip_space.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"

#define LONGEST_REFERENCE 0.05 // Seconds.
#define LEAST_REFERENCE_JUMP (20 * DEGREES)

limber_status lb_clip_create(const limber_allocator *allocator, limber_clip **clip, limber_error *error) {
    *clip = lb_allocate(allocator, 1, sizeof **clip);
    if (!*clip)
        return FAIL_MEMORY(error);
    (*clip)->allocator = *allocator;
    (*clip)->to_canonical = TRANSFORM_IDENTITY;
    return LIMBER_OK;
}

limber_status limber_clip_create(const limber_rig *rig, const limber_allocator *allocator, limber_clip **clip,
                                 limber_error *error) {
    *clip = NULL;
    if (!rig)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a clip needs a rig");
    limber_allocator memory = lb_allocator_or_default(allocator);
    TRY(lb_clip_create(&memory, clip, error));
    (*clip)->body = *lb_rig_rest_body(rig);
    limber_rig_get_rest_pose(rig, &(*clip)->rest);
    return LIMBER_OK;
}

void limber_clip_destroy(limber_clip *clip) {
    if (!clip)
        return;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        lb_free(&clip->allocator, clip->tracks[bone].rotations);
    lb_free(&clip->allocator, clip->keys);
    lb_free(&clip->allocator, clip);
}

// Each key takes the sign that is nearer to the one before, so that sampling need not choose the way round.
static bool add_rotation(limber_clip *clip, limber_bone bone, quat rotation) {
    clip_track *own = &clip->tracks[bone];
    quat first = clip->first.rotation[bone];
    bool was_still = !own->rotations;
    if (was_still && rotation.x == first.x && rotation.y == first.y && rotation.z == first.z && rotation.w == first.w)
        return true;
    quat *grown = lb_grow(&clip->allocator, own->rotations, &own->capacity, (size_t)clip->key_count + 1, sizeof *grown);
    if (!grown)
        return false;
    for (uint32_t i = 0; was_still && i < clip->key_count; i++)
        grown[i] = first;
    grown[clip->key_count] = clip->key_count > 0 ? quat_align(rotation, grown[clip->key_count - 1]) : rotation;
    own->rotations = grown;
    return true;
}

limber_status lb_clip_add_key(limber_clip *clip, double time, const limber_pose *pose, limber_error *error) {
    if (clip->key_count == UINT32_MAX)
        return FAIL_MEMORY(error);
    size_t needed = (size_t)clip->key_count + 1;
    clip_key *grown = lb_grow(&clip->allocator, clip->keys, &clip->key_capacity, needed, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    clip->keys = grown;
    if (clip->key_count == 0)
        clip->first = *pose;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (!add_rotation(clip, bone, pose->rotation[bone]))
            return FAIL_MEMORY(error);
    clip->keys[clip->key_count++] = (clip_key){time, pose->hips, VEC3_ZERO};
    return LIMBER_OK;
}

bool lb_pose_is_usable(const limber_pose *pose) {
    float total = 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        total += quat_dot(pose->rotation[bone], pose->rotation[bone]);
    return isfinite(total) && isfinite(vec3_length(pose->hips));
}

limber_status limber_clip_add_key(limber_clip *clip, double time, const limber_pose *pose, limber_error *error) {
    unsigned count = clip->key_count;
    if (clip->is_retargeted)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a retargeted clip takes no more keys");
    if (!(fabs(time) < LONGEST_CLIP))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its time is not a usable number of seconds", count + 1);
    if (count > 0 && time <= clip->keys[count - 1].time)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its time is not later than the one before", count + 1);
    if (!pose || !lb_pose_is_usable(pose))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "frame %u: its pose is not finite", count + 1);
    return lb_clip_add_key(clip, time, pose, error);
}

void lb_clip_get_key(const limber_clip *clip, uint32_t index, limber_pose *pose) {
    pose->hips = clip->keys[index].hips;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        const quat *rotations = clip->tracks[bone].rotations;
        pose->rotation[bone] = rotations ? rotations[index] : clip->first.rotation[bone];
    }
}

// The widest turn of an upper arm from a key to the next.
static float swing_after(const limber_clip *clip, uint32_t key) {
    float widest = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const quat *rotations = clip->tracks[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)].rotations;
        widest = rotations ? maxf(widest, quat_angle_between(rotations[key], rotations[key + 1])) : widest;
    }
    return widest;
}

bool lb_clip_starts_with_reference_pose(const limber_clip *clip) {
    if (clip->key_count < 3 || clip->keys[2].time - clip->keys[0].time > 2 * LONGEST_REFERENCE)
        return false;
    return swing_after(clip, 0) > LEAST_REFERENCE_JUMP + 4 * swing_after(clip, 1);
}

uint32_t limber_clip_get_key_count(const limber_clip *clip) {
    return clip->key_count;
}

double limber_clip_get_key_time(const limber_clip *clip, uint32_t index) {
    if (clip->key_count == 0)
        return 0;
    return clip->keys[index < clip->key_count ? index : clip->key_count - 1].time;
}

void limber_clip_get_info(const limber_clip *clip, limber_clip_info *info) {
    limber_clip_info known = {sizeof known,        (float)clip_duration(clip), clip->is_loop,
                              clip->strides.count, clip->strides.velocity,     lb_clip_space_upright(clip)};
    sized_copy(info, &known);
}
