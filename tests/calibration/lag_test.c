// Trackers that run behind the headset, and do not say so.
#include "calibration/trial.h"

static double chest_to_head(const transform *bones) {
    return distance(bones[LIMBER_BONE_HEAD].position, bones[LIMBER_BONE_CHEST].position);
}

static void locate_at(const limber_rig *rig, const limber_clip *clip, int frame, transform *bones) {
    limber_pose pose;
    limber_clip_sample(clip, fmax(frame, 0) / USER_RATE, &pose);
    limber_rig_locate_bones(rig, &pose, bones, BODY_BONE_COUNT);
}

// The most by which the head comes nearer to the chest than the performer's does, as a share of that distance.
static double most_sunk(const limber_avatar *performer, uint32_t roles, int frames_late) {
    const limber_rig *rig = limber_avatar_get_rig(performer);
    trial trial = trial_start((limber_rig *)rig, 1);
    trial_set(&trial, "scale.mode", "none");
    user_wear(&trial.user, roles, STRAP_USUAL);
    trial_hold(&trial, T_POSE, 1.1);
    limber_body_set_calibration(trial.body, trial_record(&trial));
    limber_body_reset(trial.body);
    limber_clip *clip = NULL;
    cr_assert_eq(limber_avatar_read_clip(performer, 0, &clip, NULL), LIMBER_OK);
    double most = 0;
    for (int frame = 0; frame < limber_clip_get_key_time(clip, UINT32_MAX) * USER_RATE; frame++) {
        transform bones[BODY_BONE_COUNT], earlier[BODY_BONE_COUNT], solved[BODY_BONE_COUNT];
        locate_at(rig, clip, frame, bones);
        locate_at(rig, clip, frame - frames_late, earlier);
        bones[LIMBER_BONE_HIPS] = earlier[LIMBER_BONE_HIPS];
        cr_assert_eq(limber_body_update(trial.body, user_show_bones(&trial.user, bones), NULL), LIMBER_OK);
        limber_rig_locate_bones(rig, limber_body_get_pose(trial.body), solved, BODY_BONE_COUNT);
        most = fmax(most, 1 - chest_to_head(solved) / chest_to_head(bones));
    }
    limber_clip_destroy(clip);
    trial.rig = NULL; // It is the avatar's.
    trial_end(&trial);
    return most;
}

Test(lag, a_late_hips_tracker_does_not_fold_a_jumpers_neck_into_the_chest) {
    limber_avatar *performer = NULL;
    cr_assert_eq(limber_avatar_load_file(shared_file("data/mocap/fit/cmu_14_07.bvh"), NULL, &performer, NULL),
                 LIMBER_OK);
    const uint32_t sets[] = {ROLE(HIPS), SIX_POINTS, ELEVEN_POINTS};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        for (int late = 0; late <= 6; late += 3) {
            double sunk = most_sunk(performer, sets[i], late);
            cr_expect_lt(sunk, 0.11, "roles %#x, %d frames late: %g", sets[i], late, sunk);
        }
    }
    limber_avatar_destroy(performer);
}
