// A device that is lost stays where it was shown, and glides back when it returns.
#ifndef LIMBER_BODY_PRESENCE_H
#define LIMBER_BODY_PRESENCE_H

#include "body/state.h"

#define RETURN_SECONDS 0.18f

// Advances the clock, and returns how much of the device's own pose to show in place of the held one.
static inline float presence_weight(presence *presence, bool tracked, float seconds) {
    if (!tracked) {
        presence->lost_for = (presence->returned > 0 ? 0 : presence->lost_for) + seconds;
        presence->returned = 0;
    } else if (presence->returned < 1) {
        // After a blink there is little to make up, and lag would show.
        float duration = lesser(presence->lost_for, RETURN_SECONDS);
        presence->returned = lesser(presence->returned + (seconds + TINY) / (duration + TINY), 1);
    }
    return ease(presence->returned, 0, 1);
}

#endif
