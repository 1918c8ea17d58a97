// Between a frame's room space and the two spaces that a host sees: its world, at the user's scale, and the pose's
// space, which is that world at the avatar's scale.
#ifndef LIMBER_BODY_SPACES_H
#define LIMBER_BODY_SPACES_H

#include "body/frame.h"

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

static inline transform room_from_pose(const frame *frame, transform pose) {
    if (!frame->space.is_world)
        pose = transform_mul(transform_inverse(steady_in_pose(frame, &frame->space)), pose);
    return (transform){vec3_sub(pose.position, frame->origin), pose.rotation};
}

static inline transform transform_to_room(const frame *frame, transform body) {
    return (transform){to_room(frame, body.position), quat_mul(frame->facing, body.rotation)};
}

static inline transform body_to_pose(const frame *frame, transform body) {
    return room_to_pose(frame, transform_to_room(frame, body));
}

static inline transform body_from_pose(const frame *frame, transform pose) {
    return transform_to_body(frame, room_from_pose(frame, pose));
}

// From the steady space at the user's scale, as a device's pose goes.
static inline transform room_from_steady(const frame *frame, transform steady) {
    vec3 place = vec3_add_scaled((vec3){0, frame->fit.lift, 0}, steady.position, frame->fit.scale);
    return (transform){vec3_sub(place, frame->origin), steady.rotation};
}

static inline transform room_to_world(const frame *frame, transform room) {
    vec3 place = vec3_add_scaled(vec3_add(frame->origin, room.position), VEC3_UP, -frame->fit.lift);
    return pose_to_world(&frame->space, (transform){vec3_scale(place, 1 / frame->fit.scale), room.rotation});
}

#endif
