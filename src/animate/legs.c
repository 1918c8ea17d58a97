#include "animate/legs.h"

#define STRAIGHTENING 0.6f // The share of a leg's spare length that is used before the hips sink. All of it would snap.
#define DEEPEST_SINK 0.6f  // Of the leg's length.

// In the pose's space.
typedef struct placed_leg {
    vec3 hip, thigh, shin; // The joint, and the two bones as vectors.
    quat upper, lower, foot;
} placed_leg;

static placed_leg locate_leg(const rest_body *body, const limber_pose *pose, limber_side side) {
    limber_bone root = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
    quat hips = pose->rotation[LIMBER_BONE_HIPS];
    placed_leg leg;
    leg.hip = vec3_add(pose->hips, quat_rotate(hips, body->offset[root]));
    leg.upper = quat_mul(hips, pose->rotation[root]);
    leg.lower = quat_mul(leg.upper, pose->rotation[root + 1]);
    leg.foot = quat_mul(leg.lower, pose->rotation[root + 2]);
    leg.thigh = quat_rotate(leg.upper, body->offset[root + 1]);
    leg.shin = quat_rotate(leg.lower, body->offset[root + 2]);
    return leg;
}

transform lb_legs_locate_ankle(const rest_body *body, const limber_pose *pose, limber_side side) {
    placed_leg leg = locate_leg(body, pose, side);
    return (transform){vec3_add(leg.hip, vec3_add(leg.thigh, leg.shin)), leg.foot};
}

sole lb_legs_locate_sole(const rest_body *body, const limber_pose *pose, limber_side side) {
    const foot_shape *shape = &body->foot[side];
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    transform ankle = lb_legs_locate_ankle(body, pose, side);
    vec3 front = shape->toe;
    if (body->has[toes])
        front = transform_point((transform){body->offset[toes], pose->rotation[toes]},
                                vec3_sub(shape->ball, body->offset[toes]));
    return (sole){transform_point(ankle, shape->heel), transform_point(ankle, front)};
}

sole lb_legs_locate_source_sole(const rest_body *body, const limber_pose *pose, limber_side side) {
    sole foot = lb_legs_locate_sole(body, pose, side);
    if (body->has[limb_bone(LIMBER_BONE_LEFT_TOES, side)])
        return foot;
    vec3 ball = transform_point(lb_legs_locate_ankle(body, pose, side), body->foot[side].ball);
    foot.front.y = maxf(foot.front.y, minf(ball.y, 0));
    return foot;
}

// The most that the hips may rise with the moved foot still in easy reach. Only a leg that stands limits it.
static float highest_lift(const placed_leg *leg, float length, const foot_move *move) {
    vec3 reach = vec3_add(leg->thigh, leg->shin);
    vec3 wanted = vec3_add(reach, move->shift);
    float longest = lerp(vec3_length(reach), length, STRAIGHTENING);
    float lift = root(square(longest) - square(wanted.x) - square(wanted.z)) + wanted.y;
    float influence = move->share * smoothstep(-reach.y, 0.3f * length, 0.55f * length);
    return maxf(lift, -DEEPEST_SINK * length) + square(1 - influence) * length;
}

// The turn of the shin that brings the ankle `distance` from the hip.
static quat bend_knee(const placed_leg *leg, float distance) {
    // A straight leg has no plane of its own, and folds toward its kneecap.
    vec3 plane = vec3_cross(vec3_normalize(leg->thigh), vec3_normalize(leg->shin));
    vec3 hinge = vec3_normalize(vec3_add_scaled(plane, quat_right(leg->upper), -0.5f));
    vec3 thigh = vec3_reject(leg->thigh, hinge);
    vec3 shin = vec3_reject(leg->shin, hinge);
    float level = vec3_dot(thigh, shin);
    float across = vec3_dot(vec3_cross(thigh, shin), hinge);
    float wanted = level + (square(distance) - square(vec3_length(vec3_add(leg->thigh, leg->shin)))) / 2;
    float bend = arc_tangent(root(square(across) + (level - wanted) * (level + wanted)), wanted);
    float change = bend - arc_tangent(fabsf(across), level);
    // A knee that is locked backward straightens to reach farther, and never folds farther back.
    return quat_normalize(quat_about(hinge, across < 0 ? fabsf(change) : change));
}

