// The collarbone, which lifts the shoulder and brings it forward as the arm reaches.
#ifndef LIMBER_SOLVE_SHOULDER_H
#define LIMBER_SOLVE_SHOULDER_H

#include "solve/limb.h"

// The collarbone's local rotation. In the chest's axes, `collar` runs from its root to the resting shoulder, and
// `reach` from there to the wrist. Arms that hang, or that lie in a T- or A-pose, leave it at rest.
EACH_WIDTH quat lb_shoulder_solve(const limb *arm, vec3 collar, vec3 reach, real strength);

// The same for a shoulder that is known to be `shift` from its resting place.
quat lb_shoulder_aim(const limb *arm, vec3 collar, vec3 shift);

#endif
