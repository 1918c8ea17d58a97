// What the calibrator learns and notices from movement.
#include "body/body.h"
#include "calibration/session.h"

Test(watch, an_exact_calibration_stays_exact) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        session session =
            session_calibrated(seed ? SIX_POINTS : ELEVEN_POINTS | PAIR(SHOULDER), STRAP_USUAL, T_POSE, seed);
        session.user.wobble = 0.005f;
        session_dance(&session, 60);
        cr_assert_eq(session.slips, 0);
        assert_below(session_error(&session).metres, 0.5 * MM);
        session_end(&session);
    }
}

Test(watch, a_sloppy_calibration_gets_better_unless_refining_is_off) {
    posture sloppy = SLOPPY_POSE;
    sloppy.leg_spread = 4;
    for (int refines = 0; refines < 2; refines++) {
        session session = session_calibrated(ELEVEN_POINTS, STRAP_USUAL, sloppy, 1);
        session_set(&session, "calibration.refine", refines ? "on" : "off");
        double before = session_error(&session).metres;
        assert_above(before, 0.07);
        session_dance(&session, 40);
        assert_near(session_error(&session).metres, refines ? 0 : before, refines ? 0.02 : 0);
        session_end(&session);
    }
}

Test(watch, learns_the_limbs_of_a_user_who_is_not_average) {
    session session = session_start(rig_with(1.72f, 1.1f, 1.2f), 2);
    const rest_body *truth = lb_rig_rest_body(session.user.rig);
    user_wear(&session.user, ELEVEN_POINTS | PAIR(SHOULDER), STRAP_USUAL);
    session_hold(&session, T_POSE, 0.5);
    limber_calibration_info guessed = session_info(&session);
    cr_assert_eq(guessed.upper_leg.source, LIMBER_MEASURE_ESTIMATED);
    assert_above(fabsf(guessed.upper_leg.metres - truth->leg[0].upper), 0.03);
    session_dance(&session, 60);
    limber_calibration_info info = session_info(&session);
    const limber_measure found[] = {info.upper_leg, info.lower_leg, info.upper_arm, info.lower_arm};
    const float lengths[] = {truth->leg[0].upper, truth->leg[0].lower, truth->arm[0].upper, truth->arm[0].lower};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        cr_assert_eq(found[i].source, LIMBER_MEASURE_MEASURED);
        assert_near(found[i].metres, lengths[i], 0.01);
    }
    cr_assert_eq(info.inseam.source, LIMBER_MEASURE_MEASURED);
    assert_above(info.inseam.metres, guessed.inseam.metres + 0.04);
    session_end(&session);
}

Test(watch, movement_overrules_geometry_on_which_bone_carries_a_tracker) {
    session session = session_start(mannequin(), 3);
    user_wear(&session.user, ELEVEN_POINTS & ~ROLE(LEFT_FOOT), STRAP_USUAL);
    user_wear(&session.user, ROLE(LEFT_FOOT), STRAP_LOW);
    strap *ankle = user_strap(&session.user, LIMBER_ROLE_LEFT_FOOT);
    strap *knee = user_strap(&session.user, LIMBER_ROLE_RIGHT_KNEE);
    strap *elbow = user_strap(&session.user, LIMBER_ROLE_LEFT_ELBOW);
    knee->pose.position.y = -0.43f;
    elbow->bone = LIMBER_BONE_LEFT_LOWER_ARM;
    elbow->pose.position.x = 0;
    const strap *const straps[] = {ankle, knee, elbow};
    session_hold(&session, T_POSE, 0.5);
    for (size_t i = 0; i < COUNT_OF(straps); i++)
        cr_assert_neq(session_tracker(&session, straps[i]).bone, straps[i]->bone);
    session_dance(&session, 60);
    for (size_t i = 0; i < COUNT_OF(straps); i++)
        cr_assert_eq(session_tracker(&session, straps[i]).bone, straps[i]->bone, "strap %zu", i);
    assert_below(session_error(&session).metres, 1 * MM);
    session_end(&session);
}

