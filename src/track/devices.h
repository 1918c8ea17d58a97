// A frame's devices, sorted by role and checked.
#ifndef LIMBER_TRACK_DEVICES_H
#define LIMBER_TRACK_DEVICES_H

#include "base/prefs.h"
#include "limber/track.h"
#include "rig/pose.h"

// In play space, at the user's scale. Each mask has the bit (1 << role).
typedef struct devices {
    transform pose[LIMBER_ROLE_COUNT]; // Finite, with a unit rotation, wherever the masks say so.
    uint32_t has_position, has_rotation;
    uint32_t rejected; // Said to be tracked, but unusable.
} devices;

static inline uint32_t role_bit(limber_role role) {
    return 1U << (uint32_t)role;
}

static inline limber_role hand_role(limber_side side) {
    return LIMBER_ROLE_LEFT_HAND + side;
}

static inline bool is_tracked(const devices *devices, limber_role role) {
    return (devices->has_position & devices->has_rotation & role_bit(role)) != 0;
}

// Of two tracked devices with one role, the first counts.
void lb_devices_gather(const limber_device *list, uint32_t count, devices *devices);

// The canonical hand bone as seen from a hand device, in the user's metres.
transform lb_wrist_on_device(const preferences *prefs, limber_side side);

#endif
