// Detects a tracker that flies away while its runtime still reports it as tracked.
#ifndef LIMBER_TRACK_FLYAWAY_H
#define LIMBER_TRACK_FLYAWAY_H

#include "track/devices.h"

// Zeroed at first. The first array begins at the left hand's role, and the second at the hips'.
typedef struct flyaway_detector {
    uint32_t was_tracked; // The set of body trackers that were tracked in the last frame.
    float wait[LIMBER_ROLE_COUNT - LIMBER_ROLE_LEFT_HAND]; // Seconds until the device is followed again.
    struct drift {
        quat rotation;
        float length; // Eye heights that it has gone fast without leaving that rotation.
    } drift[TRACKER_COUNT];
} flyaway_detector;

// Gives LIMBER_LOSS_FLEW_OFF to the devices that are out of any body's reach, that move too fast, or that drift without
// turning. `trusted` is the set of roles to leave alone.
void lb_flyaway_detect(flyaway_detector *detector, devices *devices, uint32_t trusted, float eye_height, float seconds);

#endif
