// How the head and hands have been moving, over several lengths of time.
#include "body/steps.h"

// A new body has only a few frames to average. It is taken to have been still for this many seconds before them.
#define ASSUMED_STILLNESS 0.03f

// A user is rooted once their head has kept near to where it has been. An adult's metres.
#define SPOT_HALF_LIFE 1.0f
#define ON_SPOT 0.12f
#define OFF_SPOT 0.22f
#define ROOTING_SECONDS 5.0f

#define MOST_NOD 0.35f // In strides: as far as legs can lean.

static void follow(vec3 *lead, vec3 step, const frame *frame, int pace) {
    *lead = vec3_next_lead(*lead, step, frame->pace[pace]);
}

void lb_motion_follow_head(limber_body *body, frame *frame) {
    motion_state *state = &body->state.motion;
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        frame->pace[pace] = smoothing_over(pace_seconds(pace) * LN_2, frame->seconds);
        real kept = frame->first ? decay(pace_seconds(pace) * LN_2, ASSUMED_STILLNESS) : frame->pace[pace].kept;
        state->warmth[pace] = lerp(1, state->warmth[pace], kept);
    }
    real height = frame->room[LIMBER_ROLE_HEAD].position.y;
    for (int pace = 0; pace < PACE_COUNT; pace++)
        follow(&state->head_lead[pace], VEC3(frame->shift.x, height - state->head_height, frame->shift.z), frame, pace);
    state->head_height = height;

    vec3 gaze = vec3_scale(quat_back(frame->room[LIMBER_ROLE_HEAD].rotation), -1);
    follow(&state->gaze_brisk, vec3_sub(gaze, state->gaze), frame, PACE_BRISK);
    follow(&state->gaze_slow, vec3_sub(gaze, state->gaze), frame, PACE_SLOW);
    state->gaze = gaze;
}

// A nod or a glance swings a big head's neck far, but the user is going nowhere.
static void discount_nod(limber_body *body, frame *frame) {
    const figure *figure = &body->figure;
    motion_state *state = &body->state.motion;
    frame->nod = VEC3_ZERO;
    if (all_lanes(vec3_dot(figure->outsize, figure->outsize) == 0))
        return;
    vec3 swing = vec3_flat(vec3_sub(quat_rotate(frame->head.rotation, figure->outsize), figure->outsize));
    frame->nod = vec3_limit(swing, MOST_NOD * figure->stride);
    vec3 nod = to_room(frame, frame->nod);
    for (int pace = 0; pace < PACE_COUNT; pace++)
        state->head_lead[pace] =
            vec3_add_scaled(state->head_lead[pace], vec3_sub(nod, state->nod), frame->pace[pace].kept);
    state->nod = nod;
}

static real find_rooted(limber_body *body, const frame *frame, vec3 nodded) {
    motion_state *state = &body->state.motion;
    if (frame->first)
        return wide(0);
    state->roam = vec3_next_lead(state->roam, vec3_add(vec3_flat(frame->passage), nodded),
                                 smoothing_over(SPOT_HALF_LIFE, frame->seconds));
    real within = ease(vec3_length(state->roam) / body->figure.size, OFF_SPOT, ON_SPOT);
    state->rooted = lesser(state->rooted + frame->seconds / ROOTING_SECONDS, within);
    return ease(state->rooted, 0, 1);
}

void lb_motion_measure(limber_body *body, frame *frame) {
    stop_for_errands(body, 2);
    motion_state *state = &body->state.motion;
    vec3 nod_was = state->nod;
    discount_nod(body, frame);
    frame->motion.rooted = find_rooted(body, frame, vec3_sub(state->nod, nod_was));

    motion *motion = &frame->motion;
    real per_second[PACE_COUNT];
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        per_second[pace] = 1 / (pace_seconds(pace) * state->warmth[pace]);
        state->yaw_lead[pace] = next_lead(state->yaw_lead[pace], frame->turned, frame->pace[pace]);
        motion->yaw[pace] = state->yaw_lead[pace] * per_second[pace];
        motion->head[pace] = to_body(frame, vec3_scale(state->head_lead[pace], per_second[pace]));
    }
    motion->gaze_brisk = to_body(frame, vec3_scale(state->gaze_brisk, per_second[PACE_BRISK]));
    motion->gaze_slow = to_body(frame, vec3_scale(state->gaze_slow, per_second[PACE_SLOW]));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        struct wrist_motion *wrist = &state->wrist[side];
        vec3 place = to_room(frame, vec3_sub(frame->wrist[side].position, frame->head.position));
        follow(&wrist->quick, vec3_sub(place, wrist->place), frame, PACE_QUICK);
        follow(&wrist->slow, vec3_sub(place, wrist->place), frame, PACE_SLOW);
        wrist->place = place;
        motion->wrist_quick[side] = to_body(frame, vec3_scale(wrist->quick, per_second[PACE_QUICK]));
        motion->wrist_slow[side] = to_body(frame, vec3_scale(wrist->slow, per_second[PACE_SLOW]));
    }

    real climb = fabsf(motion->head[PACE_QUICK].y) / body->figure.size;
    state->bounce = greater(state->bounce * frame->pace[PACE_SLOW].kept, ease(climb, 0.5f, 1.3f));
}
