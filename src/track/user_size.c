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

// A shorter distance between the wrists, as a share of the average span for the height, is not the arm span.
#define LEAST_SPREAD 0.8f
#define MOST_SPREAD 1.3f // A longer one means that a controller has been put down.

// These bound a seated user's standing eye height by their longest reach.
#define LEAST_HEIGHT_PER_REACH 0.95f
#define LEAST_REACH_PER_HEIGHT 0.9f

// Seconds.
#define TICK 0.048f          // Between updates of the hypotheses. It is no whole number of frames at any usual rate.
#define LONGEST_DROPOUT 2.0f // A headset that is lost for longer has been taken off.
#define LONGEST_SQUAT 2.5f   // People hold a squat with a steady, level head for no longer.
#define SPAN_HALF_LIFE 0.1f
#define HEIGHT_HALF_LIFE 0.15f
#define KEEP_UP_HALF_LIFE 0.015f

// The standing eye height that follows from the best hypothesis. A user who seems to be seated gets the last height
// that was seen standing, or else an average one, within what a chair and the length of their arms allow.
static float standing_height(const height_selector *selector) {
    const height_hypothesis *best = &selector->best, *previous = &selector->previous;
    float sits = lb_hypothesis_seatedness(best);
    if (sits <= 0)
        return best->height;
    float height = minf(clamp(TYPICAL_EYE_HEIGHT, best->height / HIGH_CHAIR, best->height / LOW_CHAIR), TALLEST_GUESS);
    if (previous->height > best->height && lb_hypothesis_confidence(previous) >= 1)
        height = previous->height;
    float by_arms =
        clamp(height, minf(LEAST_HEIGHT_PER_REACH * best->reach, TALLEST_GUESS), best->reach / LEAST_REACH_PER_HEIGHT);
    return lerp(best->height, lerp(height, by_arms, arms_too_long(best->reach, best->height)), sits);
}

// A lower bound on the estimate while the head rises. The estimate must keep up with a user who stands up for the first
// time, or their avatar would leave the floor.
static float least_height(const user_size *size) {
    const head_motion *head = &size->cues.head;
    float best = size->selector.best.height;
    float risen = ramp(head->height / best, 1, 1 + HEIGHT_TOLERANCE);
    float height = head->height + risen * maxf(head->fast_lead, 0) - head->jump_height; // One frame ahead.
    height *= 1 - maxf(size->rise.tiptoe, SWAY * (1 - risen));
    return minf(lerp(best, height, size->rise.confidence), HIGHEST_EYE_HEIGHT);
}

static void smooth_height(user_size *size, float seconds) {
    float least = size->rise.confidence > 0 ? least_height(size) : 0;
    bool keeps_up = least > maxf(size->eye_height, size->selector.best.height);
    float kept = decay(keeps_up ? KEEP_UP_HALF_LIFE : HEIGHT_HALF_LIFE, seconds);
    size->eye_height = lerp(maxf(size->goal, least), size->eye_height, kept);
}

static void learn_span(user_size *size, const user_view *view, float seconds) {
    const vec3 *wrist = view->wrist;
    float span = vec3_distance(wrist[LIMBER_LEFT], wrist[LIMBER_RIGHT]);
    float share = span / (SPAN_PER_EYE_HEIGHT * size->eye_height);
    if (share <= LEAST_SPREAD && span <= size->arm_span)
        return;
    if (share > MOST_SPREAD || !(size->is_spread || span > size->arm_span))
        return;

    // The first spread replaces the guess, even downward. After it, only a wider one can teach anything.
    if (span > size->arm_span || size->span_seen < 1)
        size->arm_span = lerp(span, size->arm_span, decay(SPAN_HALF_LIFE, seconds));
    size->span_seen = minf(size->span_seen + seconds, 1);
}

