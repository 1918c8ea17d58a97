// Follows each role's device from frame to frame: finds it, brings its pose to the frame's time, and says when and
// why it cannot be believed.
#ifndef LIMBER_TRACK_FOLLOW_H
#define LIMBER_TRACK_FOLLOW_H

#include "track/binding.h"

// In play space, at the user's scale.
typedef struct follower {
    transform sample, previous;
    float age;      // Seconds from the sample to the last frame.
    float interval; // From the previous sample to it; 0 if there was none to go by.
    float period;   // How long the device usually takes over a sample.
    limber_loss loss;
    bool seen;
} follower;

// `followers` has one for each role, zeroed at first. `seconds` is the time since the last frame.
void lb_follow_devices(follower *followers, const limber_input *input, const binding *binding, float seconds,
                       float prediction, devices *devices);

#endif
