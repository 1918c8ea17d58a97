// Planned feet that are not standing on the ground: on a body that is off its feet, or in the air.
#include "body/feet.h"

#define INSTEP_DOWN (145 * DEGREES) // A kneeling foot's pitch.
#define RELAXED_PITCH (45 * DEGREES)
#define FASTEST_FREE_TURN 10.0f // Radians a second.
#define NEAREST_TO_HIP 0.4f     // Of the leg's length.
#define NEAREST_ANKLES 0.11f

// A kneeling body's feet lie on their insteps, and a lying one's roll with its hips. An upturned one's go up with them.
void lb_foot_free(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose) {
    const struct figure_side *own = &body->figure.side[side];
    const stance *stance = &frame->stance;
    real upturned = ease(quat_up(frame->torso.hips).y, -0.3f, -0.9f);
    real grounded = lesser(stance->kneel + stance->lie, 1);
    real free = greater(grounded, upturned);
    if (!any_lane(free > 0))
        return;
    foot_pose standing = *pose;
    quat kneeling = quat_mul(frame->foot[side].rotation, quat_about(VEC3_RIGHT, -INSTEP_DOWN));
    quat relaxed = quat_mul(frame->torso.hips, quat_about(VEC3_RIGHT, -RELAXED_PITCH));
    quat rotation = quat_mix(pose->ankle.rotation, kneeling, lesser(stance->kneel * (1 + stance->lie), 1));
    rotation = quat_blend(rotation, relaxed, greater(stance->lie, upturned));
    pose->ankle.rotation =
        quat_toward(body->state.leg[side].foot, rotation, FASTEST_FREE_TURN * frame->seconds / lesser(5 * free, 1));
    pose->toes = quat_blend(pose->toes, QUAT_IDENTITY, free);

    vec3 ground = frame->foot[side].place;
    vec3 lying = vec3_add_scaled(ground, VEC3_UP, KNEE_CLEARANCE * body->figure.stride);
    vec3 aloft =
        vec3_add_scaled(hip, quat_rotate(frame->torso.hips, VEC3(0.4f * side_sign(side), -0.85f, 0)), own->leg.length);
    vec3 ankle = vec3_lerp(vec3_lerp(pose->ankle.position, lying, grounded), aloft, upturned);
    ankle.y = greater(ankle.y, ground.y + lb_foot_depth(&own->foot, pose->ankle.rotation));
    pose->ankle.position = ankle;
    set_where(free <= 0, *pose, standing);
}

void lb_foot_skirt(const limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose) {
    real phase = body->state.gait.step[side].phase;
    real low =
        ease(frame->stance.lie + frame->stance.sit * greater(4 * phase * (1 - phase), frame->stance.slide), 0, 0.4f);
    if (!any_lane(low > 0))
        return;
    real radius = NEAREST_TO_HIP * body->figure.side[side].leg.length;
    vec3 line = vec3_sub(pose->ankle.position, hip);
    vec3 outward = vec3_scale(vec3_flat(quat_right(frame->torso.hips)), side_sign(side));
    real push = low * radius * ease(vec3_length(line), 1.8f * radius, 0);
    set_where(low > 0, pose->ankle.position, vec3_add_scaled(pose->ankle.position, outward, push));
}

