// Each hand that is out of reach pulls on its shoulder. The pulls together bend the neck, and turn the chest about it.
#include "body/solve/torso.h"

// How much of a hand's miss each takes up.
#define NECK_GIVE 0.8f
#define CHEST_GIVE 0.9f
#define GIVE_HALF_LIFE 0.02f // Seconds.
#define COLLAR_REACH 0.04f   // What a free collarbone adds first, in arm lengths.

// An adult's metres.
#define MOST_PULL 0.09f      // Of one hand's miss.
#define MOST_OWNED_PULL 0.2f // For a hand of the host's, whose miss would show as a stretched wrist.
#define PULL_SOFTNESS 0.01f
#define LEAST_CHEST_LEVER 0.08f // These damp the turn of a part that is too small to bring the hand any nearer.
#define LEAST_NECK_LEVER 0.1f

static vec3 pull_of_hand(const solve_input *input, vec3 shoulder, float arm_reach, limber_side side) {
    const figure_side *own = &input->figure->side[side];
    const observed_joint *hand = &input->seen->joint[LIMBER_ROLE_LEFT_HAND + side];
    float size = input->figure->size;
    float collar = own->has_collar ? COLLAR_REACH * minf(input->prefs->shoulder_strength, 1) : 0;
    vec3 reach = vec3_sub(hand->pose.position, shoulder);
    float distance = vec3_length(reach), length = arm_reach * (1 + collar);
    if (distance < length - PULL_SOFTNESS * size)
        return VEC3_ZERO;
    float miss = soft_limit(soft_positive(distance - length, PULL_SOFTNESS * size),
                            (input->seen->owns_hand[side] ? MOST_OWNED_PULL : MOST_PULL) * size);
    return vec3_scale(reach, hand->weight * miss / maxf(distance, length));
}

// The turn that moves the end of a lever by `pull`, by damped least squares.
static vec3 turn_for(vec3 lever, vec3 pull, float least_lever) {
    return vec3_scale(vec3_cross(lever, pull), 1 / (vec3_dot(lever, lever) + square(least_lever)));
}

static bool is_at_zero(smoothed_vec3 turn) {
    const float negligible = 1e-6f;
    return vec3_dot(turn.input, turn.input) + vec3_dot(turn.lead, turn.lead) < square(negligible);
}

void lb_torso_give_to_hands(const solve_input *input, const float arm_reach[SIDE_COUNT], torso_memory *memory,
                            spine_goal *goal) {
    const figure *figure = input->figure;
    const observation *seen = input->seen;
    float gives = input->prefs->detail == DETAIL_FULL ? 1 - seen->joint[LIMBER_ROLE_CHEST].weight : 0;
    if (gives <= 0) {
        memory->neck_give = memory->chest_give = (smoothed_vec3){0};
        return;
    }
    vec3 neck_bone = figure->spine.offset[LIMBER_BONE_HEAD];
    vec3 neck = vec3_scale(quat_rotate(goal->neck, neck_bone), -1); // From the head joint to its base.
    vec3 base = vec3_add(seen->joint[LIMBER_ROLE_HEAD].pose.position, neck);
    vec3 pull = VEC3_ZERO, turn = VEC3_ZERO;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 lever = quat_rotate(goal->chest, vec3_add(figure->side[side].shoulder, neck_bone));
        vec3 own = vec3_scale(pull_of_hand(input, vec3_add(base, lever), arm_reach[side], side), gives);
        pull = vec3_add(pull, own);
        turn = vec3_add(turn, turn_for(lever, own, LEAST_CHEST_LEVER * figure->size));
    }
    if (vec3_dot(pull, pull) <= 0 && is_at_zero(memory->neck_give) && is_at_zero(memory->chest_give))
        return;
    vec3 bend = turn_for(neck, pull, LEAST_NECK_LEVER * figure->size);
    smoothing by = smoothing_over(GIVE_HALF_LIFE, seen->seconds);
    bend = smooth_vec3(&memory->neck_give, vec3_scale(bend, NECK_GIVE * figure->spine.has_neck), by);
    turn = smooth_vec3(&memory->chest_give, vec3_scale(turn, CHEST_GIVE), by);

    // The trunk hangs from the head, so both would swing the pelvis. It is the shoulders that a reach moves.
    vec3 trunk = quat_rotate(goal->chest, vec3_scale(figure->trunk, -1));
    vec3 swung = vec3_add_scaled(vec3_cross(bend, neck), vec3_cross(turn, trunk), figure->chest_leverage);
    vec3 back = vec3_scale(vec3_cross(swung, trunk), (1 - seen->hips_turn.weight) / square(figure->trunk_length));
    goal->hips = quat_mul(quat_from_turn(back), goal->hips);
    goal->chest = quat_mul(quat_from_turn(vec3_add(turn, back)), goal->chest);
    goal->neck = quat_mul(quat_from_turn(bend), goal->neck);
}
