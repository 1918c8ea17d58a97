// Checks on what a host gives in a frame.
#ifndef LIMBER_TRACK_INPUT_H
#define LIMBER_TRACK_INPUT_H

#include "base/quat.h"
#include "limber/track.h"

#define FARTHEST 1e6f // Metres. Beyond this a float cannot tell a head from its hand.

// These comparisons are false for NaN.
static inline bool is_place(vec3 position) {
    return vec3_dot(position, position) < square(FARTHEST);
}

static inline bool is_rotation(quat rotation) {
    float squared = quat_dot(rotation, rotation);
    return squared > 0.25f && squared < 2.25f;
}

static inline float age_of(const limber_device *device, double now) {
    if (!(device->flags & LIMBER_DEVICE_TIMED) || device->size < offsetof(limber_device, time) + sizeof device->time)
        return 0;
    double age = now - device->time;
    return age > 0 ? (age < 1e3 ? (float)age : 1e3f) : 0; // NaN counts as now.
}

// Copies an input of any version into one of ours. Fails if its sizes, pointers or the host's own values are wrong.
limber_status lb_input_read(const limber_input *input, limber_input *whole, limber_error *error);

#endif
