#include "track/size/selector.h"

#include "base/smooth.h"

// Shares of an eye height.
#define HIGHEST_SEAT 0.86f // The highest that a seated user's eyes can be.
#define ONE_SPOT 0.07f     // Along the floor. Nobody sits down this near to where they stood.
#define LONGEST_SIDE_STEP 0.6f

#define SIDEWAYS_COSINE 0.9f // Between a side step and the line through the wrists.

#define SLOUCH_RAMP 1.105f, 1.095f    // The candidate's height over the best's, if the best was only bent knees.
#define BETTER_FIT_RAMP 0, 0.015f     // How much nearer to 1 the reach over the height is for the candidate.
#define OTHER_ARMS_RAMP 0.95f, 0.91f  // The candidate's reach over the best's height, if the arms are another user's.
#define ADULT_HEIGHT_RAMP 1.4f, 1.55f // Metres. A rise from such a height may only be tiptoe.

#define LEAST_WORN 0.5f       // The floor on the `worn` cue while the best height is only a guess.
#define LONGER_ARMS 1.03f     // The factor by which a reach must grow to show that the arms were bent before.
#define MOST_WRIST_RISE 0.15f // As a share of the headset's rise, when that is lifted off.

// Seconds of evidence.
#define STEP_EVIDENCE 0.04f        // Gained per second by a higher head that seems to be on a step.
#define PLANTED_FEET_EVIDENCE 4.0f // Gained per second by a higher head whose tracked feet are on the floor.
#define HIGHER_NEEDS 0.3f          // Needed by a higher candidate, per second of the best's evidence.
#define LOWER_NEEDS 0.5f           // The same for a lower one.
#define NEW_USER_NEEDS 2.0f        // Needed by a lower one that may be another user.
#define SAME_ARMS_NEED 12.0f       // Needed by a lower one if the arms would suit either height.
#define SCORE_HALF_LIFE 60.0f

// 1 if tracked feet have stayed on the floor under a head that has risen, -1 if they have risen too, and otherwise 0.
static int feet_stayed(const height_hypothesis *best, const size_cues *cues) {
    if (!(best->foot < HIGHEST_FOOT * cues->height) || !isfinite(cues->lowest_tracker))
        return 0;
    return cues->lowest_tracker - best->foot < (cues->height - best->height) / 2 ? 1 : -1;
}

// The current reach, if it is plausible and the headset is worn above the best height. Otherwise 0.
static float reach_from_above(const height_hypothesis *best, const size_cues *cues) {
    bool is_wearers = cues->height > best->height && cues->worn >= 1 && arms_too_long(cues->reach, cues->height) <= 0;
    return is_wearers ? cues->reach : 0;
}

// These two return what this update adds to the candidate's score: its evidence divided by the evidence that it needs.
static float score_higher(const height_selector *selector, const size_cues *cues, standing_evidence shown,
                          float seconds) {
    const height_hypothesis *best = &selector->best, *candidate = &selector->candidate;
    int feet = feet_stayed(best, cues);
    if (feet < 0)
        return 0;
    float confidence = lb_hypothesis_confidence(best);
    // Hanging arms alone cannot tell a low step from knees that were bent.
    float was_slouch =
        ramp(candidate->height / best->height, SLOUCH_RAMP) * ramp(best->strong_evidence, ENOUGH_EVIDENCE, 0);
    float steady = cues->steady * (is_guess(best) ? maxf(cues->worn, LEAST_WORN) : cues->worn) * seconds;
    float by_head = steady * maxf(maxf(1 - confidence, was_slouch), STEP_EVIDENCE);
    float better_fit = fabsf(cues->reach / best->height - 1) - fabsf(cues->reach / candidate->height - 1);
    float by_arms = (shown.hung + shown.swung + shown.spread) * ramp(better_fit, BETTER_FIT_RAMP);
    float by_feet = feet > 0 ? PLANTED_FEET_EVIDENCE * shown.held : 0;
    return (by_head + by_arms + by_feet + shown.walked) / (LEAST_SEEN + HIGHER_NEEDS * confidence * best->evidence);
}

static float score_lower(const height_selector *selector, standing_evidence shown) {
    const height_hypothesis *best = &selector->best, *candidate = &selector->candidate;
    float any = shown.hung + shown.swung + shown.spread + shown.walked;
    bool is_same_head = selector->same_user_wait <= 0;
    if (is_guess(best) || (!is_same_head && best->seen < ENOUGH_EVIDENCE))
        return (any + shown.held / 2) * (is_same_head ? 1 - arms_too_long(best->reach, candidate->height) : 1) /
               LEAST_SEEN;
    if (selector->arrival == CAME_BACK)
        return (any + (best->evidence < ENOUGH_EVIDENCE ? shown.held : 0)) /
               (ENOUGH_EVIDENCE + HIGHER_NEEDS * maxf(best->evidence, 0));
    if (!is_same_head || best->evidence < 0)
        return any / NEW_USER_NEEDS;

    // Nobody shrinks, so this is the floor beside a step that was never doubted, or a change of user that was missed.
    bool has_no_seat = selector->arrival == CAME_ON_FOOT || candidate->has_travelled;
    float by_arms = shown.spread + (has_no_seat ? shown.hung : 0);
    float by_walk = best->evidence < ENOUGH_EVIDENCE ? shown.walked : 0;
    float has_other_arms = ramp(candidate->reach / best->height, OTHER_ARMS_RAMP);
    return maxf(has_other_arms * (by_arms + by_walk) / (NEW_USER_NEEDS + LOWER_NEEDS * best->evidence),
                by_arms / SAME_ARMS_NEED);
}

