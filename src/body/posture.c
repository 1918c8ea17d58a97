#include "body/posture.h"

#include <math.h>

#define GONE_BACK 0.3f // An adult's metres.

static bool is_lying(limber_posture posture) {
    return posture == LIMBER_POSTURE_PRONE || posture == LIMBER_POSTURE_SUPINE;
}

// No squat takes the head this far back on its way down, so there is no need to wait and see.
static bool is_going_back(evidence seen) {
    return seen.height < GOING_BACK_BELOW && seen.ahead < -GONE_BACK && seen.gaze_up > -0.3f;
}

static limber_posture lying_posture(evidence seen, limber_posture held) {
    if (fabsf(seen.gaze_up) > 0.45f)
        return seen.gaze_up > 0 ? LIMBER_POSTURE_SUPINE : LIMBER_POSTURE_PRONE;
    if (is_lying(held))
        return held;
    return held == LIMBER_POSTURE_SITTING ? LIMBER_POSTURE_SUPINE : LIMBER_POSTURE_PRONE;
}

static limber_posture likeliest_posture(evidence seen, limber_posture held) {
    limber_posture on_feet = seen.knees_bent ? LIMBER_POSTURE_CROUCHING : LIMBER_POSTURE_STANDING;
    if (seen.hips_high)
        return on_feet;
    if (seen.height < LYING_BELOW + (is_lying(held) ? HELD_MARGIN : 0))
        return lying_posture(seen, held);

    // One who sits or kneels stays so until they rise, or tip forward from a seat on the floor.
    bool sitting = held == LIMBER_POSTURE_SITTING || held == LIMBER_POSTURE_SUPINE;
    bool kneeling = held == LIMBER_POSTURE_KNEELING || held == LIMBER_POSTURE_PRONE;
    if (seen.height < ALL_FOURS_BELOW && (sitting ? seen.gaze_up < -0.4f : seen.hands_down))
        return LIMBER_POSTURE_KNEELING;
    if (sitting && seen.height < (seen.ahead < -0.05f ? CHAIR_BELOW : FLOOR_SEAT_BELOW) + HELD_MARGIN)
        return LIMBER_POSTURE_SITTING;

    // A squat keeps the head over the feet. Sitting down takes it back, and kneeling takes it forward.
    bool settled = seen.level && seen.still;
    bool too_low_for_heels = seen.height < (seen.ahead < -0.1f ? FLOOR_SEAT_BELOW : ALL_FOURS_BELOW);
    if (settled && too_low_for_heels && held != LIMBER_POSTURE_PRONE)
        return LIMBER_POSTURE_SITTING;
    if (seen.gaze_up > TIPPED_BACK && seen.height < KNEEL_BELOW && !kneeling)
        return LIMBER_POSTURE_SITTING; // Leaning back, on the way to lying.
    if (is_going_back(seen) && !kneeling)
        return LIMBER_POSTURE_SITTING;
    if (kneeling && seen.height < KNEEL_BELOW + HELD_MARGIN)
        return LIMBER_POSTURE_KNEELING;
    if (settled && seen.height < CHAIR_BELOW && seen.ahead < -0.2f)
        return LIMBER_POSTURE_SITTING;
    if (settled && seen.height < (seen.ahead > 0.3f ? KNEEL_BELOW : HEEL_SEAT_BELOW))
        return LIMBER_POSTURE_KNEELING;
    return on_feet;
}

// Getting up is believed at once. Going down must outlast a duck or a reach for the floor.
static float seconds_to_believe(limber_posture posture) {
    if (posture == LIMBER_POSTURE_KNEELING)
        return 0.7f;
    return posture == LIMBER_POSTURE_SITTING ? 0.3f : (is_lying(posture) ? 0.15f : 0);
}

verdict lb_posture_judge(evidence seen, limber_posture held) {
    limber_posture likeliest = likeliest_posture(seen, held);
    bool is_plain =
        (is_going_back(seen) && (likeliest == LIMBER_POSTURE_SITTING || likeliest == LIMBER_POSTURE_SUPINE)) ||
        (is_lying(held) && !is_lying(likeliest));
    return (verdict){likeliest, is_plain ? 0 : seconds_to_believe(likeliest)};
}
