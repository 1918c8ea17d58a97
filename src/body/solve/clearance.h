// The parts of the solved body that arms keep out of. All is in the chest's space.
#ifndef LIMBER_BODY_SOLVE_CLEARANCE_H
#define LIMBER_BODY_SOLVE_CLEARANCE_H

#include "body/solve/solve.h"
#include "solve/capsule.h"

// With an arm's thickness round it.
capsule lb_trunk_capsule(const figure *figure, const spine_pose *spine);

// The wrist of a hand that has no device, or is losing it. It carries on from a tracked elbow, or else is where it was
// estimated, but out of the trunk and the thighs. The spine and the legs must have been solved.
vec3 lb_free_wrist(const solve_input *input, const solution *solved, limber_side side, const observed_joint *hand,
                   const observed_joint *elbow);

#endif
