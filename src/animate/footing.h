// Puts animated feet on the host's slopes and stairs.
#ifndef LIMBER_ANIMATE_FOOTING_H
#define LIMBER_ANIMATE_FOOTING_H

#include "animate/legs.h"
#include "base/prefs/animate.h"
#include "limber/animator.h"

// The ground that one foot is following, in the pose's space.
typedef struct tread {
    vec3 ankle;   // Where the clip had it.
    float found;  // The height that the probes gave under it.
    float height; // That, with its steps spread over time.
    float drop;   // How much lower the ground is where the foot is going.
    vec3 normal;  // Smoothed.
} tread;

typedef struct footing {
    float hold;           // From 0 to 1, before easing.
    float level;          // The placement's height.
    float lead;           // How far the treads' mean height is ahead of the hips.
    float sag, sag_speed; // How far the hips are let down for the lower foot to reach.
    tread treads[SIDE_COUNT];
} footing;

// `pose` is in the host's world. `share` is how much of it wants this.
void lb_footing_update(footing *footing, const rest_body *body, const animate_prefs *prefs,
                       const limber_animator_input *input, float share, limber_pose *pose);

#endif