Test(watch, any_tracker_that_slips_is_named_and_corrected_without_a_jump) {
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        session session = session_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 4);
        session_dance(&session, 15);
        user_slip(&session.user, role, 50, 0.02f);
        for (int frame = 0; frame < 30 * USER_RATE; frame++) {
            quat before = session.body->binding.mount[role].joint.rotation;
            if (frame % USER_RATE < 15) // Only a foot that is sometimes put down shows its pitch.
                session_hold(&session, ARMS_DOWN, 1.0 / USER_RATE);
            else
                session_dance(&session, 1.0 / USER_RATE);
            assert_below(degrees_between(before, session.body->binding.mount[role].joint.rotation), 1.5);
        }
        cr_assert_eq(session.slips, 1, "%s: %d", limber_role_name(role), session.slips);
        cr_assert_eq(session.report.slipped_role, role);
        assert_near(session.report.slip_angle / DEGREES, 50, 12);
        assert_below(session_error(&session).metres, 0.02);
        assert_below(session_error(&session).degrees, 8);
        session_end(&session);
    }
}

Test(watch, a_belt_turned_to_the_side_is_corrected_with_four_points) {
    session session = session_calibrated(ROLE(HIPS), STRAP_USUAL, T_POSE, 5);
    user_slip(&session.user, LIMBER_ROLE_HIPS, 90, 0);
    session_dance(&session, 30);
    cr_assert_eq(session.slips, 1);
    assert_below(session_error(&session).degrees, 8);
    assert_below(session_error(&session).metres, 0.03);
    session_end(&session);
}

Test(watch, a_slip_may_be_only_reported_or_ignored) {
    for (int reports = 0; reports < 2; reports++) {
        session session = session_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 6);
        session_set(&session, "calibration.slips", reports ? "report" : "ignore");
        user_slip(&session.user, LIMBER_ROLE_HIPS, 60, 0);
        session_dance(&session, 20);
        cr_assert_eq(session.slips, reports);
        assert_near(session_error(&session).degrees, 60, 0.1);
        const strap *hips = user_strap(&session.user, LIMBER_ROLE_HIPS);
        cr_assert_eq(session_tracker(&session, hips).state, reports ? LIMBER_TRACKER_SLIPPED : LIMBER_TRACKER_WORN);
        session_hold(&session, T_POSE, 0.5);
        assert_near(session_error(&session).degrees, reports ? 0 : 60, 0.1);
        session_end(&session);
    }
}

Test(watch, a_tracker_that_reports_seldom_has_not_slipped) {
    session session = session_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 8);
    limber_device *slow =
        &session.user.devices[3 + (user_strap(&session.user, LIMBER_ROLE_HIPS) - session.user.straps)];
    limber_device last = *slow;
    for (int frame = 0; frame < 30 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&session.user, session.user.input.time);
        const limber_input *input = user_show(&session.user, &pose);
        slow->flags = LIMBER_DEVICE_TIMED;
        slow->time = input->time;
        *slow = last = frame % 13 == 0 ? *slow : last;
        session_feed(&session, input);
    }
    cr_assert_eq(session.slips, 0);
    assert_below(session_error(&session).metres, 1 * MM);
    session_end(&session);
}

Test(watch, a_tracker_that_is_taken_off_is_no_longer_followed) {
    session session = session_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 7);
    strap *hips = user_strap(&session.user, LIMBER_ROLE_HIPS);
    hips->bone = LIMBER_NONE;
    hips->pose.position = (vec3){2.2f, 0.75f, 0};
    session_dance(&session, 20);
    cr_assert_eq(session_tracker(&session, hips).state, LIMBER_TRACKER_STALE);
    cr_assert_not(session.body->binding.mount[LIMBER_ROLE_HIPS].bound);
    assert_below(user_mount_error(&session.user, session.body, LIMBER_ROLE_LEFT_FOOT).metres, 1 * MM);
    session_end(&session);
}
