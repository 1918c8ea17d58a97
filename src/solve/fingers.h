// Fingers, from curl and splay or from OpenXR's hand joints.
#ifndef LIMBER_SOLVE_FINGERS_H
#define LIMBER_SOLVE_FINGERS_H

#include "limber/track.h"
#include "rig/rest_body.h"

// Sets the rotations of one hand's finger bones. A finger whose curl or joints are not valid stays as `pose` has it,
// as do all of them if `fingers` is NULL. Of the joints, only the rotations are read.
void lb_fingers_pose(const rest_body *rest, const limber_fingers *fingers, limber_side side, limber_pose *pose);

// A hand with no finger input: from relaxed at 0 to holding a handle at 1.
limber_fingers lb_fingers_idle(float grip);

#endif
