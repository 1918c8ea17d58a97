// Adds animations to a GLB.
#ifndef LIMBER_IO_GLTF_GLB_ANIMATION_H
#define LIMBER_IO_GLTF_GLB_ANIMATION_H

#include "io/export/animation.h"
#include "io/gltf/glb_builder.h"

// Writes the take's items of "animations". `is_animated`, which may be NULL, is set for each node that gets a channel.
void lb_glb_add_animations(glb_builder *glb, const motion *take, bool *is_animated);

// Completes a file that has no other animation.
limber_status lb_glb_finish_with_animation(glb_builder *glb, const motion *take, limber_error *error);

#endif
