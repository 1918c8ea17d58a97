// One leg: how its foot rolls on the ground, and where its knee points.
#include "body/body.h"

#define KNEELING_ROLL (75 * DEGREES)
#define KNEE_CLEARANCE 0.04f   // An adult's metres.
#define KNEE_FOLLOWS_FOOT 0.8f // The rest follows the hips.

// Fast legs share their last stretch with the heel, so that the knee neither locks nor buckles in one frame.
#define SPRING_ZONE 0.08f // Metres beyond a flat foot's reach at which the knee starts to give.
#define SPRING_SLOPE 1.2f
#define MOST_SPRING_BEND 0.12f

#define LIFTED_GAP 0.003f // A foot that its leg cannot reach by this much has left the ground.

// The farthest that the ankle may be from the hip in this frame.
static float allowed_reach(const limber_body *body, const frame *frame, limber_side side, float flat_distance) {
    const limb *leg = &body->figure.side[side].leg;
    float stride = body->figure.stride;
    float spring =
        greater(body->state.motion.bounce, body->tuning->walk_spring * smoothed_value(body->state.gait.travel));
    float soft = SPRING_SLOPE * fabsf(leg->length + SPRING_ZONE * stride - flat_distance);
    float straightening =
        (body->state.gait.foot[side].knee_bend - leg->least_bend) * decay(body->tuning->knee_half_life, frame->seconds);
    float bend =
        greater(spring * lesser(soft, MOST_SPRING_BEND * stride), lesser(straightening, 2 * MOST_SPRING_BEND * stride));
    return lb_limb_reach(leg, leg->least_bend + (frame->first ? 0 : bend));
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
    const foot_goal *goal = &frame->foot[side];
    vec3 hip_over_foot = quat_unrotate(goal->rotation, vec3_sub(hip, goal->place));
    float reach = allowed_reach(body, frame, side, vec3_distance(hip_over_foot, foot->ankle));
    float roll =
        greater(chosen_roll(body, frame, hip_over_foot, side), lb_foot_roll_to_reach(foot, hip_over_foot, reach));
    foot_pose pose = lb_foot_roll(foot, roll);
    pose.ankle = transform_mul((transform){goal->place, goal->rotation}, pose.ankle);

    // A leg that cannot reach straightens before its foot leaves the ground, unless it is springing off.
    const limb *leg = &body->figure.side[side].leg;
    vec3 line = vec3_sub(pose.ankle.position, hip);
    float distance = vec3_length(line);
    float longest = lerp(lb_limb_reach(leg, leg->least_bend), reach, body->state.motion.bounce);
    float gap = greater(distance - longest, 0);
    pose.ankle.position = vec3_add_scaled(pose.ankle.position, line, -gap / (distance + TINY));
    body->state.gait.foot[side].gap = greater(gap - LIFTED_GAP * body->figure.stride, 0);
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

    vec3 line = vec3_sub(foot.ankle.position, hip);
    float distance = vec3_length(line);
    vec3 direction = vec3_normalize(vec3_add_scaled(line, quat_up(hips.rotation), -1e-6f * leg->length));
    // The knee is a hinge, and its axis lies across the foot.
    vec3 hinge = vec3_lerp(quat_right(hips.rotation), quat_right(foot.ankle.rotation), KNEE_FOLLOWS_FOOT);
    vec3 pole = vec3_normalize(
        vec3_add_scaled(vec3_cross(hinge, direction), vec3_reject(quat_back(hips.rotation), direction), -0.05f));
    limb_pose solved = lb_limb_solve(leg, direction, distance, pole);
    body->state.gait.foot[side].knee_bend = lb_limb_bend(leg, distance);
    float ground = lesser(frame->floor, frame->foot[side].place.y);
    lift_knee(leg, ground + KNEE_CLEARANCE * body->figure.stride - hip.y, &solved);

    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    rotation[0] = quat_relative(hips.rotation, solved.upper);
    rotation[1] = quat_relative(solved.upper, solved.lower);
    rotation[2] = quat_relative(solved.lower, foot.ankle.rotation);
    rotation[3] = foot.toes;
    report_contact(body, frame, side);
}
