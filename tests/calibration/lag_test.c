// Trackers that run behind the headset, and do not say so.
#include "calibration/trial.h"

// The least share of its length that the way from the chest to the head keeps, as the user jumps.
static double shortest_neck(uint32_t roles, int frames_late) {
    trial trial = trial_calibrated(roles, STRAP_USUAL, T_POSE, 1);
    limber_pose pose = user_pose(&trial.user, A_POSE);
    transform bones[BODY_BONE_COUNT], solved[BODY_BONE_COUNT];
    limber_rig_locate_bones(trial.user.rig, &pose, bones, BODY_BONE_COUNT);
    double whole = distance(bones[LIMBER_BONE_HEAD].position, bones[LIMBER_BONE_CHEST].position), least = 1;
    for (int frame = 0; frame < 4 * USER_RATE; frame++) {
        limber_rig_locate_bones(trial.user.rig, &pose, bones, BODY_BONE_COUNT);
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
            float seconds = (float)(frame - (bone == LIMBER_BONE_HIPS ? frames_late : 0)) / USER_RATE - 1;
            bones[bone].position.y += 0.35f * square(sine(5 * maxf(seconds, 0)));
        }
        cr_assert_eq(limber_body_update(trial.body, user_show_bones(&trial.user, bones), NULL), LIMBER_OK);
        limber_rig_locate_bones(trial.user.rig, limber_body_get_pose(trial.body), solved, BODY_BONE_COUNT);
        least = fmin(least, distance(solved[LIMBER_BONE_HEAD].position, solved[LIMBER_BONE_CHEST].position) / whole);
    }
    trial_end(&trial);
    return least;
}

Test(lag, a_late_hips_tracker_does_not_fold_the_neck_into_the_chest) {
    const uint32_t sets[] = {ROLE(HIPS), SIX_POINTS, ELEVEN_POINTS};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        for (int late = 0; late <= 6; late += 2)
            cr_expect_gt(shortest_neck(sets[i], late), 0.92, "roles %#x, %d frames late: %g", sets[i], late,
                         shortest_neck(sets[i], late));
}