// Whether the user may have gone from standing at this height up a step, and not from a seat to standing.
static bool may_be_floor(const height_hypothesis *hypothesis, float higher) {
    bool is_no_seat = hypothesis->height > minf(HIGHEST_SEATED_EYES, HIGHEST_SEAT * higher);
    return lb_hypothesis_confidence(hypothesis) >= 1 ||
           (is_no_seat && hypothesis->seen >= ENOUGH_EVIDENCE && hypothesis->reach < LONG_ARMS * hypothesis->height);
}

// People sit down backward and kneel forward, and do neither on the spot nor by a step to the side.
static bool may_have_sat(const height_selector *selector, const size_cues *cues) {
    vec3 moved = vec3_flat(vec3_sub(cues->position, selector->stood_at));
    float distance = vec3_length(moved);
    bool is_side_step = distance < LONGEST_SIDE_STEP * selector->best.height &&
                        fabsf(vec3_dot(moved, cues->across)) > SIDEWAYS_COSINE * distance * vec3_length(cues->across);
    return distance > ONE_SPOT * selector->best.height && !is_side_step;
}

// Makes the candidate the hypothesis for the head's present height. Returns false if that cannot be a standing height.
static bool find_candidate(height_selector *selector, const size_cues *cues) {
    if (!is_at_height(&selector->candidate, cues->height)) {
        selector->candidate.position = cues->position;
        if (cues->steady <= 0 || cues->height < LOWEST_EYE_HEIGHT || cues->height > HIGHEST_EYE_HEIGHT)
            return false;
        const height_hypothesis *previous = &selector->previous;
        bool is_back = is_at_height(previous, cues->height) && may_be_floor(previous, selector->best.height);
        selector->candidate = is_back ? *previous : hypothesis_at(cues->height, cues->position);
        selector->candidate.position = cues->position;
        selector->arrival = is_back ? CAME_BACK : CAME_ON_FOOT;
        selector->score = 0;
    }
    if (selector->arrival == CAME_ON_FOOT && cues->steady > 0 && may_have_sat(selector, cues))
        selector->arrival = CAME_TO_SEAT;
    return true;
}

static void stay_at_best(height_selector *selector, const size_cues *cues, float seconds) {
    lb_hypothesis_update(&selector->best, cues, seconds);
    selector->same_user_wait = maxf(selector->same_user_wait - cues->worn * cues->upright * seconds, 0);
    if (cues->steady > 0) {
        selector->stood_at = cues->position;
        selector->candidate.height = 0;
    }
}

bool lb_selector_update(height_selector *selector, const size_cues *cues, float seconds) {
    height_hypothesis *best = &selector->best;
    selector->same_user_wait = cues->is_off ? NEW_USER_NEEDS : selector->same_user_wait;
    if (selector->same_user_wait > 0)
        best->reach_seen = 0; // The distance from the hands to a headset that is off is nobody's reach.
    float reach = cues->steady > 0 ? reach_from_above(best, cues) : 0;
    lb_hypothesis_check_reach(&selector->previous, reach);
    if (is_at_height(best, cues->height)) {
        stay_at_best(selector, cues, seconds);
        return false;
    }
    bool is_higher = cues->height > best->height;
    best->position = cues->position;
    if (is_higher)
        lb_hypothesis_check_reach(best, reach);
    else if (best->evidence < ENOUGH_EVIDENCE)
        best->reach = maxf(best->reach, cues->reach);
    if (!find_candidate(selector, cues))
        return false;

    standing_evidence shown = lb_hypothesis_update(&selector->candidate, cues, seconds);
    selector->score = flush_to_zero(selector->score * decay(SCORE_HALF_LIFE, seconds));
    selector->score += is_higher ? score_higher(selector, cues, shown, seconds) : score_lower(selector, shown);
    if (selector->score < 1)
        return false;
    if (is_higher && feet_stayed(best, cues) > 0)
        best->evidence = best->strong_evidence = 0; // It was a crouch or a seat.
    *selector = (struct height_selector){.best = selector->candidate,
                                         .previous = *best,
                                         .stood_at = cues->position,
                                         .is_restored = !is_higher && selector->arrival == CAME_BACK};
    return true;
}

bool lb_selector_is_unsure(const height_selector *selector) {
    const height_hypothesis *best = &selector->best, *previous = &selector->previous;
    bool may_be_step = previous->height < best->height && lb_hypothesis_confidence(previous) >= 1;
    bool may_be_seat = best->height < HIGHEST_SEATED_EYES;
    return best->strong_evidence < ENOUGH_EVIDENCE && (may_be_step || may_be_seat);
}

rise lb_selector_rise(const height_selector *selector, const size_cues *cues) {
    const height_hypothesis *best = &selector->best;
    if (feet_stayed(best, cues) < 0)
        return (rise){0, 0};
    // Arms that lengthen as the head rises are leaving a lap.
    float arms_before = maxf(best->reach, (1 - HEIGHT_TOLERANCE) * best->height);
    if (best->strong_evidence < ENOUGH_EVIDENCE && reach_from_above(best, cues) > LONGER_ARMS * arms_before)
        return (rise){1, 0};
    float is_adults_height = ramp(best->height, ADULT_HEIGHT_RAMP);
    return (rise){cues->worn * (1 - lb_hypothesis_confidence(best)), HEIGHT_TOLERANCE * is_adults_height};
}

bool lb_selector_is_lifted(const height_selector *selector, const size_cues *cues) {
    const height_hypothesis *best = &selector->best;
    float risen = cues->height - best->height;
    return risen > HEIGHT_TOLERANCE * best->height && isfinite(best->hands) &&
           fabsf(cues->lower_wrist - best->hands) < MOST_WRIST_RISE * risen;
}
