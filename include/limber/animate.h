// Clips: motion as canonical poses over time, and how one avatar's becomes another's.
#ifndef LIMBER_ANIMATE_H
#define LIMBER_ANIMATE_H

#include "limber/rig.h"

// ---- Clips ----

// Read one from a file with limber_avatar_read_clip. Any number of threads may sample it.
typedef struct limber_clip limber_clip;

// Starts a clip of a host's own motion, on the floor at y = 0 and with -Z as ahead. It may outlive the rig.
LIMBER_API limber_status limber_clip_create(const limber_rig *rig, const limber_allocator *allocator,
                                            limber_clip **clip, limber_error *error);

// For a clip from limber_clip_create. Times must rise. A failure leaves the clip as it was.
LIMBER_API limber_status limber_clip_add_key(limber_clip *clip, double time, const limber_pose *pose,
                                             limber_error *error);
LIMBER_API void limber_clip_destroy(limber_clip *clip);

// At least 1 for a file's clip.
LIMBER_API uint32_t limber_clip_get_key_count(const limber_clip *clip);

// Seconds. An index past the end gives the last key's time.
LIMBER_API double limber_clip_get_key_time(const limber_clip *clip, uint32_t index);

// The pose at `time`, which is clamped to the clip.
LIMBER_API void limber_clip_sample(const limber_clip *clip, double time, limber_pose *pose);

// The same along a curve through the keys, on which speed is continuous and a planted foot stays still. It is slower.
LIMBER_API void limber_clip_sample_smooth(const limber_clip *clip, double time, limber_pose *pose);

// ---- Retargeting ----

// What becomes of a clip's travel over the floor. Its sway, its height and its turning always stay in the pose.
typedef int32_t limber_root_motion;
enum {
    LIMBER_ROOT_MOTION_KEEP = 0,
    LIMBER_ROOT_MOTION_REMOVE = 1,
    LIMBER_ROOT_MOTION_EXTRACT = 2, // Removed from the pose, and given by limber_clip_sample_root.
};

typedef int32_t limber_limbs;
enum {
    LIMBER_LIMBS_PARALLEL = 0,  // Each limb points as the source's does, however the two were modelled.
    LIMBER_LIMBS_FROM_REST = 1, // Each bone turns from its own rest, as VRM players do. Both must rest in a T-pose.
};

// Wherever these are taken, NULL means the defaults.
typedef struct limber_retarget_options {
    uint32_t size;
    limber_root_motion root_motion; // Default: keep.
    limber_limbs limbs;             // Default: parallel.
    uint32_t plants_feet;           // 1 bends the legs so that feet stand where the source's do. Default: 1.
    const limber_allocator *allocator;
} limber_retarget_options;

// The loop, the strides and the velocity are measured by retargeting, and are zero before it.
typedef struct limber_clip_info {
    uint32_t size;
    float duration;        // From the first key to the last.
    uint32_t is_loop;      // 1 if it ends as it began.
    uint32_t stride_count; // Pairs of steps. 0 for a clip that does not walk or run.
    limber_vec3 velocity;  // Over the ground, as its strides show, whether it travels or treads in place.
    // Stands a file's poses upright and on the floor at y = 0, as retargeting does, but keeps the way that they face.
    limber_transform to_upright;
} limber_clip_info;

LIMBER_API void limber_retarget_options_init(limber_retarget_options *options, size_t size);

// Makes a new clip for `rig`: upright, on the floor at y = 0 and with -Z as ahead, whatever the file's axes were.
LIMBER_API limber_status limber_clip_retarget(const limber_clip *clip, const limber_rig *rig,
                                              const limber_retarget_options *options, limber_clip **retargeted,
                                              limber_error *error);

LIMBER_API void limber_clip_get_info(const limber_clip *clip, limber_clip_info *info);

// What was extracted from the hips' position at `time`, in metres. Zero for any other clip.
LIMBER_API limber_vec3 limber_clip_sample_root(const limber_clip *clip, double time);

#endif
