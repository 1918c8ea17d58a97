// A solved body: the output of solve/. Room space, in the avatar's metres (observation.h).
#ifndef LIMBER_BODY_SOLUTION_H
#define LIMBER_BODY_SOLUTION_H

#include "solve/palm.h"
#include "solve/spine.h"

typedef struct solved_foot {
    vec3 ankle;
    vec3 foothold;    // Where it stands, or will land.
    vec3 lifted_from; // Where it last stood.
    float ground;     // The height that it stands on. In a step, this moves from one ground to the next.
    float shortfall;  // How far its leg is from reaching it, while it stands and before its heel lifts.
    bool is_planted;
} solved_foot;

typedef struct solution {
    spine_pose spine;
    quat local[BODY_BONE_COUNT];   // The pose's rotations. The hips' is in room space.
    vec3 wrist_offset[SIDE_COUNT]; // From the wrist to a hand that the host owns, else 0.
    vec3 reach_shift[SIDE_COUNT];  // How far "body.reach" moved each wrist's goal.
    floor_touch touch[SIDE_COUNT]; // Of each hand.
    solved_foot foot[SIDE_COUNT];
} solution;

#endif
