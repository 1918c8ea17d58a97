// Which way an elbow points. Directions are unit vectors in the chest's axes.
#ifndef LIMBER_SOLVE_ELBOW_H
#define LIMBER_SOLVE_ELBOW_H

#include "solve/limb.h"

// The middle of the shoulder's range of swivel, for an arm on the `outward` side of X. It is a known pole carried to
// `direction` by the shortest arc, so it points back at the side, down in front and forward overhead, as people's do.
// Its length falls from 2 to 0 toward the one direction that has no shortest arc, which is behind the neck.
static inline vec3 easy_pole(vec3 direction, float outward) {
    vec3 known_direction = {0.48f * outward, -0.36f, -0.8f}, known_pole = {0.5568f * outward, -0.5796f, 0.5949f};
    vec3 halfway = vec3_add(known_direction, direction);
    return vec3_add_scaled(vec3_scale(known_pole, vec3_dot(halfway, halfway) / 2 + 1e-6f), halfway,
                           -vec3_dot(known_pole, direction));
}

// The relaxed pole for a wrist that lies along `direction` from the shoulder, at `extension` of the arm's length.
// It is smooth for every direction but one, which points through the spine.
vec3 lb_elbow_pole(vec3 direction, float extension, limber_side side);

// Swings a pole until the elbow is at most `headroom` below the shoulder along `up`, or as high as it can go.
vec3 lb_elbow_avoid_floor(const limb *arm, vec3 up, float headroom, vec3 direction, float distance, vec3 pole);

// Where no swing was enough, raises the elbow onto the floor, and lets the wrist give way.
limb_pose lb_elbow_rest(const limb *arm, vec3 up, float headroom, limb_pose pose);

#endif
