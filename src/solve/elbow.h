// Which way an elbow points. Directions are unit vectors in the chest's axes.
#ifndef LIMBER_SOLVE_ELBOW_H
#define LIMBER_SOLVE_ELBOW_H

#include "solve/limb.h"

// The relaxed pole for a wrist that lies along `direction` from the shoulder, at `extension` of the arm's length.
// It is smooth for every direction but one, which points through the spine.
vec3 lb_elbow_pole(vec3 direction, float extension, limber_side side);

// Swings a pole until the elbow is clear of a torso whose axis runs down through the origin.
// `shoulder` is the arm's root from that axis.
vec3 lb_elbow_avoid_torso(const limb *arm, vec3 shoulder, vec3 direction, float distance, vec3 pole);

// Swings a pole until the elbow is at most `headroom` below the shoulder along `up`, or as high as it can go.
vec3 lb_elbow_avoid_floor(const limb *arm, vec3 up, float headroom, vec3 direction, float distance, vec3 pole);

// Where no swing was enough, raises the elbow onto the floor, and lets the wrist give way.
limb_pose lb_elbow_rest(const limb *arm, vec3 up, float headroom, limb_pose pose);

#endif
