// A hand near the floor: how its wrist and fingers give way.
#ifndef LIMBER_SOLVE_PALM_H
#define LIMBER_SOLVE_PALM_H

#include "solve/fingers.h"

typedef struct palm {
    float length;        // From the wrist to the middle knuckle.
    float finger_length; // From there to the tip.
    float sideways;      // The hand's canonical X toward its fingers: 1 or -1.
} palm;

// How the floor meets the fingers. All zeros for a hand that is out of its reach.
typedef struct floor_touch {
    bool is_near;
    float room;      // The height of straight fingers' tips, in finger lengths. It is negative under the floor.
    float extension; // Radians by which the knuckles must bend back, for those tips to be on it.
    float facing;    // 1 for a palm that faces the floor, so that a curl lowers the tips, and 0 where it raises them.
} floor_touch;

// The floor is nothing to a hand whose wrist is higher than this.
static inline float palm_reach(const palm *palm) {
    return 1.1f * palm->length + 2 * palm->finger_length;
}

// In these, `height` is the wrist's above the floor, and `up` is in the same space as `hand`.

// Bends a hand back until its knuckles are on the floor, or if it is wholly `limp`, its straight fingers' tips.
quat lb_palm_rest(const palm *palm, quat hand, vec3 up, float height, float limp);

floor_touch lb_palm_touch(const palm *palm, quat hand, vec3 up, float height);

// Poses one hand's fingers by their curls, but opened under a palm that faces the floor, and closed if they point at
// it.
void lb_palm_pose_fingers(const rest_body *rest, limber_fingers fingers, floor_touch touch, limber_side side,
                          limber_pose *pose);

#endif
