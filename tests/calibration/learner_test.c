// What the calibrator learns and notices from movement.
#include "body/body.h"
#include "calibration/trial.h"
#include "track/calibration/record.h"

static transform saved_mount(const trial *trial, limber_role role) {
    return trial_record(trial)->tracker[lb_record_find(trial_record(trial), role)].pose;
}

Test(learner, an_exact_calibration_stays_exact) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        trial trial = trial_calibrated(seed ? SIX_POINTS : ELEVEN_POINTS | PAIR(SHOULDER), STRAP_USUAL, T_POSE, seed);
        trial.user.wobble = 0.005f;
        trial_dance(&trial, 60);
        cr_assert_eq(trial.slips, 0);
        assert_below(trial_error(&trial).metres, 0.5 * MM);
        trial_end(&trial);
    }
}

Test(learner, a_sloppy_calibration_gets_better_unless_refining_is_off) {
    posture sloppy = SLOPPY_POSE;
    sloppy.leg_spread = 4;
    for (int refines = 0; refines < 2; refines++) {
        trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, sloppy, 1);
        trial_set(&trial, "calibration.refine", refines ? "on" : "off");
        double before = trial_error(&trial).metres;
        assert_above(before, 0.07);
        trial_dance(&trial, 40);
        assert_near(trial_error(&trial).metres, refines ? 0 : before, refines ? 0.02 : 0);
        trial_end(&trial);
    }
}

Test(learner, learns_the_limbs_of_a_user_who_is_not_average) {
    trial trial = trial_start(rig_with(1.72f, 1.1f, 1.2f), 2);
    const rest_body *truth = lb_rig_rest_body(trial.user.rig);
    user_wear(&trial.user, ELEVEN_POINTS | PAIR(SHOULDER), STRAP_USUAL);
    trial_hold(&trial, T_POSE, 0.5);
    limber_calibration_info guessed = trial_info(&trial);
    cr_assert_eq(guessed.upper_leg.source, LIMBER_MEASURE_ESTIMATED);
    assert_above(fabsf(guessed.upper_leg.metres - truth->leg[0].upper), 0.03);
    trial_dance(&trial, 60);
    limber_calibration_info info = trial_info(&trial);
    const limber_measure found[] = {info.upper_leg, info.lower_leg, info.upper_arm, info.lower_arm};
    const float lengths[] = {truth->leg[0].upper, truth->leg[0].lower, truth->arm[0].upper, truth->arm[0].lower};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        cr_assert_eq(found[i].source, LIMBER_MEASURE_MEASURED);
        assert_near(found[i].metres, lengths[i], 0.01);
    }
    cr_assert_eq(info.inseam.source, LIMBER_MEASURE_MEASURED);
    assert_above(info.inseam.metres, guessed.inseam.metres + 0.04);
    trial_end(&trial);
}

Test(learner, movement_overrules_geometry_on_which_bone_carries_a_tracker) {
    trial trial = trial_start(mannequin(), 3);
    user_wear(&trial.user, ELEVEN_POINTS & ~ROLE(LEFT_FOOT), STRAP_USUAL);
    user_wear(&trial.user, ROLE(LEFT_FOOT), STRAP_LOW);
    strap *ankle = user_strap(&trial.user, LIMBER_ROLE_LEFT_FOOT);
    strap *knee = user_strap(&trial.user, LIMBER_ROLE_RIGHT_KNEE);
    strap *elbow = user_strap(&trial.user, LIMBER_ROLE_LEFT_ELBOW);
    knee->pose.position.y = -0.43f;
    elbow->bone = LIMBER_BONE_LEFT_LOWER_ARM;
    elbow->pose.position.x = 0;
    const strap *const straps[] = {ankle, knee, elbow};
    trial_hold(&trial, T_POSE, 0.5);
    for (size_t i = 0; i < COUNT_OF(straps); i++)
        cr_assert_neq(trial_tracker(&trial, straps[i]).bone, straps[i]->bone);
    trial_dance(&trial, 60);
    for (size_t i = 0; i < COUNT_OF(straps); i++)
        cr_assert_eq(trial_tracker(&trial, straps[i]).bone, straps[i]->bone, "strap %zu", i);
    assert_below(trial_error(&trial).metres, 1 * MM);
    trial_end(&trial);
}

