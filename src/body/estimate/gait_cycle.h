// The mean stride of a person, at any speed and in any direction. tools/fit/gait.py fits it on motion capture.
//
// Lengths are an adult's metres. Axes are the legs' own, with -Z ahead.
#ifndef LIMBER_BODY_ESTIMATE_GAIT_CYCLE_H
#define LIMBER_BODY_ESTIMATE_GAIT_CYCLE_H

#include "rig/rest_body.h"

// One side at one instant.
typedef struct gait_key {
    float along;      // From the ankle's standing place, the way that the body goes.
    float clearance;  // Of the sole.
    float pitch;      // Of the foot, toes up.
    vec3 hips, chest; // As turns from standing.
    vec3 wrist;       // From the shoulder, in arm lengths.
} gait_key;

enum { GAIT_DEGREE = 7, GAIT_KEYS = 2 * GAIT_DEGREE, GAIT_VALUES = sizeof(gait_key) / sizeof(float) };

typedef struct fitted_gait {
    float speed;
    float stance, swing; // Seconds.
    float dip;           // Of the hip joint below its standing height, on average through the swing.
    // The right side's control points, for a Bezier curve through the stance and another through the swing.
    float key[GAIT_KEYS][GAIT_VALUES];
} fitted_gait;

typedef struct fitted_gaits {
    const fitted_gait *from_slowest;
    int count;
} fitted_gaits;

extern const fitted_gaits lb_forward_gaits, lb_backward_gaits;

enum { MIXED_GAITS = 4 };

typedef struct gait_cycle {
    const fitted_gait *gait[MIXED_GAITS];
    float weight[MIXED_GAITS];
    float stance, swing, dip;
    float landing;   // The `along` at which a foot comes down.
    float backward;  // 0 to 1.
    float amplitude; // The stride's length, as a share of the mixed gaits'. Less at a creep, aside, on stairs or
                     // crouched.
} gait_cycle;

// `crouch` is how far the pelvis is below its standing height, and `slope` is the rise over the run of the course.
gait_cycle lb_gait_cycle(vec3 velocity, float crouch, float slope);

// `seconds` are since that side's foot landed.
gait_key lb_gait_key(const gait_cycle *cycle, float seconds, limber_side side);

#endif
