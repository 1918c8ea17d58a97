#include "track/user_size.h"

#include "base/smooth.h"
#include "track/space.h"

// Metres.
#define TYPICAL_EYE_HEIGHT 1.6f
#define TALLEST_GUESS 1.85f

// The eyes of one who sits on a chair, as shares of their standing height.
#define LOW_CHAIR 0.72f
#define HIGH_CHAIR 0.79f
#define LOWEST_SEAT 0.65f // Any lower, they are on the floor.

#define LEAST_SPREAD 0.8f // Of the span that goes with the height.

// Seconds.
#define TICK 0.048f        // Between weighings. No usual frame rate makes that a whole number of frames.
#define LONGEST_BLINK 2.0f // Of a worn headset's tracking.
#define LONGEST_SQUAT 2.5f // With a steady, level head.
#define GLIDE_HALF_LIFE 0.15f
#define KEEP_UP_HALF_LIFE 0.015f

// One who is found to be sitting is taken for the last to have stood, or for average, as far as a chair and their arms
// allow. Those may have been bent.
static float standing_height(const contest *contest) {
    const level *best = &contest->best, *former = &contest->former;
    float sits = lb_level_seatedness(best);
    if (sits <= 0)
        return best->height;
    float height = minf(clamp(TYPICAL_EYE_HEIGHT, best->height / HIGH_CHAIR, best->height / LOW_CHAIR), TALLEST_GUESS);
    if (former->height > best->height && lb_level_sureness(former) >= 1)
        height = former->height;
    float by_arms = clamp(height, minf(0.95f * best->reach, TALLEST_GUESS), best->reach / 0.9f);
    return lerp(best->height, lerp(height, by_arms, arms_too_long(best->reach, best->height)), sits);
}

// The estimate keeps up with a user who stands up for the first time, or their avatar would leave the floor.
static float least_height(const user_size *size) {
    const head_motion *head = &size->signs.head;
    float best = size->contest.best.height;
    float risen = ramp(head->height / best, 1, 1 + LEVEL_WIDTH);
    float height = head->height + risen * maxf(head->fast_lead, 0) - head->leap; // It counts from the next frame.
    height *= 1 - maxf(size->rise.tiptoe, SWAY * (1 - risen));
    return minf(lerp(best, height, size->rise.belief), HIGHEST_EYE_HEIGHT);
}

static void glide(user_size *size, float seconds) {
    float least = size->rise.belief > 0 ? least_height(size) : 0;
    bool keeps_up = least > maxf(size->eye_height, size->contest.best.height);
    float kept = decay(keeps_up ? KEEP_UP_HALF_LIFE : GLIDE_HALF_LIFE, seconds);
    size->eye_height = lerp(maxf(size->goal, least), size->eye_height, kept);
}

static void learn_span(user_size *size, const user_view *view, float seconds) {
    const vec3 *wrist = view->wrist;
    float span = vec3_distance(wrist[LIMBER_LEFT], wrist[LIMBER_RIGHT]);
    float share = span / (SPAN_PER_EYE_HEIGHT * size->eye_height);
    if (share <= LEAST_SPREAD && span <= size->arm_span)
        return;
    if (share > 1.3f || !(size->is_spread || span > size->arm_span))
        return; // Farther apart than that, a controller has been put down.

    // The first spread replaces the guess, even downward. After it, only a wider one can teach anything.
    if (span > size->arm_span || size->span_seen < 1)
        size->arm_span = lerp(span, size->arm_span, decay(0.1f, seconds));
    size->span_seen = minf(size->span_seen + seconds, 1);
}

static void tick(user_size *size, const user_view *view, bool is_low, float seconds) {
    contest *contest = &size->contest;
    size_signs signs = lb_signs_read(&size->signs, view, size->eye_height, seconds);
    bool is_lifted = lb_contest_is_lifted(contest, &signs);
    signs.is_off = signs.is_off || is_lifted || size->lost_for > LONGEST_BLINK;
    signs.worn = is_lifted ? 0 : signs.worn;
    size->lost_for = 0;
    if (!is_low && lb_contest_weigh(contest, &signs, seconds)) {
        float height = contest->best.height;
        if (height < contest->former.height || size->arm_span < LEAST_SPREAD * SPAN_PER_EYE_HEIGHT * height)
            size->span_seen = 0; // It may have been another user's.
    }
    size->rise = is_low ? (rise){0, 0} : lb_contest_rise(contest, &signs);
    size->is_spread = signs.spread > 0;
    size->goal = standing_height(contest);
    size->has_always_sat =
        contest->best.seen > LONGEST_SQUAT && !contest->best.has_travelled && lb_user_height(size).is_seated;
}

