// Follows each role's device from frame to frame: finds it, brings its pose to the frame's time, and says when and
// why it cannot be believed.
#ifndef LIMBER_TRACK_FOLLOW_H
#define LIMBER_TRACK_FOLLOW_H

#include "base/brief.h"
#include "track/binding.h"
#include "track/hand_blend.h"
#include "track/space.h"

typedef struct follower {
    transform sample;
    float age;    // Seconds from the sample to the last frame.
    float period; // How long the device usually takes over a sample.
} follower;

// In the steady space, at the user's scale. Zeroed at first. An array begins with its first role.
typedef struct followers {
    hand_blend blend[SIDE_COUNT];
    uint8_t hand_pose; // The kind of pose that the hands' samples are kept as.

    // How the body trackers were moving, in the form that is smallest. Each is for a second.
    struct pace {
        brief step, turn;
    } pace[TRACKER_COUNT];

    // From the last role to the first, so that all about the head and hands lies together. See FOLLOWER_OF.
    follower of[LIMBER_ROLE_COUNT - LIMBER_ROLE_HEAD];

    // How the head and hands were moving, in the form that is quickest to keep.
    struct trail {
        transform previous;
        float interval; // From that sample to the last; 0 if there was none to go by.
    } trail[LIMBER_ROLE_HIPS - LIMBER_ROLE_HEAD];

    uint16_t seen; // The bits of the roles that have had a sample.
    uint8_t loss[LIMBER_ROLE_COUNT - LIMBER_ROLE_HEAD];
    uint8_t idle_pose; // The bit of the kind of pose for which both blends are idle, or 0.
} followers;

#define FOLLOWER_OF(role) of[LIMBER_ROLE_COUNT - 1 - (role)]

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

// Also finds the space that the devices are in.
void lb_follow_devices(followers *followers, leaps *leaps, const limber_input *input, const following *how,
                       devices *devices, space *space);

#endif
