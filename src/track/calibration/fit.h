// Fits the joints, and perhaps one tracker's slip, to a batch of samples by regularised least squares.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_H
#define LIMBER_TRACK_CALIBRATION_FIT_H

#include "track/calibration/links.h"

enum { BATCH_SIZE = 24, JOINT_UNKNOWNS = 3 * JOINT_COUNT, MOST_UNKNOWNS = JOINT_UNKNOWNS + 6 };

// Symmetric, so only the lower triangle is kept up.
typedef struct matrix {
    float at[MOST_UNKNOWNS][MOST_UNKNOWNS];
} matrix;

// What earlier batches have shown of the joints.
typedef struct belief {
    vec3 joint[JOINT_COUNT];
    matrix information; // The inverse of their covariance.
} belief;

// All that a fit is given.
typedef struct evidence {
    links links;
    belief belief;
    sample batch[BATCH_SIZE];
} evidence;

// One explanation of a batch. Costs are for each sample, and about 1 for a link that is off by its slack.
typedef struct fit {
    vec3 joint[JOINT_COUNT];
    limber_role suspect; // The tracker that may have slipped, if any.
    transform slip;      // Goes before the suspect's motion.
    vec3 pivot;          // Where the batch does not show otherwise, the slip leaves this point still.
    vec3 slid, turned;   // The sums of the steps that made the slip.

    float promise;                // How much the last step was expected to lower the cost.
    float last_turn, turn_spread; // Radians: the last step, and the doubt about the least sure axis.

    // As they were before the last step.
    float cost;
    float strain[LIMBER_ROLE_COUNT]; // The cost of each device's links.
} fit;

void lb_belief_start(belief *belief, const limber_calibration *record);

// Prices the fit, then improves it by a step of Gauss-Newton. Leaves the batch's and the belief's information together
// in `information`, and its Cholesky factor in `factor`.
void lb_fit_step(fit *fit, const evidence *evidence, matrix *information, matrix *factor);

// Takes in a fit with no suspect, given what its last step left, and writes the joints as a record holds them.
void lb_belief_update(belief *belief, const fit *fit, const matrix *information, const matrix *factor,
                      joint_centre joints[JOINT_COUNT]);

#endif
