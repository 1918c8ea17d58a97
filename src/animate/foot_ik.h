// Puts animated feet on the host's slopes and stairs.
#ifndef LIMBER_ANIMATE_FOOT_IK_H
#define LIMBER_ANIMATE_FOOT_IK_H

#include "animate/legs.h"
#include "base/prefs/animate.h"
#include "limber/animator.h"

// The ground that one foot is following, in the pose's space.
typedef struct foot_ground {
    vec3 ankle;   // Where the clip had it.
    float found;  // The height that the probes gave under it.
    float height; // That, with its steps spread over time.
    float drop;   // How much lower the ground is where the foot is going.
    vec3 normal;  // Smoothed.
} foot_ground;

typedef struct foot_ik {
    float engagement;                     // How far it has faded in, from 0 to 1, before the smoothstep.
    float level;                          // The placement's height.
    float lead;                           // How far the mean height of the feet's ground is ahead of the hips.
    float pelvis_drop, pelvis_drop_speed; // How far the hips are let down for the lower foot to reach.
    foot_ground feet[SIDE_COUNT];
} foot_ik;

// `pose` is in the host's world. `share` is the weight of the whole effect, from 0 to 1.
void lb_foot_ik_update(foot_ik *foot_ik, const rest_body *body, const animate_prefs *prefs,
                       const limber_animator_input *input, float share, limber_pose *pose);

#endif
