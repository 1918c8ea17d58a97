// A Gaussian belief about the user's joints and the trackers' mounts. It sums up all earlier batches, and is the
// regularising term of the next fit.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_BELIEF_H
#define LIMBER_TRACK_CALIBRATION_FIT_BELIEF_H

#include "track/calibration/fit/cholesky.h"
#include "track/calibration/record.h"

// The unknowns come in threes: each joint's position, and then a translation and a rotation for each tracker's role.
enum {
    JOINT_UNKNOWNS = 3 * JOINT_COUNT,
    MOUNT_UNKNOWNS = 6 * TRACKER_COUNT,
    UNKNOWNS = JOINT_UNKNOWNS + MOUNT_UNKNOWNS
};

// A value for each unknown, in calibration space.
typedef struct geometry {
    vec3 joint[JOINT_COUNT];
    transform device[LIMBER_ROLE_COUNT];
} geometry;

// An information matrix is the inverse of a covariance matrix. Each is stored as its lower triangle.
typedef struct belief {
    geometry mean;
    float joint_information[TRIANGLE(JOINT_UNKNOWNS)];
    float mount_information[TRIANGLE(MOUNT_UNKNOWNS)];
    float joint_cost[JOINT_COUNT]; // The recent peak of the cost of each joint's constraints.
} belief;

// The index of a role's first unknown, counted from the start of the mounts' unknowns.
static inline int first_unknown_of(limber_role role) {
    return 6 * (role - LIMBER_ROLE_HIPS);
}

// Resets the belief about the joints, the head and the wrists to a record's values.
void lb_belief_set_joints(belief *belief, const limber_calibration *record);

// Resets the belief about one mount. `sigma` is in radians, and may be infinite.
void lb_belief_set_mount(belief *belief, limber_role role, transform pose, float sigma);

// Takes in the joints' costs in a batch. `novelty` is that batch's, from 0 to 1.
void lb_belief_note_costs(belief *belief, const float cost[JOINT_COUNT], float novelty);

// These two make a fit's result the new belief, given the normal matrix of its last step and the Cholesky factor of
// that. The first is for a fit in which every mount was fixed, and also writes the joints as a record holds them.
void lb_belief_learn_joints(belief *belief, const geometry *fitted, const float *information, const float *factor,
                            joint_centre joints[JOINT_COUNT]);
void lb_belief_learn_mounts(belief *belief, const geometry *fitted, const float *factor);

#endif
