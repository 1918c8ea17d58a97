// The last stage of a frame: exact geometry on this avatar. The head, hands and trackers are hard constraints, planted
// feet are locked, and limits and the floor hold. The targets decide the rest.
#ifndef LIMBER_BODY_SOLVE_SOLVE_H
#define LIMBER_BODY_SOLVE_SOLVE_H

#include "base/prefs/body.h"
#include "base/smooth.h"
#include "body/figure.h"
#include "body/lanes.h"
#include "body/observation.h"
#include "body/solution.h"
#include "body/solve/chair.h"
#include "body/solve/foot_lock.h"
#include "body/solve/inertia.h"
#include "body/targets.h"

typedef struct solve_input {
    const observation *seen;
    const targets *targets;
    const figure *figure;
    const preferences *prefs;
} solve_input;

typedef struct torso_memory {
    smoothed_vec3 neck_give, chest_give; // The turns toward hands that are out of reach.
    smoothed slouch;
    vec3 head, head_lead;        // The head joint, and how far it has lately come.
    vec3 pelvis, pelvis_lead[2]; // Where it hung, and that high-passed once and twice.
    float hinged;                // 0 to 1: how far a held lean has straightened the legs.
    chair_memory chair;
} torso_memory;

// In the chest's axes.
typedef struct arm_memory {
    vec3 line;            // From the shoulder toward the wrist's goal, as far as the arm reaches.
    vec3 direction, pole; // As solved.
    float swivel_lag;     // Radians by which the pole is behind its goal.
    float swivel_rate;    // The pole's, in radians a second.
    smoothed distance;    // The line's length.
    float urgency;        // 0 while the arm is still, and 1 while it straightens or folds fast.
    smoothed bend;        // The least that the elbow has.
} arm_memory;

typedef struct leg_memory {
    vec3 direction, pole;
    vec3 hip;
    inertia knee, ankle, toes; // From the hip.
    float bend;
    smoothed distance; // From the hip to the ankle's goal.
} leg_memory;

// Zeroed for a first frame.
typedef struct solve_memory {
    torso_memory torso;
    arm_memory arm[SIDE_COUNT];
    leg_memory leg[SIDE_COUNT];
    foot_memory foot[SIDE_COUNT];
    float settled; // 0 to 1: how long both feet have been down.
} solve_memory;

typedef struct solve_job {
    solve_input input;
    solve_memory *memory;
    solution *solved;

    // The stage's own.
    float settled;
    lock_goal foot_goal[SIDE_COUNT];
    observation mapped; // What was seen, after "body.reach".
} solve_job;

// `count` is at most MOST_LANES.
void lb_solve(solve_job *jobs, size_t count);

// Only locks the feet that have trackers, for a game that solves its own body. The targets need hold no pose.
void lb_solve_tracked_feet(const solve_input *input, solve_memory *memory, solution *solved);

// ---- Its steps, in order ----

// Moves the hands and the arms' trackers in `mapped`, a copy of what was seen, as "body.reach" says.
void lb_map_reach(const solve_input *input, observation *mapped);

// How far an arm may reach: less than its length while it is straightening or folding fast.
float lb_arm_reach(const limb *arm, const arm_memory *memory);

// Rises to 1 once the body has stood for a while on two feet that the prior estimates. Its pelvis then keeps within
// their reach, and its knees may straighten, so that its heels stay down.
float lb_feet_settle(const solve_input *input, const foot_memory feet[SIDE_COUNT], float *memory);

void lb_solve_torsos(const solve_job *jobs, size_t count);
void lb_solve_arms(const solve_job *jobs, size_t count);

// Where each ankle goes, whoever drives it. `across` is the hips' right.
void lb_place_feet(const solve_input *input, vec3 across, const chair_memory *chair, foot_memory memory[SIDE_COUNT],
                   lock_goal goal[SIDE_COUNT]);
void lb_solve_legs(const solve_job *jobs, size_t count);

// Keeps the `shortfall` that its leg has set.
void lb_report_foot(const solve_input *input, const lock_goal *goal, limber_side side, foot_memory *memory,
                    solved_foot *solved);

// How far a foot is a tracker's or the host's walk's.
static inline float given_share(const observation *seen, limber_side side) {
    return lerp(seen->joint[LIMBER_ROLE_LEFT_FOOT + side].weight, 1, seen->walk[side].weight);
}

#endif
