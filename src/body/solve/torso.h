// The steps of lb_solve_torsos. The spine hangs from the head, so each changes its rotations and hangs it again.
#ifndef LIMBER_BODY_SOLVE_TORSO_H
#define LIMBER_BODY_SOLVE_TORSO_H

#include "body/solve/solve.h"

typedef struct torso {
    spine_goal goal;
    spine_pose pose;
} torso;

static inline void hang(const solve_input *input, torso *torso) {
    lb_spine_solve(&input->figure->spine, input->seen->joint[LIMBER_ROLE_HEAD].pose, &torso->goal, &torso->pose);
}

static inline vec3 pelvis_of(const figure *figure, const torso *torso) {
    return transform_point(torso->pose.bone[LIMBER_BONE_HIPS], figure->hips_to_pelvis);
}

// Turns the hips and the chest together, which swings the pelvis about the neck.
static inline void swing_trunk(const solve_input *input, quat swing, torso *torso) {
    torso->goal.hips = quat_mul(swing, torso->goal.hips);
    torso->goal.chest = quat_mul(swing, torso->goal.chest);
    hang(input, torso);
}

// Moves the hung torso whole, head and all.
static inline void shift_torso(torso *torso, vec3 by) {
    for (limber_bone bone = 0; bone < SPINE_BONE_COUNT; bone++)
        torso->pose.bone[bone].position = vec3_add(torso->pose.bone[bone].position, by);
}

// These two change only the goal.
void lb_torso_turn_to_trackers(const solve_input *input, spine_goal *goal);
void lb_torso_give_to_hands(const solve_input *input, const float arm_reach[SIDE_COUNT], torso_memory *memory,
                            spine_goal *goal);

// Straightens the legs under a hung torso that leans out over feet that have stood for a while.
void lb_torso_hinge_over_feet(const solve_input *input, float settled, float *memory, torso *torso);

// Keeps a seated user's hung torso on their chair.
void lb_torso_keep_to_chair(const solve_input *input, chair_memory *chair, torso *torso);

// Bends a hung torso toward tracked hips, or else toward tracked or planted feet that are out of reach. Returns where
// the hips were asked to be.
vec3 lb_torso_reach_trackers(const solve_input *input, float settled, torso_memory *memory, torso *torso);

#endif
