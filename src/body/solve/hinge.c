// Someone who holds a lean far out over their feet hinges at the hips, and keeps their legs nearly straight. The
// estimate is a mean that has some squat in it, and a few centimetres of that bend a straight knee by 30 degrees.
#include "body/solve/torso.h"

// An adult's metres, from the ankles.
#define SLIGHT_LEAN 0.16f // Of the head joint, ahead of them.
#define FULL_LEAN 0.28f
#define FARTHEST_PELVIS 0.18f // Behind them.

// Shares of the head's standing height. Nobody reaches the floor on straight legs.
#define STOOPING_HEAD 0.55f
#define LEANING_HEAD 0.66f

#define STILL_HEAD 0.06f // An adult's metres a second.
#define MOVING_HEAD 0.2f
#define SETTLE_SECONDS 0.8f

// The share of the leg's length by which the pelvis stays down, which bends a knee by 18 degrees.
#define SOFT_KNEES 0.012f

static float held_lean(const solve_input *input, float feet) {
    const observation *seen = input->seen;
    const figure *figure = input->figure;
    return smoothstep((feet + figure->head.z) / figure->size, SLIGHT_LEAN, FULL_LEAN) *
           smoothstep(head_height(seen, figure), STOOPING_HEAD, LEANING_HEAD) *
           smoothstep(vec3_length(input->targets->velocity) / figure->size, MOVING_HEAD, STILL_HEAD) *
           (1 - seen->hips_turn.weight) * (1 - seen->joint[LIMBER_ROLE_CHEST].weight);
}

void lb_torso_hinge_over_feet(const solve_input *input, float settled, float *memory, torso *torso) {
    const observation *seen = input->seen;
    const figure *figure = input->figure;
    if (settled + *memory <= 0)
        return;
    const leg_target *leg = input->targets->leg;
    vec3 back = quat_back(input->targets->facing);
    float feet = vec3_dot(vec3_middle(leg[LIMBER_LEFT].place, leg[LIMBER_RIGHT].place), back);
    float wanted = settled * held_lean(input, feet);
    *memory = move_toward(*memory, wanted, seen->seconds / SETTLE_SECONDS);
    float share = smoothstep(*memory, 0, 1);
    if (share <= 0)
        return;

    // The trunk swings about the neck, which takes the pelvis back and up.
    vec3 pelvis = pelvis_of(figure, torso), trunk = vec3_sub(pelvis, torso->pose.bone[LIMBER_BONE_NECK].position);
    float rise = seen->floor + figure->pelvis.y - SOFT_KNEES * figure->side[LIMBER_LEFT].leg.length - pelvis.y;
    float out = vec3_dot(trunk, back), squared = square(out) + square(trunk.y);
    float farthest = out + feet + FARTHEST_PELVIS * figure->leg_scale - vec3_dot(pelvis, back);
    float highest = minf(trunk.y + rise, -root(squared - square(farthest)));
    float y = lerp(trunk.y, maxf(highest, trunk.y), share * smoothstep(out / figure->trunk_length, 0, 0.2f));
    vec3 swung = vec3_add_scaled((vec3){trunk.x, y, trunk.z}, back, copysignf(root(squared - square(y)), out) - out);
    swing_trunk(input, quat_between(vec3_normalize(trunk), vec3_normalize(swung)), torso);
}
