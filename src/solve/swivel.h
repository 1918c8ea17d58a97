// Chooses the elbow's place on the circle that it can swivel round while the shoulder and the wrist stay put.
#ifndef LIMBER_SOLVE_SWIVEL_H
#define LIMBER_SOLVE_SWIVEL_H

#include "solve/capsule.h"
#include "solve/limb.h"

// In the chest's space.
typedef struct swivel_problem {
    const limb *arm;
    const capsule *trunk; // With the arm's thickness round it.
    vec3 shoulder;
    vec3 direction; // To the wrist, of length 1.
    float distance;
    quat hand;
    float hand_weight; // 0 to 1: how far that rotation is known.
    float freedom;     // 0 to 1: how far the joints' ranges may overrule the pole. The trunk always may.
} swivel_problem;

// The pole near this one at which the wrist and shoulder are within their ranges, and the arm is clear of the trunk.
// Where none does all of that, it is a compromise. A pole that does so already comes back as it is.
vec3 lb_swivel_relieve(const swivel_problem *problem, vec3 pole);

#endif
