// The input to a fit: a batch of samples, the constraints and the belief. Also what can be read from the batch's
// guesses alone, without a fit.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_PROBLEM_H
#define LIMBER_TRACK_CALIBRATION_FIT_PROBLEM_H

#include "track/calibration/fit/belief.h"
#include "track/calibration/fit/constraints.h"
#include "track/calibration/fit/guess.h"

enum { BATCH_SIZE = 24 };

// A device_sample, indexed by role, with the networks' guesses for it.
typedef struct fit_sample {
    transform pose[LIMBER_ROLE_COUNT];
    bone_guess guess[LIMBER_ROLE_COUNT]; // For the trackers.
    bone_guess other[LIMBER_ROLE_COUNT]; // The same, if each were on the other side of its joint.
    uint32_t present, has_other_bone;    // Sets of roles: those with a pose, and those with a second guess.
} fit_sample;

typedef struct fit_problem {
    constraint_list constraints;
    transform bone[LIMBER_ROLE_COUNT];  // Each tracker's lb_anatomy_bone, in calibration space.
    quat other_bone[LIMBER_ROLE_COUNT]; // The rotation of the bone on the other side of that joint.
    belief belief;
    fit_sample batch[BATCH_SIZE];
    int count;     // How many samples of the batch are fitted.
    float novelty; // The share of those in which some tracker had moved. It weights the whole batch.
} fit_problem;

int lb_samples_with(const fit_problem *problem, limber_role role);

// The tracker's pose in calibration space, going by the guesses alone. At least one sample must have the role.
transform lb_guessed_mount(const fit_problem *problem, limber_role role);

// The mean log-likelihood ratio per sample for a tracker being on the other side of its joint, judged by its rotation.
float lb_other_bone_score(const fit_problem *problem, limber_role role, bool is_posed);

#endif
