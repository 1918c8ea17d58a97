// Which way the body faces. It follows the head past a threshold; the hands and travel may turn it sooner.
#include "body/body.h"

#define NECK_LIMIT (80 * DEGREES)
#define FOLLOW_HALF_LIFE 0.12f

// Votes on the heading, beside the head's 1.
#define ACROSS_VOTES 8.0f // For each metre between two hands that mirror each other.
#define AHEAD_VOTES 4.0f  // For each metre that the hands are ahead.
#define FOOT_VOTES 1.0f
#define TRAVEL_VOTES 8.0f // For each metre a second.

// The head's twist about the vertical, which stays true when it looks straight up or down. Its length is 2 for an
// upright head, and 0 for an inverted one, which has no heading.
static vec3 heading_of(quat head) {
    return vec3_sub(vec3_cross(VEC3_UP, quat_right(head)), vec3_flat(quat_back(head)));
}

static float angle_from(vec3 from, vec3 to) {
    return arc_tangent(vec3_cross(from, to).y, vec3_dot(from, to));
}

// Crossed arms, hands behind the back and walking backward point the wrong way, and get no vote.
static vec3 vote(vec3 direction, vec3 gaze, float least_agreement) {
    return vec3_scale(direction,
                      ease(vec3_dot(vec3_normalize(direction), gaze), least_agreement, least_agreement + 0.5f));
}

static vec3 hands_vote(const figure *figure, const frame *frame, vec3 gaze) {
    vec3 left = vec3_scale(frame->room[hand_role(LIMBER_LEFT)].position, 1 / figure->size);
    vec3 right = vec3_scale(frame->room[hand_role(LIMBER_RIGHT)].position, 1 / figure->size);
    float unlike = square(left.y - right.y) + square(vec3_length(vec3_flat(left)) - vec3_length(vec3_flat(right)));
    float mirrored = 1 / (1 + unlike / square(0.12f));
    vec3 across = vote(vec3_cross(VEC3_UP, vec3_sub(right, left)), gaze, -0.3f);
    vec3 ahead = vote(vec3_flat(vec3_middle(left, right)), gaze, -0.1f);
    return vec3_add_scaled(vec3_scale(across, ACROSS_VOTES * mirrored), ahead, AHEAD_VOTES * mirrored);
}

// Where the hands and travel would have the body face, in radians from the head's heading.
static float suggested_heading(const limber_body *body, const frame *frame, vec3 gaze) {
    const motion_state *motion = &body->state.motion;
    float seconds = pace_seconds(PACE_SLOW) * greater(motion->warmth[PACE_SLOW], 0.1f);
    vec3 velocity = vec3_scale(vec3_flat(motion->head_lead[PACE_SLOW]), 1 / (seconds * body->figure.size));
    float travelling = ease(vec3_length(velocity), 0.3f, 0.8f);
    if (frame->is_desktop) { // A key strafes faster than anyone side-steps, so the body turns to run.
        float course = angle_from(gaze, velocity);
        return travelling *
               lerp(course, course - copysignf(PI, course), ease(fabsf(course), 100 * DEGREES, 130 * DEGREES));
    }
    vec3 votes = vec3_scale(vote(velocity, gaze, 0.3f), TRAVEL_VOTES * travelling);
    if (is_tracked(&frame->devices, hand_role(LIMBER_LEFT)) && is_tracked(&frame->devices, hand_role(LIMBER_RIGHT)))
        votes = vec3_add(votes, hands_vote(&body->figure, frame, gaze));
    for (limber_role foot = LIMBER_ROLE_LEFT_FOOT; foot <= LIMBER_ROLE_RIGHT_FOOT; foot++)
        if (is_tracked(&frame->devices, foot))
            votes = vec3_add_scaled(votes, vote(heading_of(frame->room[foot].rotation), gaze, -0.3f), FOOT_VOTES);
    return angle_from(gaze, vec3_add(gaze, votes));
}

