// The devices as they are ten times a second, which is as often as movement has anything new to tell.
#ifndef LIMBER_TRACK_CALIBRATION_MOMENT_H
#define LIMBER_TRACK_CALIBRATION_MOMENT_H

#include "track/calibration/census.h"

#define MOMENT_SECONDS 0.1f

// Its arrays are in the census's order.
typedef struct moment {
    uint64_t present; // A bit for each device whose pose is fresh, and which is not a hand that has been put down.
    transform pose[MOST_SEEN];
    vec3 velocity[MOST_SEEN]; // Since the last moment.
    bool is_novel;            // Some tracker has moved since the last moment that was.

    transform last_novel[MOST_SEEN];
    float age, due_in; // Seconds.
} moment;

static inline bool is_present(const moment *moment, int device) {
    return device != LIMBER_NONE && (moment->present >> (unsigned)device & 1U) != 0;
}

// Returns whether this frame is a new moment, with the head in it.
bool lb_moment_follow(moment *moment, const census *census, float seconds);

// The devices as a record has them in its stance. Also gives the device of each tracker's role, or LIMBER_NONE.
void lb_moment_of_pose(const limber_calibration *record, moment *posed, int device[LIMBER_ROLE_COUNT]);

#endif