void lb_foot_absorb(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose) {
    const struct figure_side *own = &body->figure.side[side];
    const step_state *step = &body->state.gait.step[side];
    leg_state *state = &body->state.leg[side];
    // The leg's direction, its bend and the foot's direction, each as a length that shows how much it matters.
    vec3 line = vec3_sub(pose->ankle.position, hip);
    real distance = vec3_length(line);
    vec3 straight = vec3_scale(line, own->leg.length / (distance + TINY));
    real bend = lesser(lb_limb_bend(&own->leg, distance), 0.9f * own->leg.upper);
    vec3 toes = vec3_scale(quat_rotate(pose->ankle.rotation, vec3_sub(own->foot.ball, own->foot.ankle)), 2);

    real share = greater(ease(step->phase, 1, 0.65f), ease(step->gap, 0, 0.05f * body->figure.stride));
    share = pick(is_detailed(body), greater(share, frame->stance.lie + frame->stance.kneel), 0);
    absorbing by = {.seconds = frame->seconds};
    if (any_lane(share > 0))
        by = absorbing_over(body->tuning->leg_acceleration * body->figure.size, body->tuning->absorb_half_life,
                            frame->seconds);
    vec3 swing = vec3_scale(absorb_vec3(&state->line, to_room(frame, straight), &by, share > 0), share);
    vec3 tilt = vec3_scale(absorb_vec3(&state->toes, to_room(frame, toes), &by, share > 0), share);
    absorb(&state->fold, &bend, 1, &by, share > 0);
    real fold = state->fold.offset * share;
    mask is_softened =
        vec3_dot(swing, swing) + vec3_dot(tilt, tilt) + square(fold) >= square(1e-6f * body->figure.size);
    if (!any_lane(is_softened))
        return;

    distance += lb_limb_reach(&own->leg, lesser(bend + fold, 0.9f * own->leg.upper)) - lb_limb_reach(&own->leg, bend);
    vec3 ankle = vec3_add_scaled(hip, vec3_normalize(vec3_add(straight, to_body(frame, swing))), distance);
    vec3 turn = vec3_scale(vec3_cross(toes, to_body(frame, tilt)), 1 / (vec3_dot(toes, toes) + TINY));
    quat rotation = quat_mul(quat_from_turn(turn), pose->ankle.rotation);
    real sole = pose->ankle.position.y - lb_foot_depth(&own->foot, pose->ankle.rotation);
    ankle.y = greater(ankle.y, lesser(sole, step_height(step)) + lb_foot_depth(&own->foot, rotation));
    set_where(is_softened, pose->ankle, ((transform){ankle, rotation}));
}

// How free an inferred foot is to be moved: 1 in mid-air.
static real freedom(const limber_body *body, const frame *frame, limber_side side) {
    const step_state *step = &body->state.gait.step[side];
    real free = greater(ease(step->phase, 0, 0.15f) * ease(step->phase, 1, 0.75f),
                        ease(step->gap, 0, 0.02f * body->figure.stride));
    return free * ((1 - frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight) * (1 - frame->handed[side]));
}

void lb_feet_keep_apart(const limber_body *body, const frame *frame, foot_pose foot[SIDE_COUNT]) {
    // Measured across the legs, which may both trail to one side.
    real stride = body->figure.stride;
    vec3 own = foot[LIMBER_LEFT].ankle.position;
    vec3 other = {of_other_side(foot, LIMBER_LEFT, .ankle.position.x),
                  of_other_side(foot, LIMBER_LEFT, .ankle.position.y),
                  of_other_side(foot, LIMBER_LEFT, .ankle.position.z)};
    vec3 legs = vec3_normalize(vec3_sub(vec3_middle(own, other), frame->pelvis));
    vec3 across = vec3_reject(vec3_flat(quat_right(frame->torso.hips)), legs);
    real apart = vec3_dot(vec3_sub(own, other), across) * side_sign(LIMBER_LEFT);
    real lacking = NEAREST_ANKLES * stride * vec3_length(across) - apart;
    mask too_near = lacking > 0;
    if (!any_lane(too_near))
        return;
    real speed = vec3_length(frame->motion.head[PACE_QUICK]) / body->figure.size;
    lacking = soft_limit(soft_positive(lacking, 0.02f * stride), 0.1f * (1 + speed) * stride) * frame->stance.upright;

    real free[SIDE_COUNT];
    for (limber_side side = 0; side < SOLVED_SIDES; side++)
        free[side] = freedom(body, frame, side);
    for (limber_side side = 0; side < SOLVED_SIDES; side++) {
        real distance = lacking * free[side] / greater(free[side] + of_other_side(free, side, ), 1);
        vec3 push = vec3_scale(vec3_normalize(across), side_sign(side) * distance);
        set_where(too_near, foot[side].ankle.position,
                  vec3_add(foot[side].ankle.position, VEC3(push.x, greater(push.y, 0), push.z)));
    }
}
