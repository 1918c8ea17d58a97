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
#define OUT_PER_DEPTH 0.8f
#define ASIDE_PER_DEPTH 0.15f

void lb_inertia_weigh(limber_body *body, const frame *frame) {
    inertia_state *state = &body->state.inertia;
    real pelvis = (body->state.torso.pelvis.y - frame->floor) / body->figure.pelvis.y;
    real low = greater(ease(frame->height, 0.7f, 0.6f), frame->first ? wide(0) : ease(pelvis, 0.65f, 0.5f));
    low = greater(low, ramp(frame->stance.upright, 1, 0.9f));
    state->age = frame->first ? wide(0) : pick(state->weight > 0, lesser(state->age + 1, 2), 0);
    state->weight = greater(low, state->weight - frame->seconds / RELEASE_SECONDS);
}

// `free` is how much of the joint is inferred rather than tracked.
static quat steady(const limber_body *body, const frame *frame, slew *state, quat goal, real acceleration, real free) {
    const inertia_state *inertia = &body->state.inertia;
    real weight = inertia->weight * free;
    mask is_limited = (inertia->age > 1) & (weight > 0);
    if (!any_lane(inertia->age > 0)) { // What it held is stale.
        *state = (slew){goal, goal, VEC3_ZERO};
        return goal;
    }
    slew was = *state;
    if (!all_lanes(is_limited)) {
        // It takes two frames to know the velocity to go on with.
        vec3 turned = pick_struct(inertia->age > 0, turn_between(was.goal, goal), VEC3_ZERO);
        *state = (slew){goal, goal, vec3_limit(vec3_scale(turned, 1 / (frame->seconds + TINY)), FASTEST_SLEW)};
    }
    if (any_lane(is_limited))
        set_where(
            is_limited, *state,
            slew_after(&was, goal, acceleration * lerp(1, UNLIMITED, square(square(1 - weight))), frame->seconds));
    return state->shown;
}

static quat steady_in_room(const limber_body *body, const frame *frame, slew *state, quat goal, real acceleration,
                           real free) {
    return quat_relative(frame->facing, steady(body, frame, state, quat_mul(frame->facing, goal), acceleration, free));
}

void lb_inertia_steady_torso(limber_body *body, frame *frame) {
    mask is_low = body->state.inertia.weight > 0;
    if (!any_lane(is_low))
        return;
    real free = 1 - greater(frame->hips_rotation.weight, frame->tracker[LIMBER_ROLE_CHEST].weight);
    spine_goal steadied = frame->torso;
    steadied.hips = steady_in_room(body, frame, &body->state.slews.hips, steadied.hips, wide(TRUNK), free);
    steadied.chest = steady_in_room(body, frame, &body->state.slews.chest, steadied.chest, wide(TRUNK), free);
    if (!any_lane(free > 0))
        return;
    set_where(is_low, frame->torso, steadied);
    lb_torso_hang(&body->figure, frame);
}

// Turns a bone no more than keeps its end above `lowest`, and nearly so above `clear`, which are heights from its
// start. One that points straight down goes `aside`.
static quat keep_up(quat rotation, vec3 bone, real lowest, real clear, vec3 aside) {
    vec3 now = quat_rotate(rotation, bone);
    clear = greater(clear, lowest);
    real depth = clear - now.y;
    if (!any_lane(depth > 0))
        return rotation;
    // An upright bone must swing far to rise a little, so it may sink into its clearance rather than jump.
    real length = vec3_length(bone);
    real out = lesser(root(square(length) - square(clear)), vec3_length(vec3_flat(now)) + OUT_PER_DEPTH * depth);
    real height = clamp(pick(clear < 0, -root(square(length) - square(out)), clear), lowest, 0.95f * length);
    vec3 way = vec3_normalize(vec3_flat(vec3_add_scaled(now, aside, ASIDE_PER_DEPTH * depth)));
    vec3 raised = vec3_add_scaled(VEC3(0, height, 0), way, root(square(length) - square(height)));
    return pick_struct(depth > 0, bone_aim(rotation, now, raised), rotation);
}

void lb_inertia_steady_leg(limber_body *body, const frame *frame, vec3 hip, real ground, limber_side side,
                           posed_leg *leg) {
    mask is_low = body->state.inertia.weight > 0;
    if (!any_lane(is_low))
        return;
    slew *state = body->state.slews.leg[side];
    real tracked = greater(frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight,
                           frame->tracker[LIMBER_ROLE_LEFT_KNEE + side].weight);
    real free = 1 - greater(greater(tracked, frame->pin.seated), frame->handed[side]);
    posed_leg steadied = *leg;
    limb_pose *limb = &steadied.limb;
    quat upper = steady_in_room(body, frame, &state[0], limb->upper, wide(THIGH), free);
    quat knee = steady(body, frame, &state[1], quat_relative(limb->upper, limb->lower), wide(KNEE), free);
    quat ankle =
        steady(body, frame, &state[2], quat_relative(limb->lower, leg->foot.ankle.rotation), wide(ANKLE), free);
    if (!any_lane(free > 0))
        return;

    // On its way it keeps as clear of the floor as its goal does, or as a joint that lies on it.
    const struct figure_side *own = &body->figure.side[side];
    real clear = KNEE_CLEARANCE * body->figure.stride + ground - hip.y;
    real lowest = 0.005f * body->figure.stride + ground - hip.y;
    vec3 outward = vec3_scale(quat_right(frame->torso.hips), side_sign(side));
    vec3 thigh = VEC3(0, -own->leg.upper, 0);
    vec3 shin = VEC3(0, -own->leg.lower, 0);
    vec3 toes = vec3_sub(own->foot.ball, own->foot.ankle);
    real goal_toes = limb->end.y + quat_rotate(leg->foot.ankle.rotation, toes).y;
    limb->upper = keep_up(upper, thigh, lowest, lesser(clear, limb->joint.y), outward);
    limb->joint = quat_rotate(limb->upper, thigh);
    // Toes that point at the floor lift the ankle, since they could only get out of the way with a flick.
    quat foot = quat_mul(quat_mul(limb->upper, knee), ankle);
    real toes_clear = lesser(ground - hip.y + own->foot.ball.y, goal_toes);
    real ankle_clear = greater(lesser(clear, limb->end.y), toes_clear - quat_rotate(foot, toes).y);
    limb->lower = keep_up(quat_mul(limb->upper, knee), shin, lowest - limb->joint.y, ankle_clear - limb->joint.y,
                          quat_back(limb->upper));
    limb->end = vec3_add(limb->joint, quat_rotate(limb->lower, shin));
    steadied.foot.ankle.rotation = keep_up(foot, toes, lesser(lowest, ground - hip.y + own->foot.ball.y) - limb->end.y,
                                           toes_clear - limb->end.y, quat_up(foot));

    state[0].shown = quat_mul(frame->facing, limb->upper);
    state[1].shown = quat_relative(limb->upper, limb->lower);
    state[2].shown = quat_relative(limb->lower, steadied.foot.ankle.rotation);
    set_where(is_low, *leg, steadied);
}
