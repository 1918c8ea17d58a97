// Keeps poses over time, and blends between them.
#include "animate/clip.h"

#include "base/error.h"
#include "base/memory.h"

typedef struct key {
    double time;
    vec3 hips;
} key;

// A bone's rotation at every key. A bone that never turns, as most fingers do not, has none.
typedef struct track {
    quat *rotations;
    size_t capacity;
} track;

struct limber_clip {
    limber_allocator allocator;
    uint32_t key_count;
    size_t key_capacity;
    key *keys;
    limber_pose first;
    track tracks[LIMBER_BONE_COUNT];
};

quat lb_slerp(quat from, quat to, float t) {
    to = quat_align(to, from);
    if (quat_dot(from, to) > 0.9995f) // Under 4 degrees apart, a linear blend is as good.
        return quat_mix(from, to, t);
    float half = quat_angle_between(from, to) / 2;
    float toward = sine(t * half);
    return quat_mix(from, to, toward / (toward + sine((1 - t) * half)));
}

limber_status lb_clip_create(const limber_allocator *allocator, limber_clip **clip, limber_error *error) {
    *clip = lb_allocate(allocator, 1, sizeof **clip);
    if (!*clip)
        return FAIL_MEMORY(error);
    (*clip)->allocator = *allocator;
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

static bool add_rotation(limber_clip *clip, limber_bone bone, quat rotation) {
    track *own = &clip->tracks[bone];
    quat first = clip->first.rotation[bone];
    bool was_still = !own->rotations;
    if (was_still && rotation.x == first.x && rotation.y == first.y && rotation.z == first.z && rotation.w == first.w)
        return true;
    quat *grown = lb_grow(&clip->allocator, own->rotations, &own->capacity, (size_t)clip->key_count + 1, sizeof *grown);
    if (!grown)
        return false;
    for (uint32_t i = 0; was_still && i < clip->key_count; i++)
        grown[i] = first;
    grown[clip->key_count] = rotation;
    own->rotations = grown;
    return true;
}

limber_status lb_clip_add_key(limber_clip *clip, double time, const limber_pose *pose, limber_error *error) {
    if (clip->key_count == UINT32_MAX)
        return FAIL_MEMORY(error);
    key *grown = lb_grow(&clip->allocator, clip->keys, &clip->key_capacity, (size_t)clip->key_count + 1, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    clip->keys = grown;
    if (clip->key_count == 0)
        clip->first = *pose;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (!add_rotation(clip, bone, pose->rotation[bone]))
            return FAIL_MEMORY(error);
    clip->keys[clip->key_count++] = (key){time, pose->hips};
    return LIMBER_OK;
}

void lb_clip_get_key(const limber_clip *clip, uint32_t index, limber_pose *pose) {
    pose->hips = clip->keys[index].hips;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        const quat *rotations = clip->tracks[bone].rotations;
        pose->rotation[bone] = rotations ? rotations[index] : clip->first.rotation[bone];
    }
}

uint32_t limber_clip_get_key_count(const limber_clip *clip) {
    return clip->key_count;
}

double limber_clip_get_key_time(const limber_clip *clip, uint32_t index) {
    return clip->keys[index < clip->key_count ? index : clip->key_count - 1].time;
}

// The last key that is not after `time`, or else the first.
static uint32_t key_before(const limber_clip *clip, double time) {
    uint32_t low = 0;
    for (uint32_t high = clip->key_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (clip->keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

void limber_clip_sample(const limber_clip *clip, double time, limber_pose *pose) {
    uint32_t index = key_before(clip, time);
    lb_clip_get_key(clip, index, pose);
    const key *before = &clip->keys[index];
    if (index + 1 == clip->key_count || !(time > before->time))
        return;
    const key *after = before + 1;
    float t = (float)((time - before->time) / (after->time - before->time));
    pose->hips = vec3_lerp(before->hips, after->hips, t);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        const quat *rotations = clip->tracks[bone].rotations;
        if (rotations)
            pose->rotation[bone] = lb_slerp(rotations[index], rotations[index + 1], t);
    }
}
