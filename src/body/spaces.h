// Between a frame's room space and the two spaces that a host sees: its world, at the user's scale, and the pose's
// space, which is that world at the avatar's scale.
#ifndef LIMBER_BODY_SPACES_H
#define LIMBER_BODY_SPACES_H

#include "body/body.h"

// Where a steady space is in the pose's.
static inline transform steady_in_pose(const frame *frame, const space *space) {
    return (transform){vec3_scale(space->pose.position, frame->fit.scale / space->scale), space->pose.rotation};
}

static inline transform room_to_pose_in(const frame *frame, const space *space, transform room) {
    room.position = vec3_add(frame->origin, room.position);
    return space->is_world ? room : transform_mul(steady_in_pose(frame, space), room);
}

static inline transform room_to_pose(const frame *frame, transform room) {
    return room_to_pose_in(frame, &frame->space, room);
}

static inline transform transform_to_room(const frame *frame, transform body) {
    return (transform){to_room(frame, body.position), quat_mul(frame->facing, body.rotation)};
}

static inline transform body_to_pose(const frame *frame, transform body) {
    return room_to_pose(frame, transform_to_room(frame, body));
}

// From the steady space at the user's scale, as a device's pose goes.
static inline transform room_from_steady(const frame *frame, transform steady) {
    vec3 place = vec3_add_scaled((vec3){0, frame->fit.lift, 0}, steady.position, frame->fit.scale);
    return (transform){vec3_sub(place, frame->origin), steady.rotation};
}

static inline transform room_from_world(const frame *frame, transform world) {
    return room_from_steady(frame, pose_from_world(&frame->space, world));
}

static inline transform room_to_world(const frame *frame, transform room) {
    vec3 place = vec3_add_scaled(vec3_add(frame->origin, room.position), VEC3_UP, -frame->fit.lift);
    return pose_to_world(&frame->space, (transform){vec3_scale(place, 1 / frame->fit.scale), room.rotation});
}

// Room space.
static inline transform base_hips(const limber_body *body, const frame *frame) {
    return room_from_world(frame, (transform){body->base.hips, body->base.rotation[LIMBER_BONE_HIPS]});
}

#endif
