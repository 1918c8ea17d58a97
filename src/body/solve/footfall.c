// What the locked feet amount to: whether each is planted, and where, and whether the body is standing on them.
#include "body/solve/solve.h"

// An adult's metres.
#define PLANTED_MARGIN 0.02f // More clearance, before a tracked foot is reported to have gone up.
#define LIFTED_GAP 0.004f    // A foot that its leg cannot reach by this much has left the ground.
#define ROUNDING_GAP 1e-5f   // Rounding alone leaves no more.
#define LANDED_HEIGHT 0.04f  // A foot that is still easing down to a lower stair lands within this of it.
#define FOOTHOLD_SLACK 0.17f // How far a rolling foot takes its ankle.

// Seconds.
#define SETTLING_SECONDS 1.5f // For which both feet must be down before the body stands, and no longer walks.
#define STIRRING_SECONDS 0.35f

#define LEAST_SETTLED 0.3f // A walk has both feet down for less of the settling time than this.

void lb_report_foot(const solve_input *input, const lock_goal *goal, limber_side side, foot_memory *memory,
                    solved_foot *solved) {
    const foot_lock *lock = &memory->lock;
    vec3 ground_motion = ground_motion_of(input->seen, input->targets->on_feet);
    float given = given_share(input->seen, side);
    float scale = input->figure->leg_scale;
    float landed_gap = lerp(LIFTED_GAP / 2, ROUNDING_GAP, input->targets->striding); // The gait has no noise.
    bool stays = lock->step <= 0 && goal->clearance < goal->touch + given * PLANTED_MARGIN * scale;
    bool has_arrived = memory->ground - input->seen->ground[side].height < LANDED_HEIGHT * scale;
    bool is_down = (memory->is_planted ? lock->release <= 0 || stays : lock->release <= 0 && has_arrived) &&
                   lock->gap <= (memory->is_planted ? LIFTED_GAP : landed_gap) * scale;
    bool was_planted = memory->is_planted;
    bool is_seating = input->seen->seat[side].weight > 0; // Getting into a seat is no step.
    memory->is_planted = is_down || (memory->is_planted && is_seating);

    vec3 under = {lock->ankle.position.x, memory->ground, lock->ankle.position.z};
    vec3 landing = lock->step > 0 ? goal->lead : vec3_scale(input->targets->leg[side].landing, 1 - given);
    // A foothold stays put while the foot rolls over it, so that the host's probe never crosses the edge of a stair.
    vec3 rolled = vec3_flat(vec3_sub(vec3_sub(memory->lifted_from, ground_motion), under));
    float offset_limit = was_planted && !input->seen->is_first ? FOOTHOLD_SLACK * scale : 0;
    memory->lifted_from = memory->is_planted || input->seen->is_first
                              ? vec3_add(under, vec3_limit(rolled, offset_limit))
                              : vec3_sub(memory->lifted_from, ground_motion);
    *solved = (solved_foot){.ankle = lock->ankle.position,
                            .foothold = memory->is_planted ? memory->lifted_from
                                                           : vec3_add(vec3_sub(under, lock->offset), landing),
                            .lifted_from = memory->lifted_from,
                            .ground = memory->ground,
                            .shortfall = solved->shortfall,
                            .is_planted = memory->is_planted};
}

float lb_feet_settle(const solve_input *input, const foot_memory feet[SIDE_COUNT], float *memory) {
    const observation *seen = input->seen;
    float settled = input->targets->on_feet;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        settled *= (feet[side].is_down && feet[side].lock.release <= 0 ? 1 - given_share(seen, side) : 0) *
                   (1 - seen->seat[side].weight);
    *memory = move_toward(*memory, settled, seen->seconds / (settled > *memory ? SETTLING_SECONDS : STIRRING_SECONDS));
    return smoothstep(*memory, LEAST_SETTLED, 1) * input->targets->leg[LIMBER_LEFT].noisiness;
}