// The hips, or else the chest, know better than any vote. Moves `suggested` to their heading, and returns how far.
static float tracked_heading(const limber_body *body, const frame *frame, vec3 gaze, float *suggested) {
    bool by_hips = has_rotation(&frame->devices, LIMBER_ROLE_HIPS);
    if (!by_hips && !is_tracked(&frame->devices, LIMBER_ROLE_CHEST))
        return 0;
    const tracker_state *tracker =
        by_hips ? &body->state.hips_rotation : &body->state.tracker[LIMBER_ROLE_CHEST - LIMBER_ROLE_HIPS];
    vec3 heading = heading_of(frame->room[by_hips ? LIMBER_ROLE_HIPS : LIMBER_ROLE_CHEST].rotation);
    float share = (frame->first ? 1 : tracker->weight) * ease(vec3_length(heading), 0.15f, 0.7f);
    *suggested += wrap_angle(angle_from(gaze, heading) - *suggested) * share;
    return share;
}

// A seat knows better still.
static float pinned_heading(const pin *pin, vec3 gaze, float *suggested) {
    if (pin->share <= 0)
        return 0;
    vec3 heading = heading_of(pin->hips.rotation);
    float share = pin->share * ease(vec3_length(heading), 0.15f, 0.7f);
    *suggested += wrap_angle(angle_from(gaze, heading) - *suggested) * share;
    return share;
}

// Returns how far the body turns.
static float follow(limber_body *body, const frame *frame, vec3 heading) {
    vec3 gaze = vec3_normalize(heading);
    float head_yaw = angle_from(VEC3_FORWARD, heading);
    float sureness = ease(vec3_length(heading), 0.15f, 0.7f);
    float threshold = body->prefs.yaw_threshold;

    // `behind` is how far the body has yet to turn to face as the head does.
    body_state *state = &body->state;
    float hands = (is_tracked(&frame->devices, hand_role(LIMBER_LEFT)) ? 0.5f : 0) +
                  (is_tracked(&frame->devices, hand_role(LIMBER_RIGHT)) ? 0.5f : 0);
    float suggested = clamp(suggested_heading(body, frame, gaze), -threshold, threshold);
    float tracked = tracked_heading(body, frame, gaze, &suggested);
    tracked = greater(tracked, pinned_heading(&frame->pin, gaze, &suggested));
    hands = greater(hands, frame->is_desktop ? greater(smoothed_value(state->gait.travel), tracked) : tracked);
    threshold = lerp(threshold, PI, tracked);
    float goal = head_yaw + suggested;
    if (frame->born) {
        state->yaw_goal = hands > 0 ? goal : head_yaw;
        state->yaw = body->prefs.yaw_start == YAW_FROM_INITIAL ? wrap_angle(body->prefs.yaw_initial) : state->yaw_goal;
    }
    if (!body->prefs.yaw_follows) {
        state->yaw_goal = goal;
        return 0;
    }
    float seconds = frame->born && body->prefs.yaw_start == YAW_FROM_INITIAL ? 0 : frame->seconds;
    float was_behind = wrap_angle(head_yaw - state->yaw);
    float change = wrap_angle(goal - state->yaw_goal);
    smoothing by = smoothing_over(FOLLOW_HALF_LIFE, seconds * hands * sureness);
    float behind = next_lead(was_behind + suggested - change, change, by) - suggested;
    float most = body->prefs.yaw_rate * seconds * sureness;
    state->yaw_goal = goal;

    // Past the threshold the rate alone governs, until the neck can turn no farther.
    float ruled = move_toward(was_behind, clamp(was_behind, -threshold, threshold), most);
    behind = clamp(behind, lesser(ruled, -threshold), greater(ruled, threshold));
    float limit = lerp(PI, greater(NECK_LIMIT, threshold), sureness);
    return was_behind - clamp(behind, -limit, limit);
}

void lb_yaw_follow(limber_body *body, frame *frame) {
    body_state *state = &body->state;
    vec3 heading = heading_of(frame->room[LIMBER_ROLE_HEAD].rotation);
    frame->turned = follow(body, frame, heading);
    state->yaw = wrap_angle(state->yaw + frame->turned);
    frame->head_yaw = wrap_angle(angle_from(VEC3_FORWARD, heading) - state->yaw);
    frame->facing = quat_about(VEC3_UP, body->state.yaw);
    frame->head = (transform){frame->room[LIMBER_ROLE_HEAD].position,
                              quat_relative(frame->facing, frame->room[LIMBER_ROLE_HEAD].rotation)};
}
