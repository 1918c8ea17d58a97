// A part of the body that an arm keeps out of: all that is within an ellipsoid's reach of a line segment.
#ifndef LIMBER_SOLVE_CAPSULE_H
#define LIMBER_SOLVE_CAPSULE_H

#include "base/quat.h"

typedef struct capsule {
    vec3 from, axis; // The segment.
    float per_squared_length;
    vec3 per_radius; // One over the ellipsoid's radii, which lie along the space's own axes.
} capsule;

static inline capsule capsule_make(vec3 from, vec3 axis, vec3 radii) {
    return (capsule){from, axis, 1 / (vec3_dot(axis, axis) + TINY), {1 / radii.x, 1 / radii.y, 1 / radii.z}};
}

// A vector in the capsule's radii.
static inline vec3 capsule_scaled(const capsule *shape, vec3 v) {
    return (vec3){v.x * shape->per_radius.x, v.y * shape->per_radius.y, v.z * shape->per_radius.z};
}

// From the segment to a point.
static inline vec3 capsule_offset(const capsule *shape, vec3 point) {
    vec3 offset = vec3_sub(point, shape->from);
    float along = vec3_dot(offset, shape->axis) * shape->per_squared_length;
    return vec3_add_scaled(offset, shape->axis, -clamp(along, 0, 1));
}

// The move that brings a point to the surface, if it is inside. Close to the segment, where the way out would whirl,
// it dwindles to nothing.
static inline vec3 capsule_push(const capsule *shape, vec3 point) {
    const float core = 0.3f; // Of the radius.
    vec3 offset = capsule_offset(shape, point);
    return vec3_scale(offset, 1 / clamp(vec3_length(capsule_scaled(shape, offset)), core, 1) - 1);
}

#endif
