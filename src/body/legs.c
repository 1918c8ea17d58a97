// One leg: how its foot rolls on the ground, and where its knee points.
#include "body/body.h"

#define INSTEP_DOWN (145 * DEGREES) // A kneeling foot's pitch.
#define KNEE_CLEARANCE 0.04f        // An adult's metres.

#define NEAREST_ANKLES 0.1f
#define KNEE_FOLLOWS_FOOT 0.8f // The rest follows the hips.

#define LIFTED_GAP 0.003f // A foot that its leg cannot reach by this much has left the ground.

// Near straight, a knee moves many times faster than its hip, so it would lock and buckle within a frame. Up to this
// bend it has a smooth motion of its own instead, and the heel lifts to make up the difference.
#define SOFT_BEND 0.12f
#define JUMPING_BEND 0.07f // More, after a fast rise or fall.

// 1 in mid-swing, and 0 at either end of it.
static float airborne(const foot_state *foot) {
    return ease(foot->phase, 0, 0.15f) * ease(foot->phase, 1, 0.75f);
}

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
        bend = lesser(
            bend,
            lb_limb_bend(leg, on_tiptoe + (ahead > 0 ? 3 * ahead : body->tuning->landing_foresight * bounce * ahead)));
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
    return (frame->foot[side].roll + walking * travel) * frame->stance.upright;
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
    // A foot that lands or bears the weight is not given up for a soft knee, unless the body is springing off it.
    foot_state *state = &body->state.gait.foot[side];
    const foot_state *other = &body->state.gait.foot[other_side(side)];
    float relieved =
        other->phase < 1 ? 0 : ease(other->down_for, 0, 0.05f) * ease(state->down_for - other->down_for, 0, 0.05f);
    float soft = greater(state->phase < 1 ? ease(state->phase, 1, 0.7f) : relieved, body->state.motion.bounce);
    float gap = greater(length - lerp(lb_limb_reach(leg, leg->least_bend), reach, soft), 0);
    pose.ankle.position = vec3_add_scaled(pose.ankle.position, line, -gap / (length + TINY));
    pose.ankle = transform_mul((transform){goal->place, goal->rotation}, pose.ankle);
    state->gap = greater(gap - LIFTED_GAP * stride, 0);
    return pose;
}

// A kneeling body's feet lie on their insteps, and a lying one's roll with its hips. An upturned one's go up with them.
static void free_foot(const limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose) {
    const struct figure_side *own = &body->figure.side[side];
    float upturned = ease(quat_up(frame->torso.hips).y, -0.3f, -0.9f);
    float grounded = lesser(frame->stance.kneel + frame->stance.lie, 1);
    float free = greater(grounded, upturned);
    if (free <= 0)
        return;
    quat kneeling = quat_mul(frame->foot[side].rotation, quat_about(VEC3_RIGHT, -INSTEP_DOWN));
    quat relaxed = quat_mul(frame->torso.hips, quat_about(VEC3_RIGHT, -45 * DEGREES));
    pose->ankle.rotation =
        quat_mix(pose->ankle.rotation, kneeling, lesser(frame->stance.kneel * (1 + frame->stance.lie), 1));
    pose->ankle.rotation = quat_blend(pose->ankle.rotation, relaxed, greater(frame->stance.lie, upturned));
    pose->toes = quat_blend(pose->toes, QUAT_IDENTITY, free);

    vec3 ground = frame->foot[side].place;
    vec3 lying = {ground.x, ground.y + KNEE_CLEARANCE * body->figure.stride, ground.z};
    vec3 ankle = vec3_lerp(pose->ankle.position, lying, grounded);
    vec3 aloft = vec3_add_scaled(hip, quat_rotate(frame->torso.hips, (vec3){0.4f * side_sign(side), -0.85f, 0}),
                                 own->leg.length);
    ankle = vec3_lerp(ankle, aloft, upturned);
    ankle.y = greater(ankle.y, ground.y + lb_foot_depth(&own->foot, pose->ankle.rotation));
    pose->ankle.position = ankle;
}

