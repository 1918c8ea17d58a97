// Solves the torso: the plan and the hints, smoothed, then giving toward hands that are out of reach and keeping off
// the floor.
#include "body/body.h"

#define MOST_GIVE 0.09f        // Of one hand's miss, in an adult's metres.
#define MOST_OWNED_GIVE 0.2f   // For a hand of the host's, whose miss would show as a stretched wrist.
#define COLLAR_REACH 0.04f     // What a free collarbone adds first, in arm lengths.
#define PELVIS_CLEARANCE 0.07f // An adult's metres.
#define SQUAT_CLEARANCE 0.27f  // The same while on the feet.
#define SWING_PER_DEPTH 2.5f
#define JOINT_CLEARANCE 0.025f // Of the spine and shoulders.

static vec3 smooth_vector(smoothed state[3], vec3 input, smoothing by) {
    return (vec3){smooth(&state[0], input.x, by), smooth(&state[1], input.y, by), smooth(&state[2], input.z, by)};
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
    float threshold = body->prefs.yaw_threshold;
    if (body->prefs.yaw_follows)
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

void lb_torso_shift(frame *frame, vec3 by) {
    for (limber_bone bone = 0; bone < SPINE_BONE_COUNT; bone++)
        frame->spine.bone[bone].position = vec3_add(frame->spine.bone[bone].position, by);
    frame->pelvis = vec3_add(frame->pelvis, by);
}

// A head that is upside down near the floor has its body above it.
static void follow_inverted_head(const figure *figure, frame *frame) {
    float low = ease(frame->drop / figure->head.y, 0.4f, 0.6f);
    float inverted = ease(quat_up(frame->head.rotation).y, -0.2f, -0.9f) * low * frame->stance.upright;
    if (inverted <= 0)
        return;
    spine_goal *torso = &frame->torso;
    torso->neck = quat_blend(torso->neck, frame->head.rotation, inverted);
    torso->chest = quat_blend(torso->chest, frame->head.rotation, inverted);
    torso->hips = quat_blend(torso->hips, torso->chest, square(inverted));
}

// Each hand that is out of reach pulls on its shoulder. The pulls together bend the neck, and turn the chest about it.
static void give_to_hands(limber_body *body, frame *frame) {
    const figure *figure = &body->figure;
    vec3 neck = vec3_scale(quat_rotate(frame->torso.neck, figure->spine.offset[LIMBER_BONE_HEAD]), -1);
    vec3 pull = VEC3_ZERO;
    vec3 turn = VEC3_ZERO;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const struct figure_side *own = &figure->side[side];
        vec3 lever = quat_rotate(frame->torso.chest, vec3_add(own->shoulder, figure->spine.offset[LIMBER_BONE_HEAD]));
        vec3 reach = vec3_sub(frame->wrist[side].position, vec3_add(vec3_add(frame->head.position, neck), lever));
        float distance = vec3_length(reach);
        float length =
            lb_arm_reach(body, side) * (1 + COLLAR_REACH * own->has_collar * lesser(body->prefs.shoulder_strength, 1));
        float most = body->controls.owns_hand[side] ? MOST_OWNED_GIVE : MOST_GIVE;
        float miss = soft_limit(soft_positive(distance - length, 0.01f * figure->size), most * figure->size);
        miss *= 1 - frame->tracker[LIMBER_ROLE_CHEST].weight;
        vec3 force = vec3_scale(reach, miss / greater(distance, length));
        pull = vec3_add(pull, force);
        turn = vec3_add_scaled(turn, vec3_cross(lever, force),
                               1 / (vec3_dot(lever, lever) + square(0.08f * figure->size)));
    }
    vec3 bend = vec3_scale(vec3_cross(neck, pull),
                           figure->spine.has_neck / (vec3_dot(neck, neck) + square(0.1f * figure->size)));
    smoothed(*state)[3] = body->state.torso.give;
    smoothing by = smoothing_over(body->tuning->give_half_life, frame->seconds);
    bend = smooth_vector(state[0], vec3_scale(bend, body->tuning->neck_give), by);
    turn = smooth_vector(state[1], vec3_scale(turn, body->tuning->chest_give), by);

    // The trunk hangs from the head, so both would swing the pelvis. It is the shoulders that a reach moves.
    vec3 trunk = quat_rotate(frame->torso.chest, vec3_scale(figure->trunk, -1));
    vec3 swung = vec3_add_scaled(vec3_cross(bend, neck), vec3_cross(turn, trunk), figure->chest_leverage);
    vec3 back =
        vec3_scale(vec3_cross(swung, trunk),
                   body->tuning->give_keeps_pelvis * (1 - frame->hips_rotation.weight) / square(figure->trunk_length));
    frame->torso.neck = quat_mul(quat_from_turn(bend), frame->torso.neck);
    frame->torso.chest = quat_mul(quat_from_turn(vec3_add(turn, back)), frame->torso.chest);
    frame->torso.hips = quat_mul(quat_from_turn(back), frame->torso.hips);
}

