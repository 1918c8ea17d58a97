// A foot: how deep it reaches below its ankle, and how it rolls forward over its ball.
#ifndef LIMBER_SOLVE_FOOT_H
#define LIMBER_SOLVE_FOOT_H

#include "rig/rest_body.h"

// Points are from the ankle, in the foot's canonical axes.
typedef struct foot {
    vec3 heel, toe;     // On the sole.
    vec3 ball;          // The toes' joint. A foot with no such bone is stiff, and rolls over its tip.
    float length;       // From the ankle to the ball.
    float ankle_height; // Of the flat foot.
    float ball_height;
    float thickness; // From the ankle to the floor, for a foot that lies on its side or its instep.
    bool has_toes;
} foot;

// How far the foot's lowest point is below the ankle. `up` is the ground's normal, in the foot's axes.
float lb_foot_depth(const foot *foot, vec3 up);

// Whichever of the heel and the ball bears the weight.
vec3 lb_foot_pivot(const foot *foot, vec3 up);

// Lifts the heel about the ball, by at most `most` radians, until the ankle is within `reach` of `hip`.
transform lb_foot_lift_heel(const foot *foot, transform ankle, vec3 hip, float reach, float most);

// How far below the ankle the toes reach, when they are bent up as far as they go.
float lb_foot_toes_depth(const foot *foot, vec3 up);

// The local rotation of toes that bend up to lie along the ground, for an ankle at this height above it.
quat lb_foot_bend_toes(const foot *foot, vec3 up, float height);

#endif
