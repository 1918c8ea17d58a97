// Fits the joints, and the mounts of some trackers, to a batch of samples by regularised least squares. Anatomy ties
// the devices to each other, and the guesses tie each to how people move.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_H
#define LIMBER_TRACK_CALIBRATION_FIT_H

#include "track/calibration/evidence.h"

// One explanation of a batch. Costs are for each sample, and about 1 for each thing that is off by its slack.
typedef struct fit {
    geometry stance;
    uint32_t free;     // The roles whose mounts are fitted,
    uint32_t believed; // and those of them of which the belief still holds.

    float promise; // How much the last step was expected to lower the cost.

    // As they were before the last step: the cost of each device's links, and of its guesses.
    float strain[LIMBER_ROLE_COUNT], oddness[LIMBER_ROLE_COUNT];
    float joint_strain[JOINT_COUNT];
} fit;

// What a step leaves behind: the batch's and the belief's information together, and its Cholesky factor.
typedef struct normal_equations {
    float information[TRIANGLE(UNKNOWNS)], factor[TRIANGLE(UNKNOWNS)];
} normal_equations;

// Whether a fit accounts for a tracker at all.
static inline bool is_explained(const fit *fit, limber_role role) {
    const float most_cost = 22;
    return fit->strain[role] + fit->oddness[role] < most_cost;
}

// Prices the fit, then improves it by a step of Gauss-Newton.
void lb_fit_step(fit *fit, const evidence *evidence, normal_equations *normal);

#endif
