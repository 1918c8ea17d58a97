// A player with no headset: a head from their position and mouse look, and arms that swing with their stride.
#include "body/body.h"

#define CROUCH_DROP 0.32f // Of the head's height.
#define STEEPEST_GAZE (85 * DEGREES)
#define NECK_PITCH_SHARE 0.3f
#define ARM_SWING 0.55f // Of how far the opposite foot is ahead of the other, as a share of the legs' length.

// Straight legs could not stride, so the head comes down with the pace, and more as the feet part.
static float find_dip(limber_body *body, const frame *frame) {
    const body_state *state = &body->state;
    float stride = body->figure.stride;
    float speed = vec3_length(vec3_flat(state->motion.head_lead[PACE_BRISK])) / (pace_seconds(PACE_BRISK) * stride);
    float parted = vec3_length(state->gait.spread);
    float dip =
        0.012f * square(lesser(speed, 2.5f)) + 0.035f * lesser(square(parted / stride), 1) * ramp(speed, 0.2f, 1);
    return smooth(&body->state.desktop_dip, frame->first ? 0 : dip * stride, smoothing_over(0.06f, frame->seconds));
}

transform lb_desktop_headset(limber_body *body, const frame *frame) {
    const limber_desktop *desktop = &body->state.given.desktop;
    const figure *figure = &body->figure;
    transform feet = pose_from_world(&frame->space, (transform){desktop->position, quat_about(VEC3_UP, desktop->yaw)});
    float pitch = clamp(desktop->pitch, -STEEPEST_GAZE, STEEPEST_GAZE);
    float drop = greater(CROUCH_DROP * clamp(desktop->crouch, 0, 1) * figure->head.y, find_dip(body, frame));

    vec3 neck = vec3_scale(figure->spine.offset[LIMBER_BONE_HEAD], figure->spine.has_neck);
    vec3 nod = vec3_sub(quat_rotate(quat_about(VEC3_RIGHT, NECK_PITCH_SHARE * pitch), neck), neck);
    transform head = {vec3_add_scaled(vec3_add(figure->head, nod), VEC3_DOWN, drop), quat_about(VEC3_RIGHT, pitch)};
    return transform_mul(feet, (transform){transform_point(head, figure->eye), head.rotation});
}

vec3 lb_desktop_arm_swing(const limber_body *body, limber_side side) {
    const struct figure_side *own = &body->figure.side[side];
    float apart = -side_sign(side) * body->state.gait.spread.z / own->leg.length;
    float travel = smoothed_value(body->state.gait.travel);
    float running = ease(smoothed_value(body->state.desktop_dip) / body->figure.stride, 0.05f, 0.08f);
    float swing = soft_limit(ARM_SWING * apart * travel, 0.55f);
    // The wrist rises along its arc, and a runner's elbows are bent.
    vec3 way = {0, 0.6f * square(swing) + running * (0.3f - 0.3f * swing), swing - 0.25f * running};
    return vec3_scale(way, own->arm.length);
}
