// While the stick moves the player, the feet pass from their planner or trackers to the host's walk, and then back.
// On the ground a foot is held where it is. It catches up in its next step, and takes one if none comes.
#include "body/feet.h"
#include "body/spaces.h"

// An adult's metres.
#define DOWN_BELOW 0.015f // The height of a sole that is on the ground.
#define HOP_HEIGHT 0.06f
#define FARTHEST_HELD 0.35f // From where its driver has it, before it must step whatever the other foot is doing.
#define NEAR_ENOUGH 0.02f   // To be left there until its next step, or else slipped into place unseen.
#define CATCH_UP_SPEED 2.5f // A second.
#define SLIP_SPEED 0.02f
#define LEASH 0.4f // Of the base pose's hips from the body's. A walk that plays elsewhere is drawn along.

#define PATIENCE 0.15f // Seconds on the ground before it steps only for the change.
#define HOP_SECONDS 0.26f
#define CATCH_UP_HALF_LIFE 0.04f

static bool is_wanted(const limber_body *body, const frame *frame) {
    return body->controls.locomotion && frame->pin.seated <= 0;
}

static bool is_tracked_leg(const limber_body *body, limber_side side) {
    return body->state.tracker[LIMBER_ROLE_LEFT_FOOT + side - LIMBER_ROLE_HIPS].weight > 0;
}

// With no walk to pass them to, tracked legs pass to the planner.
void lb_handover_release(limber_body *body, frame *frame) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        handover_state *state = &body->state.handover[side];
        bool to_planner = is_wanted(body, frame) && !body->controls.base;
        float seated = frame->pin.seated > 0 && body->state.seat.has_foot[side] ? frame->pin.seated : 0;
        if (!to_planner && state->unclaimed + state->share + seated <= 0)
            continue;
        if (to_planner && body->state.planted[side]) // The planner already has it just there.
            state->unclaimed = 1;
        else if (frame->first || to_planner || (state->active && !state->locked) || !is_tracked_leg(body, side))
            state->unclaimed =
                move_toward(state->unclaimed, to_planner ? 1 : 0, frame->seconds / body->prefs.handover_seconds);
        float kept = ease(state->unclaimed, 1, 0);
        frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight *= kept;
        frame->tracker[LIMBER_ROLE_LEFT_KNEE + side].weight *= kept * ease(state->share, 1, 0) * (1 - seated);
    }
}

static foot_pose base_foot(const limber_body *body, const frame *frame, limber_side side) {
    const limber_pose *base = &body->base;
    transform joint = transform_to_body(frame, base_hips(body, frame));
    vec3 astray = vec3_flat(vec3_sub(joint.position, frame->spine.bone[LIMBER_BONE_HIPS].position));
    joint.position = vec3_add(vec3_sub(joint.position, astray), vec3_limit(astray, LEASH * body->figure.stride));
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    for (limber_bone bone = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side); bone < toes; bone++)
        joint = transform_mul(joint, (transform){body->rest->offset[bone], base->rotation[bone]});
    return (foot_pose){joint, base->rotation[toes]};
}

static float clearance_of(const limber_body *body, const frame *frame, transform ankle, limber_side side) {
    return ankle.position.y - frame->ground[side].height - lb_foot_depth(&body->figure.side[side].foot, ankle.rotation);
}

bool lb_base_foot_is_down(const limber_body *body, const frame *frame, limber_side side) {
    float margin = body->state.planted[side] ? 2 * DOWN_BELOW : DOWN_BELOW;
    return clearance_of(body, frame, base_foot(body, frame, side).ankle, side) < margin * body->figure.stride;
}

// The user stands taller than most walks do, so a heel lifts to make up the difference.
static foot_pose within_reach(const struct figure_side *own, vec3 hip, foot_pose pose) {
    if (vec3_distance(hip, pose.ankle.position) <= own->leg.rest_reach)
        return pose;
    transform ground = {transform_point(pose.ankle, vec3_scale(own->foot.ankle, -1)), pose.ankle.rotation};
    vec3 seen_hip = transform_point(transform_inverse(ground), hip);
    foot_pose rolled = lb_foot_roll(
        &own->foot, greater(lb_foot_roll_to_reach(&own->foot, seen_hip, own->leg.rest_reach, 50 * DEGREES), 0));
    return (foot_pose){transform_mul(ground, rolled.ankle), quat_mul(pose.toes, rolled.toes)};
}

