#include "track/size/hypothesis.h"

#include "base/smooth.h"

#define LONGEST_LEAN 0.5f // Eye heights along the floor. A head that goes farther at one height has left any seat.

// Seconds.
#define WALK_EVIDENCE 2.0f // The evidence from each LONGEST_LEAN that is walked.
#define MOST_SEEN 30.0f    // The cap on `seen`, at which the height adapts most slowly.
#define GUESS_HALF_LIFE 0.25f
#define FALLING_HALF_LIFE 5.0f
#define BOBBING_HALF_LIFE 0.5f
#define LEGS_HALF_LIFE 0.15f
#define STRAY_REACH_HALF_LIFE 1.0f

// Seconds that the height's half-life grows by for each second that the head has been seen there.
#define RISING_INERTIA 2
#define SPREAD_RISING_INERTIA 0.3f // With the arms spread.
#define FALLING_INERTIA 16

// The head's height over the hypothesis's, and then the distance of that ratio from 1.
#define STANDS_LOWER_RAMP 0.98f, 0.97f
#define DEAD_BAND_RAMP 0.003f, 0.005f
#define AT_HEIGHT_RAMP 0.02f, 0.01f

#define WALK_BOBBING_RAMP 0.4f, 0.7f  // Of `bobbing`. A wheelchair travels without any.
#define LEGS_AWAY_RAMP 0.3f, 0.7f     // Of `legs_away`.
#define SHORT_ARMS_RAMP 0.87f, 0.85f  // Reach over height.
#define LONGER_REACH 1.05f            // The factor by which a reach must grow to show that the arms were bent before.
#define USUAL_HEIGHT_RAMP 1.3f, 1.45f // Metres.
#define SEATED_EYES_FADE 0.05f        // Metres below HIGHEST_SEATED_EYES.

// Moves the hypothesis's height toward the head's. People slouch more often than they stretch, so it rises faster than
// it falls, and both slow down the longer it has been seen. Straight arms suggest a straight back, and speed it up.
static void refine(height_hypothesis *hypothesis, const size_cues *cues, float seconds) {
    float share = cues->height / hypothesis->height;
    float fit = arms_fit(cues->reach, cues->height);
    float rising = GUESS_HALF_LIFE + hypothesis->seen * lerp(RISING_INERTIA, SPREAD_RISING_INERTIA, cues->spread * fit);
    float stands_lower = cues->hanging * fit * ramp(share, STANDS_LOWER_RAMP) * (1 - cues->bobs);
    float falling = FALLING_HALF_LIFE + FALLING_INERTIA * hypothesis->seen * (1 - stands_lower);
    bool is_new = hypothesis->seen < LEAST_SEEN;
    float half_life = is_new ? GUESS_HALF_LIFE : (share > 1 ? rising : falling);
    // Every change of scale shifts the avatar, so one that would gain next to nothing is not made.
    float weight = cues->steady * (is_new ? 1 : cues->worn * ramp(fabsf(share - 1), DEAD_BAND_RAMP)) * seconds;
    hypothesis->height = minf(lerp(cues->height, hypothesis->height, decay(half_life, weight)), HIGHEST_EYE_HEIGHT);

    // A dancer's head is never steady, so an upright one counts for half until the hypothesis is more than a guess.
    float there = maxf(cues->steady, is_new ? cues->upright / 2 : 0) * ramp(fabsf(share - 1), AT_HEIGHT_RAMP);
    hypothesis->seen = minf(hypothesis->seen + cues->worn * there * seconds, MOST_SEEN);
}

static void note_limbs(height_hypothesis *hypothesis, const size_cues *cues, float seconds) {
    if (cues->steady > 0) {
        hypothesis->foot = cues->lowest_tracker;
        if (cues->hanging > 0)
            hypothesis->hands = cues->lower_wrist;
        else if (isfinite(cues->lower_wrist) &&
                 fabsf(cues->lower_wrist - hypothesis->hands) > SWAY * hypothesis->height)
            hypothesis->hands = INFINITY;
        hypothesis->legs_away =
            lerp(cues->legs_away, hypothesis->legs_away, decay(LEGS_HALF_LIFE, cues->steady * seconds));
    }
}

