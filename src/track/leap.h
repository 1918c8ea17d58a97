// A snap turn or a teleport that the host did not announce, which shows as every device moving as one.
#ifndef LIMBER_TRACK_LEAP_H
#define LIMBER_TRACK_LEAP_H

#include "track/devices.h"

// Whether a head went farther, or turned faster, than a person could make it in this time.
static inline bool is_sudden(const transform *was, const transform *now, float seconds) {
    float step = square(now->position.x - was->position.x) + square(now->position.z - was->position.z);
    float turn = quat_mul(now->rotation, quat_inverse(was->rotation)).y; // The sine of half of it, about the vertical.
    return step > square(0.15f + 5 * seconds) || fabsf(turn) > 0.07f + 5 * seconds;
}

// Finds the level move that takes the head from where it was `expected` to where it is `now`. True if that also
// explains all the other `roles`, which are bits, and there is at least one.
bool lb_leap_find(const transform *expected, const transform *now, uint32_t roles, transform *leap);

#endif
