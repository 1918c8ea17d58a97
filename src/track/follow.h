// Follows each role's device from frame to frame: finds it in the input, extrapolates its pose to the frame's time, and
// says when and why it is lost.
#ifndef LIMBER_TRACK_FOLLOW_H
#define LIMBER_TRACK_FOLLOW_H

#include "track/binding.h"
#include "track/hand_blend.h"
#include "track/outlier_filter.h"
#include "track/space.h"

// In the steady space (see space.h), at the user's scale.
typedef struct follower {
    transform sample, previous;
    float interval; // Seconds from the previous sample to the last, or 0 if they give no velocity.
    float age;      // Seconds from the sample to the last frame.
    float period;   // The usual seconds between the device's samples.
    float weight;   // Follows the samples' weights at a limited rate.
    limber_loss loss;
} follower;

// Zeroed at first.
typedef struct followers {
    follower of[LIMBER_ROLE_COUNT];
    uint32_t seen;   // The set of roles that have had a sample.
    uint32_t joints; // Those of them whose last sample was a joint.
    hand_blend blend[SIDE_COUNT];
    outlier_filter filters[TRACKER_COUNT];
    joint_heights joint_heights;
    int32_t hand_pose; // The kind of pose that the hands' samples are kept as.
} followers;

// The product of all unannounced teleports and snap turns: a translation along the floor and a rotation about Y. It is
// all zeros while there have been none.
typedef struct teleports {
    float x, z;
    float turn_y, turn_w; // The rotation's quaternion.
} teleports;

static inline bool has_teleported(const teleports *teleports) {
    return fabsf(teleports->turn_y) + fabsf(teleports->turn_w) > 0;
}

static inline transform sum_of_teleports(const teleports *teleports) {
    return (transform){{teleports->x, 0, teleports->z}, {0, teleports->turn_y, 0, teleports->turn_w}};
}

// The space that the devices are in, given the host's play space or NULL.
static inline space steady_space(const limber_play_space *play_space, const teleports *teleports) {
    space announced = space_from(play_space);
    return has_teleported(teleports) ? space_after(&announced, sum_of_teleports(teleports)) : announced;
}

typedef struct follow_setup {
    const binding *binding;
    const preferences *prefs;
    float seconds;  // Since the last frame.
    uint32_t exact; // The set of roles that the host owns, which are never filtered or extrapolated.
} follow_setup;

// Returns why a device is lost, if it is, and writes as much of its pose as is valid.
limber_loss lb_device_read(const limber_device *device, transform *pose);

// Reads one frame into `devices`, and sets `space` to the steady space that they are in.
void lb_follow_devices(followers *followers, teleports *teleports, const limber_input *input, const follow_setup *setup,
                       devices *devices, space *space);

// Whether every bool and enum has a legal value. For followers that were loaded from a saved state.
bool lb_followers_are_valid(const followers *followers);

#endif
