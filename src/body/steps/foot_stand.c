// How a planned foot rolls on the ground.
//
// Near straight, a knee moves many times faster than its hip, so it would lock and buckle within a frame. There it
// has a smooth motion of its own instead, and the heel lifts to make up the difference.
#include "body/feet.h"

#define SOFT_BEND 0.12f // The most that the knee stands off its leg's line by that motion.
#define TIPTOE_ROLL (85 * DEGREES)
#define LIFTED_GAP 0.003f // A foot that its leg cannot reach by this much has left the ground.

// A travelling foot lands on its heel ahead of the body, and pushes off its ball behind.
static real chosen_roll(const limber_body *body, const frame *frame, real behind, limber_side side) {
    real walking =
        body->tuning->push_roll * ease(behind, 0.1f, 0.5f) - body->tuning->strike_roll * ease(behind, -0.1f, -0.35f);
    return (frame->foot[side].roll + walking * smoothed_value(body->state.gait.travel)) * frame->stance.upright;
}

// The least that the knee may bend in this frame. The ankle would be `distance` from the hip if the foot rolled as it
// chose, and `on_tiptoe` at the nearest.
static real soft_bend(limber_body *body, const frame *frame, limber_side side, real behind, real distance,
                      real on_tiptoe) {
    const tuning *tuning = body->tuning;
    const limb *leg = &body->figure.side[side].leg;
    leg_state *state = &body->state.leg[side];
    real stride = body->figure.stride;
    real bounce = body->state.motion.bounce;
    smoothing by = smoothing_over(tuning->knee_half_life, frame->seconds);

    // Looking ahead makes up for the smoothing's lag. A walking knee also folds before its foot leaves the ground.
    smooth(&state->distance, distance, by);
    real ahead = state->distance.lead * pick(state->distance.lead < 0, tuning->knee_foresight, 1);
    real walking =
        lerp(tuning->walking_bend, SOFT_BEND, ease(behind, 0.1f, 0.35f)) * smoothed_value(body->state.gait.travel);
    real bend = greater(lb_limb_bend(leg, distance + ahead), leg->least_bend + walking * stride);
    // A planted foot's heel can only make up so much.
    mask stands = is_not(is_swinging(&body->state.gait.step[side]));
    real foreseen = on_tiptoe + ahead * pick(ahead > 0, 3, tuning->landing_foresight * bounce);
    bend = pick(stands, lesser(bend, lb_limb_bend(leg, foreseen)), bend);

    real jumping = bounce * tuning->jump_bend * stride;
    bend = clamp(bend, greater(leg->least_bend + jumping, leg->kept_bend), SOFT_BEND * stride + jumping);
    return smooth(&state->bend[1], smooth(&state->bend[0], bend, by), by);
}

// A foot that lands or bears the weight is not given up for a soft knee, unless the body is springing off it.
static real may_leave_ground(const limber_body *body, limber_side side) {
    const step_state *step = &body->state.gait.step[side];
    const step_state *other = &body->state.gait.step[other_side(side)];
    real relieved =
        pick(is_swinging(other), 0, ease(other->down_for, 0, 0.05f) * ease(step->down_for - other->down_for, 0, 0.05f));
    return greater(pick(is_swinging(step), ease(step->phase, 1, 0.7f), relieved), body->state.motion.bounce);
}

foot_pose lb_foot_stand(limber_body *body, const frame *frame, vec3 hip, limber_side side) {
    const foot *foot = &body->figure.side[side].foot;
    const limb *leg = &body->figure.side[side].leg;
    const foot_goal *goal = &frame->foot[side];
    hip = quat_unrotate(goal->rotation, vec3_sub(hip, goal->place));
    real behind = -hip.z / body->figure.stride;

    body->state.leg[side].shortfall = vec3_distance(hip, foot->ankle) - lb_limb_reach(leg, leg->least_bend);
    real roll = chosen_roll(body, frame, behind, side);
    foot_pose pose = lb_foot_roll(foot, roll);
    real distance = vec3_distance(hip, pose.ankle.position);
    real on_tiptoe = lesser(lb_foot_tiptoe_distance(foot, hip), distance);
    real reach = lb_limb_reach(leg, soft_bend(body, frame, side, behind, distance, on_tiptoe));
    real gap = wide(0);
    if (any_lane(distance > reach)) {
        // In a jump the whole roll comes and goes within a frame or two, and its last part throws the ankle forward.
        real most = lerp(TIPTOE_ROLL, body->tuning->jump_roll, body->state.motion.bounce * ease(behind, 0.4f, 0.15f));
        foot_pose rolled = lb_foot_roll(foot, greater(roll, lb_foot_roll_to_reach(foot, hip, reach, most)));
        vec3 line = vec3_sub(rolled.ankle.position, hip);
        real longest = lerp(lb_limb_reach(leg, leg->least_bend), reach, may_leave_ground(body, side));
        gap = pick(distance > reach, greater(vec3_length(line) - longest, 0), 0);
        rolled.ankle.position = vec3_add_scaled(rolled.ankle.position, vec3_normalize(line), -gap);
        set_where(distance > reach, pose, rolled);
    }
    body->state.gait.step[side].gap = greater(gap - LIFTED_GAP * body->figure.stride, 0);
    pose.ankle = transform_mul((transform){goal->place, goal->rotation}, pose.ankle);
    return pose;
}