static bool must_step(const limber_body *body, const frame *frame, limber_side side) {
    const handover_state *state = &body->state.handover[side];
    float astray = vec3_length(state->offset) / body->figure.stride;
    bool may = body->state.planted[other_side(side)] && body->state.handover[other_side(side)].hop <= 0;
    bool is_still = vec3_length(frame->travel) < 0.1f * body->figure.stride;
    bool is_due =
        astray > NEAR_ENOUGH || (state->unclaimed > 0 && !is_wanted(body, frame) && is_tracked_leg(body, side));
    return astray > FARTHEST_HELD || (may && is_still && is_due && state->waited > PATIENCE);
}

// Returns how far to move the foot from where its drivers have it, with its ball at `ball`. Room space.
static vec3 keep_from_sliding(limber_body *body, const frame *frame, limber_side side, vec3 ball, bool down,
                              bool finished) {
    handover_state *state = &body->state.handover[side];
    float stride = body->figure.stride;
    state->contact = vec3_sub(state->contact, vec3_flat(frame->passage));
    if (state->hop > 0 || (state->locked && down && must_step(body, frame, side)))
        state->hop += frame->seconds / HOP_SECONDS + 1e-6f;
    state->hop = state->hop < 1 ? state->hop : 0;

    bool locked = down && state->hop <= 0;
    if (locked && state->locked) {
        state->offset = vec3_sub(state->contact, ball);
        state->waited += frame->seconds;
        if (finished && state->waited > PATIENCE && vec3_length(state->offset) <= NEAR_ENOUGH * stride)
            state->offset = vec3_add(state->offset,
                                     vec3_limit(vec3_scale(state->offset, -1), SLIP_SPEED * stride * frame->seconds));
    } else {
        // A stepping foot rises before it moves.
        float free = state->hop > 0 && down ? ease(state->hop, 0.07f, 0.4f) : 1;
        vec3 held = state->hop > 0 ? vec3_lerp(vec3_sub(state->contact, ball), state->offset, free) : state->offset;
        vec3 made_up = vec3_scale(held, 1 - decay(CATCH_UP_HALF_LIFE, frame->seconds * free));
        state->offset = vec3_sub(held, vec3_limit(made_up, CATCH_UP_SPEED * stride * frame->seconds));
        state->waited = 0;
    }
    state->locked = locked;
    state->contact = vec3_add(ball, state->offset);
    state->active = !finished || state->hop > 0 || vec3_length(state->offset) > 5e-4f * stride;
    return vec3_add_scaled(state->offset, VEC3_UP, HOP_HEIGHT * stride * square(4 * state->hop * (1 - state->hop)));
}

bool lb_foot_hand_over(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose,
                       bool *planted) {
    handover_state *state = &body->state.handover[side];
    bool wanted = is_wanted(body, frame);
    if (!wanted && !state->active && state->share + state->unclaimed <= 0)
        return false;
    float goal = wanted && body->controls.base ? 1 : 0;
    if (!state->active) // Nothing is held yet, but a foot that is down must not start to change.
        *state = (handover_state){.share = state->share, .unclaimed = state->unclaimed};
    bool bears_all = state->locked && !body->state.planted[other_side(side)];
    if (frame->first || (state->active && !bears_all))
        state->share = move_toward(state->share, goal, frame->seconds / body->prefs.handover_seconds);

    // The base pose outlasts the controls' pointer to it, so a foot can always leave it smoothly.
    const struct figure_side *own = &body->figure.side[side];
    if (state->share > 0)
        *pose = foot_pose_blend(*pose, base_foot(body, frame, side), ease(state->share, 0, 1));
    float clearance = clearance_of(body, frame, pose->ankle, side);
    pose->ankle.position.y += greater(-clearance, 0) * state->share;
    bool down = state->share > 0 || state->active ? clearance < DOWN_BELOW * body->figure.stride : *planted;

    bool to_planner = wanted && !body->controls.base;
    bool finished =
        state->share == goal && (!is_tracked_leg(body, side) || state->unclaimed == (to_planner ? 1.0f : 0.0f));
    if (state->active || !finished) {
        vec3 ball = to_room(frame, vec3_flat(transform_point(pose->ankle, vec3_sub(own->foot.ball, own->foot.ankle))));
        vec3 offset = keep_from_sliding(body, frame, side, ball, down, finished);
        pose->ankle.position = vec3_add(pose->ankle.position, to_body(frame, offset));
    }
    *planted = down && state->hop <= 0;
    if (state->share <= 0 && !state->active)
        return false;
    if (wanted && state->share >= 1)
        lb_foot_inform_planner(body, frame, pose->ankle, *planted, side);
    *pose = within_reach(own, hip, *pose);
    return true;
}