// Straight arms that fit the height outweigh a longer reach. Arms that seem to hang may be bent beside a seat, so they
// do that only if the user has left any seat, or the longer reach has little evidence.
static void weigh_reach(height_hypothesis *hypothesis, const size_cues *cues, float seconds) {
    float doubt = hypothesis->has_travelled ? 1 : ramp(hypothesis->reach_seen, ENOUGH_EVIDENCE, 0);
    float straight = maxf(cues->spread, doubt * cues->hanging) * arms_fit(cues->reach, hypothesis->height);
    float kept = decay(STRAY_REACH_HALF_LIFE, straight * seconds);
    hypothesis->reach = lerp(cues->reach, hypothesis->reach, kept);
    hypothesis->reach_seen = flush_to_zero(hypothesis->reach_seen * kept);
    if (cues->height >= (1 + SWAY) * hypothesis->height)
        return;
    hypothesis->reach = maxf(hypothesis->reach, cues->reach);
    float too_long = arms_too_long(cues->reach, hypothesis->height);
    hypothesis->reach_seen = minf(hypothesis->reach_seen + too_long * seconds, MOST_EVIDENCE);
}

// Returns the seconds of evidence from walking.
static float follow_travel(height_hypothesis *hypothesis, const size_cues *cues, float seconds) {
    hypothesis->bobbing =
        flush_to_zero(lerp(cues->bobs * cues->upright, hypothesis->bobbing, decay(BOBBING_HALF_LIFE, seconds)));
    if (distance_along_floor(cues->position, hypothesis->position) < LONGEST_LEAN * hypothesis->height)
        return 0;
    hypothesis->position = cues->position;
    hypothesis->has_travelled = true;
    return WALK_EVIDENCE * ramp(hypothesis->bobbing, WALK_BOBBING_RAMP);
}

standing_evidence lb_hypothesis_update(height_hypothesis *hypothesis, const size_cues *cues, float seconds) {
    refine(hypothesis, cues, seconds);
    note_limbs(hypothesis, cues, seconds);
    weigh_reach(hypothesis, cues, seconds);
    float fit = arms_fit(cues->reach, hypothesis->height);
    float by_arms = 1 - arms_too_long(hypothesis->reach, hypothesis->height);
    float possible = by_arms * (1 - cues->legs_away);
    float steady = cues->worn * cues->steady * seconds, held = possible * steady;
    standing_evidence shown = {
        .held = held,
        .hung = held * cues->hanging * fit,
        .swung = possible * cues->worn * cues->upright * seconds * cues->swinging * fit,
        .spread = by_arms * steady * cues->spread * fit, // Surer than a guess at which trackers are on legs.
        .walked = possible * follow_travel(hypothesis, cues, seconds),
    };
    float too_short =
        hypothesis->evidence > 0 ? 0 : held * cues->hanging * ramp(cues->reach / hypothesis->height, SHORT_ARMS_RAMP);
    float strong_evidence = shown.spread + shown.walked;
    hypothesis->evidence = clamp(hypothesis->evidence + shown.hung + shown.swung + strong_evidence - too_short,
                                 -ENOUGH_EVIDENCE, MOST_EVIDENCE);
    hypothesis->strong_evidence = minf(
        hypothesis->strong_evidence + strong_evidence + (hypothesis->has_travelled ? shown.hung : 0), MOST_EVIDENCE);
    return shown;
}

void lb_hypothesis_check_reach(height_hypothesis *hypothesis, float reach) {
    if (reach > LONG_ARMS * hypothesis->height && reach > LONGER_REACH * hypothesis->reach) {
        hypothesis->evidence = hypothesis->strong_evidence = 0;
        hypothesis->reach = reach;
    }
}

// A low head is more often a seated adult's than a standing child's, so there hanging arms alone do not settle it.
float lb_hypothesis_confidence(const height_hypothesis *hypothesis) {
    float usual =
        ramp(hypothesis->height, USUAL_HEIGHT_RAMP) * (1 - arms_too_long(hypothesis->reach, hypothesis->height));
    return maxf(ramp(hypothesis->strong_evidence, 0, ENOUGH_EVIDENCE),
                usual * ramp(hypothesis->evidence, 0, ENOUGH_EVIDENCE));
}

float lb_hypothesis_seatedness(const height_hypothesis *hypothesis) {
    float could_sit = ramp(hypothesis->height, HIGHEST_SEATED_EYES, HIGHEST_SEATED_EYES - SEATED_EYES_FADE);
    float by_limbs =
        maxf(arms_too_long(hypothesis->reach, hypothesis->height), ramp(hypothesis->legs_away, LEGS_AWAY_RAMP));
    return could_sit * ramp(hypothesis->strong_evidence, ENOUGH_EVIDENCE, 0) * by_limbs;
}
