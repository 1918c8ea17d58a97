// The devices in view, each followed by its serial, and whether it goes where the user goes.
#ifndef LIMBER_TRACK_CALIBRATION_CENSUS_H
#define LIMBER_TRACK_CALIBRATION_CENSUS_H

#include "track/calibration/record.h"

enum { SEEN_HEAD, SEEN_WRISTS, SEEN_TRACKERS = SEEN_WRISTS + SIDE_COUNT, MOST_SEEN = SEEN_TRACKERS + MOST_TRACKERS };

// Poses are in play space, lowered to put the ground at y = 0.
typedef struct sighting {
    char name[DEVICE_NAME_SIZE];
    limber_role runtime_role;
    bool is_tracked; // In this frame, or so lately that its next pose is not yet due.
    float age;       // Of its pose, in seconds.
    transform pose;  // A hand's is its wrist's.

    transform stopped_at; // Where it came to after it last moved.
    vec3 head_then;
    bool is_left_behind; // The user has gone where it would have had to follow.
    bool has_moved;      // Since this was last cleared.
} sighting;

typedef struct census {
    sighting device[MOST_SEEN];
    int count;
    double time;           // Of the last frame.
    float lowest_standing; // Set by the owner. With the head lower, the user may be seated, and leaves nothing behind.
} census;

// Reads a frame. A device to which `record` gives a role stays a tracker, whatever the runtime now calls it.
void lb_census_read(census *census, const limber_input *input, const limber_calibration *record,
                    const preferences *prefs);

bool lb_sighting_is_of(const sighting *seen, const recorded_tracker *tracker);

// With no role yet.
static inline recorded_tracker tracker_from(const sighting *seen, limber_tracker_state state, transform pose) {
    recorded_tracker made = {.runtime_role = seen->runtime_role, .state = state, .pose = pose};
    memcpy(made.name, seen->name, sizeof made.name);
    return made;
}

// The sighting of a recorded tracker, or NULL.
const sighting *lb_census_find(const census *census, const recorded_tracker *tracker);

// Whether a device is too far from a standing user to be worn.
bool lb_census_is_far(const census *census, const sighting *device);

// Whether a device is tracked, and could be on the user's body.
bool lb_census_is_near(const census *census, int index);

#endif