static void tick(user_size *size, const user_view *view, bool is_low, float seconds) {
    height_selector *selector = &size->selector;
    size_cues cues = lb_cues_read(&size->cues, view, size->eye_height, seconds);
    bool is_lifted = lb_selector_is_lifted(selector, &cues);
    cues.is_off = cues.is_off || is_lifted || size->lost_for > LONGEST_DROPOUT;
    cues.worn = is_lifted ? 0 : cues.worn;
    size->lost_for = 0;
    if (!is_low && lb_selector_update(selector, &cues, seconds)) {
        float height = selector->best.height;
        if (height < selector->previous.height || size->arm_span < LEAST_SPREAD * SPAN_PER_EYE_HEIGHT * height)
            size->span_seen = 0; // It may have been another user's.
    }
    size->rise = is_low ? (rise){0, 0} : lb_selector_rise(selector, &cues);
    size->is_spread = cues.spread > 0;
    size->goal = standing_height(selector);
    size->has_always_sat =
        selector->best.seen > LONGEST_SQUAT && !selector->best.has_travelled && lb_user_height(size).is_seated;
}

void lb_user_size_start(user_size *size, const user_view *view, float share) {
    *size = (user_size){.selector.stood_at = view->headset.position};
    lb_cues_start(&size->cues, view);
    float height = size->cues.head.height / share;
    height = height < LOWEST_EYE_HEIGHT ? TYPICAL_EYE_HEIGHT : minf(height, HIGHEST_EYE_HEIGHT);
    size->selector.best = hypothesis_at(height, view->headset.position);
    size->eye_height = size->goal = height;
    size->arm_span = SPAN_PER_EYE_HEIGHT * height;
}

void lb_user_size_set(user_size *size, float eye_height, bool is_measured) {
    height_hypothesis given = hypothesis_at(eye_height, size->selector.best.position);
    given.seen = LEAST_SEEN;
    if (is_measured) {
        given.seen = given.evidence = given.strong_evidence = MOST_EVIDENCE;
        given.reach = LONG_ARMS * eye_height;
    }
    size->selector = (height_selector){.best = given, .stood_at = {FARTHEST, 0, 0}}; // A seat may be anywhere.
    size->eye_height = size->goal = eye_height;
}

void lb_user_size_learn(user_size *size, const user_view *view, bool is_low, float seconds) {
    lb_cues_follow_head(&size->cues.head, &view->headset, size->selector.best.height, seconds);
    size->since_tick += seconds;
    if (size->since_tick >= TICK) {
        tick(size, view, is_low, size->since_tick);
        size->since_tick = 0;
    }
    smooth_height(size, seconds);
    if (size->span_seen <= 0)
        size->arm_span = SPAN_PER_EYE_HEIGHT * size->eye_height;
    if (view->has_wrist[LIMBER_LEFT] && view->has_wrist[LIMBER_RIGHT])
        learn_span(size, view, seconds);
}

void lb_user_size_miss(user_size *size, float seconds) {
    size->lost_for += seconds;
}

user_height lb_user_height(const user_size *size) {
    const height_hypothesis *best = &size->selector.best;
    float head = size->cues.head.height;
    bool is_low = size->goal > (1 + HEIGHT_TOLERANCE) * best->height;
    return (user_height){
        .metres = size->goal,
        .is_seen = is_low || !is_guess(best),
        .is_measured = best->evidence >= ENOUGH_EVIDENCE && !lb_selector_is_unsure(&size->selector),
        .is_certain = best->strong_evidence >= ENOUGH_EVIDENCE,
        .is_seated = is_low && is_at_height(best, head) && best->height > LOWEST_SEAT * size->goal,
        .is_raised = head > (1 + HEIGHT_TOLERANCE) * size->goal && lb_hypothesis_confidence(best) >= 1,
    };
}

bool lb_user_size_overrules(const user_size *size, float measured) {
    const height_selector *selector = &size->selector;
    bool is_measured = lb_user_height(size).is_measured;
    if (size->goal < (1 - HEIGHT_TOLERANCE) * measured)
        return is_measured && lb_user_height(size).is_certain;
    if (size->goal < (1 + HEIGHT_TOLERANCE) * measured)
        return is_measured;
    return is_measured || !is_at_height(&selector->previous, measured) ||
           lb_hypothesis_confidence(&selector->previous) < 1;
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
