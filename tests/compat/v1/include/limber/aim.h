// Aiming and fitting models. A heading is in radians to the left of -Z, as seen from above.
#ifndef LIMBER_AIM_H
#define LIMBER_AIM_H

#include "limber/rig.h"

// The heading from one point to another, or `fallback` if one is straight above the other.
LIMBER_API float limber_aim_get_heading(limber_vec3 from, limber_vec3 target, float fallback);

// Turns an upright model to a heading. `yaw_offset` is the heading that it was modelled with: 0 for a pose, and pi for
// a glTF model that faces +Z.
LIMBER_API limber_quat limber_aim_at_heading(float heading, float yaw_offset);

// The same toward a target, however far above or below. Straight above or below, it takes the heading `fallback`.
LIMBER_API limber_quat limber_aim_at_target(limber_vec3 from, limber_vec3 target, float yaw_offset, float fallback);

// Points -Z at a target and keeps +X level. Straight up or down, it takes the heading `fallback`.
LIMBER_API limber_quat limber_aim_camera(limber_vec3 from, limber_vec3 target, float fallback);

// Lays a rod, modelled along `axis`, from a muzzle to a target, and returns its length. `pivot` is where the rod's
// origin is along it: 0 at the muzzle's end, 0.5 in the middle.
LIMBER_API float limber_aim_rod(limber_vec3 muzzle, limber_vec3 target, limber_vec3 axis, float pivot,
                                limber_transform *place);

// The scale that makes a model `height` tall, given its lowest and highest y. `lift`, which may be NULL, then stands it
// on y = 0. Both leave the model alone unless it and `height` are above 0.
LIMBER_API float limber_fit_height(float bottom, float top, float height, float *lift);

// The `top` of a standing avatar whose mesh is not to hand, in metres: the crown, estimated from the eyes.
LIMBER_API float limber_rig_get_height(const limber_rig *rig);

#endif
