// Checks on what a host gives in a frame.
#ifndef LIMBER_TRACK_INPUT_H
#define LIMBER_TRACK_INPUT_H

#include "base/quat.h"
#include "base/sized.h"
#include "track/devices.h"

#define FARTHEST 1e6f // Metres. Beyond this a float cannot tell a head from its hand.

#define OLDEST_AGE 1e3f // Seconds. The cap on the age of a sample.

// These comparisons are false for NaN.
static inline bool is_place(vec3 position) {
    return vec3_dot(position, position) < square(FARTHEST);
}

// Whether a length is between 0.5 and 1.5.
static inline bool is_about_unit(float squared_length) {
    return squared_length > 0.25f && squared_length < 2.25f;
}

static inline bool is_rotation(quat rotation) {
    return is_about_unit(quat_dot(rotation, rotation));
}

// Seconds from a device's sample to `now`.
static inline float age_of(const limber_device *device, double now) {
    if (!(device->flags & LIMBER_DEVICE_TIMED))
        return 0;
    double age = now - device->time;
    return age > 0 ? (age < OLDEST_AGE ? (float)age : OLDEST_AGE) : 0; // NaN counts as now.
}

// Whether a device is a joint of the trunk or limbs, in place of a tracker.
static inline bool is_body_joint(const limber_device *device) {
    return device->flags & LIMBER_DEVICE_JOINT && is_tracker_role(device->role);
}

// A joint's weight, from 0 to 1, where NaN counts as 0. Any other device has 1.
static inline float weight_of(const limber_device *device) {
    if (!is_body_joint(device))
        return 1;
    return device->weight > 0 ? minf(device->weight, 1) : 0;
}

// Copies a device of any release into our struct. `size` is the caller's, since an array has it only in its first
// element.
static inline limber_device whole_device(const limber_device *device, size_t size) {
    limber_device whole = {.weight = 1};
    memcpy(&whole, device, size < sizeof whole ? size : sizeof whole);
    whole.size = sizeof whole;
    return whole;
}

static inline limber_device device_at(const limber_input *input, uint32_t index) {
    return whole_device(sized_element(input->devices, index), input->devices->size);
}

// Fails if an input's sizes, its pointers or the host's own values are wrong.
limber_status lb_input_check(const limber_input *input, limber_error *error);

#endif
