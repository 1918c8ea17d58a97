// Follows each role's device from frame to frame: finds it, brings its pose to the frame's time, and says when and
// why it cannot be believed.
#ifndef LIMBER_TRACK_FOLLOW_H
#define LIMBER_TRACK_FOLLOW_H

#include "track/binding.h"
#include "track/space.h"

// In the steady space, at the user's scale.
typedef struct follower {
    transform sample, previous;
    float age;      // Seconds from the sample to the last frame.
    float interval; // From the previous sample to it; 0 if there was none to go by.
    float period;   // How long the device usually takes over a sample.
    limber_loss loss;
    bool seen;
} follower;

// All the leaps that the host did not announce, as one move. Zeroed at first.
typedef struct leaps {
    transform sum;
    bool any;
} leaps;

typedef struct following {
    const binding *binding;
    float seconds;    // Since the last frame.
    float prediction; // Seconds.
    uint32_t exact;   // The bits of the roles that are the host's own, and are never extrapolated.
} following;

// `followers` has one for each role, zeroed at first. Returns the space that the devices are in.
space lb_follow_devices(follower *followers, leaps *leaps, const limber_input *input, following how, devices *devices);

#endif
