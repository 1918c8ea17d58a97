// Which posture the evidence is of. Three points cannot prove one, so each change needs clear evidence that lasts, and
// the posture that is held gets the benefit of the doubt.
#ifndef LIMBER_BODY_POSTURE_H
#define LIMBER_BODY_POSTURE_H

#include "limber/body.h"

#include <stdbool.h>

// Heights of the head joint, as shares of standing.
#define LYING_BELOW 0.30f
#define ALL_FOURS_BELOW 0.46f
#define FLOOR_SEAT_BELOW 0.52f
#define HEEL_SEAT_BELOW 0.63f
#define KNEEL_BELOW 0.79f
#define GOING_BACK_BELOW 0.8f
#define CHAIR_BELOW 0.85f
#define STANDING_ABOVE 0.92f
#define HELD_MARGIN 0.04f

#define TIPPED_BACK 0.7f // The sine of the gaze's pitch.

typedef struct evidence {
    float height;  // Of the head joint, as a share of standing.
    float gaze_up; // -1 looking at the floor, 1 at the ceiling.
    float ahead;   // Of where the user last stood, in an adult's metres.
    bool level;    // The head is roughly upright.
    bool still;
    bool hands_down; // Both are at the floor.
    bool knees_bent;
    bool hips_high; // They are known to be well off any seat or the floor.
} evidence;

typedef struct verdict {
    limber_posture likeliest;
    float patience; // Seconds for which it must stay so, to be believed.
} verdict;

// A body that is on its feet and not below CHAIR_BELOW stays on them, so there is no need to ask about it.
verdict lb_posture_judge(evidence seen, limber_posture held);

#endif
