// Which way the body faces. It follows the head past a threshold; the hands and travel may turn it sooner.
#include "body/steps.h"

#define NECK_LIMIT (80 * DEGREES)
#define FOLLOW_HALF_LIFE 0.12f

// Votes on the heading, beside the head's 1.
#define ACROSS_VOTES 8.0f // For each metre between two hands that mirror each other.
#define AHEAD_VOTES 4.0f  // For each metre that the hands are ahead.
#define FOOT_VOTES 1.0f
#define TRAVEL_VOTES 8.0f // For each metre a second.

// Crossed arms, hands behind the back and walking backward point the wrong way, and get no vote.
static vec3 vote(vec3 direction, vec3 gaze, float least_agreement) {
    return vec3_scale(direction,
                      ease(vec3_dot(vec3_normalize(direction), gaze), least_agreement, least_agreement + 0.5f));
}

static vec3 hands_vote(const figure *figure, const frame *frame, vec3 gaze) {
    vec3 left = vec3_scale(frame->room[LIMBER_ROLE_LEFT_HAND].position, 1 / figure->size);
    vec3 right = vec3_scale(frame->room[LIMBER_ROLE_RIGHT_HAND].position, 1 / figure->size);
    real unlike = square(left.y - right.y) + square(vec3_length(vec3_flat(left)) - vec3_length(vec3_flat(right)));
    real mirrored = 1 / (1 + unlike / square(0.12f));
    vec3 across = vote(vec3_cross(VEC3_UP, vec3_sub(right, left)), gaze, -0.3f);
    vec3 ahead = vote(vec3_flat(vec3_middle(left, right)), gaze, -0.1f);
    return vec3_add_scaled(vec3_scale(across, ACROSS_VOTES * mirrored), ahead, AHEAD_VOTES * mirrored);
}

#if LANES == 1
static vec3 with_feet_votes(const frame *frame, vec3 gaze, vec3 votes) {
    for (limber_role foot = LIMBER_ROLE_LEFT_FOOT; foot <= LIMBER_ROLE_RIGHT_FOOT; foot++)
        if (is_tracked(&frame->devices, foot))
            votes = vec3_add_scaled(votes, vote(heading_of(frame->room[foot].rotation), gaze, -0.3f), FOOT_VOTES);
    return votes;
}
#endif

// Where the hands and travel would have the body face, in radians from the head's heading.
static real suggested_heading(const limber_body *body, const frame *frame, vec3 gaze) {
    const motion_state *motion = &body->state.motion;
    real seconds = pace_seconds(PACE_SLOW) * greater(motion->warmth[PACE_SLOW], 0.1f);
    vec3 velocity = vec3_scale(vec3_flat(motion->head_lead[PACE_SLOW]), 1 / (seconds * body->figure.size));
    real travelling = ease(vec3_length(velocity), 0.3f, 0.8f);
    if (frame->is_desktop) { // A key strafes faster than anyone side-steps, so the body turns to run.
        real course = angle_from(gaze, velocity);
        return travelling *
               lerp(course, course - copysignf(PI, course), ease(fabsf(course), 100 * DEGREES, 130 * DEGREES));
    }
    vec3 votes = vec3_scale(vote(velocity, gaze, 0.3f), TRAVEL_VOTES * travelling);
    mask has_hands = frame->has_hand[LIMBER_LEFT] * frame->has_hand[LIMBER_RIGHT] > 0;
    set_where(has_hands, votes, vec3_add(votes, hands_vote(&body->figure, frame, gaze)));
    ALONE(votes = with_feet_votes(frame, gaze, votes));
    return angle_from(gaze, vec3_add(gaze, votes));
}

// Returns how far the body turns.
static real follow_heading(limber_body *body, const frame *frame, vec3 heading, real head_yaw) {
    body_state *state = &body->state;
    vec3 gaze = vec3_normalize(heading);
    real sureness = ease(vec3_length(heading), 0.15f, 0.7f);
    real threshold = body->prefs.yaw_threshold;
    real suggested = clamp(suggested_heading(body, frame, gaze), -threshold, threshold);
    real known = wide(0);
    ALONE(known = lb_known_heading(body, frame, gaze, &suggested));
    real heeded = greater((frame->has_hand[LIMBER_LEFT] + frame->has_hand[LIMBER_RIGHT]) / 2, known);
    if (frame->is_desktop)
        heeded = greater(heeded, smoothed_value(state->gait.travel));
    threshold = lerp(threshold, PI, known);

    real goal = head_yaw + suggested;
    real seconds = frame->seconds;
    if (frame->born) {
        mask is_given = body->prefs.yaw_start == YAW_FROM_INITIAL;
        state->yaw_goal = pick(heeded > 0, goal, head_yaw);
        state->yaw = pick(is_given, wrap_angle(body->prefs.yaw_initial), state->yaw_goal);
        seconds = pick(is_given, 0, seconds);
    }

    // `behind` is how far the body has yet to turn to face as the head does.
    real was_behind = wrap_angle(head_yaw - state->yaw);
    real change = wrap_angle(goal - state->yaw_goal);
    smoothing by = smoothing_over(FOLLOW_HALF_LIFE, seconds * heeded * sureness);
    real behind = next_lead(was_behind + suggested - change, change, by) - suggested;
    state->yaw_goal = goal;

    // Past the threshold the rate alone governs, until the neck can turn no farther.
    real ruled =
        move_toward(was_behind, clamp(was_behind, -threshold, threshold), body->prefs.yaw_rate * seconds * sureness);
    behind = clamp(behind, lesser(ruled, -threshold), greater(ruled, threshold));
    real limit = lerp(PI, greater(NECK_LIMIT, threshold), sureness);
    return pick(body->prefs.yaw_follows != 0, was_behind - clamp(behind, -limit, limit), 0);
}

void lb_yaw_follow(limber_body *body, frame *frame) {
    stop_for_errands(body, 3);
    body_state *state = &body->state;
    vec3 heading = heading_of(frame->room[LIMBER_ROLE_HEAD].rotation);
    real head_yaw = angle_from(VEC3_FORWARD, heading);
    frame->turned = follow_heading(body, frame, heading, head_yaw);
    state->yaw = wrap_angle(state->yaw + frame->turned);
    frame->head_yaw = wrap_angle(head_yaw - state->yaw);
    frame->facing = quat_about(VEC3_UP, body->state.yaw);
    frame->head = (transform){frame->room[LIMBER_ROLE_HEAD].position,
                              quat_relative(frame->facing, frame->room[LIMBER_ROLE_HEAD].rotation)};
}
