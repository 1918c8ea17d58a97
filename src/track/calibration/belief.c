#include "track/calibration/belief.h"

// Belief stops firming at these standard deviations, so that it can always follow new evidence.
#define SUREST_JOINT 0.002f // Metres.
#define SUREST_MOUNT 0.001f // Metres or radians.

// Flesh errs in the same way each time, so no number of samples makes a joint surer than it fits.
#define SPREAD_A_STRAIN 0.025f // Metres.
#define MOST_STRAIN_SPREAD 0.04f
#define STRAIN_FORGOTTEN 0.1f // By each batch.

#define METRES_A_RADIAN 0.2f // Of doubt about a mount.

static float *axis_of(vec3 *v, int axis) {
    float *const axes[] = {&v->x, &v->y, &v->z};
    return axes[axis];
}

void lb_belief_set_joints(belief *belief, const limber_calibration *record) {
    memset(belief->joint_information, 0, sizeof belief->joint_information);
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        joint_centre joint = record->joint[i / 3];
        belief->mean.joint[i / 3] = joint.place;
        belief->joint_information[TRIANGLE(i) + i] = 1 / square(*axis_of(&joint.spread, i % 3));
    }
    for (limber_role role = 0; role < LIMBER_ROLE_HIPS; role++)
        belief->mean.device[role] = is_hand_role(role) ? record->wrist[hand_side(role)] : record->head;
}

void lb_belief_set_mount(belief *belief, limber_role role, transform pose, float doubt) {
    belief->mean.device[role] = pose;
    int first = first_unknown_of(role);
    for (int i = first; i < first + 6; i++) {
        for (int j = 0; j < MOUNT_UNKNOWNS; j++)
            belief->mount_information[i > j ? TRIANGLE(i) + j : TRIANGLE(j) + i] = 0;
        belief->mount_information[TRIANGLE(i) + i] = 1 / square(i < first + 3 ? METRES_A_RADIAN * doubt : doubt);
    }
}

static void keep_open(float *information, int size, float surest) {
    float kept[UNKNOWNS];
    for (int i = 0; i < size; i++) {
        float *row = &information[TRIANGLE(i)];
        kept[i] = 1 / maxf(surest * sqrtf(row[i]), 1);
        for (int j = 0; j <= i; j++)
            row[j] *= kept[i] * kept[j];
    }
}

void lb_belief_note_strain(belief *belief, const float strain[JOINT_COUNT], float worth) {
    for (int i = 0; i < JOINT_COUNT; i++)
        belief->joint_strain[i] = maxf(strain[i], lerp(belief->joint_strain[i], strain[i], STRAIN_FORGOTTEN * worth));
}

void lb_belief_learn_joints(belief *belief, const geometry *fitted, const float *information, const float *factor,
                            joint_centre joints[JOINT_COUNT]) {
    float scratch[JOINT_UNKNOWNS];
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        belief->mean.joint[i / 3] = joints[i / 3].place = fitted->joint[i / 3];
        float spread = sqrtf(lb_cholesky_variance(factor, JOINT_UNKNOWNS, i, scratch));
        float least = minf(SPREAD_A_STRAIN * sqrtf(belief->joint_strain[i / 3]), MOST_STRAIN_SPREAD);
        *axis_of(&joints[i / 3].spread, i % 3) = maxf(spread, least);
    }
    memcpy(belief->joint_information, information, sizeof belief->joint_information);
    keep_open(belief->joint_information, JOINT_UNKNOWNS, SUREST_JOINT);
}

// The joints stay as they were, and so hold the stance's shape: a mount and its joints could otherwise drift together.
void lb_belief_learn_mounts(belief *belief, const geometry *fitted, const float *factor) {
    memcpy(belief->mean.device, fitted->device, sizeof fitted->device);
    lb_cholesky_marginal(factor, UNKNOWNS, JOINT_UNKNOWNS, belief->mount_information);
    keep_open(belief->mount_information, MOUNT_UNKNOWNS, SUREST_MOUNT);
}
