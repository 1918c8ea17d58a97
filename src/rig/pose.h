// The canonical pose, and ways to name its bones.
#ifndef LIMBER_RIG_POSE_H
#define LIMBER_RIG_POSE_H

#include "base/quat.h"
#include "limber/rig.h"

// Plain data, so it may be copied and embedded. One from limber_pose_create carries its allocator behind it.
struct limber_pose {
    vec3 hips;
    quat rotation[LIMBER_BONE_COUNT];
};

enum {
    SIDE_COUNT = 2,
    BODY_BONE_COUNT = LIMBER_BONE_RIGHT_TOES + 1, // The bones before the eyes, jaw and fingers.
    LIMB_BONE_COUNT = LIMBER_BONE_RIGHT_HAND - LIMBER_BONE_LEFT_HAND,
    FINGER_BONE_COUNT = LIMBER_BONE_RIGHT_THUMB_METACARPAL - LIMBER_BONE_LEFT_THUMB_METACARPAL, // On one hand.
    BONES_PER_FINGER = 3,
};

static inline bool is_bone(limber_bone bone) {
    return bone >= 0 && bone < LIMBER_BONE_COUNT;
}

// A left arm or leg bone, or its twin on the right.
static inline limber_bone limb_bone(limber_bone left, limber_side side) {
    return left + side * LIMB_BONE_COUNT;
}

// Fingers count from the thumb, and segments from the palm.
static inline limber_bone finger_bone(limber_side side, int32_t finger, int32_t segment) {
    return LIMBER_BONE_LEFT_THUMB_METACARPAL + side * FINGER_BONE_COUNT + finger * BONES_PER_FINGER + segment;
}

// Any bone's twin on the given side, which may be itself. A bone in the middle has no twin.
limber_bone lb_bone_on_side(limber_bone bone, limber_side side);

// The sign of a side's canonical X: -1 on the left.
static inline float side_sign(limber_side side) {
    return side == LIMBER_LEFT ? -1.0f : 1.0f;
}

static inline limber_side other_side(limber_side side) {
    return SIDE_COUNT - 1 - side;
}

// Identity rotations, with the hips at the origin.
void lb_pose_clear(limber_pose *pose);

#endif
