// The chair under a seated user, which no device tracks. It holds their pelvis and feet as the ground holds a planted
// foot. The estimate strays a little in every lean and look, and the chair stays. Once the estimate has gone farther,
// the chair is rolling or swivelling, and follows until that stops. Room space.
#ifndef LIMBER_BODY_SOLVE_CHAIR_H
#define LIMBER_BODY_SOLVE_CHAIR_H

#include "base/quat.h"

typedef struct chair_pose {
    vec3 pelvis;
    float yaw;
} chair_pose;

// Zeroed at first.
typedef struct chair_memory {
    float share;        // 0 to 1: how far the user is on it.
    chair_pose pose;    // Valid while that is above 0.
    float release;      // 0 while it stands, and 1 while it follows the estimate.
    float still_for;    // Seconds.
    float feet_share;   // How far the feet go with it: not while the user sits down or gets up.
    float height;       // Of the pelvis, when it last stood.
    vec3 ground_motion; // How far it has taken the origin in this frame,
    float turn;         // after turning it by this much to the left.
} chair_memory;

#endif