static void move_foot(limber_pose *pose, limber_side side, const placed_leg *leg, vec3 shift, quat tilt) {
    limber_bone root = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
    vec3 wanted = vec3_add(vec3_add(leg->thigh, leg->shin), shift);
    quat knee = bend_knee(leg, vec3_length(wanted));
    vec3 reach = vec3_add(leg->thigh, quat_rotate(knee, leg->shin));
    quat swing = quat_between(vec3_normalize(reach), vec3_normalize(wanted));
    quat upper = quat_mul(swing, leg->upper);
    quat lower = quat_mul(swing, quat_mul(knee, leg->lower));
    pose->rotation[root] = quat_normalize(quat_relative(pose->rotation[LIMBER_BONE_HIPS], upper));
    pose->rotation[root + 1] = quat_normalize(quat_relative(upper, lower));
    pose->rotation[root + 2] = quat_normalize(quat_relative(lower, quat_mul(tilt, leg->foot)));
}

// From the hip joint to where a person's ankle would be.
static vec3 reach_of(const rest_body *body, const placed_leg *leg) {
    return vec3_add_scaled(vec3_add(leg->thigh, leg->shin), quat_up(leg->foot), -hock_rise(body));
}

void lb_legs_copy_flexion(const rest_body *from_body, const limber_pose *from_rest, const limber_pose *from,
                          const rest_body *body, const limber_pose *rest, limber_pose *to) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        placed_leg at_rest = locate_leg(from_body, from_rest, side), posed = locate_leg(from_body, from, side);
        vec3 was = reach_of(from_body, &at_rest), is = reach_of(from_body, &posed);
        quat turn = quat_mul(posed.upper, quat_inverse(at_rest.upper));
        turn = quat_mul(quat_between(quat_rotate(turn, vec3_normalize(was)), vec3_normalize(is)), turn);

        // Sideways, the new leg points as the source's does, however widely either stands.
        placed_leg own = locate_leg(body, rest, side);
        vec3 standing = reach_of(body, &own);
        turn = quat_mul(turn, quat_about(VEC3_BACK, arc_tangent(was.x, -was.y) - arc_tangent(standing.x, -standing.y)));
        placed_leg leg = {.thigh = quat_rotate(turn, own.thigh),
                          .shin = quat_rotate(turn, own.shin),
                          .upper = quat_mul(turn, own.upper),
                          .lower = quat_mul(turn, own.lower),
                          .foot = posed.foot};
        vec3 wanted = vec3_scale(quat_rotate(turn, standing), vec3_length(is) / vec3_length(was));
        move_foot(to, side, &leg, vec3_sub(wanted, reach_of(body, &leg)), QUAT_IDENTITY);
    }
}

float lb_legs_limit_lift(const rest_body *body, const limber_pose *pose, const foot_move moves[SIDE_COUNT],
                         float lift) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        placed_leg leg = locate_leg(body, pose, side);
        lift = minf(lift, highest_lift(&leg, body->leg[side].upper + body->leg[side].lower, &moves[side]));
    }
    return lift;
}

void lb_legs_move_feet(const rest_body *body, limber_pose *pose, const foot_move moves[SIDE_COUNT], float lift) {
    pose->hips.y += lift;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 shift = vec3_scale(vec3_add_scaled(moves[side].shift, VEC3_UP, -lift), moves[side].share);
        // A nearly straight knee turns a long way for a tiny shift, so rounding errors must not reach it.
        if (vec3_length(shift) > 1e-5f * leg_length(body) || fabsf(moves[side].tilt.w) < 1) {
            placed_leg leg = locate_leg(body, pose, side);
            move_foot(pose, side, &leg, shift, moves[side].tilt);
        }
    }
}
