// Finds the transform from a file's own axes to canonical space, where all retargeted clips play: upright, with the
// floor at y = 0 and -Z ahead.
#ifndef LIMBER_ANIMATE_CLIP_SPACE_H
#define LIMBER_ANIMATE_CLIP_SPACE_H

#include "animate/clip.h"

// From the space of a rig's nodes, in metres, to the canonical space in which its rest pose stands. `locals` is room
// for all its nodes.
transform lb_clip_space_of_rig(const limber_rig *rig, transform *locals);

// Sets the `to_canonical` of a clip that has all its keys, in the space of this rig's nodes. Motion capture has its
// origin wherever the recorder put it, while an animator may mean a clip to play far above or below the floor.
limber_status lb_clip_space_detect(limber_clip *clip, const limber_rig *rig, bool is_capture, limber_error *error);

// The clip's `to_canonical` without its turn about the vertical.
transform lb_clip_space_upright(const limber_clip *clip);

#endif
