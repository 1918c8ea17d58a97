#include "body/solve/solve.h"

static void solve_body(const solve_input *input, solve_memory *memory, solution *solved) {
    if (input->seen->is_first)
        memset(memory, 0, sizeof *memory);

    float arm_reach[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        arm_reach[side] = lb_arm_reach(&input->figure->side[side].arm, &memory->arm[side]);
    float footing = lb_feet_footing(input, memory->foot, &memory->footing);
    lb_solve_torso(input, arm_reach, footing, &memory->torso, &solved->spine);
    const transform *bone = solved->spine.bone;
    solved->local[LIMBER_BONE_HIPS] = bone[LIMBER_BONE_HIPS].rotation;
    for (limber_bone child = LIMBER_BONE_SPINE; child <= LIMBER_BONE_HEAD; child++)
        solved->local[child] = quat_relative(bone[child - 1].rotation, bone[child].rotation);

    lock_goal goal[SIDE_COUNT];
    lb_place_feet(input, quat_right(bone[LIMBER_BONE_HIPS].rotation), &memory->torso.chair, memory->foot, goal);
    lb_solve_legs(input, footing, memory, solved);
    lb_solve_arms(input, memory->arm, solved);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        lb_report_foot(input, &goal[side], side, &memory->foot[side], &solved->foot[side]);
}

void lb_solve(const solve_input *input, solve_memory *memory, solution *solved) {
    memset(solved->reach_shift, 0, sizeof solved->reach_shift);
    if (input->prefs->reach <= 0) {
        solve_body(input, memory, solved);
        return;
    }
    observation mapped = *input->seen;
    lb_map_reach(input, &mapped);
    for (limber_role hand = LIMBER_ROLE_LEFT_HAND; hand <= LIMBER_ROLE_RIGHT_HAND; hand++)
        solved->reach_shift[hand - LIMBER_ROLE_LEFT_HAND] =
            vec3_sub(mapped.joint[hand].pose.position, input->seen->joint[hand].pose.position);
    solve_body(&(solve_input){&mapped, input->targets, input->figure, input->prefs}, memory, solved);
}

void lb_solve_tracked_feet(const solve_input *input, solve_memory *memory, solution *solved) {
    const observation *seen = input->seen;
    if (seen->is_first)
        memset(memory, 0, sizeof *memory);
    // With no estimate to fade to, a foot keeps to its tracker's pose whatever its weight.
    observation whole = *seen;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        whole.joint[LIMBER_ROLE_LEFT_FOOT + side].weight = 1;
        whole.walk[side].weight = 0;
    }
    solve_input tracked = {&whole, input->targets, input->figure, input->prefs};
    lock_goal goal[SIDE_COUNT];
    lb_place_feet(&tracked, VEC3_RIGHT, &(chair_memory){0}, memory->foot, goal);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        solved->foot[side].shortfall = 0;
        lb_report_foot(&tracked, &goal[side], side, &memory->foot[side], &solved->foot[side]);
    }
}
