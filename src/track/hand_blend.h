// Hides the step when a hand changes from one kind of pose to another, by inertialization. No conversion is exact for
// every hand and controller: a tracked wrist and the grip that goes with it can disagree by 3.5 cm and 30 degrees.
#ifndef LIMBER_TRACK_HAND_BLEND_H
#define LIMBER_TRACK_HAND_BLEND_H

#include "base/quat.h"

// Zeroed at first.
typedef struct hand_blend {
    transform offset;   // From the given wrist to the shown one at the change, in the given wrist's frame.
    float seconds_left; // Until the offset is gone.
    uint8_t kind;       // The value of "hands.pose" that the last sample was converted from.
    bool has_just_changed;
} hand_blend;

// A wrist's last two samples, as they were shown.
typedef struct wrist_trail {
    transform previous, last;
    float interval; // Seconds between them, or 0 if `previous` is not one to go by.
} wrist_trail;

// Whether a sample of this kind would be shown as it is.
static inline bool is_blend_idle(const hand_blend *blend, int kind) {
    return blend->seconds_left <= 0 && blend->kind == kind;
}

// Returns the wrist to show for one that was converted from this kind of pose, `seconds` after the trail's last.
// `trail` is NULL if there is nothing to carry on from.
transform lb_hand_blend(hand_blend *blend, int kind, transform wrist, const wrist_trail *trail, float seconds);

#endif
