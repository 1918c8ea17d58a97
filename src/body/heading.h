// Headings: directions along the floor, and yaw in radians to the left of -Z.
#ifndef LIMBER_BODY_HEADING_H
#define LIMBER_BODY_HEADING_H

#include "base/quat.h"

// A bone's twist about the vertical, which stays true when it faces straight up or down. Its length is 2 for an
// upright bone, and 0 for an inverted one, which has no heading.
static inline vec3 heading_of(quat rotation) {
    return vec3_sub(vec3_cross(VEC3_UP, quat_right(rotation)), vec3_flat(quat_back(rotation)));
}

// How far such a heading can be relied on, from 0 to 1.
static inline float heading_weight(vec3 heading) {
    const float none = 0.15f, full = 0.7f; // Lengths, for a bone that is 32 and 72 degrees from inverted.
    return smoothstep(vec3_length(heading), none, full);
}

// Radians to the left.
static inline float yaw_between(vec3 from, vec3 to) {
    return arc_tangent(vec3_cross(from, to).y, vec3_dot(from, to));
}

static inline float yaw_of(quat rotation) {
    return yaw_between(VEC3_FORWARD, heading_of(rotation));
}

static inline quat quat_from_yaw(float yaw) {
    return quat_about(VEC3_UP, yaw);
}

// The vertical, in a bone's own axes.
static inline vec3 up_in(quat rotation) {
    return quat_up(quat_inverse(rotation));
}

#endif
