// Which of the head's levels is the user's standing height.
//
// A higher one usually wins, since few things raise a head: a jump, which is never steady, and a step or a shelf, where
// the arms, the feet or the headset's stillness give it away. A lower one usually loses, since the user may be seated
// or crouching. It wins on signs of standing that no seat could give, or if the headset may have changed heads.
#ifndef LIMBER_TRACK_SIZE_CONTEST_H
#define LIMBER_TRACK_SIZE_CONTEST_H

#include "track/size/level.h"

// How the head came to the rival level.
typedef enum way_there {
    CAME_TO_SEAT, // As one who sits down or kneels does.
    CAME_ON_FOOT, // As nobody does who sits down.
    CAME_BACK,    // The user may have stood there before.
} way_there;

typedef struct contest {
    level best;
    level former; // The best before it.
    level rival;  // Where the head has been since it was last steady at the best.
    float lead;   // The rival wins at 1.
    way_there way_there;
    bool is_restored; // The best is one that had been given up for a step.
    vec3 stood_at;    // Where the headset was last steady at the best level.
    float off_doubt;  // Seconds more at that level, until a headset that was taken off is known to be on the same head.
} contest;

// Returns whether the rival has become the best.
bool lb_contest_weigh(contest *contest, const size_signs *signs, float seconds);

// Whether the best level may still turn out to be a step above the former, or a seat below it.
bool lb_contest_is_open(const contest *contest);

// How far a head that is rising from the best level would be taken to be standing up.
typedef struct rise {
    float belief; // 0 to 1.
    float tiptoe; // The share of its height that may be tiptoe instead.
} rise;

rise lb_contest_rise(const contest *contest, const size_signs *signs);

// Whether the headset has risen while hanging hands stayed where they were, and so has been lifted off.
bool lb_contest_is_lifted(const contest *contest, const size_signs *signs);

#endif
