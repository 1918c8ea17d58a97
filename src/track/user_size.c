#include "track/user_size.h"

#include "base/smooth.h"

#define TYPICAL_EYE_HEIGHT 1.6f
#define SPAN_PER_EYE_HEIGHT 0.86f
#define LEAST_SPREAD 0.8f                         // Of the span that goes with the height.
#define EYES_FROM_NECK ((vec3){0, 0.07f, -0.09f}) // From the pivot of a nod.

#define TIPTOE 1.07f     // A steady head above this share of the estimate proves the estimate wrong.
#define SLOUCH 0.93f     // One below this share is crouching, and says nothing.
#define HELD_UP 0.78f    // But down to this one, the estimate may have come from a headset held up in the hands,
#define BRIEF_TRUST 5.0f // if it rests on no more seconds than this.
#define TALLER_HALF_LIFE 0.25f
#define MOST_TRUST 30.0f // Seconds.

// The height that the eyes would have if the head were level.
static inline float level_height(const transform *headset, float floor) {
    float risen =
        EYES_FROM_NECK.y * (quat_up(headset->rotation).y - 1) + EYES_FROM_NECK.z * quat_back(headset->rotation).y;
    return headset->position.y - floor - risen;
}

void lb_user_size_start(user_size *size, transform headset, float floor, float share) {
    float height = level_height(&headset, floor) / share;
    float eye_height = height < LOWEST_EYE_HEIGHT ? TYPICAL_EYE_HEIGHT : minf(height, HIGHEST_EYE_HEIGHT);
    *size = (user_size){.eye_height = eye_height, .arm_span = SPAN_PER_EYE_HEIGHT * eye_height, .height = height};
}

// A height that was seen briefly is given up for a lower one that far outlasts it.
static void doubt_height(user_size *size, float share, float steady_seconds) {
    bool doubtful = share > HELD_UP && share < SLOUCH && size->standing_for < BRIEF_TRUST;
    size->lower_for = doubtful ? size->lower_for + steady_seconds : 0;
    if (size->lower_for > 2 * (BRIEF_TRUST + size->standing_for))
        size->standing_for = 0;
}

// `steady_seconds` is the part of the frame in which the head was still and level.
static void learn_height(user_size *size, float steady_seconds) {
    float height = size->height;
    float share = height / size->eye_height;
    doubt_height(size, share, steady_seconds);
    if (steady_seconds <= 0)
        return;
    float taller = ramp(share, TIPTOE - 0.01f, TIPTOE + 0.01f);
    // Standing tall is rarer than slouching, so the estimate rises more readily than it falls. Until the user has been
    // seen standing at all, any height that a person could have is better than the guess.
    bool only_a_guess = size->standing_for == 0 && height > LOWEST_EYE_HEIGHT;
    float half_life = share > 1 ? TALLER_HALF_LIFE + 2 * size->standing_for : 5 + 16 * size->standing_for;
    half_life = only_a_guess ? TALLER_HALF_LIFE : half_life;
    float evidence = steady_seconds * (only_a_guess ? 1 : ramp(share, SLOUCH - 0.01f, SLOUCH + 0.01f));

    size->eye_height =
        lerp(minf(height, HIGHEST_EYE_HEIGHT), size->eye_height, smoothing_over(half_life, evidence).kept);
    if (taller > 0)
        size->standing_for *= decay(0.05f, evidence * taller);
    size->standing_for = minf(size->standing_for + evidence * ramp(fabsf(share - 1), 0.02f, 0.01f), MOST_TRUST);
}

void lb_user_size_watch_head(user_size *size, const transform *headset, float floor, float seconds) {
    float height = level_height(headset, floor);
    smoothing by = smoothing_over(0.15f, seconds);
    size->height_lead = next_lead(size->height_lead, height - size->height, by);
    size->unrest = maxf(fabsf(size->height_lead), size->unrest * by.kept);
    size->height = height;

    // A jump is never steady for long, and a nod moves the eyes by an amount that differs between people.
    float steady = ramp(size->unrest, 0.02f, 0.01f) * ramp(quat_up(headset->rotation).y, 0.9f, 0.96f);
    learn_height(size, steady * seconds);
    if (size->span_seen <= 0)
        size->arm_span = SPAN_PER_EYE_HEIGHT * size->eye_height;
}

void lb_user_size_watch_wrists(user_size *size, const transform *headset, const vec3 wrist[SIDE_COUNT], float seconds) {
    float span = vec3_distance(wrist[LIMBER_LEFT], wrist[LIMBER_RIGHT]);
    float share = span / (SPAN_PER_EYE_HEIGHT * size->eye_height);
    if (share <= LEAST_SPREAD && span <= size->arm_span)
        return;
    // Arms are spread when the wrists are about a span apart, on a line that passes through the base of the neck.
    vec3 neck = transform_point(*headset, vec3_scale((vec3){0, -0.125f, 0.055f}, size->eye_height));
    float off_line = vec3_distance(vec3_middle(wrist[LIMBER_LEFT], wrist[LIMBER_RIGHT]), neck) / size->eye_height;
    bool spread = share > LEAST_SPREAD && off_line < 0.1f;
    if (share > 1.3f || !(spread || span > size->arm_span))
        return; // Farther apart than that, a controller has been put down.

    // The first spread replaces the guess, even downward. After it, only a wider one can teach anything.
    if (span > size->arm_span || size->span_seen < 1)
        size->arm_span = lerp(span, size->arm_span, decay(0.1f, seconds));
    size->span_seen = minf(size->span_seen + seconds, 1);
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
