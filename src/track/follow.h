// Follows each role's device from frame to frame: finds it, brings its pose to the frame's time, and says when and
// why it cannot be believed.
#ifndef LIMBER_TRACK_FOLLOW_H
#define LIMBER_TRACK_FOLLOW_H

#include "track/binding.h"
#include "track/hand_blend.h"
#include "track/space.h"
#include "track/steadier.h"

// In the steady space, at the user's scale.
typedef struct follower {
    transform sample, previous;
    float interval; // From the previous sample to the last; 0 if there was none to go by.
    float age;      // Seconds from the sample to the last frame.
    float period;   // How long the device usually takes over a sample.
    float weight;   // Glides to the samples'.
    limber_loss loss;
} follower;

// Zeroed at first.
typedef struct followers {
    follower of[LIMBER_ROLE_COUNT];
    uint32_t seen;   // The bits of the roles that have had a sample,
    uint32_t joints; // and of those whose last was a joint.
    hand_blend blend[SIDE_COUNT];
    steadier steadier[TRACKER_COUNT];
    joint_heights joint_heights;
    int32_t hand_pose; // The kind of pose that the hands' samples are kept as.
} followers;

// All the leaps that the host did not announce, as one level move. Zeroed while there have been none.
typedef struct leaps {
    float x, z;
    float turn_y, turn_w; // Of its rotation.
} leaps;

static inline bool has_leapt(const leaps *leaps) {
    return fabsf(leaps->turn_y) + fabsf(leaps->turn_w) > 0;
}

static inline transform sum_of_leaps(const leaps *leaps) {
    return (transform){{leaps->x, 0, leaps->z}, {0, leaps->turn_y, 0, leaps->turn_w}};
}

// The space that the devices are in, given the host's play space or NULL.
static inline space steady_space(const limber_play_space *play_space, const leaps *leaps) {
    space announced = space_from(play_space);
    return has_leapt(leaps) ? space_after(&announced, sum_of_leaps(leaps)) : announced;
}

typedef struct following {
    const binding *binding;
    const preferences *prefs;
    float seconds;  // Since the last frame.
    uint32_t exact; // The bits of the roles that are the host's own, and are never extrapolated.
} following;

// Says why a device cannot be believed, and gives as much of its pose as can.
limber_loss lb_device_read(const limber_device *device, transform *pose);

// Also finds the space that the devices are in.
void lb_follow_devices(followers *followers, leaps *leaps, const limber_input *input, const following *how,
                       devices *devices, space *space);

// Whether every switch and choice is one that there can be, for followers that were read from outside.
bool lb_followers_are_possible(const followers *followers);

#endif
