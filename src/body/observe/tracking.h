// A frame's devices, and how its room space lies in the two spaces that a host sees: its world, at the user's scale,
// and the pose's space, which is that world at the avatar's scale. Steady space is between them (track/space.h).
#ifndef LIMBER_BODY_OBSERVE_TRACKING_H
#define LIMBER_BODY_OBSERVE_TRACKING_H

#include "track/space.h"
#include "track/user_size.h"

typedef struct tracking {
    space space;
    tracking_fit fit;
    vec3 origin;                // Of room space, in steady space at the avatar's scale.
    float eye_height, arm_span; // The user's, in their own metres.
    devices devices;
    transform joint[LIMBER_ROLE_COUNT]; // What each tracked device asks for, and always the head. Room space.
} tracking;

// Whether a role's device is a body joint, and not a tracker.
static inline bool is_joint(const tracking *tracking, limber_role role) {
    return (tracking->devices.joints & role_bit(role)) != 0;
}

static inline transform room_to_pose(const tracking *tracking, transform room) {
    const space *space = &tracking->space;
    room.position = vec3_add(tracking->origin, room.position);
    if (space->is_world)
        return room;
    vec3 corner = vec3_scale(space->pose.position, tracking->fit.scale / space->scale);
    return transform_mul((transform){corner, space->pose.rotation}, room);
}

// A place at the user's scale, scaled and lifted to the avatar's.
static inline vec3 fitted_place(tracking_fit fit, vec3 place) {
    return vec3_add_scaled((vec3){0, fit.lift, 0}, place, fit.scale);
}

static inline transform room_from_steady(const tracking *tracking, transform steady) {
    return (transform){vec3_sub(fitted_place(tracking->fit, steady.position), tracking->origin), steady.rotation};
}

static inline transform room_from_world(const tracking *tracking, transform world) {
    return room_from_steady(tracking, pose_from_world(&tracking->space, world));
}

static inline transform room_to_world(const tracking *tracking, transform room) {
    vec3 place = vec3_add_scaled(vec3_add(tracking->origin, room.position), VEC3_UP, -tracking->fit.lift);
    return pose_to_world(&tracking->space, (transform){vec3_scale(place, 1 / tracking->fit.scale), room.rotation});
}

// The ground is scaled and never lifted.
static inline vec3 ground_to_steady(const tracking *tracking, vec3 room) {
    return vec3_scale(vec3_add(tracking->origin, room), 1 / tracking->fit.scale);
}

static inline transform base_hips(const tracking *tracking, const limber_pose *base) {
    return room_from_world(tracking, (transform){base->hips, base->rotation[LIMBER_BONE_HIPS]});
}

#endif
