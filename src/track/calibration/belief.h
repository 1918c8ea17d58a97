// What earlier movement has shown of the joints, and of where each tracker lies in the stance.
#ifndef LIMBER_TRACK_CALIBRATION_BELIEF_H
#define LIMBER_TRACK_CALIBRATION_BELIEF_H

#include "track/calibration/cholesky.h"
#include "track/calibration/record.h"

// The unknowns come in threes: each joint, and then for each tracker's role a slide and a turn.
enum {
    JOINT_UNKNOWNS = 3 * JOINT_COUNT,
    MOUNT_UNKNOWNS = 6 * TRACKER_COUNT,
    UNKNOWNS = JOINT_UNKNOWNS + MOUNT_UNKNOWNS
};

// A record's geometry, in stance space.
typedef struct geometry {
    vec3 joint[JOINT_COUNT];
    transform device[LIMBER_ROLE_COUNT];
} geometry;

// Information is the inverse of covariance.
typedef struct belief {
    geometry mean;
    float joint_information[TRIANGLE(JOINT_UNKNOWNS)];
    float mount_information[TRIANGLE(MOUNT_UNKNOWNS)];
    float joint_strain[JOINT_COUNT]; // The most that each joint's links have cost of late.
} belief;

// Counted from the first of the mounts' unknowns.
static inline int first_unknown_of(limber_role role) {
    return 6 * (role - LIMBER_ROLE_HIPS);
}

// Replaces all that is known of the joints, the head and the wrists with what a record has.
void lb_belief_set_joints(belief *belief, const limber_calibration *record);

// Replaces all that is known of one mount. `doubt` is in radians, and may be infinite.
void lb_belief_set_mount(belief *belief, limber_role role, transform pose, float doubt);

// `worth` is that of the batch in which the joints had this strain, from 0 to 1.
void lb_belief_note_strain(belief *belief, const float strain[JOINT_COUNT], float worth);

// Take in a fit, given the information that its last step left and the Cholesky factor of that. The first is for a fit
// that held every mount, and also writes the joints as a record holds them.
void lb_belief_learn_joints(belief *belief, const geometry *fitted, const float *information, const float *factor,
                            joint_centre joints[JOINT_COUNT]);
void lb_belief_learn_mounts(belief *belief, const geometry *fitted, const float *factor);

#endif
