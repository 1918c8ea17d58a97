#include "track/size/contest.h"

#include "base/smooth.h"

// Shares of an eye height.
#define HIGHEST_SEAT 0.86f // The eyes of one who sits on it.
#define ONE_SPOT 0.07f     // Along the floor. No seat is this near to where its user stood.
#define LONGEST_SIDE_STEP 0.6f

#define SIDEWAYS_COSINE 0.9f

// Seconds of evidence.
#define STEP_DOUBT 0.04f  // For each second on what seems to be a step.
#define PLANTED_FEET 4.0f // For each second that a higher head has tracked feet on the floor.
#define HIGHER_NEEDS 0.3f // For each second of the best level's proof.
#define LOWER_NEEDS 0.5f
#define NEW_USER_NEEDS 2.0f
#define SAME_ARMS_NEED 12.0f // Of standing lower, with arms that would do for either height.
#define LEAD_HALF_LIFE 60.0f

// 1 if tracked feet have stayed on the floor under a head that has risen, -1 if they have risen too, and otherwise 0.
static int feet_stayed(const level *best, const size_signs *signs) {
    if (!(best->foot < HIGHEST_FOOT * signs->height) || !isfinite(signs->lowest_tracker))
        return 0;
    return signs->lowest_tracker - best->foot < (signs->height - best->height) / 2 ? 1 : -1;
}

// The reach, if it is that of a wearer whose head is above the best level. Otherwise 0.
static float reach_from_above(const level *best, const size_signs *signs) {
    bool is_wearers =
        signs->height > best->height && signs->worn >= 1 && arms_too_long(signs->reach, signs->height) <= 0;
    return is_wearers ? signs->reach : 0;
}

// These two return the share that a visit gives of what the rival needs to win.
static float case_for_higher(const contest *contest, const size_signs *signs, standing shown, float seconds) {
    const level *best = &contest->best, *rival = &contest->rival;
    int feet = feet_stayed(best, signs);
    if (feet < 0)
        return 0;
    float sureness = lb_level_sureness(best);
    // Hanging arms alone cannot tell a low step from knees that were bent.
    float was_slouch = ramp(rival->height / best->height, 1.105f, 1.095f) * ramp(best->unseated, PROVEN, 0);
    float steady = signs->steady * (is_guess(best) ? maxf(signs->worn, 0.5f) : signs->worn) * seconds;
    float by_head = steady * maxf(maxf(1 - sureness, was_slouch), STEP_DOUBT);
    float better_fit = fabsf(signs->reach / best->height - 1) - fabsf(signs->reach / rival->height - 1);
    float by_arms = (shown.hung + shown.swung + shown.spread) * ramp(better_fit, 0, 0.015f);
    float by_feet = feet > 0 ? PLANTED_FEET * shown.held : 0;
    return (by_head + by_arms + by_feet + shown.walked) / (GLIMPSE + HIGHER_NEEDS * sureness * best->proof);
}

static float case_for_lower(const contest *contest, standing shown) {
    const level *best = &contest->best, *rival = &contest->rival;
    float any = shown.hung + shown.swung + shown.spread + shown.walked;
    bool is_same_head = contest->off_doubt <= 0;
    if (is_guess(best) || (!is_same_head && best->seen < PROVEN))
        return (any + shown.held / 2) * (is_same_head ? 1 - arms_too_long(best->reach, rival->height) : 1) / GLIMPSE;
    if (contest->way_there == CAME_BACK)
        return (any + (best->proof < PROVEN ? shown.held : 0)) / (PROVEN + HIGHER_NEEDS * maxf(best->proof, 0));
    if (!is_same_head || best->proof < 0)
        return any / NEW_USER_NEEDS;

    // Nobody shrinks, so this is the floor beside a step that was never doubted, or a change of user that was missed.
    bool has_no_seat = contest->way_there == CAME_ON_FOOT || rival->has_travelled;
    float by_arms = shown.spread + (has_no_seat ? shown.hung : 0);
    float by_walk = best->proof < PROVEN ? shown.walked : 0;
    float has_other_arms = ramp(rival->reach / best->height, 0.95f, 0.91f);
    return maxf(has_other_arms * (by_arms + by_walk) / (NEW_USER_NEEDS + LOWER_NEEDS * best->proof),
                by_arms / SAME_ARMS_NEED);
}

// Whether the user may have gone from standing at this level to a step, and not from a seat to standing.
static bool may_be_floor(const level *level, float higher) {
    bool is_no_seat = level->height > minf(HIGHEST_SEATED_EYES, HIGHEST_SEAT * higher);
    return lb_level_sureness(level) >= 1 ||
           (is_no_seat && level->seen >= PROVEN && level->reach < LONG_ARMS * level->height);
}

