#include "body/solve/solve.h"

static void begin(solve_job *job) {
    solve_input *input = &job->input;
    if (input->seen->is_first)
        memset(job->memory, 0, sizeof *job->memory);
    memset(job->solved->reach_shift, 0, sizeof job->solved->reach_shift);
    if (input->prefs->reach > 0) {
        job->mapped = *input->seen;
        lb_map_reach(input, &job->mapped);
        for (limber_role hand = LIMBER_ROLE_LEFT_HAND; hand <= LIMBER_ROLE_RIGHT_HAND; hand++)
            job->solved->reach_shift[hand - LIMBER_ROLE_LEFT_HAND] =
                vec3_sub(job->mapped.joint[hand].pose.position, input->seen->joint[hand].pose.position);
        input->seen = &job->mapped;
    }
    job->settled = lb_feet_settle(input, job->memory->foot, &job->memory->settled);
}

static void place_feet(solve_job *job) {
    vec3 across = quat_right(job->solved->spine.bone[LIMBER_BONE_HIPS].rotation);
    lb_place_feet(&job->input, across, &job->memory->torso.chair, job->memory->foot, job->foot_goal);
}

static void report_feet(solve_job *job) {
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        lb_report_foot(&job->input, &job->foot_goal[side], side, &job->memory->foot[side], &job->solved->foot[side]);
}

void lb_solve(solve_job *jobs, size_t count) {
    FOR_ALL(begin, jobs, count);
    lb_solve_torsos(jobs, count);
    FOR_ALL(place_feet, jobs, count);
    lb_solve_legs(jobs, count);
    lb_solve_arms(jobs, count);
    FOR_ALL(report_feet, jobs, count);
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
