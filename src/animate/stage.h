// The stage is where all retargeted clips play: upright, with the floor at y = 0 and -Z ahead. A file has its own axes.
#ifndef LIMBER_ANIMATE_STAGE_H
#define LIMBER_ANIMATE_STAGE_H

#include "animate/clip.h"

// From the space of a rig's nodes, in metres, to the stage on which its rest pose stands. `locals` is room for all
// its nodes.
transform lb_stage_of_rig(const limber_rig *rig, transform *locals);

// Sets the `to_stage` of a clip that has all its keys, in the space of this rig's nodes.
limber_status lb_stage_clip(limber_clip *clip, const limber_rig *rig, limber_error *error);

#endif
