// Detects a teleport or a snap turn that the host did not announce. It shows as all devices moving as one rigid body.
#ifndef LIMBER_TRACK_TELEPORT_H
#define LIMBER_TRACK_TELEPORT_H

#include "track/devices.h"

// The most that a person's head moves between two frames is a fixed allowance plus a rate times the frame's seconds.
#define FASTEST_HEAD_STEP 0.15f  // Metres along the floor.
#define FASTEST_HEAD_SPEED 5     // Metres a second.
#define FASTEST_HEAD_TURN 0.07f  // The sine of half of the angle.
#define FASTEST_HEAD_TURN_RATE 5 // The same, a second.

// Whether a head went farther, or turned faster, than a person could make it in this time.
static inline bool is_sudden(const transform *was, const transform *now, float seconds) {
    float step = square(now->position.x - was->position.x) + square(now->position.z - was->position.z);
    float turn = quat_mul(now->rotation, quat_inverse(was->rotation)).y; // sin(yaw / 2).
    return step > square(FASTEST_HEAD_STEP + FASTEST_HEAD_SPEED * seconds) ||
           fabsf(turn) > FASTEST_HEAD_TURN + FASTEST_HEAD_TURN_RATE * seconds;
}

// Finds the translation along the floor and rotation about Y that take the head from `expected` to `now`. Returns true
// if the set `roles` has at least one other device, and the same move explains them all.
bool lb_teleport_find(const transform *expected, const transform *now, uint32_t roles, transform *teleport);

#endif
