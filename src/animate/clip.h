// Building a clip, a key at a time.
#ifndef LIMBER_ANIMATE_CLIP_H
#define LIMBER_ANIMATE_CLIP_H

#include "limber/animate.h"
#include "rig/pose.h"

// The clip has no keys, and must get one before it is sampled.
limber_status lb_clip_create(const limber_allocator *allocator, limber_clip **clip, limber_error *error);

// `time` must be later than the last key's. A failure leaves the clip as it was.
limber_status lb_clip_add_key(limber_clip *clip, double time, const limber_pose *pose, limber_error *error);

void lb_clip_get_key(const limber_clip *clip, uint32_t index, limber_pose *pose);

// A blend at a steady rate, the short way round.
quat lb_slerp(quat from, quat to, float t);

#endif
