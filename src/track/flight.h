// Catches a tracker that flies off while its runtime still calls it tracked.
#ifndef LIMBER_TRACK_FLIGHT_H
#define LIMBER_TRACK_FLIGHT_H

#include "track/devices.h"

// In play space, at the user's scale.
typedef struct flight_watch {
    struct flight {
        vec3 place;
        quat glide_rotation;
        float glided; // How far it has gone fast with that rotation.
        float doubt;  // Seconds of good behaviour that are still needed before it is believed.
        bool was_tracked;
    } of[LIMBER_ROLE_COUNT];
    transform head;
} flight_watch;

// Marks as flown off the devices that are out of any body's reach, that leap, or that glide without turning.
// `trusted` has the bits of the roles to leave alone.
void lb_flight_watch(flight_watch *watch, devices *devices, uint32_t trusted, float eye_height, float seconds);

#endif
