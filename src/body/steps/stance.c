// Gathers the evidence for a posture, and takes the body smoothly into the one that is believed.
#include "body/posture.h"
#include "body/steps.h"

#define CROUCHED_LEG 0.88f // The pelvis's height, as a share of standing, below which the knees are clearly bent.
#define HIGH_HIPS 0.72f
#define FARTHEST_FROM_STANDING 0.75f // Metres. Beyond it the user has not knelt or sat down, but crept away.
#define CHANGE_SECONDS 0.6f
#define CHANGE_PER_METRE 1.5f // That the head rises or falls.
#define SETTLED_HASTE 0.15f   // Metres a second, up or down.
#define RECLINE_RATE 2.5f     // Radians a second at which a low body swings round its head.

static mask lies(const posture_state *state) {
    return (state->current == LIMBER_POSTURE_PRONE) | (state->current == LIMBER_POSTURE_SUPINE);
}

static real gaze_up(const frame *frame) {
    return -quat_back(frame->head.rotation).y;
}

// As a share of standing.
static real pelvis_height(const limber_body *body, const frame *frame) {
    const figure *figure = &body->figure;
    real height = frame->first ? figure->pelvis.y - frame->drop : body->state.torso.pelvis.y - frame->floor;
    ALONE(const tracker *hips = &frame->tracker[LIMBER_ROLE_HIPS];
          height = hips->weight > 0.5f ? transform_point(hips->pose, figure->hips_to_pelvis).y - frame->floor : height);
    return height / figure->pelvis.y;
}

// Asks posture.c about each body that is low or has been off its feet.
static void judge(const limber_body *body, const frame *frame, real pelvis, lane_int *likeliest, real *patience) {
    const figure *figure = &body->figure;
    const posture_state *state = &body->state.posture;
    mask may_be_down = (frame->height < CHAIR_BELOW) | (state->current > LIMBER_POSTURE_CROUCHING);
    if (!any_lane(may_be_down))
        return;
    real gaze = gaze_up(frame);
    real ahead = to_body(frame, state->stood_at).z / figure->size;
    real highest_hand = greater(frame->wrist[LIMBER_LEFT].position.y, frame->wrist[LIMBER_RIGHT].position.y);
    mask level = quat_up(frame->head.rotation).y > 0.8f;
    mask still = vec3_length(frame->motion.head[PACE_BRISK]) < 0.2f * figure->size;
    mask hands_down = (frame->has_hand[LIMBER_LEFT] * frame->has_hand[LIMBER_RIGHT] > 0) &
                      (highest_hand - frame->floor < 0.2f * figure->size);
    mask knees_bent = *likeliest == LIMBER_POSTURE_CROUCHING;
    for (int i = 0; i < LANES; i++) {
        if (!in_lane(may_be_down, i))
            continue;
        bool hips_high =
            frame->is_desktop || (frame->tracker[LIMBER_ROLE_HIPS].weight > 0.5f && in_lane(pelvis, i) > HIGH_HIPS);
        evidence seen = {in_lane(frame->height, i), in_lane(gaze, i),       in_lane(ahead, i),      in_lane(level, i),
                         in_lane(still, i),         in_lane(hands_down, i), in_lane(knees_bent, i), hips_high};
        verdict judged = lb_posture_judge(seen, in_lane(state->current, i));
        in_lane(*likeliest, i) = judged.likeliest;
        in_lane(*patience, i) = judged.patience;
    }
}

static void decide(limber_body *body, const frame *frame) {
    posture_state *state = &body->state.posture;
    state->stood_at = vec3_sub(state->stood_at, frame->shift);
    real pelvis = pelvis_height(body, frame);
    mask knees_bent = pelvis < CROUCHED_LEG + pick(state->current == LIMBER_POSTURE_CROUCHING, HELD_MARGIN, 0);
    lane_int likeliest = (lane_int){0} + LIMBER_POSTURE_STANDING;
    set_where(knees_bent, likeliest, (lane_int){0} + LIMBER_POSTURE_CROUCHING);
    real patience = wide(0);
    judge(body, frame, pelvis, &likeliest, &patience);
    ALONE(if (body->controls.seat) likeliest = LIMBER_POSTURE_SITTING, patience = 0);
    mask is_forced = body->prefs.posture != POSTURE_DETECT;
    set_where(is_forced, likeliest, body->prefs.posture - 1);

    real lasted = pick(likeliest == state->candidate, state->candidate_for + frame->seconds, 0);
    state->candidate = likeliest;
    state->candidate_for = lesser(lasted, 10);
    set_where(is_forced | (lasted >= (frame->first ? wide(0) : patience)), state->current, likeliest);

    mask has_left =
        (frame->height > STANDING_ABOVE) | (vec3_length(state->stood_at) > FARTHEST_FROM_STANDING * body->figure.size);
    set_where(has_left, state->stood_at, VEC3_ZERO);
}

