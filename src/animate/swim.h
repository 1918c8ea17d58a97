// Floats a swimmer by its posed head, since a clip may lay the body at any height over the soles.
#ifndef LIMBER_ANIMATE_SWIM_H
#define LIMBER_ANIMATE_SWIM_H

#include "base/prefs/animate.h"
#include "limber/animator.h"

typedef struct swim {
    float weight;    // From 0 to 1, before easing. It follows the crossfade into and out of the swim state.
    float waterline; // Metres above the soles. It is kept while the weight falls.
} swim;

// The pose is in the avatar's own axes, with the soles at the origin.
void lb_swim_update(swim *swim, const limber_rig *rig, const animate_prefs *prefs, const limber_animator_input *input,
                    limber_pose *pose);

#endif
