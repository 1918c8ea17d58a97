// A user's calibration as it applies to one avatar: which device drives which bone, and how it is mounted.
#ifndef LIMBER_TRACK_BINDING_H
#define LIMBER_TRACK_BINDING_H

#include "track/devices.h"
#include "track/names.h"

enum { DEVICE_NAME_SIZE = 128 };

typedef struct mount {
    bool bound;
    limber_role runtime_role;    // The role that the device came with when it was calibrated, which may be unknown.
    char name[DEVICE_NAME_SIZE]; // Its serial. If empty, the device is found by `runtime_role`.

    // The bone that carries it. A knee's is the upper or lower leg, an elbow's the upper or lower arm, a foot's the
    // foot or the lower leg, a shoulder's the collarbone, and the chest's the upper chest.
    limber_bone bone;

    // In the device's axes, at the avatar's scale: that bone's canonical rotation, and the place of the joint that
    // the role names (the hips bone, upper chest bone, ankle, knee, elbow, or the upper arm's root).
    transform joint;
} mount;

typedef struct binding {
    bool calibrated, has_trackers;
    float eye_height, arm_span;     // The user's, from which the mounts' scale was fitted.
    mount mount[LIMBER_ROLE_COUNT]; // By role. Only those from the hips on are used.
} binding;

#endif