void lb_user_size_start(user_size *size, const user_view *view, float share) {
    *size = (user_size){.contest.stood_at = view->headset.position};
    lb_signs_start(&size->signs, view);
    float height = size->signs.head.height / share;
    height = height < LOWEST_EYE_HEIGHT ? TYPICAL_EYE_HEIGHT : minf(height, HIGHEST_EYE_HEIGHT);
    size->contest.best = level_at(height, view->headset.position);
    size->eye_height = size->goal = height;
    size->arm_span = SPAN_PER_EYE_HEIGHT * height;
}

void lb_user_size_tell(user_size *size, float eye_height, bool is_measured) {
    level told = level_at(eye_height, size->contest.best.place);
    told.seen = GLIMPSE;
    if (is_measured) {
        told.seen = told.proof = told.unseated = MOST_PROOF;
        told.reach = LONG_ARMS * eye_height;
    }
    size->contest = (contest){.best = told, .stood_at = {FARTHEST, 0, 0}}; // A seat may be anywhere.
    size->eye_height = size->goal = eye_height;
}

void lb_user_size_learn(user_size *size, const user_view *view, bool is_low, float seconds) {
    lb_signs_follow_head(&size->signs.head, &view->headset, seconds);
    size->since_tick += seconds;
    if (size->since_tick >= TICK) {
        tick(size, view, is_low, size->since_tick);
        size->since_tick = 0;
    }
    glide(size, seconds);
    if (size->span_seen <= 0)
        size->arm_span = SPAN_PER_EYE_HEIGHT * size->eye_height;
    if (view->has_wrist[LIMBER_LEFT] && view->has_wrist[LIMBER_RIGHT])
        learn_span(size, view, seconds);
}

void lb_user_size_miss(user_size *size, float seconds) {
    size->lost_for += seconds;
}

user_height lb_user_height(const user_size *size) {
    const level *best = &size->contest.best;
    float head = size->signs.head.height;
    bool is_low = size->goal > (1 + LEVEL_WIDTH) * best->height;
    return (user_height){
        .metres = size->goal,
        .is_seen = is_low || !is_guess(best),
        .is_measured = best->proof >= PROVEN && lb_level_seatedness(best) <= 0 && !lb_contest_is_open(&size->contest),
        .is_certain = best->unseated >= PROVEN,
        .is_seated = is_low && is_at_level(best, head) && best->height > LOWEST_SEAT * size->goal,
        .is_raised = head > (1 + LEVEL_WIDTH) * size->goal && lb_level_sureness(best) >= 1,
    };
}

bool lb_user_size_overrules(const user_size *size, float measured) {
    const contest *contest = &size->contest;
    bool is_measured = lb_user_height(size).is_measured;
    if (size->goal < (1 - LEVEL_WIDTH) * measured)
        return is_measured && lb_user_height(size).is_certain;
    if (size->goal < (1 + LEVEL_WIDTH) * measured)
        return is_measured;
    return is_measured || !is_at_level(&contest->former, measured) || lb_level_sureness(&contest->former) < 1;
}

tracking_fit lb_tracking_fit(float eye_height, float arm_span, const rest_body *rest, const preferences *prefs) {
    if (prefs->scale_mode == SCALE_NONE)
        return (tracking_fit){1, 0};
    float by_height = rest->eye_height / eye_height;
    if (prefs->scale_mode == SCALE_BY_HEIGHT)
        return (tracking_fit){by_height, 0};
    // The lift keeps a standing user's avatar standing, with its knees as they were.
    float scale =
        lerp(by_height, rest->arm_span / arm_span, prefs->scale_mode == SCALE_BY_BLEND ? prefs->scale_blend : 1);
    return (tracking_fit){scale, rest->eye_height - scale * eye_height};
}
