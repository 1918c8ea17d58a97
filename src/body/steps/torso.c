// Solves the torso: the plan and the hints, smoothed, then giving toward hands that are out of reach and keeping off
// the floor.
#include "body/steps.h"

#define MOST_GIVE 0.09f        // Of one hand's miss, in an adult's metres.
#define MOST_OWNED_GIVE 0.2f   // For a hand of the host's, whose miss would show as a stretched wrist.
#define COLLAR_REACH 0.04f     // What a free collarbone adds first, in arm lengths.
#define PELVIS_CLEARANCE 0.07f // An adult's metres.
#define SQUAT_CLEARANCE 0.27f  // The same while on the feet.
#define SWING_PER_DEPTH 2.5f
#define JOINT_CLEARANCE 0.025f // Of the spine and shoulders.

static vec3 smooth_vector(smoothed state[3], vec3 input, smoothing by) {
    return VEC3(smooth(&state[0], input.x, by), smooth(&state[1], input.y, by), smooth(&state[2], input.z, by));
}

static quat smooth_turn(smoothed state[3], vec3 turn, smoothing by) {
    return quat_from_turn(smooth_vector(state, turn, by));
}

// A hint may not take more than about half the hinge out of a squat or a bow.
static vec3 keep_hinge(vec3 plain, vec3 hint) {
    vec3 turn = vec3_add(plain, hint);
    turn.x = lesser(turn.x, greater(plain.x, lerp(0.5f, 0.6f * plain.x, ease(-plain.x, 0.05f, 0.35f))));
    return turn;
}

static void take_hints(limber_body *body, frame *frame) {
    vec3 hips = keep_hinge(frame->plain.hips, frame->hints.hips);
    // A hint may turn the hips toward the head, but not back beyond the yaw rule's threshold.
    real threshold = body->prefs.yaw_threshold;
    hips.y = clamp(hips.y, lesser(frame->head_yaw - threshold, 0), greater(frame->head_yaw + threshold, 0));

    torso_state *state = &body->state.torso;
    smoothing by = frame->pace[PACE_QUICK];
    frame->torso = (spine_goal){
        .hips = smooth_turn(state->turn[0], hips, by),
        .chest = smooth_turn(state->turn[1], keep_hinge(frame->plain.chest, frame->hints.chest), by),
        .neck = smooth_turn(state->turn[2], vec3_add(frame->plain.neck, frame->hints.neck), by),
    };
}

void lb_torso_hang(const figure *figure, frame *frame) {
    lb_spine_solve(&figure->spine, frame->head, &frame->torso, &frame->spine);
    frame->pelvis = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], figure->hips_to_pelvis);
}

// A head that is upside down near the floor has its body above it.
static void follow_inverted_head(const figure *figure, frame *frame) {
    real low = ease(frame->drop / figure->head.y, 0.4f, 0.6f);
    real inverted = ease(quat_up(frame->head.rotation).y, -0.2f, -0.9f) * low * frame->stance.upright;
    if (!any_lane(inverted > 0))
        return;
    spine_goal turned = frame->torso;
    turned.neck = quat_blend(turned.neck, frame->head.rotation, inverted);
    turned.chest = quat_blend(turned.chest, frame->head.rotation, inverted);
    turned.hips = quat_blend(turned.hips, turned.chest, square(inverted));
    set_where(inverted > 0, frame->torso, turned);
}

// Each hand that is out of reach pulls on its shoulder. The pulls together bend the neck, and turn the chest about it.
static spine_goal given_to_hands(limber_body *body, const frame *frame) {
    const figure *figure = &body->figure;
    vec3 neck = vec3_scale(quat_rotate(frame->torso.neck, figure->spine.offset[LIMBER_BONE_HEAD]), -1);
    vec3 pull = VEC3_ZERO;
    vec3 turn = VEC3_ZERO;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const struct figure_side *own = &figure->side[side];
        vec3 lever = quat_rotate(frame->torso.chest, vec3_add(own->shoulder, figure->spine.offset[LIMBER_BONE_HEAD]));
        vec3 reach = vec3_sub(frame->wrist[side].position, vec3_add(vec3_add(frame->head.position, neck), lever));
        real distance = vec3_length(reach);
        real length =
            lb_arm_reach(body, side) * (1 + COLLAR_REACH * own->has_collar * lesser(body->prefs.shoulder_strength, 1));
        float most = body->controls.owns_hand[side] ? MOST_OWNED_GIVE : MOST_GIVE;
        real miss = soft_limit(soft_positive(distance - length, 0.01f * figure->size), most * figure->size);
        miss *= 1 - frame->tracker[LIMBER_ROLE_CHEST].weight;
        vec3 force = vec3_scale(reach, miss / greater(distance, length));
        pull = vec3_add(pull, force);
        turn = vec3_add_scaled(turn, vec3_cross(lever, force),
                               1 / (vec3_dot(lever, lever) + square(0.08f * figure->size)));
    }
    vec3 bend = vec3_scale(vec3_cross(neck, pull),
                           figure->spine.has_neck / (vec3_dot(neck, neck) + square(0.1f * figure->size)));
    give_state *state = &body->state.torso.give;
    smoothing by = smoothing_over(body->tuning->give_half_life, frame->seconds);
    bend = smooth_vector(state->neck, vec3_scale(bend, body->tuning->neck_give), by);
    turn = smooth_vector(state->chest, vec3_scale(turn, body->tuning->chest_give), by);

    // The trunk hangs from the head, so both would swing the pelvis. It is the shoulders that a reach moves.
    vec3 trunk = quat_rotate(frame->torso.chest, vec3_scale(figure->trunk, -1));
    vec3 swung = vec3_add_scaled(vec3_cross(bend, neck), vec3_cross(turn, trunk), figure->chest_leverage);
    vec3 back =
        vec3_scale(vec3_cross(swung, trunk),
                   body->tuning->give_keeps_pelvis * (1 - frame->hips_rotation.weight) / square(figure->trunk_length));
    return (spine_goal){.hips = quat_mul(quat_from_turn(back), frame->torso.hips),
                        .chest = quat_mul(quat_from_turn(vec3_add(turn, back)), frame->torso.chest),
                        .neck = quat_mul(quat_from_turn(bend), frame->torso.neck),
                        .bulge = frame->torso.bulge};
}

