// Where a user's own joints are when they stand straight, learned from a runtime's body tracking. An avatar with other
// proportions needs this to stand straight too.
#ifndef LIMBER_TRACK_JOINT_HEIGHTS_H
#define LIMBER_TRACK_JOINT_HEIGHTS_H

#include "base/quat.h"

struct devices;

typedef struct learned_length {
    float metres;    // At the user's scale.
    float certainty; // 0 until it has been seen, rising to 1.
} learned_length;

// Zeroed at first.
typedef struct joint_heights {
    learned_length hips_drop, chest_drop; // Below the eyes.
    learned_length ankle_height;
} joint_heights;

// `floor` is the height of the ground under the user.
void lb_joint_heights_learn(joint_heights *known, const struct devices *devices, float floor, float seconds);

#endif
