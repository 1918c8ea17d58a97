// A user's calibration as it applies to one avatar: which device drives which bone, and how it is mounted.
#ifndef LIMBER_TRACK_BINDING_H
#define LIMBER_TRACK_BINDING_H

#include "track/devices.h"
#include "track/names.h"

enum { DEVICE_NAME_SIZE = 128 };

// How a tracker is strapped on: the rigid transform from the device to its joint.
typedef struct mount {
    bool bound;
    limber_role runtime_role;    // The role that the runtime gave the device when it was calibrated. May be unknown.
    char name[DEVICE_NAME_SIZE]; // The device's serial. If empty, the device is found by `runtime_role`.

    // The bone that the tracker is strapped to. For a knee that is the upper or lower leg, for an elbow the upper or
    // lower arm, for a foot the foot or the lower leg, for a shoulder the collarbone, and for the chest the upper
    // chest.
    limber_bone bone;

    // In the device's axes, at the avatar's scale: that bone's canonical rotation, and the place of the joint that
    // the role names (the hips bone, upper chest bone, ankle, knee, elbow, or the upper arm's root).
    transform joint;
} mount;

typedef struct binding {
    bool calibrated, has_trackers;
    float eye_height, arm_span;     // The user's, in metres. They gave the scale at which the mounts were bound.
    mount mount[LIMBER_ROLE_COUNT]; // Indexed by role. The entries of the head and hands are unused.
} binding;

#endif
