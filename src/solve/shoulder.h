// The collarbone, which lifts the shoulder and brings it forward as the arm reaches.
#ifndef LIMBER_SOLVE_SHOULDER_H
#define LIMBER_SOLVE_SHOULDER_H

#include "solve/limb.h"

// How far a shoulder moves for a wrist that is `reach` from its resting place, in the chest's axes. Arms that hang, or
// that lie in a T- or A-pose, leave it at rest.
vec3 lb_shoulder_shift(const limb *arm, vec3 reach);

// The collarbone's local rotation for that `shift`, and for more if the wrist is still farther than `longest`.
// `collar` runs from its root to the resting shoulder.
quat lb_shoulder_solve(const limb *arm, vec3 collar, vec3 reach, float longest, vec3 shift, float strength);

// The same for a shoulder that is known to be `shift` from its resting place.
quat lb_shoulder_aim(const limb *arm, vec3 collar, vec3 shift);

#endif
