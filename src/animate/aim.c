#include "limber/aim.h"

#include "rig/rest_body.h"

#define UPRIGHT 1e-6f // A direction whose level part is a smaller share of it than this has no heading.

// An adult's crown is this far above the eyes, for each metre that they are above the head joint.
#define CROWN_OVER_EYES 1.7f
#define LEAST_CROWN 0.05f // Of the eye height, for a head joint that was modelled level with the eyes.

float limber_aim_get_heading(limber_vec3 from, limber_vec3 target, float fallback) {
    vec3 line = vec3_sub(target, from);
    return vec3_length(vec3_flat(line)) > UPRIGHT * fabsf(line.y) ? arc_tangent(-line.x, -line.z) : fallback;
}

limber_quat limber_aim_at_heading(float heading, float yaw_offset) {
    return quat_about(VEC3_UP, wrap_angle(heading - yaw_offset));
}

limber_quat limber_aim_at_target(limber_vec3 from, limber_vec3 target, float yaw_offset, float fallback) {
    return limber_aim_at_heading(limber_aim_get_heading(from, target, fallback), yaw_offset);
}

limber_quat limber_aim_camera(limber_vec3 from, limber_vec3 target, float fallback) {
    vec3 line = vec3_sub(target, from);
    quat pitch = quat_about(VEC3_RIGHT, arc_tangent(line.y, vec3_length(vec3_flat(line))));
    return quat_mul(limber_aim_at_target(from, target, 0, fallback), pitch);
}

float limber_aim_rod(limber_vec3 muzzle, limber_vec3 target, limber_vec3 axis, float pivot, limber_transform *place) {
    // By way of -Z, because the shortest arc between two directions is lost when they are opposite.
    quat rotation = quat_mul(limber_aim_camera(muzzle, target, 0), quat_inverse(limber_aim_camera(VEC3_ZERO, axis, 0)));
    *place = (transform){vec3_lerp(muzzle, target, pivot), rotation};
    return vec3_distance(muzzle, target);
}

float limber_fit_height(float bottom, float top, float height, float *lift) {
    float scale = height / (top - bottom);
    bool fits = height > 0 && scale > 0 && isfinite(scale);
    if (lift)
        *lift = fits ? -bottom * scale : 0;
    return fits ? scale : 1;
}

float limber_rig_get_height(const limber_rig *rig) {
    const rest_body *body = lb_rig_rest_body(rig);
    return body->eye_height + maxf(CROWN_OVER_EYES * body->eye.y, LEAST_CROWN * body->eye_height);
}