// Swings the trunk about the neck until the pelvis is clear of the floor.
static void clear_floor(const figure *figure, frame *frame) {
    float hip_width = fabsf(figure->side[LIMBER_LEFT].hip.x - figure->hips_to_pelvis.x);
    float clearance = PELVIS_CLEARANCE * figure->size + hip_width * fabsf(quat_right(frame->torso.hips).y);
    clearance =
        lerp(clearance, greater(clearance, SQUAT_CLEARANCE * figure->stride), lesser(2.5f * frame->stance.upright, 1));
    float depth = (frame->floor + clearance - frame->pelvis.y) * (1 - frame->tracker[LIMBER_ROLE_HIPS].weight);
    if (depth <= 0)
        return;
    vec3 trunk = vec3_sub(frame->pelvis, frame->spine.bone[LIMBER_BONE_NECK].position);
    float length = vec3_length(trunk);
    float height = lesser(trunk.y + depth, 0.7f * length);
    vec3 away = vec3_normalize(vec3_add_scaled(vec3_flat(trunk), frame->stance.recline, depth));
    // An upright trunk must swing far to rise a little, so it may sink a few centimetres rather than jump.
    float out = lesser(root(square(length) - square(height)), vec3_length(vec3_flat(trunk)) + SWING_PER_DEPTH * depth);
    vec3 lifted = vec3_add_scaled((vec3){0, copysignf(root(square(length) - square(out)), height), 0}, away, out);
    quat turn = quat_between(vec3_normalize(trunk), vec3_normalize(lifted));
    frame->torso.hips = quat_mul(turn, frame->torso.hips);
    frame->torso.chest = quat_mul(turn, frame->torso.chest);
    lb_torso_hang(figure, frame);
}

// A big head's joint is far behind its eyes, and an avatar's shoulders or seat may reach lower than the user's.
// Rather than sink them, it lies or sits a little higher than the headset.
static void lift_off_floor(const figure *figure, frame *frame) {
    if (frame->drop < 0.3f * figure->head.y)
        return;
    const transform *bone = frame->spine.bone;
    float lowest = bone[LIMBER_BONE_HEAD].position.y;
    // A hips node that rests nearer the floor than the hip joints is really a root, and sinks with any crouch.
    bool hips_is_root = figure->hips_to_pelvis.y > figure->pelvis.y / 2;
    for (limber_bone i = hips_is_root ? LIMBER_BONE_SPINE : LIMBER_BONE_HIPS; i < LIMBER_BONE_HEAD; i++)
        lowest = lesser(lowest, bone[i].position.y);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 shoulder = shoulder_on_chest(&figure->side[side]);
        lowest = lesser(lowest, transform_point(bone[LIMBER_BONE_UPPER_CHEST], shoulder).y);
        lowest = lesser(lowest, transform_point(bone[LIMBER_BONE_HIPS], figure->side[side].hip).y);
    }
    lb_torso_shift(frame, (vec3){0, greater(frame->floor + JOINT_CLEARANCE * figure->size - lowest, 0), 0});
}

void lb_torso_solve(limber_body *body, frame *frame) {
    const figure *figure = &body->figure;
    take_hints(body, frame);
    follow_inverted_head(figure, frame);
    lb_torso_turn_to_trackers(body, frame);
    if (frame->tracker[LIMBER_ROLE_CHEST].weight < 1)
        give_to_hands(body, frame);
    lb_torso_reach_trackers(body, frame);
    clear_floor(figure, frame);
    lb_inertia_steady_torso(body, frame);
    lift_off_floor(figure, frame);
    if (frame->pin.share > 0) // Pinned hips have the last word, and the head comes as near as it can.
        lb_torso_shift(frame, vec3_scale(vec3_sub(frame->hips_place, frame->spine.bone[LIMBER_BONE_HIPS].position),
                                         frame->pin.share));

    torso_state *state = &body->state.torso;
    state->pelvis = frame->pelvis;
    state->chest = frame->spine.bone[LIMBER_BONE_UPPER_CHEST];
    state->chest.position.y -= frame->head.position.y;
}
