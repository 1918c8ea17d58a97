// Converts between the host's world and the steady space. That is the play space with teleports, snap turns and stick
// travel taken out, so that the user moves in it only by their own effort.
#ifndef LIMBER_TRACK_SPACE_H
#define LIMBER_TRACK_SPACE_H

#include "track/input.h"

// The steady space's point p is at pose.position + scale * (pose.rotation * p) in the world.
typedef struct space {
    transform pose;
    float scale;
    bool is_world; // The two are one, and nothing need be converted.
} space;

static inline space space_from(const limber_play_space *given) {
    if (!given)
        return (space){TRANSFORM_IDENTITY, 1, true};
    return (space){{given->pose.position, quat_normalize(given->pose.rotation)}, given->scale, false};
}

static inline space space_of(const limber_input *input) {
    return space_from(input->play_space);
}

static inline vec3 point_to_world(const space *space, vec3 point) {
    return space->is_world ? point : transform_point(space->pose, vec3_scale(point, space->scale));
}

static inline transform pose_to_world(const space *space, transform pose) {
    if (space->is_world)
        return pose;
    return (transform){point_to_world(space, pose.position), quat_mul(space->pose.rotation, pose.rotation)};
}

static inline vec3 vector_from_world(const space *space, vec3 vector) {
    return space->is_world ? vector : vec3_scale(quat_unrotate(space->pose.rotation, vector), 1 / space->scale);
}

static inline transform pose_from_world(const space *space, transform pose) {
    if (space->is_world)
        return pose;
    return (transform){vector_from_world(space, vec3_sub(pose.position, space->pose.position)),
                       quat_relative(space->pose.rotation, pose.rotation)};
}

// The height in the steady space of ground that is at `height` in the world, under or over the world's point `near`.
static inline float height_from_world(const space *space, float height, vec3 near) {
    return pose_from_world(space, (transform){{near.x, height, near.z}, QUAT_IDENTITY}).position.y;
}

// Converts the ground under or over the point `near` from the steady space to the world.
static inline limber_ground ground_in_world(const space *space, limber_ground ground, vec3 near) {
    return (limber_ground){point_to_world(space, (vec3){near.x, ground.height, near.z}).y,
                           quat_rotate(space->pose.rotation, ground.normal)};
}

// What a user's height is measured from, given the ground's steady height under each foot. Neither stairs, nor a play
// space that climbs or flies, may make them seem taller.
static inline float floor_under_user(const limber_input *input, float left, float right) {
    return maxf(maxf(left, right), input->play_space ? 0 : -FARTHEST);
}

// The steady space after a teleport that moved everything in `space` by `teleport`. In the result, nothing has moved.
static inline space space_after(const space *space, transform teleport) {
    return (struct space){pose_to_world(space, teleport), space->scale, false};
}

#endif
