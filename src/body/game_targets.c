// Calibrated targets for a game that solves its own body.
#include "body/feet.h"
#include "body/spaces.h"

void lb_game_targets_finish(limber_body *body, frame *frame) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        tracker *foot = &frame->tracker[LIMBER_ROLE_LEFT_FOOT + side];
        bool planted = false;
        if (foot->weight > 0) {
            foot->pose = lb_foot_track(body, frame, side, &planted).ankle;
            body->state.foothold[side] = vec3_scale(
                vec3_add(frame->origin, to_room(frame, vec3_flat(foot->pose.position))), 1 / frame->fit.scale);
        }
        body->state.planted[side] = planted;
        body->state.gait.step[side] = (step_state){.to.place.y = frame->ground[side].height, .phase = 1};
    }
}

static transform tracker_in_world(const frame *frame, const tracker *tracker) {
    return room_to_world(frame, transform_to_room(frame, tracker->pose));
}

// With no tracker, the game's pelvis keeps its place and tilt, and only turns to the body's heading.
static transform pelvis(const frame *frame, transform game) {
    quat facing = room_to_world(frame, (transform){VEC3_ZERO, frame->facing}).rotation;
    quat seen = quat_relative(facing, game.rotation);
    quat tilt = quat_relative(quat_normalize((quat){0, seen.y, 0, seen.w}), seen);
    transform made = {game.position, quat_mul(facing, tilt)};

    const tracker *place = &frame->tracker[LIMBER_ROLE_HIPS];
    if (place->weight > 0)
        made.position = vec3_lerp(made.position, tracker_in_world(frame, place).position, place->weight);
    if (frame->hips_rotation.weight > 0)
        made.rotation = quat_blend(made.rotation, tracker_in_world(frame, &frame->hips_rotation).rotation,
                                   frame->hips_rotation.weight);
    return made;
}

float limber_body_blend_target(const limber_body *body, limber_role role, float weight, limber_transform *target) {
    if (role < LIMBER_ROLE_HIPS || role >= LIMBER_ROLE_COUNT || !(weight > 0) || !body->state.started ||
        body->calibration.pose == LIMBER_CALIBRATION_NO_POSE)
        return 0;
    const frame *frame = &body->frame;
    bool is_pelvis = role == LIMBER_ROLE_HIPS;
    float share = lesser(weight, 1) * (is_pelvis ? 1 : frame->tracker[role].weight);
    if (share <= 0)
        return 0;
    transform own = is_pelvis ? pelvis(frame, *target) : tracker_in_world(frame, &frame->tracker[role]);
    *target = share < 1 ? transform_blend(*target, own, share) : own;
    return share;
}
