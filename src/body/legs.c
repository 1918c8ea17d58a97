// One leg: how its foot rolls on the ground, and where its knee points.
#include "body/body.h"

#define KNEELING_ROLL (75 * DEGREES)
#define KNEE_CLEARANCE 0.04f   // An adult's metres.
#define KNEE_FOLLOWS_FOOT 0.8f // The rest follows the hips.

#define LIFTED_GAP 0.003f // A foot that its leg cannot reach by this much has left the ground.

// Near straight, a knee moves many times faster than its hip, so it would lock and buckle within a frame. Up to this
// bend it has a smooth motion of its own instead, and the heel lifts to make up the difference.
#define SOFT_BEND 0.12f
#define JUMPING_BEND 0.07f // More, after a fast rise or fall.

// The least that the knee may bend in this frame. The ankle would be `distance` from the hip if the foot rolled as it
// liked, and `on_tiptoe` at the nearest.
static float soft_knee(limber_body *body, const frame *frame, limber_side side, float distance, float on_tiptoe,
                       float wanted) {
    const limb *leg = &body->figure.side[side].leg;
    knee_state *knee = &body->state.gait.foot[side].knee;
    float stride = body->figure.stride;
    smoothing by = frame->first ? (smoothing){0, 0} : smoothing_over(body->tuning->knee_half_life, frame->seconds);

    // Looking ahead makes up for the smoothing's lag.
    smooth(&knee->distance, distance, by);
    float ahead = knee->distance.lead * (knee->distance.lead < 0 ? body->tuning->knee_foresight : 1);
    float bounce = body->state.motion.bounce;
    float bend = greater(lb_limb_bend(leg, distance + ahead), wanted);
    if (body->state.gait.foot[side].phase >= 1)
        bend = lesser(bend, lb_limb_bend(leg, on_tiptoe + greater(ahead, 0)));
    bend = clamp(bend, leg->least_bend + bounce * JUMPING_BEND * stride, (SOFT_BEND + bounce * JUMPING_BEND) * stride);
    bend = greater(bend, leg->kept_bend);
    return smooth(&knee->bend[1], smooth(&knee->bend[0], bend, by), by);
}

// A travelling foot lands on its heel ahead of the body, and pushes off its ball behind. `hip` is in its ground frame.
static float chosen_roll(const limber_body *body, const frame *frame, vec3 hip, limber_side side) {
    float behind = -hip.z / body->figure.stride;
    float walking =
        body->tuning->push_roll * ease(behind, 0.1f, 0.5f) - body->tuning->strike_roll * ease(behind, -0.1f, -0.35f);
    float travel = smoothed_value(body->state.gait.travel);
    return (frame->foot[side].roll + walking * travel) * frame->stance.upright + KNEELING_ROLL * frame->stance.kneel;
}

// The foot on the ground, or as near to it as the leg allows.
static foot_pose stand_foot(limber_body *body, const frame *frame, vec3 hip, limber_side side) {
    const foot *foot = &body->figure.side[side].foot;
    const limb *leg = &body->figure.side[side].leg;
    const foot_goal *goal = &frame->foot[side];
    float stride = body->figure.stride;
    hip = quat_unrotate(goal->rotation, vec3_sub(hip, goal->place));

    float roll = chosen_roll(body, frame, hip, side);
    float distance = vec3_distance(hip, lb_foot_roll(foot, roll).ankle.position);
    float tiptoe = lb_foot_tiptoe_roll(foot, hip);
    float on_tiptoe = lesser(vec3_distance(hip, lb_foot_roll(foot, greater(tiptoe, 0)).ankle.position), distance);
    // A knee starts to fold before its foot leaves the ground.
    float travel = smoothed_value(body->state.gait.travel);
    float wanted =
        travel * stride * lerp(body->tuning->walking_bend, SOFT_BEND, ease(-hip.z, 0.1f * stride, 0.35f * stride));
    float reach = lb_limb_reach(leg, soft_knee(body, frame, side, distance, on_tiptoe, leg->least_bend + wanted));
    foot_pose pose = lb_foot_roll(foot, greater(roll, lesser(lb_foot_roll_to_reach(foot, hip, reach), tiptoe)));

    vec3 line = vec3_sub(pose.ankle.position, hip);
    float length = vec3_length(line);
    float gap = greater(length - reach, 0);
    pose.ankle.position = vec3_add_scaled(pose.ankle.position, line, -gap / (length + TINY));
    pose.ankle = transform_mul((transform){goal->place, goal->rotation}, pose.ankle);
    body->state.gait.foot[side].gap = greater(gap - LIFTED_GAP * stride, 0);
    return pose;
}

// A lying body's feet roll with its hips. An upturned one's go up with them.
static void free_foot(const limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose) {
    const struct figure_side *own = &body->figure.side[side];
    float upturned = ease(quat_up(frame->torso.hips).y, -0.3f, -0.9f);
    float free = greater(frame->stance.lie, upturned);
    if (free <= 0)
        return;
    quat relaxed = quat_mul(frame->torso.hips, quat_about(VEC3_RIGHT, -30 * DEGREES));
    pose->ankle.rotation = quat_blend(pose->ankle.rotation, relaxed, free);
    pose->toes = quat_blend(pose->toes, QUAT_IDENTITY, free);

    vec3 ground = frame->foot[side].place;
    vec3 lying = {ground.x, ground.y + KNEE_CLEARANCE * body->figure.stride, ground.z};
    vec3 ankle = vec3_lerp(pose->ankle.position, lying, frame->stance.lie);
    vec3 aloft = vec3_add_scaled(hip, quat_rotate(frame->torso.hips, (vec3){0.4f * side_sign(side), -0.85f, 0}),
                                 own->leg.length);
    ankle = vec3_lerp(ankle, aloft, upturned);
    ankle.y = greater(ankle.y, ground.y + lb_foot_depth(&own->foot, pose->ankle.rotation) * ease(free, 0, 0.3f));
    pose->ankle.position = ankle;
}