// Rests a knee that would sink on the floor instead, and aims the shin again from there.
static void lift_knee(const limb *leg, float lowest, vec3 outward, limb_pose *pose) {
    if (pose->joint.y >= lowest)
        return;
    float height = lesser(lowest, 0.9f * leg->upper);
    // A thigh that points straight down has no way of its own to go, and splays outward.
    vec3 way = vec3_normalize(vec3_flat(vec3_add_scaled(pose->joint, outward, 1.5f * (lowest - pose->joint.y))));
    vec3 knee = vec3_add_scaled((vec3){0, height, 0}, way, root(square(leg->upper) - square(height)));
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
    float share = greater(ease(state->phase, 1, 0.65f), ease(state->gap, 0, 0.05f * body->figure.stride));
    share = greater(share, frame->stance.lie + frame->stance.kneel);
    swing = vec3_scale(swing, share);
    tilt = vec3_scale(tilt, share);
    fold *= share;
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

// The last guard against crossed legs moves whichever foot is in the air.
static void keep_ankles_apart(const limber_body *body, const frame *frame, foot_pose foot[SIDE_COUNT]) {
    // Across the legs, which may both trail to one side.
    vec3 ankles = vec3_middle(foot[LIMBER_LEFT].ankle.position, foot[LIMBER_RIGHT].ankle.position);
    vec3 right = vec3_reject(vec3_flat(quat_right(frame->torso.hips)), vec3_normalize(vec3_sub(ankles, frame->pelvis)));
    float apart = vec3_dot(vec3_sub(foot[LIMBER_RIGHT].ankle.position, foot[LIMBER_LEFT].ankle.position), right);
    float lacking =
        soft_positive(NEAREST_ANKLES * body->figure.stride * vec3_length(right) - apart, 0.02f * body->figure.stride);

    float speed = vec3_length(frame->motion.head[PACE_QUICK]) / body->figure.size;
    lacking = soft_limit(lacking, (0.1f + 0.1f * speed) * body->figure.stride) * frame->stance.upright;
    float free[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const foot_state *state = &body->state.gait.foot[side];
        free[side] = greater(airborne(state), ease(state->gap, 0, 0.02f * body->figure.stride));
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float distance = lacking * free[side] / greater(free[LIMBER_LEFT] + free[LIMBER_RIGHT], 1);
        vec3 push = vec3_scale(vec3_normalize(right), side_sign(side) * distance);
        foot[side].ankle.position = vec3_add(foot[side].ankle.position, (vec3){push.x, greater(push.y, 0), push.z});
    }
}

static void pose_leg(limber_body *body, const frame *frame, vec3 hip, foot_pose foot, limber_side side) {
    const limb *leg = &body->figure.side[side].leg;
    transform hips = frame->spine.bone[LIMBER_BONE_HIPS];
    vec3 line = vec3_sub(foot.ankle.position, hip);
    float distance = vec3_length(line);
    foot_state *state = &body->state.gait.foot[side];
    vec3 direction = lb_limb_direction(leg, frame->first ? VEC3_DOWN : state->direction, line,
                                       frame->first ? LONG_AGO : frame->seconds);
    state->direction = direction;
    // The knee is a hinge, and its axis lies across the foot.
    float toe_in = vec3_dot(quat_right(foot.ankle.rotation), quat_back(hips.rotation)) * -side_sign(side);
    float follows = lerp(KNEE_FOLLOWS_FOOT, 0.4f, ramp(toe_in, 0, 0.4f)); // Knees that turned in would knock.
    vec3 hinge = vec3_lerp(quat_right(hips.rotation), quat_right(foot.ankle.rotation), follows);
    vec3 pole = vec3_normalize(
        vec3_add_scaled(vec3_cross(hinge, direction), vec3_reject(quat_back(hips.rotation), direction), -0.05f));
    limb_pose solved = lb_limb_solve(leg, direction, distance, pole);

    float ground = lesser(frame->floor, frame->foot[side].place.y);
    lift_knee(leg, ground + KNEE_CLEARANCE * body->figure.stride - hip.y, vec3_scale(hinge, side_sign(side)), &solved);

    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    rotation[0] = quat_relative(hips.rotation, solved.upper);
    rotation[1] = quat_relative(solved.upper, solved.lower);
    rotation[2] = quat_relative(solved.lower, foot.ankle.rotation);
    rotation[3] = foot.toes;
    report_contact(body, frame, side);
}

void lb_legs_pose(limber_body *body, const frame *frame) {
    vec3 hip[SIDE_COUNT];
    foot_pose foot[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        hip[side] = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], body->figure.side[side].hip);
        foot[side] = stand_foot(body, frame, hip[side], side);
        free_foot(body, frame, hip[side], side, &foot[side]);
        absorb_shocks(body, frame, hip[side], side, &foot[side]);
    }
    keep_ankles_apart(body, frame, foot);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        pose_leg(body, frame, hip[side], foot[side], side);
}
