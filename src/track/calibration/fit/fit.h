// Fits the joints, and the mounts of some trackers, to a batch of samples by robust, regularised least squares. There
// are two kinds of residual: the anatomical constraints between devices (constraints.h), and the distance of each
// tracker's bone from a network's guess (guess.h).
#ifndef LIMBER_TRACK_CALIBRATION_FIT_FIT_H
#define LIMBER_TRACK_CALIBRATION_FIT_FIT_H

#include "track/calibration/fit/problem.h"

// The state of one fit. Costs are means over the samples, and a residual of one sigma costs about 1.
typedef struct fit {
    geometry geometry;
    uint32_t free;     // The set of roles whose mounts are fitted.
    uint32_t believed; // Those of them that the belief also constrains.

    float predicted_gain; // How much the last step was predicted to lower the cost.

    // Costs before the last step: of each role's constraints, of its guesses, and of each joint's constraints.
    float constraint_cost[LIMBER_ROLE_COUNT], guess_cost[LIMBER_ROLE_COUNT];
    float joint_cost[JOINT_COUNT];
} fit;

// The last step's normal matrix, which is the information of the batch and the belief together, and its Cholesky
// factor.
typedef struct normal_equations {
    float information[TRIANGLE(UNKNOWNS)], factor[TRIANGLE(UNKNOWNS)];
} normal_equations;

// Whether a tracker's residuals are small enough for its fitted mount to be used.
static inline bool is_explained(const fit *fit, limber_role role) {
    const float most_cost = 22;
    return fit->constraint_cost[role] + fit->guess_cost[role] < most_cost;
}

// Evaluates the fit's costs, and then improves it by one Gauss-Newton step.
void lb_fit_step(fit *fit, const fit_problem *problem, normal_equations *normal);

#endif
