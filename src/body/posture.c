// Standing, crouching, kneeling, sitting or lying. Three points cannot prove which, so each change needs clear
// evidence that lasts, and the posture that is held gets the benefit of the doubt.
#include "body/body.h"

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

#define CROUCHED_LEG 0.88f // The pelvis's height, as a share of standing, below which the knees are clearly bent.
#define HIGH_HIPS 0.72f
#define FARTHEST_FROM_STANDING 0.75f // Metres. Beyond it the user has not knelt or sat down, but crept away.
#define GONE_BACK 0.3f               // Metres, likewise.
#define TIPPED_BACK 0.7f             // The sine of the gaze's pitch.
#define CHANGE_SECONDS 0.6f
#define CHANGE_PER_METRE 1.5f // That the head rises or falls.
#define SETTLED_HASTE 0.15f   // Metres a second, up or down.
#define RECLINE_RATE 2.5f     // Radians a second at which a low body swings round its head.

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

static bool is_lying(limber_posture posture) {
    return posture == LIMBER_POSTURE_PRONE || posture == LIMBER_POSTURE_SUPINE;
}

static float gaze_up(const frame *frame) {
    return -quat_back(frame->head.rotation).y;
}

static evidence gather_evidence(const limber_body *body, const frame *frame) {
    const figure *figure = &body->figure;
    const posture_state *state = &body->state.posture;
    float highest_hand = greater(frame->wrist[LIMBER_LEFT].position.y, frame->wrist[LIMBER_RIGHT].position.y);
    const tracker *hips = &frame->tracker[LIMBER_ROLE_HIPS];
    float pelvis = frame->first ? figure->pelvis.y - frame->drop : body->state.torso.pelvis.y - frame->floor;
    if (hips->weight > 0.5f)
        pelvis = transform_point(hips->pose, figure->hips_to_pelvis).y - frame->floor;
    pelvis /= figure->pelvis.y;
    float crouched = CROUCHED_LEG + (state->current == LIMBER_POSTURE_CROUCHING ? HELD_MARGIN : 0);
    bool has_hands =
        is_tracked(&frame->devices, hand_role(LIMBER_LEFT)) && is_tracked(&frame->devices, hand_role(LIMBER_RIGHT));
    return (evidence){
        .height = frame->height,
        .gaze_up = gaze_up(frame),
        .ahead = to_body(frame, state->stood_at).z / figure->size,
        .level = quat_up(frame->head.rotation).y > 0.8f,
        .still = vec3_length(frame->motion.head[PACE_BRISK]) < 0.2f * figure->size,
        .hands_down = (has_hands && highest_hand - frame->floor < 0.2f * figure->size),
        .knees_bent = (pelvis < crouched),
        .hips_high = (hips->weight > 0.5f && pelvis > HIGH_HIPS) || frame->is_desktop,
    };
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

static void decide(limber_body *body, const frame *frame) {
    posture_state *state = &body->state.posture;
    state->stood_at = vec3_sub(state->stood_at, frame->shift);
    evidence seen = gather_evidence(body, frame);
    if (seen.height > STANDING_ABOVE || vec3_length(state->stood_at) > FARTHEST_FROM_STANDING * body->figure.size)
        state->stood_at = VEC3_ZERO;

    bool forced = body->prefs.posture != POSTURE_DETECT || body->controls.seat;
    limber_posture likeliest = body->controls.seat ? LIMBER_POSTURE_SITTING : likeliest_posture(seen, state->current);
    likeliest = body->prefs.posture != POSTURE_DETECT ? body->prefs.posture - 1 : likeliest;
    state->candidate_for = likeliest == state->candidate ? lesser(state->candidate_for + frame->seconds, 10) : 0;
    state->candidate = likeliest;
    bool is_plain =
        (is_going_back(seen) && (likeliest == LIMBER_POSTURE_SITTING || likeliest == LIMBER_POSTURE_SUPINE)) ||
        (is_lying(state->current) && !is_lying(likeliest));
    if (forced || frame->first || is_plain || state->candidate_for >= seconds_to_believe(likeliest))
        state->current = likeliest;
}

static bool is_tipping_back(const posture_state *state, const frame *frame) {
    return state->current == LIMBER_POSTURE_CROUCHING && gaze_up(frame) > 0.8f * TIPPED_BACK;
}

// A lying body runs on from the top of its head. While the head is raised, the posture says which way that is.
static float wanted_recline(const posture_state *state, const frame *frame) {
    bool on_back = state->current == LIMBER_POSTURE_SUPINE || state->current == LIMBER_POSTURE_SITTING ||
                   is_tipping_back(state, frame);
    vec3 hips = {0, 0, on_back ? -0.3f : 0.3f};
    vec3 crown = quat_up(frame->head.rotation);
    if (is_lying(state->current))
        hips = vec3_add_scaled(vec3_scale(hips, fabsf(quat_right(frame->head.rotation).x)), vec3_flat(crown),
                               -ease(crown.y, 0.9f, 0.5f));
    const tracker *tracked = &frame->tracker[LIMBER_ROLE_HIPS];
    if (tracked->weight > 0 && is_lying(state->current))
        hips = vec3_lerp(hips, vec3_normalize(vec3_flat(tracked->pose.position)), tracked->weight);
    return arc_tangent(hips.x, hips.z);
}

static vec3 follow_recline(posture_state *state, const frame *frame, float lie) {
    if (state->current <= LIMBER_POSTURE_KNEELING && lie <= 0 && fabsf(state->recline) < 1e-6f &&
        !is_tipping_back(state, frame))
        return VEC3_BACK;
    // A lying body keeps its place on the floor while its heading rolls round.
    state->recline = wrap_angle(state->recline - frame->turned * lie);
    float remaining = wrap_angle(wanted_recline(state, frame) - state->recline);
    float most = RECLINE_RATE * frame->seconds *
                 lerp(1, 5, ease(frame->height, FLOOR_SEAT_BELOW - 0.1f, HEEL_SEAT_BELOW)); // A high trunk hangs.
    state->recline += clamp(remaining * (1 - decay(lerp(0.1f, 0.5f, lie), frame->seconds)), -most, most);
    return (vec3){sine(state->recline), 0, cosine(state->recline)};
}

// A change keeps up with a head that is rising or falling at `haste`.
static float take_up(float *progress, bool held, float haste, const frame *frame) {
    *progress = move_toward(*progress, held ? 1 : 0, frame->seconds * (1 / CHANGE_SECONDS + CHANGE_PER_METRE * haste));
    return ease(*progress, 0, 1);
}

// Seated or lying feet slide while the body goes down or comes up, and then keep their places again.
static float find_slide(posture_state *state, const frame *frame, float haste) {
    const stance *stance = &frame->stance;
    bool changing = state->candidate_for <= 0 || haste > SETTLED_HASTE;
    state->settled_for = changing ? 0 : lesser(state->settled_for + frame->seconds, 10);
    if (state->settled_for > 2 * CHANGE_SECONDS)
        return 0;
    float on_floor = greater(ramp(frame->height, HEEL_SEAT_BELOW, FLOOR_SEAT_BELOW), 4 * stance->kneel);
    float tipped = ramp(gaze_up(frame), 0.8f * TIPPED_BACK, TIPPED_BACK);
    return ease(stance->lie + stance->sit * greater(tipped, on_floor), 0, 0.3f);
}

void lb_posture_choose(limber_body *body, frame *frame) {
    posture_state *state = &body->state.posture;
    decide(body, frame);
    body->report.posture = state->current;

    stance *stance = &frame->stance;
    float haste = fabsf(frame->motion.head[PACE_BRISK].y) / body->figure.size;
    stance->kneel = take_up(&state->kneel, state->current == LIMBER_POSTURE_KNEELING, haste, frame);
    stance->sit = take_up(&state->sit, state->current == LIMBER_POSTURE_SITTING, haste, frame);
    stance->lie = take_up(&state->lie, is_lying(state->current), haste, frame);
    stance->upright = greater(1 - stance->kneel - stance->sit - stance->lie, 0);

    stance->slide = greater(find_slide(state, frame, haste), frame->pin.seated);
    stance->recline = follow_recline(state, frame, stance->lie);
}