static void give_to_hands(limber_body *body, frame *frame) {
    mask gives = is_detailed(body);
    if (any_lane(gives) && frame->tracker[LIMBER_ROLE_CHEST].weight < 1)
        set_where(gives, frame->torso, given_to_hands(body, frame));
    if (!all_lanes(gives))
        set_where(is_not(gives), body->state.torso.give, (give_state){0});
}

// Swings the trunk about the neck until the pelvis is clear of the floor.
static void clear_floor(const figure *figure, frame *frame) {
    real hip_width = fabsf(figure->side[LIMBER_LEFT].hip.x - figure->hips_to_pelvis.x);
    real clearance = PELVIS_CLEARANCE * figure->size + hip_width * fabsf(quat_right(frame->torso.hips).y);
    clearance =
        lerp(clearance, greater(clearance, SQUAT_CLEARANCE * figure->stride), lesser(2.5f * frame->stance.upright, 1));
    real depth = (frame->floor + clearance - frame->pelvis.y) * (1 - frame->tracker[LIMBER_ROLE_HIPS].weight);
    if (!any_lane(depth > 0))
        return;
    vec3 trunk = vec3_sub(frame->pelvis, frame->spine.bone[LIMBER_BONE_NECK].position);
    real length = vec3_length(trunk);
    real height = lesser(trunk.y + depth, 0.7f * length);
    vec3 away = vec3_normalize(vec3_add_scaled(vec3_flat(trunk), frame->stance.recline, depth));
    // An upright trunk must swing far to rise a little, so it may sink a few centimetres rather than jump.
    real out = lesser(root(square(length) - square(height)), vec3_length(vec3_flat(trunk)) + SWING_PER_DEPTH * depth);
    vec3 lifted = vec3_add_scaled(VEC3(0, copysignf(root(square(length) - square(out)), height), 0), away, out);
    quat turn = quat_between(vec3_normalize(trunk), vec3_normalize(lifted));
    set_where(depth > 0, frame->torso.hips, quat_mul(turn, frame->torso.hips));
    set_where(depth > 0, frame->torso.chest, quat_mul(turn, frame->torso.chest));
    lb_torso_hang(figure, frame);
}

// A big head's joint is far behind its eyes, and an avatar's shoulders or seat may reach lower than the user's.
// Rather than sink them, it lies or sits a little higher than the headset.
static void lift_off_floor(const figure *figure, frame *frame) {
    mask is_low = frame->drop >= 0.3f * figure->head.y;
    if (!any_lane(is_low))
        return;
    const transform *bone = frame->spine.bone;
    real lowest = bone[LIMBER_BONE_HEAD].position.y;
    // A hips node that rests nearer the floor than the hip joints is really a root, and sinks with any crouch.
    mask hips_is_root = figure->hips_to_pelvis.y > figure->pelvis.y / 2;
    lowest = pick(hips_is_root, lowest, lesser(lowest, bone[LIMBER_BONE_HIPS].position.y));
    for (limber_bone i = LIMBER_BONE_SPINE; i < LIMBER_BONE_HEAD; i++)
        lowest = lesser(lowest, bone[i].position.y);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 shoulder = shoulder_on_chest(&figure->side[side]);
        lowest = lesser(lowest, transform_point(bone[LIMBER_BONE_UPPER_CHEST], shoulder).y);
        lowest = lesser(lowest, transform_point(bone[LIMBER_BONE_HIPS], figure->side[side].hip).y);
    }
    real lift = pick(is_low, greater(frame->floor + JOINT_CLEARANCE * figure->size - lowest, 0), 0);
    for (limber_bone i = 0; i < SPINE_BONE_COUNT; i++)
        frame->spine.bone[i].position.y += lift;
    frame->pelvis.y += lift;
}

void lb_torso_solve(limber_body *body, frame *frame) {
    const figure *figure = &body->figure;
    take_hints(body, frame);
    follow_inverted_head(figure, frame);
    frame->surprise = VEC3_ZERO;
    ALONE(lb_torso_turn_to_trackers(body, frame));
    stop_for_errands(body, 3);
    give_to_hands(body, frame);
    lb_torso_hang(figure, frame);
    ALONE(lb_torso_reach_trackers(body, frame));
    stop_for_errands(body, 3);
    clear_floor(figure, frame);
    lb_inertia_steady_torso(body, frame);
    lift_off_floor(figure, frame);
    ALONE(lb_pin_shift_torso(frame));

    torso_state *state = &body->state.torso;
    state->pelvis = frame->pelvis;
    state->chest = frame->spine.bone[LIMBER_BONE_UPPER_CHEST];
    state->chest.position.y -= frame->head.position.y;
}