// Rests a knee that would sink on the floor instead, and aims the shin again from there.
static void lift_knee(const limb *leg, float lowest, limb_pose *pose) {
    if (pose->joint.y >= lowest)
        return;
    float height = lesser(lowest, 0.9f * leg->upper);
    vec3 knee = vec3_add_scaled((vec3){0, height, 0}, vec3_normalize(vec3_flat(pose->joint)),
                                root(square(leg->upper) - square(height)));
    pose->upper = quat_mul(quat_between(vec3_normalize(pose->joint), vec3_normalize(knee)), pose->upper);
    vec3 shin = vec3_normalize(vec3_sub(pose->end, pose->joint));
    vec3 aimed = vec3_normalize(vec3_flat(vec3_sub(pose->end, knee)));
    float rise = clamp((pose->end.y - knee.y) / leg->lower, -1, 1); // The ankle keeps its height.
    aimed = vec3_add_scaled((vec3){0, rise, 0}, aimed, root(1 - square(rise)));
    pose->lower = quat_mul(quat_between(shin, aimed), pose->lower);
}

// A sudden change of plan, or a leg that runs out of reach in mid-swing, is softened here. Gentler motion passes
// untouched, so a planted foot stays exactly in place.
static void absorb_shocks(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose) {
    const struct figure_side *own = &body->figure.side[side];
    foot_state *state = &body->state.gait.foot[side];
    absorbing by = absorbing_over(body->tuning->leg_acceleration * body->figure.size, body->tuning->absorb_half_life,
                                  frame->seconds);
    float ball = vec3_distance(own->foot.ball, own->foot.ankle);

    vec3 line = vec3_sub(pose->ankle.position, hip);
    float distance = vec3_length(line);
    float bend = lb_limb_bend(&own->leg, distance);
    vec3 toes = quat_rotate(pose->ankle.rotation, vec3_sub(own->foot.ball, own->foot.ankle));
    vec3 straight = vec3_scale(line, own->leg.length / (distance + TINY));
    vec3 swing = to_body(frame, absorb(&state->line, to_room(frame, straight), by));
    vec3 tilt = to_body(frame, absorb(&state->toes, to_room(frame, vec3_scale(toes, 2)), by));
    float fold = absorb(&state->fold, (vec3){bend, 0, 0}, by).x;
    if (vec3_dot(swing, swing) + vec3_dot(tilt, tilt) + square(fold) < square(1e-5f * body->figure.size))
        return;

    distance += lb_limb_reach(&own->leg, lesser(bend + fold, 0.9f * own->leg.upper)) -
                lb_limb_reach(&own->leg, lesser(bend, 0.9f * own->leg.upper));
    vec3 ankle = vec3_add_scaled(hip, vec3_normalize(vec3_add(straight, swing)), distance);
    quat turn = quat_from_turn(vec3_scale(vec3_cross(toes, tilt), 0.5f / (square(ball) + TINY)));
    quat rotation = quat_mul(turn, pose->ankle.rotation);
    float clearance = pose->ankle.position.y - lb_foot_depth(&own->foot, pose->ankle.rotation);
    ankle.y = greater(ankle.y, lesser(clearance, lb_foot_footing(state).place.y) + lb_foot_depth(&own->foot, rotation));
    pose->ankle = (transform){ankle, rotation};
}

static void report_contact(limber_body *body, const frame *frame, limber_side side) {
    foot_state *foot = &body->state.gait.foot[side];
    bool planted = foot->phase >= 1 && foot->gap <= 0;
    uint32_t change = planted ? LIMBER_FOOT_CAME_DOWN : LIMBER_FOOT_WENT_UP;
    body->report.foot_flags[side] =
        (planted ? LIMBER_FOOT_PLANTED : 0U) | (planted != foot->planted && !frame->first ? change : 0U);
    foot->planted = planted;
}

void lb_leg_pose(limber_body *body, const frame *frame, limber_side side) {
    const limb *leg = &body->figure.side[side].leg;
    transform hips = frame->spine.bone[LIMBER_BONE_HIPS];
    vec3 hip = transform_point(hips, body->figure.side[side].hip);
    foot_pose foot = stand_foot(body, frame, hip, side);
    free_foot(body, frame, hip, side, &foot);
    absorb_shocks(body, frame, hip, side, &foot);

    vec3 line = vec3_sub(foot.ankle.position, hip);
    float distance = vec3_length(line);
    vec3 direction = vec3_normalize(vec3_add_scaled(line, quat_up(hips.rotation), -1e-6f * leg->length));
    // The knee is a hinge, and its axis lies across the foot.
    vec3 hinge = vec3_lerp(quat_right(hips.rotation), quat_right(foot.ankle.rotation), KNEE_FOLLOWS_FOOT);
    vec3 pole = vec3_normalize(
        vec3_add_scaled(vec3_cross(hinge, direction), vec3_reject(quat_back(hips.rotation), direction), -0.05f));
    limb_pose solved = lb_limb_solve(leg, direction, distance, pole);

    float ground = lesser(frame->floor, frame->foot[side].place.y);
    lift_knee(leg, ground + KNEE_CLEARANCE * body->figure.stride - hip.y, &solved);

    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    rotation[0] = quat_relative(hips.rotation, solved.upper);
    rotation[1] = quat_relative(solved.upper, solved.lower);
    rotation[2] = quat_relative(solved.lower, foot.ankle.rotation);
    rotation[3] = foot.toes;
    report_contact(body, frame, side);
}
