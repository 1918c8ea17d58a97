// How the head and hands have been moving, over several lengths of time.
#include "body/body.h"

// A new body has only a few frames to average. It is taken to have been still for this many seconds before them.
#define ASSUMED_STILLNESS 0.03f

#define MOVING_ELBOW_BEND 0.11f

static void follow_inputs(motion_state *state, const frame *frame) {
    vec3 gaze = vec3_scale(quat_back(frame->room_head.rotation), -1);
    vec3 head_step = {frame->shift.x, frame->head.position.y - state->head_height, frame->shift.z};
    vec3 gaze_step = vec3_sub(gaze, state->gaze);
    state->head_height = frame->head.position.y;
    state->gaze = gaze;
    for (int pace = 0; pace < PACE_COUNT && !frame->first; pace++) {
        smoothing by = frame->pace[pace];
        state->warmth[pace] = lerp(1, state->warmth[pace], by.kept);
        state->head_lead[pace] = vec3_next_lead(state->head_lead[pace], head_step, by);
        state->gaze_lead[pace] = vec3_next_lead(state->gaze_lead[pace], gaze_step, by);
        state->yaw_lead[pace] = next_lead(state->yaw_lead[pace], frame->turned, by);
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 wrist = to_room(frame, vec3_sub(frame->wrist[side].position, frame->head.position));
        vec3 step = vec3_sub(wrist, state->wrist[side]);
        state->wrist[side] = wrist;
        for (int pace = 0; pace < PACE_COUNT && !frame->first; pace++)
            state->wrist_lead[side][pace] = vec3_next_lead(state->wrist_lead[side][pace], step, frame->pace[pace]);
    }
}

void lb_motion_measure(limber_body *body, frame *frame) {
    motion_state *state = &body->state.motion;
    for (int pace = 0; pace < PACE_COUNT && frame->first; pace++)
        state->warmth[pace] = 1 - decay(pace_seconds(pace) * LN_2, ASSUMED_STILLNESS);
    follow_inputs(state, frame);

    motion *motion = &frame->motion;
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        float per_second = 1 / (pace_seconds(pace) * state->warmth[pace]);
        motion->head[pace] = to_body(frame, vec3_scale(state->head_lead[pace], per_second));
        motion->gaze[pace] = to_body(frame, vec3_scale(state->gaze_lead[pace], per_second));
        motion->yaw[pace] = state->yaw_lead[pace] * per_second;
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            motion->wrist[side][pace] = to_body(frame, vec3_scale(state->wrist_lead[side][pace], per_second));
    }

    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const limb *arm = &body->figure.side[side].arm;
        float speed = vec3_length(motion->wrist[side][PACE_QUICK]) / body->figure.size;
        float swing =
            smooth(&state->swing[side],
                   greater(ease(speed, 0.25f, 0.8f), smoothed_value(state->swing[side]) * frame->pace[PACE_QUICK].kept),
                   frame->pace[PACE_QUICK]);
        frame->arm_reach[side] =
            swing > 1e-3f ? lb_limb_reach(arm, MOVING_ELBOW_BEND * swing * arm->length) : 2 * arm->length;
    }

    // Only near standing height do fast legs come close to straight.
    float climb = fabsf(motion->head[PACE_QUICK].y) / body->figure.size;
    state->bounce = greater(state->bounce * frame->pace[PACE_SLOW].kept, ease(climb, 0.5f, 1.3f));
}
