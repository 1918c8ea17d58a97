// What the steps of lb_solve_legs share. Room space.
#ifndef LIMBER_BODY_SOLVE_LEG_H
#define LIMBER_BODY_SOLVE_LEG_H

#include "body/solve/solve.h"

typedef struct leg_job {
    const solve_input *input;
    solution *solved;
    const figure_side *own;
    leg_memory *memory;
    foot_memory *foot;
    limber_side side;
    float settled;
    float supported; // 1 while the other foot is held on the ground.
    float upright;   // 0 to 1, by the head's height.
    float free;      // 1 for a foot that may leave its goal, and 0 for a tracker's or a seat's.
    float limited;   // 1 for a leg that is wholly estimated, and whose acceleration is limited.
    quat hips;
    vec3 hip;
    float floor; // From the hip.
    transform ankle;
    vec3 direction, pole; // Of the line from the hip to the ankle, and across it.
    float distance;
    limb_pose pose; // From the hip.
} leg_job;

// Puts the knee elsewhere, and aims the shin from there at the ankle, but no lower.
void lb_leg_move_knee(leg_job *job, vec3 knee);

void lb_leg_limit(leg_job *job);

#endif
