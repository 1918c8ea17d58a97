#include "track/calibration/fit/belief.h"

// Floors on the standard deviations, so that the belief can always follow new data.
#define LEAST_JOINT_SIGMA 0.002f // Metres.
#define LEAST_MOUNT_SIGMA 0.001f // Metres or radians.

// Soft tissue gives a systematic error, which more samples do not average out. So the sigma that is reported for a
// joint is at least SIGMA_PER_RESIDUAL * sqrt(cost of its constraints), up to a cap.
#define SIGMA_PER_RESIDUAL 0.025f // Metres.
#define MOST_RESIDUAL_SIGMA 0.04f // Metres.
#define COST_FORGOTTEN 0.1f       // The share of an old, higher cost that each batch forgets.

#define METRES_PER_RADIAN 0.2f // The ratio of a mount's sigma in position to its sigma in rotation.

static float *axis_of(vec3 *v, int axis) {
    float *const axes[] = {&v->x, &v->y, &v->z};
    return axes[axis];
}

void lb_belief_set_joints(belief *belief, const limber_calibration *record) {
    memset(belief->joint_information, 0, sizeof belief->joint_information);
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        joint_centre joint = record->joint[i / 3];
        belief->mean.joint[i / 3] = joint.position;
        belief->joint_information[TRIANGLE(i) + i] = 1 / square(*axis_of(&joint.sigma, i % 3));
    }
    for (limber_role role = 0; role < LIMBER_ROLE_HIPS; role++)
        belief->mean.device[role] = is_hand_role(role) ? record->wrist[hand_side(role)] : record->head;
}

void lb_belief_set_mount(belief *belief, limber_role role, transform pose, float sigma) {
    belief->mean.device[role] = pose;
    int first = first_unknown_of(role);
    for (int i = first; i < first + 6; i++) {
        for (int j = 0; j < MOUNT_UNKNOWNS; j++)
            belief->mount_information[i > j ? TRIANGLE(i) + j : TRIANGLE(j) + i] = 0;
        belief->mount_information[TRIANGLE(i) + i] = 1 / square(i < first + 3 ? METRES_PER_RADIAN * sigma : sigma);
    }
}

// Scales the rows and columns of an information matrix so that no diagonal element exceeds 1 / least_sigma^2.
static void limit_information(float *information, int size, float least_sigma) {
    float kept[UNKNOWNS];
    for (int i = 0; i < size; i++) {
        float *row = &information[TRIANGLE(i)];
        kept[i] = 1 / maxf(least_sigma * sqrtf(row[i]), 1);
        for (int j = 0; j <= i; j++)
            row[j] *= kept[i] * kept[j];
    }
}

void lb_belief_note_costs(belief *belief, const float cost[JOINT_COUNT], float novelty) {
    for (int i = 0; i < JOINT_COUNT; i++)
        belief->joint_cost[i] = maxf(cost[i], lerp(belief->joint_cost[i], cost[i], COST_FORGOTTEN * novelty));
}

void lb_belief_learn_joints(belief *belief, const geometry *fitted, const float *information, const float *factor,
                            joint_centre joints[JOINT_COUNT]) {
    float scratch[JOINT_UNKNOWNS];
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        belief->mean.joint[i / 3] = joints[i / 3].position = fitted->joint[i / 3];
        float sigma = sqrtf(lb_cholesky_variance(factor, JOINT_UNKNOWNS, i, scratch));
        float least = minf(SIGMA_PER_RESIDUAL * sqrtf(belief->joint_cost[i / 3]), MOST_RESIDUAL_SIGMA);
        *axis_of(&joints[i / 3].sigma, i % 3) = maxf(sigma, least);
    }
    memcpy(belief->joint_information, information, sizeof belief->joint_information);
    limit_information(belief->joint_information, JOINT_UNKNOWNS, LEAST_JOINT_SIGMA);
}

// The joints are marginalised out and keep their old belief. Otherwise a mount and its joints could drift together.
void lb_belief_learn_mounts(belief *belief, const geometry *fitted, const float *factor) {
    memcpy(belief->mean.device, fitted->device, sizeof fitted->device);
    lb_cholesky_marginal(factor, UNKNOWNS, JOINT_UNKNOWNS, belief->mount_information);
    limit_information(belief->mount_information, MOUNT_UNKNOWNS, LEAST_MOUNT_SIGMA);
}
