// What a remote player's own body has decided in a frame, and an input has no field for.
#ifndef LIMBER_BODY_OBSERVE_REMOTE_STATE_H
#define LIMBER_BODY_OBSERVE_REMOTE_STATE_H

#include "limber/body.h"

#include <stdbool.h>

typedef struct remote_state {
    limber_posture posture; // Only the way down tells a seat from a squat, and a viewer may not have seen it.
    uint32_t flown;         // Bit (1 << role) for each tracker that is lost because it flew off.
    uint32_t owned_hands;   // Bit (1 << side), as the player's controls have it.
    bool locomotion;        // Likewise.
} remote_state;

#endif
