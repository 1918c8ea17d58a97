// The chain from the hips to the head. It hangs from the head, which therefore lands exactly, with no iteration.
#ifndef LIMBER_SOLVE_SPINE_H
#define LIMBER_SOLVE_SPINE_H

#include "rig/rest_body.h"

enum { SPINE_BONE_COUNT = LIMBER_BONE_HEAD + 1 }; // Hips, spine, chest, upper chest, neck and head, as numbered.

typedef struct spine {
    vec3 offset[SPINE_BONE_COUNT];
    float share[LIMBER_BONE_NECK]; // How much of the turn from the hips to the top of the chest each bone has made.
    float has_neck;                // 1 or 0.
} spine;

// The rotations that decide the rest. `chest` is that of the highest chest bone, which carries the arms.
typedef struct spine_goal {
    quat hips, chest, neck;
    vec3 bulge; // A turn for the bones between the hips and the chest, most of all the middle ones.
} spine_goal;

// How readily each part of the goal changes. Only their ratios, and that to `stiffness`, matter.
typedef struct spine_give {
    float chest, neck, bulge;
    float stiffness; // A squared length: a miss that the spine has less leverage on than this is mostly left.
} spine_give;

typedef struct spine_pose {
    transform bone[SPINE_BONE_COUNT]; // In the space of the input.
} spine_pose;

static inline float bulge_share(const spine *spine, limber_bone bone) {
    return 4 * spine->share[bone] * (1 - spine->share[bone]);
}

// Bend and twist are shared as rotations from rest, so any rest curve is kept.
void lb_spine_solve(const spine *spine, transform head, const spine_goal *goal, spine_pose *pose);

// One step of damped least squares: changes the goal of a solved pose so as to bring the hips toward `place`.
void lb_spine_pull(const spine *spine, const spine_pose *pose, vec3 place, spine_give give, spine_goal *goal);

#endif
