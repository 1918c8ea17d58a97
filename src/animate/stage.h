// The stage is where all retargeted clips play: upright, with the floor at y = 0 and -Z ahead. A file has its own axes.
#ifndef LIMBER_ANIMATE_STAGE_H
#define LIMBER_ANIMATE_STAGE_H

#include "animate/clip.h"

// From the space of a rig's nodes, in metres, to the stage on which its rest pose stands. `locals` is room for all
// its nodes.
transform lb_stage_of_rig(const limber_rig *rig, transform *locals);

// Sets the `to_stage` of a clip that has all its keys, in the space of this rig's nodes. Capture has its origin
// wherever the recorder put it, while an animator may mean a clip to play far above or below the floor.
limber_status lb_stage_clip(limber_clip *clip, const limber_rig *rig, bool is_capture, limber_error *error);

// The clip's `to_stage` without its turn about the vertical.
transform lb_stage_upright(const limber_clip *clip);

#endif
