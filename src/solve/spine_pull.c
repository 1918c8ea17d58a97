// Bends a solved spine toward tracked hips.
#include "solve/spine.h"

#define TENSION 0.5f
#define MOST_PULL 0.6f // Radians in one step. Beyond it the step's straight-line guess is poor.

void lb_spine_pull(const spine *spine, const spine_pose *pose, vec3 place, spine_give give, spine_goal *goal) {
    // Turning a part by w moves the hips by w x lever.
    enum { CHEST, NECK, BULGE, PARTS };
    const transform *bone = pose->bone;
    vec3 neck = vec3_sub(bone[LIMBER_BONE_NECK].position, bone[LIMBER_BONE_HEAD].position);
    vec3 lever[PARTS] = {vec3_scale(neck, 1 - spine->has_neck), vec3_scale(neck, spine->has_neck), VEC3_ZERO};
    for (limber_bone middle = LIMBER_BONE_SPINE; middle < LIMBER_BONE_NECK; middle++) {
        vec3 segment = vec3_sub(bone[middle].position, bone[middle + 1].position);
        lever[CHEST] = vec3_add_scaled(lever[CHEST], segment, spine->share[middle]);
        lever[BULGE] = vec3_add_scaled(lever[BULGE], segment, bulge_share(spine, middle));
    }

    // A miss along the spine stiffens it, as tension does a rope. The step would otherwise overshoot straight.
    vec3 miss = vec3_sub(place, bone[LIMBER_BONE_HIPS].position);
    vec3 line = vec3_sub(bone[LIMBER_BONE_HEAD].position, bone[LIMBER_BONE_HIPS].position);
    float stiffness = give.stiffness + TENSION * fabsf(vec3_dot(miss, line));

    // The rows of: stiffness * I + the sum of weight * (|lever|^2 I - lever lever^T).
    const float weight[PARTS] = {give.chest, give.neck, give.bulge};
    vec3 x = {stiffness, 0, 0};
    vec3 y = {0, stiffness, 0};
    vec3 z = {0, 0, stiffness};
    for (int part = 0; part < PARTS; part++) {
        vec3 weighted = vec3_scale(lever[part], weight[part]);
        float squared = vec3_dot(weighted, lever[part]);
        x = vec3_add_scaled(vec3_add(x, (vec3){squared, 0, 0}), weighted, -lever[part].x);
        y = vec3_add_scaled(vec3_add(y, (vec3){0, squared, 0}), weighted, -lever[part].y);
        z = vec3_add_scaled(vec3_add(z, (vec3){0, 0, squared}), weighted, -lever[part].z);
    }

    vec3 force = {vec3_dot(miss, vec3_cross(y, z)), vec3_dot(miss, vec3_cross(z, x)), vec3_dot(miss, vec3_cross(x, y))};
    force = vec3_scale(force, 1 / vec3_dot(x, vec3_cross(y, z)));

    vec3 turn[PARTS];
    for (int part = 0; part < PARTS; part++)
        turn[part] = vec3_limit(vec3_scale(vec3_cross(lever[part], force), weight[part]), MOST_PULL);
    goal->chest = quat_mul(quat_from_turn(turn[CHEST]), goal->chest);
    goal->neck = quat_mul(quat_from_turn(turn[NECK]), goal->neck);
    goal->bulge = vec3_add(goal->bulge, turn[BULGE]);
}
