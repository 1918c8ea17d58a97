// Measures of the pelvis and the legs of a body at rest.
#ifndef LIMBER_RIG_LOWER_BODY_H
#define LIMBER_RIG_LOWER_BODY_H

#include "rig/rest_body.h"

// From the hips to between the thighs' joints.
static inline vec3 crotch_offset(const rest_body *body, quat hips) {
    vec3 middle = vec3_middle(body->offset[LIMBER_BONE_LEFT_UPPER_LEG], body->offset[LIMBER_BONE_RIGHT_UPPER_LEG]);
    return quat_rotate(hips, middle);
}

// From a thigh's joint to its ankle, in the standing pose.
static inline vec3 standing_leg(const rest_body *body, limber_side side) {
    vec3 hip = vec3_add(body->hips, body->offset[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)]);
    return vec3_sub(body->foot[side].ankle, hip);
}

#define DIGITIGRADE_BEND 0.13f // Of a leg's length: about 30 degrees at the knee.

// Whether the legs stand clearly bent, as a digitigrade's do. That bend is their shape, and not a crouch.
static inline bool is_digitigrade(const rest_body *body) {
    const limb_shape *leg = &body->leg[LIMBER_LEFT];
    return fabsf(leg->bend) > DIGITIGRADE_BEND * (leg->upper + leg->lower);
}

// Moves a hips joint that is outside the pelvis to just above the thighs' joints, and leaves every other joint in
// place. Returns how far it moved.
vec3 lb_centre_hips(rest_body *body, limber_pose *rest_pose);

#endif
