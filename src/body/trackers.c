// What each body tracker asks of its joint. A lost one is held in body space, then fades to the inferred joint.
#include "body/body.h"
#include "body/presence.h"

#define EARLIER_PERIOD 0.15f // Seconds. About how long a flight goes unnoticed.
#define RETREAT_HALF_LIFE 0.04f

static bool is_on_leg(limber_role role) {
    return role >= LIMBER_ROLE_LEFT_FOOT && role <= LIMBER_ROLE_RIGHT_KNEE;
}

static struct earlier in_brief(transform pose) {
    return (struct earlier){brief_from_vec3(pose.position), brief_from_quat(pose.rotation)};
}

static void hold(const preferences *prefs, tracker_state *state, bool flew, float seconds) {
    if (state->presence.returned > 0)
        state->weight_then = state->weight;
    presence_weight(&state->presence, false, seconds);
    float faded = prefs->freeze ? 0 : ease(state->presence.lost_for - prefs->hold_seconds, 0, prefs->fade_seconds);
    state->weight = state->weight_then * (1 - faded);
    // The last of a flight's poses are already wrong.
    if (flew) {
        transform earlier = {brief_to_vec3(state->earlier[0].position), brief_to_quat(state->earlier[0].rotation)};
        state->presence.held = transform_blend(earlier, state->presence.held, decay(RETREAT_HALF_LIFE, seconds));
    }
}

static void follow(tracker_state *state, transform pose, float seconds) {
    if (state->presence.returned <= 0)
        state->weight_then = state->weight;
    float before = ease(state->presence.returned, 0, 1);
    float back = presence_weight(&state->presence, true, seconds);
    // `held` is kept as what is shown, so each frame covers its own share of what is left of the way.
    bool gliding = back < 1 && state->weight_then > 0;
    state->presence.held = gliding ? transform_blend(state->presence.held, pose, (back - before) / (1 - before)) : pose;
    state->weight = back < 1 ? lerp(state->weight_then, 1, back) : 1;
    if (before < 1)
        state->earlier[0] = state->earlier[1] = in_brief(state->presence.held);
}

static tracker place(const limber_body *body, const frame *frame, tracker_state *state, limber_role role,
                     bool tracked) {
    if (state->weight <= 0 && !(tracked && state->presence.returned > 0))
        state->presence = (presence){.lost_for = LONG_AGO};
    if (!tracked && state->weight <= 0)
        return (tracker){0};
    float base = is_on_leg(role) ? frame->floor : frame->head.position.y;
    if (tracked) {
        transform pose = transform_to_body(frame, frame->room[role]);
        pose.position.y -= base;
        follow(state, pose, frame->seconds);
    } else {
        hold(&body->prefs, state, frame->devices.loss[role] == LIMBER_LOSS_FLEW_OFF, frame->seconds);
    }
    if (tracked && body->state.earlier_for == 0) {
        state->earlier[0] = state->earlier[1];
        state->earlier[1] = in_brief(state->presence.held);
    }
    tracker placed = {state->presence.held, state->weight};
    placed.pose.position.y += base;
    return placed;
}

void lb_trackers_place(limber_body *body, frame *frame) {
    body_state *state = &body->state;
    if (!state->has_trackers && !frame->has_trackers && !frame->first && !sees_trackers(&frame->devices))
        return;
    state->earlier_for = state->earlier_for < EARLIER_PERIOD ? state->earlier_for + frame->seconds : 0;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        frame->tracker[role] =
            place(body, frame, &state->tracker[role - LIMBER_ROLE_HIPS], role, is_tracked(&frame->devices, role));
    frame->hips_rotation =
        place(body, frame, &state->hips_rotation, LIMBER_ROLE_HIPS, has_rotation(&frame->devices, LIMBER_ROLE_HIPS));

    state->has_trackers = frame->hips_rotation.weight > 0 || sees_trackers(&frame->devices);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        state->has_trackers = state->has_trackers || frame->tracker[role].weight > 0;
    frame->has_trackers = state->has_trackers;
}
