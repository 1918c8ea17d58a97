// A foot that follows a tracker.
#include "body/feet.h"

// An adult's metres.
#define DOWN_BELOW 0.02f // A sole's height at which it comes down, and the greater one at which it goes up.
#define UP_ABOVE 0.035f
#define MOST_SKATE 0.03f
#define SKATING_SPEED 0.5f // A second. A foot that goes faster is being slid on purpose.

// A tracker above the ankle knows only the shin. Near the ground the foot stays flat under it.
static quat foot_under_shin(const frame *frame, transform shin, float clearance, float stride, limber_side side) {
    vec3 normal = to_body(frame, frame->ground[side].normal);
    vec3 up = quat_up(shin.rotation);
    float flat = ease(clearance, 0.12f * stride, 0.02f * stride) * ease(vec3_dot(up, normal), 0.3f, 0.7f);
    return quat_mul(quat_between(up, vec3_normalize(vec3_lerp(up, normal, flat))), shin.rotation);
}

// Toes that would go into the ground bend up to lie along it.
static quat bent_toes(const foot *foot, transform ankle, float ground) {
    float room = transform_point(ankle, vec3_sub(foot->ball, foot->ankle)).y - ground - foot->ball.y;
    float dip = quat_back(ankle.rotation).y - greater(room, 0) / (foot->ball.z - foot->toe.z + TINY);
    float bend = clamp(dip, 0, 0.9f) * foot->has_toes * ease(quat_up(ankle.rotation).y, -0.2f, 0.1f);
    return quat_from_turn((vec3){bend * (1 + 0.3f * square(bend)), 0, 0});
}

// Takes back a slow drift of the foot along the ground, as far as the preference allows.
static vec3 hold_still(limber_body *body, const frame *frame, vec3 contact, float down, limber_side side) {
    sole_state *state = &body->state.sole[side];
    float stride = body->figure.stride;
    vec3 drift = vec3_add(vec3_sub(contact, state->contact), frame->shift);
    state->contact = contact;
    float speed = vec3_length(drift) / (stride * frame->seconds + TINY);
    float held = frame->first ? 0 : down * ramp(speed, SKATING_SPEED, SKATING_SPEED / 2);
    vec3 skate = vec3_scale(vec3_add_scaled(state->skate, drift, -held), lerp(frame->pace[PACE_QUICK].kept, 1, held));
    state->skate = vec3_limit(skate, MOST_SKATE * stride * body->prefs.skate_strength);
    return to_body(frame, state->skate);
}

void lb_foot_inform_planner(limber_body *body, const frame *frame, transform ankle, bool planted, limber_side side) {
    step_state *step = &body->state.gait.step[side];
    vec3 place = to_room(frame, ankle.position);
    vec3 right = quat_right(ankle.rotation);
    step->to.place = (vec3){place.x, step->to.place.y, place.z};
    step->to.yaw = body->state.yaw + arc_tangent(-right.z, right.x);
    step->from = step->to;
    step->down_for = planted ? lesser(step->down_for + frame->seconds, 1) : 0;
    step->phase = planted ? 1 : 0.5f;
    step->duration = body->tuning->stance_time;
    step->height = body->tuning->step_height * body->figure.stride;
}

foot_pose lb_foot_track(limber_body *body, const frame *frame, limber_side side, bool *planted) {
    const foot *foot = &body->figure.side[side].foot;
    const tracker *tracked = &frame->tracker[LIMBER_ROLE_LEFT_FOOT + side];
    float stride = body->figure.stride;
    float ground = frame->ground[side].height;
    transform ankle = tracked->pose;
    if (body->binding.mount[LIMBER_ROLE_LEFT_FOOT + side].bone != limb_bone(LIMBER_BONE_LEFT_FOOT, side))
        ankle.rotation = foot_under_shin(frame, ankle, ankle.position.y - ground - foot->ankle.y, stride, side);

    // Measured square to the ground, which may slope.
    quat on_slope = quat_relative(quat_between(VEC3_UP, to_body(frame, frame->ground[side].normal)), ankle.rotation);
    float clearance = ankle.position.y - ground - lb_foot_depth(foot, on_slope);
    ankle.position.y += greater(-clearance, 0) * body->prefs.floor_strength;
    *planted = clearance < (body->state.planted[side] ? UP_ABOVE : DOWN_BELOW) * stride;

    vec3 ball = transform_point(ankle, vec3_sub(foot->ball, foot->ankle));
    float down = ease(clearance, UP_ABOVE * stride, DOWN_BELOW * stride);
    ankle.position = vec3_add(ankle.position, hold_still(body, frame, to_room(frame, vec3_flat(ball)), down, side));
    if (tracked->weight >= 1)
        lb_foot_inform_planner(body, frame, ankle, *planted, side);
    return (foot_pose){ankle, bent_toes(foot, (transform){ankle.position, on_slope}, ground)};
}