Test(learner, any_tracker_that_slips_is_named_and_corrected_without_a_jump) {
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 4);
        trial_dance(&trial, 15);
        user_slip(&trial.user, role, 50, 0.02f);
        for (int frame = 0; frame < 30 * USER_RATE; frame++) {
            quat before = trial.body->binding.mount[role].joint.rotation;
            if (frame % USER_RATE < 15) // Only a foot that is sometimes put down shows its pitch.
                trial_hold(&trial, ARMS_DOWN, 1.0 / USER_RATE);
            else
                trial_dance(&trial, 1.0 / USER_RATE);
            assert_below(degrees_between(before, trial.body->binding.mount[role].joint.rotation), 1.5);
        }
        cr_assert_eq(trial.slips, 1, "%s: %d", limber_role_name(role), trial.slips);
        cr_assert_eq(trial.report.slipped_role, role);
        assert_near(trial.report.slip_angle / DEGREES, 50, 12);
        assert_below(user_mount_error(&trial.user, trial.body, role).degrees, 8);
        trial_dance(&trial, 20); // For the new mount to be saved.
        assert_below(trial_error(&trial).metres, 0.02);
        assert_below(trial_error(&trial).degrees, 8);
        trial_end(&trial);
    }
}

Test(learner, a_measured_mount_is_still_the_one_to_save_until_its_successor_has_held_good) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 9);
    trial_dance(&trial, 10);
    const strap *hips = user_strap(&trial.user, LIMBER_ROLE_HIPS);
    transform measured = saved_mount(&trial, hips->role);
    user_slip(&trial.user, hips->role, 70, 0);
    for (int second = 0; second < 20 && trial.slips == 0; second++)
        trial_dance(&trial, 1);
    trial_dance(&trial, 5);
    assert_below(user_mount_error(&trial.user, trial.body, hips->role).degrees, 15);
    assert_below(degrees_between(saved_mount(&trial, hips->role).rotation, measured.rotation), 0.1);
    for (int frame = 0; frame < 30 * USER_RATE; frame++) {
        quat before = saved_mount(&trial, hips->role).rotation;
        trial_dance(&trial, 0.5 / USER_RATE);
        if (degrees_between(before, saved_mount(&trial, hips->role).rotation) > 1)
            cr_assert(trial.report.events & LIMBER_CALIBRATOR_EVENT_CHANGED);
    }
    assert_below(trial_error(&trial).degrees, 10);
    trial_end(&trial);
}

Test(learner, a_belt_turned_to_the_side_is_corrected_with_four_points) {
    trial trial = trial_calibrated(ROLE(HIPS), STRAP_USUAL, T_POSE, 5);
    user_slip(&trial.user, LIMBER_ROLE_HIPS, 90, 0);
    trial_dance(&trial, 30);
    cr_assert_eq(trial.slips, 1);
    assert_below(trial_error(&trial).degrees, 8);
    assert_below(trial_error(&trial).metres, 0.03);
    trial_end(&trial);
}

Test(learner, a_slip_may_be_only_reported_or_ignored) {
    for (int reports = 0; reports < 2; reports++) {
        trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 6);
        trial_set(&trial, "calibration.slips", reports ? "report" : "ignore");
        user_slip(&trial.user, LIMBER_ROLE_HIPS, 60, 0);
        trial_dance(&trial, 20);
        cr_assert_eq(trial.slips, reports);
        assert_near(trial_error(&trial).degrees, 60, 0.1);
        const strap *hips = user_strap(&trial.user, LIMBER_ROLE_HIPS);
        cr_assert_eq(trial_tracker(&trial, hips).state, reports ? LIMBER_TRACKER_SLIPPED : LIMBER_TRACKER_WORN);
        trial_hold(&trial, T_POSE, 0.5);
        assert_near(trial_error(&trial).degrees, reports ? 0 : 60, 0.1);
        trial_end(&trial);
    }
}

Test(learner, a_tracker_that_reports_seldom_has_not_slipped) {
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 8);
    limber_device *slow = &trial.user.devices[3 + (user_strap(&trial.user, LIMBER_ROLE_HIPS) - trial.user.straps)];
    limber_device last = *slow;
    for (int frame = 0; frame < 30 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial.user, trial.user.input.time);
        const limber_input *input = user_show(&trial.user, &pose);
        slow->flags = LIMBER_DEVICE_TIMED;
        slow->time = input->time;
        *slow = last = frame % 13 == 0 ? *slow : last;
        trial_feed(&trial, input);
    }
    cr_assert_eq(trial.slips, 0);
    assert_below(trial_error(&trial).metres, 1 * MM);
    trial_end(&trial);
}

Test(learner, a_tracker_that_is_taken_off_is_no_longer_followed) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 7);
    strap *hips = user_strap(&trial.user, LIMBER_ROLE_HIPS);
    hips->bone = LIMBER_NONE;
    hips->pose.position = (vec3){2.2f, 0.75f, 0};
    trial_dance(&trial, 20);
    cr_assert_eq(trial_tracker(&trial, hips).state, LIMBER_TRACKER_STALE);
    cr_assert_not(trial.body->binding.mount[LIMBER_ROLE_HIPS].bound);
    assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_LEFT_FOOT).metres, 1 * MM);
    trial_end(&trial);
}
