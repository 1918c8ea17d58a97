// Clips: motion as canonical poses over time.
#ifndef LIMBER_ANIMATE_H
#define LIMBER_ANIMATE_H

#include "limber/rig.h"

// Immutable. Read one from a file with limber_avatar_read_clip.
typedef struct limber_clip limber_clip;

LIMBER_API void limber_clip_destroy(limber_clip *clip);

// At least 1.
LIMBER_API uint32_t limber_clip_get_key_count(const limber_clip *clip);

// Seconds. An index past the end gives the last key's time.
LIMBER_API double limber_clip_get_key_time(const limber_clip *clip, uint32_t index);

// The pose at `time`, which is clamped to the clip.
LIMBER_API void limber_clip_sample(const limber_clip *clip, double time, limber_pose *pose);

#endif
