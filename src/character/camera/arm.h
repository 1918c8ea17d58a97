// The spring arm's questions to the host's physics. With the arm off, nothing is ever in the way.
#ifndef LIMBER_CHARACTER_CAMERA_ARM_H
#define LIMBER_CHARACTER_CAMERA_ARM_H

#include "character/camera/camera.h"

#define CRANE_BISECTIONS 10 // Halvings of at most half a turn, which leave under 0.2 degrees.

typedef struct arm_sweep {
    float clear; // The share of the reach that the arm's sphere travels.
    vec3 normal; // Of what stops it, or zero.
} arm_sweep;

arm_sweep lb_arm_sweep(const limber_camera *camera, limber_solid ignored, vec3 from, vec3 reach);

// Whether the arm's sphere overlaps anything that would stop it.
bool lb_arm_is_buried(const limber_camera *camera, vec3 position);

#endif
