// Selects the user's standing eye height from the heights at which the head has been held.
//
// A higher candidate usually wins, since few things raise a head: a jump, which is never steady, and a step or a shelf,
// which the arms, the feet or the headset's stillness give away. A lower candidate usually loses, since the user may be
// seated or crouching. It wins on evidence that no seated user could give, or if another user may have put the headset
// on.
#ifndef LIMBER_TRACK_SIZE_SELECTOR_H
#define LIMBER_TRACK_SIZE_SELECTOR_H

#include "track/size/hypothesis.h"

// How the head came to the candidate's height.
typedef enum head_arrival {
    CAME_TO_SEAT, // It moved as that of a user who sits down or kneels.
    CAME_ON_FOOT, // It dropped on the spot or to the side, as it does from a step.
    CAME_BACK,    // The user may have stood there before.
} head_arrival;

typedef struct height_selector {
    height_hypothesis best;
    height_hypothesis previous;  // The best before it.
    height_hypothesis candidate; // Where the head has been since it was last steady at the best.
    float score;                 // The candidate becomes the best at 1.
    head_arrival arrival;
    bool is_restored; // The best is one that had been given up for a step.
    vec3 stood_at;    // Where the headset was last steady at the best height.
    // After the headset has been off: the seconds still needed at the best height to show that the user is the same.
    float same_user_wait;
} height_selector;

// Returns whether the candidate has become the best.
bool lb_selector_update(height_selector *selector, const size_cues *cues, float seconds);

// Whether the best height may still turn out to be that of a seat, or of a step above the previous one.
bool lb_selector_is_unsure(const height_selector *selector);

// How far a head that is rising above the best height is taken to be a user who stands up.
typedef struct rise {
    float confidence; // 0 to 1.
    float tiptoe;     // The share of its height that may be tiptoe instead.
} rise;

rise lb_selector_rise(const height_selector *selector, const size_cues *cues);

// Whether the headset has risen while hanging hands stayed where they were, and so has been lifted off.
bool lb_selector_is_lifted(const height_selector *selector, const size_cues *cues);

#endif
