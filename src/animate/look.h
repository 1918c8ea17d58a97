// Looking at a point, on top of the animation.
#ifndef LIMBER_ANIMATE_LOOK_H
#define LIMBER_ANIMATE_LOOK_H

#include "base/prefs/animate.h"
#include "limber/animator.h"
#include "rig/rest_body.h"

enum { LOOK_PART_COUNT = 3 };

// In the avatar's own axes.
typedef struct look {
    float engagement[LOOK_PART_COUNT]; // By part, from 0 to 1, before the smoothstep.
    vec3 direction;                    // From the eyes to the target, smoothed. It stays while the look lets go.
    float inverse_distance;            // One over the target's distance, smoothed likewise.
    vec3 forward;
} look;

// `target` is in the pose's space, and `forward` is a unit vector.
void lb_look_update(look *look, const limber_rig *rig, const animate_prefs *prefs, uint32_t parts, vec3 target,
                    vec3 forward, float seconds, limber_pose *pose);

float lb_look_engagement(const look *look);

#endif