// People sit down backward and kneel forward, and do neither on the spot nor by a step to the side.
static bool may_have_sat(const contest *contest, const size_signs *signs) {
    vec3 moved = vec3_flat(vec3_sub(signs->place, contest->stood_at));
    float distance = vec3_length(moved);
    bool is_side_step = distance < LONGEST_SIDE_STEP * contest->best.height &&
                        fabsf(vec3_dot(moved, signs->across)) > SIDEWAYS_COSINE * distance * vec3_length(signs->across);
    return distance > ONE_SPOT * contest->best.height && !is_side_step;
}

// Returns false if the head is at no level that could be a rival.
static bool find_rival(contest *contest, const size_signs *signs) {
    if (!is_at_level(&contest->rival, signs->height)) {
        contest->rival.place = signs->place;
        if (signs->steady <= 0 || signs->height < LOWEST_EYE_HEIGHT || signs->height > HIGHEST_EYE_HEIGHT)
            return false;
        const level *former = &contest->former;
        bool is_back = is_at_level(former, signs->height) && may_be_floor(former, contest->best.height);
        contest->rival = is_back ? *former : level_at(signs->height, signs->place);
        contest->rival.place = signs->place;
        contest->way_there = is_back ? CAME_BACK : CAME_ON_FOOT;
        contest->lead = 0;
    }
    if (contest->way_there == CAME_ON_FOOT && signs->steady > 0 && may_have_sat(contest, signs))
        contest->way_there = CAME_TO_SEAT;
    return true;
}

static void stay_at_best(contest *contest, const size_signs *signs, float seconds) {
    lb_level_visit(&contest->best, signs, seconds);
    contest->off_doubt = maxf(contest->off_doubt - signs->worn * signs->upright * seconds, 0);
    if (signs->steady > 0) {
        contest->stood_at = signs->place;
        contest->rival.height = 0;
    }
}

bool lb_contest_weigh(contest *contest, const size_signs *signs, float seconds) {
    level *best = &contest->best;
    contest->off_doubt = signs->is_off ? NEW_USER_NEEDS : contest->off_doubt;
    float reach = signs->steady > 0 ? reach_from_above(best, signs) : 0;
    lb_level_check_reach(&contest->former, reach);
    if (is_at_level(best, signs->height)) {
        stay_at_best(contest, signs, seconds);
        return false;
    }
    bool is_higher = signs->height > best->height;
    best->place = signs->place;
    if (is_higher)
        lb_level_check_reach(best, reach);
    else if (lb_level_sureness(best) < 1)
        best->reach = maxf(best->reach, signs->reach);
    if (!find_rival(contest, signs))
        return false;

    standing shown = lb_level_visit(&contest->rival, signs, seconds);
    contest->lead = flush_to_zero(contest->lead * decay(LEAD_HALF_LIFE, seconds));
    contest->lead += is_higher ? case_for_higher(contest, signs, shown, seconds) : case_for_lower(contest, shown);
    if (contest->lead < 1)
        return false;
    if (is_higher && feet_stayed(best, signs) > 0)
        best->proof = best->unseated = 0; // It was a crouch or a seat.
    *contest = (struct contest){.best = contest->rival,
                                .former = *best,
                                .stood_at = signs->place,
                                .is_restored = !is_higher && contest->way_there == CAME_BACK};
    return true;
}

bool lb_contest_is_open(const contest *contest) {
    const level *best = &contest->best, *former = &contest->former;
    bool may_be_step = former->height < best->height && lb_level_sureness(former) >= 1;
    bool may_be_seat = former->height > best->height && best->height < HIGHEST_SEATED_EYES && !contest->is_restored;
    return best->unseated < PROVEN && (may_be_step || may_be_seat);
}

rise lb_contest_rise(const contest *contest, const size_signs *signs) {
    const level *best = &contest->best;
    if (feet_stayed(best, signs) < 0)
        return (rise){0, 0};
    // Arms that lengthen as the head rises are leaving a lap.
    float arms_before = maxf(best->reach, (1 - LEVEL_WIDTH) * best->height);
    if (best->unseated < PROVEN && reach_from_above(best, signs) > 1.03f * arms_before)
        return (rise){1, 0};
    float is_adults_height = ramp(best->height, 1.4f, 1.55f);
    return (rise){signs->worn * (1 - lb_level_sureness(best)), LEVEL_WIDTH * is_adults_height};
}

bool lb_contest_is_lifted(const contest *contest, const size_signs *signs) {
    const level *best = &contest->best;
    float risen = signs->height - best->height;
    return risen > LEVEL_WIDTH * best->height && isfinite(best->hands) &&
           fabsf(signs->lower_wrist - best->hands) < 0.15f * risen;
}
