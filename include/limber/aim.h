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

// One node's look-at, such as a turret's. It has no memory: to ease it in or out, change its weight over time.
typedef struct limber_node_look {
    uint32_t size;
    limber_vec3 target;  // In the same space as the node's place.
    limber_vec3 forward; // The node's own axis that is to point at the target. Default: -Z.
    limber_vec3 hinge;   // The node's own axis that it turns about, or zero for a ball joint. Default: zero.
    float weight;        // The share of the turn that is made, from 0 to 1. Default: 1.
    float limit;         // The widest turn, in radians. Default: pi.
} limber_node_look;

LIMBER_API void limber_node_look_init(limber_node_look *look, size_t size);

// For a node of any scene, which is at `place` before it looks. Its new rotation is its old one times `turn`.
LIMBER_API limber_status limber_aim_node(const limber_node_look *look, limber_transform place, limber_quat *turn,
                                         limber_error *error);

// The same for a node of a rig, over the locals of limber_rig_write_locals. The target is in the pose's space. Aim a
// parent before its children.
LIMBER_API limber_status limber_rig_aim_node(const limber_rig *rig, limber_transform *locals, size_t count,
                                             int32_t node, const limber_node_look *look, limber_error *error);

// The scale that makes a model `height` tall, given its lowest and highest y. `lift`, which may be NULL, then stands it
// on y = 0. Both leave the model alone unless it and `height` are above 0.
LIMBER_API float limber_fit_height(float bottom, float top, float height, float *lift);

// The `top` of a standing avatar whose mesh is not to hand, in metres: the crown, estimated from the eyes.
LIMBER_API float limber_rig_get_height(const limber_rig *rig);

#endif
