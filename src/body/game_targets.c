// Calibrated targets for a game that solves its own body.
#include "body/body.h"

// With no tracker, the game's pelvis keeps its place and tilt, and only turns to the body's heading.
static transform pelvis(const body_frame *frame, transform game) {
    const tracking *tracking = &frame->tracking;
    quat facing = room_to_world(tracking, (transform){VEC3_ZERO, frame->targets.facing}).rotation;
    quat seen = quat_relative(facing, game.rotation);
    quat tilt = quat_relative(quat_normalize((quat){0, seen.y, 0, seen.w}), seen);
    transform made = {game.position, quat_mul(facing, tilt)};

    const observed_joint *place = &frame->seen.joint[LIMBER_ROLE_HIPS], *turn = &frame->seen.hips_turn;
    if (place->weight > 0)
        made.position = vec3_lerp(made.position, room_to_world(tracking, place->pose).position, place->weight);
    if (turn->weight > 0)
        made.rotation = quat_blend(made.rotation, room_to_world(tracking, turn->pose).rotation, turn->weight);
    return made;
}

static transform tracked_joint(const limber_body *body, limber_role role) {
    bool is_foot = role == LIMBER_ROLE_LEFT_FOOT || role == LIMBER_ROLE_RIGHT_FOOT;
    transform room =
        is_foot ? body->state.solve.foot[role - LIMBER_ROLE_LEFT_FOOT].lock.ankle : body->frame.seen.joint[role].pose;
    return room_to_world(&body->frame.tracking, room);
}

float limber_body_blend_target(const limber_body *body, limber_role role, float weight, limber_transform *target) {
    if (role < LIMBER_ROLE_HIPS || role >= LIMBER_ROLE_COUNT || !(weight > 0) || !has_started(body) ||
        body->calibration.pose == LIMBER_CALIBRATION_NO_POSE)
        return 0;
    bool is_pelvis = role == LIMBER_ROLE_HIPS;
    float share = minf(weight, 1) * (is_pelvis ? 1 : body->frame.seen.joint[role].weight);
    if (share <= 0)
        return 0;
    transform own = is_pelvis ? pelvis(&body->frame, *target) : tracked_joint(body, role);
    *target = share < 1 ? transform_blend(*target, own, share) : own;
    return share;
}