static mask is_tipping_back(const posture_state *state, const frame *frame) {
    return (state->current == LIMBER_POSTURE_CROUCHING) & (gaze_up(frame) > 0.8f * TIPPED_BACK);
}

// A lying body runs on from the top of its head. While the head is raised, the posture says which way that is.
static real wanted_recline(const posture_state *state, const frame *frame) {
    mask on_back = (state->current == LIMBER_POSTURE_SUPINE) | (state->current == LIMBER_POSTURE_SITTING) |
                   is_tipping_back(state, frame);
    vec3 hips = VEC3(0, 0, pick(on_back, -0.3f, 0.3f));
    vec3 crown = quat_up(frame->head.rotation);
    vec3 lying = vec3_add_scaled(vec3_scale(hips, fabsf(quat_right(frame->head.rotation).x)), vec3_flat(crown),
                                 -ease(crown.y, 0.9f, 0.5f));
    ALONE(const tracker *tracked = &frame->tracker[LIMBER_ROLE_HIPS];
          lying = vec3_lerp(lying, vec3_normalize(vec3_flat(tracked->pose.position)), tracked->weight));
    set_where(lies(state), hips, lying);
    return arc_tangent(hips.x, hips.z);
}

static vec3 follow_recline(posture_state *state, const frame *frame, real lie) {
    mask is_behind = (state->current <= LIMBER_POSTURE_KNEELING) & (lie <= 0) & (fabsf(state->recline) < 1e-6f) &
                     is_not(is_tipping_back(state, frame));
    if (all_lanes(is_behind))
        return VEC3_BACK;
    // A lying body keeps its place on the floor while its heading rolls round.
    real recline = wrap_angle(state->recline - frame->turned * lie);
    real remaining = wrap_angle(wanted_recline(state, frame) - recline);
    real most = RECLINE_RATE * frame->seconds *
                lerp(1, 5, ease(frame->height, FLOOR_SEAT_BELOW - 0.1f, HEEL_SEAT_BELOW)); // A high trunk hangs.
    recline += clamp(remaining * (1 - decay(lerp(0.1f, 0.5f, lie), frame->seconds)), -most, most);
    state->recline = pick(is_behind, state->recline, recline);
    return pick_struct(is_behind, VEC3_BACK, VEC3(sine(recline), 0, cosine(recline)));
}

static real take_up(real *progress, mask held, real most) {
    *progress = move_toward(*progress, pick(held, 1, 0), most);
    return ease(*progress, 0, 1);
}

// Seated or lying feet slide while the body goes down or comes up, and then keep their places again.
static real find_slide(posture_state *state, const frame *frame, real haste) {
    const stance *stance = &frame->stance;
    mask changing = (state->candidate_for <= 0) | (haste > SETTLED_HASTE);
    state->settled_for = pick(changing, 0, lesser(state->settled_for + frame->seconds, 10));
    mask slides = (state->settled_for <= 2 * CHANGE_SECONDS) & (stance->lie + stance->sit > 0);
    if (!any_lane(slides))
        return wide(0);
    real on_floor = greater(ramp(frame->height, HEEL_SEAT_BELOW, FLOOR_SEAT_BELOW), 4 * stance->kneel);
    real tipped = ramp(gaze_up(frame), 0.8f * TIPPED_BACK, TIPPED_BACK);
    return pick(slides, ease(stance->lie + stance->sit * greater(tipped, on_floor), 0, 0.3f), 0);
}

void lb_posture_choose(limber_body *body, frame *frame) {
    posture_state *state = &body->state.posture;
    decide(body, frame);

    // A change keeps up with a head that is rising or falling.
    stance *stance = &frame->stance;
    real haste = fabsf(frame->motion.head[PACE_BRISK].y) / body->figure.size;
    real most = frame->seconds * (1 / CHANGE_SECONDS + CHANGE_PER_METRE * haste);
    stance->kneel = take_up(&state->kneel, state->current == LIMBER_POSTURE_KNEELING, most);
    stance->sit = take_up(&state->sit, state->current == LIMBER_POSTURE_SITTING, most);
    stance->lie = take_up(&state->lie, lies(state), most);
    stance->upright = greater(1 - stance->kneel - stance->sit - stance->lie, 0);

    stance->slide = greater(find_slide(state, frame, haste), frame->pin.seated);
    stance->recline = follow_recline(state, frame, stance->lie);
}
