// A frame's devices, sorted by role and checked.
#ifndef LIMBER_TRACK_DEVICES_H
#define LIMBER_TRACK_DEVICES_H

#include "base/prefs/body.h"
#include "limber/track.h"
#include "rig/pose.h"
#include "track/joint_heights.h"

enum { TRACKER_COUNT = LIMBER_ROLE_COUNT - LIMBER_ROLE_HIPS };

// In play space, at the user's scale.
typedef struct devices {
    limber_loss loss[LIMBER_ROLE_COUNT];
    transform pose[LIMBER_ROLE_COUNT];   // Valid for a role with no loss. With ROTATION_ONLY, the rotation is.
    transform before[LIMBER_ROLE_COUNT]; // The last frame's poses. Valid for a role that was tracked then.
    float weight[LIMBER_ROLE_COUNT];     // Valid for a role that has a rotation. It is 1 unless it is a joint.
    uint32_t joints;                     // The set of roles whose last sample was a joint, and not a tracker.
    uint32_t switched;                   // The set of those that changed between the two in this frame.
    joint_heights joint_heights;         // As far as they have been learned.
} devices;

// A set of roles is a uint32_t with these bits.
static inline uint32_t role_bit(limber_role role) {
    return 1U << (uint32_t)role;
}

static inline limber_role hand_role(limber_side side) {
    return LIMBER_ROLE_LEFT_HAND + side;
}

static inline bool is_hand_role(limber_role role) {
    return role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND;
}

static inline bool is_head_or_hand(limber_role role) {
    return role == LIMBER_ROLE_HEAD || is_hand_role(role);
}

static inline bool is_tracker_role(limber_role role) {
    return role >= LIMBER_ROLE_HIPS && role < LIMBER_ROLE_COUNT;
}

static inline limber_side hand_side(limber_role role) {
    return role - LIMBER_ROLE_LEFT_HAND;
}

static inline bool is_tracked(const devices *devices, limber_role role) {
    return devices->loss[role] == LIMBER_LOSS_NONE;
}

static inline bool has_rotation(const devices *devices, limber_role role) {
    return is_tracked(devices, role) || devices->loss[role] == LIMBER_LOSS_ROTATION_ONLY;
}

#endif
