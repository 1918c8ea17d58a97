// Keeps a low body's changes smooth. Near the floor a trunk or a leg often has two ways to lie, and the rules can go
// from one to the other in a frame. Here each may only accelerate as a body's can.
#include "body/feet.h"

// Radians a second squared.
#define TRUNK 50.0f
#define THIGH 45.0f
#define KNEE 65.0f
#define ANKLE 90.0f
#define UNLIMITED 40.0f // Times those, as the limits come in or go.

#define RELEASE_SECONDS 0.8f
#define SWING_PER_DEPTH 0.8f
#define ASIDE_PER_DEPTH 0.15f

void lb_inertia_weigh(limber_body *body, const frame *frame) {
    inertia_state *state = &body->state.inertia;
    float pelvis = (body->state.torso.pelvis.y - frame->floor) / body->figure.pelvis.y;
    float low = greater(ease(frame->height, 0.7f, 0.6f), frame->first ? 0 : ease(pelvis, 0.65f, 0.5f));
    low = greater(low, ramp(frame->stance.upright, 1, 0.9f));
    state->age = state->weight > 0 && !frame->first ? lesser(state->age + 1, 2) : 0;
    state->weight = greater(low, state->weight - frame->seconds / RELEASE_SECONDS);
}

// `free` is how much of the joint is inferred rather than tracked.
static quat follow(const limber_body *body, const frame *frame, slew *state, quat goal, float acceleration,
                   float free) {
    const inertia_state *inertia = &body->state.inertia;
    float weight = inertia->weight * free;
    if (inertia->age > 1 && weight > 0)
        return slew_toward(state, goal, acceleration * lerp(1, UNLIMITED, square(square(1 - weight))), frame->seconds);
    // It takes two frames to know the velocity to go on with.
    vec3 turned = inertia->age > 0 ? turn_between(state->goal, goal) : VEC3_ZERO;
    *state = (slew){goal, goal, vec3_limit(vec3_scale(turned, 1 / (frame->seconds + TINY)), FASTEST_SLEW)};
    return goal;
}

static quat follow_in_room(const limber_body *body, const frame *frame, slew *state, quat goal, float acceleration,
                           float free) {
    return quat_relative(frame->facing, follow(body, frame, state, quat_mul(frame->facing, goal), acceleration, free));
}

void lb_inertia_steady_torso(limber_body *body, frame *frame) {
    inertia_state *state = &body->state.inertia;
    if (state->weight <= 0)
        return;
    float free = 1 - greater(frame->hips_rotation.weight, frame->tracker[LIMBER_ROLE_CHEST].weight);
    spine_goal *torso = &frame->torso;
    torso->hips = follow_in_room(body, frame, &state->hips, torso->hips, TRUNK, free);
    torso->chest = follow_in_room(body, frame, &state->chest, torso->chest, TRUNK, free);
    if (free > 0)
        lb_torso_hang(&body->figure, frame);
}

// Turns a bone no more than keeps its end above `lowest`, and nearly so above `clear`, which are heights from its
// start. One that points straight down goes `aside`.
static quat keep_up(quat rotation, vec3 bone, float lowest, float clear, vec3 aside) {
    vec3 now = quat_rotate(rotation, bone);
    clear = greater(clear, lowest);
    float depth = clear - now.y;
    if (depth <= 0)
        return rotation;
    // An upright bone must swing far to rise a little, so it may sink into its clearance rather than jump.
    float length = vec3_length(bone);
    float out = lesser(root(square(length) - square(clear)), vec3_length(vec3_flat(now)) + SWING_PER_DEPTH * depth);
    float height = clamp(clear < 0 ? -root(square(length) - square(out)) : clear, lowest, 0.95f * length);
    vec3 way = vec3_normalize(vec3_flat(vec3_add_scaled(now, aside, ASIDE_PER_DEPTH * depth)));
    return bone_aim(rotation, now, vec3_add_scaled((vec3){0, height, 0}, way, root(square(length) - square(height))));
}

void lb_inertia_steady_leg(limber_body *body, const frame *frame, vec3 hip, float ground, limber_side side,
                           posed_leg *leg) {
    if (body->state.inertia.weight <= 0)
        return;
    slew *state = body->state.inertia.leg[side];
    float tracked = greater(frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight,
                            frame->tracker[LIMBER_ROLE_LEFT_KNEE + side].weight);
    float free = 1 - greater(greater(tracked, frame->pin.seated), body->state.handover[side].share);
    limb_pose *limb = &leg->limb;
    quat upper = follow_in_room(body, frame, &state[0], limb->upper, THIGH, free);
    quat knee = follow(body, frame, &state[1], quat_relative(limb->upper, limb->lower), KNEE, free);
    quat ankle = follow(body, frame, &state[2], quat_relative(limb->lower, leg->foot.ankle.rotation), ANKLE, free);
    if (free <= 0)
        return;

    // On its way it keeps as clear of the floor as its goal does, or as a joint that lies on it.
    const struct figure_side *own = &body->figure.side[side];
    float clear = KNEE_CLEARANCE * body->figure.stride + ground - hip.y;
    float lowest = 0.005f * body->figure.stride + ground - hip.y;
    vec3 outward = vec3_scale(quat_right(frame->torso.hips), side_sign(side));
    vec3 thigh = {0, -own->leg.upper, 0};
    vec3 shin = {0, -own->leg.lower, 0};
    vec3 toes = vec3_sub(own->foot.ball, own->foot.ankle);
    float goal_toes = limb->end.y + quat_rotate(leg->foot.ankle.rotation, toes).y;
    limb->upper = keep_up(upper, thigh, lowest, lesser(clear, limb->joint.y), outward);
    limb->joint = quat_rotate(limb->upper, thigh);
    // Toes that point at the floor lift the ankle, since they could only get out of the way with a flick.
    quat foot = quat_mul(quat_mul(limb->upper, knee), ankle);
    float toes_clear = lesser(ground - hip.y + own->foot.ball.y, goal_toes);
    float ankle_clear = greater(lesser(clear, limb->end.y), toes_clear - quat_rotate(foot, toes).y);
    limb->lower = keep_up(quat_mul(limb->upper, knee), shin, lowest - limb->joint.y, ankle_clear - limb->joint.y,
                          quat_back(limb->upper));
    limb->end = vec3_add(limb->joint, quat_rotate(limb->lower, shin));
    leg->foot.ankle.rotation = keep_up(foot, toes, lesser(lowest, ground - hip.y + own->foot.ball.y) - limb->end.y,
                                       toes_clear - limb->end.y, quat_up(foot));

    state[0].shown = quat_mul(frame->facing, limb->upper);
    state[1].shown = quat_relative(limb->upper, limb->lower);
    state[2].shown = quat_relative(limb->lower, leg->foot.ankle.rotation);
}
