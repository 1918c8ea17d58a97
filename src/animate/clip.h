// What a clip holds, and building one a key at a time.
#ifndef LIMBER_ANIMATE_CLIP_H
#define LIMBER_ANIMATE_CLIP_H

#include "limber/animate.h"
#include "rig/rest_body.h"

#define LONGEST_CLIP 1e9 // Seconds.

typedef struct clip_key {
    double time;
    vec3 hips;
    vec3 root; // The travel over the floor, which `hips` also has if it was kept.
} clip_key;

// A bone's rotation at every key. A bone that never turns, as most fingers do not, has none.
typedef struct clip_track {
    quat *rotations;
    size_t capacity;
} clip_track;

// A stride is two steps.
typedef struct clip_strides {
    uint32_t count;
    float first_phase; // At the first key, from 0 to 1.
    vec3 velocity;
} clip_strides;

struct limber_clip {
    limber_allocator allocator;
    uint32_t key_count;
    size_t key_capacity;
    clip_key *keys;
    limber_pose first;
    clip_track tracks[LIMBER_BONE_COUNT];

    // The avatar that it is for.
    rest_body body;
    limber_pose rest;
    transform to_canonical; // From the keys' space to canonical space: upright, the floor at y = 0, and -Z ahead.

    bool is_retargeted; // It then has the fields below.
    bool is_loop;
    limber_root_motion root_motion;
    clip_strides strides;
};

// The clip has no keys and no avatar.
limber_status lb_clip_create(const limber_allocator *allocator, limber_clip **clip, limber_error *error);

// `time` must be later than the last key's. A failure leaves the clip as it was.
limber_status lb_clip_add_key(limber_clip *clip, double time, const limber_pose *pose, limber_error *error);

void lb_clip_get_key(const limber_clip *clip, uint32_t index, limber_pose *pose);

// The last key that is not after `time`, or else the first.
uint32_t lb_clip_find_key(const limber_clip *clip, double time);

// Whether the first key is a reference pose, such as the T-pose that many captures put before their motion.
bool lb_clip_starts_with_reference_pose(const limber_clip *clip);

// As limber_clip_retarget, but the keys before `first_key` take its pose.
limber_status lb_clip_retarget(const limber_clip *clip, uint32_t first_key, const limber_rig *rig,
                               const limber_retarget_options *options, limber_clip **retargeted, limber_error *error);

// The travel over the floor, whether it was kept or extracted.
vec3 lb_clip_root_at(const limber_clip *clip, double time);

static inline double clip_start(const limber_clip *clip) {
    return limber_clip_get_key_time(clip, 0);
}

static inline double clip_duration(const limber_clip *clip) {
    return limber_clip_get_key_time(clip, UINT32_MAX) - clip_start(clip);
}

bool lb_pose_is_usable(const limber_pose *pose);

// Carries a pose into another space.
static inline void pose_transform(limber_pose *pose, transform by) {
    pose->hips = transform_point(by, pose->hips);
    pose->rotation[LIMBER_BONE_HIPS] = quat_mul(by.rotation, pose->rotation[LIMBER_BONE_HIPS]);
}

// A blend at a steady rate, the short way round.
quat lb_slerp(quat from, quat to, float t);

#endif
