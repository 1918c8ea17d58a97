// A body that sits or lies on the floor rests on its pelvis, whose thickness has nothing to do with its legs' length.
#ifndef LIMBER_ANIMATE_PELVIS_H
#define LIMBER_ANIMATE_PELVIS_H

#include "rig/rest_body.h"

// Both take a pose in canonical space, where the floor is at y = 0.

// The height of the pelvis's underside.
float lb_pelvis_clearance(const rest_body *body, const limber_pose *pose);

// From 0, for a body that stands, squats or flies, to 1 for one whose pelvis is on the floor.
float lb_pelvis_contact(const rest_body *body, const limber_pose *pose);

#endif
