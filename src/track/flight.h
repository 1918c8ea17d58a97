// Catches a tracker that flies off while its runtime still calls it tracked.
#ifndef LIMBER_TRACK_FLIGHT_H
#define LIMBER_TRACK_FLIGHT_H

#include "track/devices.h"

// Zeroed at first. The arrays begin with their first role.
typedef struct flight_watch {
    uint32_t was_tracked;                                   // The bits of the body trackers that were.
    float doubt[LIMBER_ROLE_COUNT - LIMBER_ROLE_LEFT_HAND]; // Seconds of good behaviour until it is believed.
    struct glide {
        quat rotation;
        float length; // How far it has gone fast with that rotation.
    } glide[TRACKER_COUNT];
} flight_watch;

// Marks as flown off the devices that are out of any body's reach, that leap, or that glide without turning.
// `trusted` has the bits of the roles to leave alone.
void lb_flight_watch(flight_watch *watch, devices *devices, uint32_t trusted, float eye_height, float seconds);

#endif
