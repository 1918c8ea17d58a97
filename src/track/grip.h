// Where the wrist is on a hand's device.
#ifndef LIMBER_TRACK_GRIP_H
#define LIMBER_TRACK_GRIP_H

#include "track/devices.h"

// The canonical hand bone as seen from a hand device, in the user's metres.
transform lb_wrist_on_device(const preferences *prefs, limber_side side);

// The pose of kind `to` in the frame of the same hand's pose of kind `from`. Both are values of "hands.pose".
transform lb_hand_pose_change(const preferences *prefs, limber_side side, int from, int to);

// Whether a hand with these flags gives its wrist, and not a controller's pose.
static inline bool is_wrist(uint32_t flags) {
    return (flags & (LIMBER_DEVICE_WRIST | LIMBER_DEVICE_JOINT)) != 0;
}

// A device's pose as one of the kind that "hands.pose" names. `scale` is the pose's units in one of the user's metres.
transform lb_preferred_pose(const preferences *prefs, const limber_device *device, transform pose, float scale);

// A relative pose that is given for a left hand, mirrored if the side is the right.
transform lb_on_side(transform left, limber_side side);

// Writes the settings under which lb_wrist_on_device would give `wrist`, as members of a JSON object.
limber_status lb_grip_write(const preferences *prefs, limber_side side, transform wrist, char *text, size_t capacity,
                            limber_error *error);

#endif
