// When the calibrator takes a pose, what it measures, and what an attempt leaves behind.
#include "calibration/trial.h"

#include <stdlib.h>

static limber_body_report body_report(const limber_body *body) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    return report;
}

Test(calibrator, takes_the_first_good_moment) {
    const struct {
        posture posture;
        float seconds;
        limber_calibration_pose pose;
    } cases[] = {{T_POSE, 0.3f, LIMBER_CALIBRATION_T_POSE},
                 {SLOPPY_POSE, 0.3f, LIMBER_CALIBRATION_T_POSE},
                 {A_POSE, 0.3f, LIMBER_CALIBRATION_A_POSE},
                 {ARMS_DOWN, 1.1f, LIMBER_CALIBRATION_ARMS_DOWN}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial trial = trial_start(mannequin(), i);
        user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
        trial.user.wobble = 0.003f;
        trial_dance(&trial, 0.25); // Too short to calibrate from.
        cr_assert_eq(trial.report.state, LIMBER_CALIBRATOR_WAITING);
        trial_hold(&trial, cases[i].posture, cases[i].seconds / 2);
        cr_assert_eq(trial.report.state, LIMBER_CALIBRATOR_HOLDING);
        assert_near(trial.report.progress, 0.55, 0.1);
        trial_hold(&trial, cases[i].posture, cases[i].seconds / 2);
        cr_assert_eq(trial.report.state, LIMBER_CALIBRATOR_READY);
        cr_assert_eq(trial_info(&trial).pose, cases[i].pose);
        cr_assert_eq(trial_info(&trial).roles, ELEVEN_POINTS);
        trial_end(&trial);
    }
}

Test(calibrator, says_what_is_wrong_with_a_pose) {
    trial trial = trial_start(mannequin(), 1);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    cr_assert_eq(limber_calibrator_set_user(trial.calibrator, 1.72f, 0, NULL), LIMBER_OK);
    limber_calibrator_restart(trial.calibrator);
    trial_hold(&trial, (posture){.head_pitch = -50}, 1);
    cr_assert(strstr(trial.report.reason, "Look straight ahead"));
    trial_hold(&trial, (posture){.arm_drop = -70}, 1);
    cr_assert(strstr(trial.report.reason, "Hold your arms"));
    trial_hold(&trial, (posture){.knee_bend = 90}, 1);
    cr_assert(strstr(trial.report.reason, "Stand up straight"));
    cr_assert_not(trial.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE);
    trial_end(&trial);
}

Test(calibrator, a_pose_taken_unasked_while_sitting_is_given_up_on_standing) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, (posture){.arm_drop = 82, .seated = true}, 1);
    trial_hold(&trial, ARMS_DOWN, 6);
    assert_near(trial_info(&trial).eye_height.metres, 1.61, 0.005);
    assert_below(trial_error(&trial).metres, 1 * MM);
    trial_end(&trial);
}

static void assert_step_keeps_height(trial *trial) {
    float eye_height = trial_info(trial).eye_height.metres;
    trial->user.corner.position.y += 0.2f;
    trial_hold(trial, ARMS_DOWN, 5);
    trial->user.corner.position.y -= 0.2f;
    trial_hold(trial, ARMS_DOWN, 2);
    assert_near(trial_info(trial).eye_height.metres, eye_height, 1 * MM);
    trial_end(trial);
}

Test(calibrator, standing_on_a_step_is_not_growing_if_the_feet_are_tracked_or_the_pose_was_asked_for) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 1);
    assert_step_keeps_height(&trial);

    trial = trial_calibrated(ROLE(HIPS), STRAP_USUAL, T_POSE, 1);
    limber_calibrator_trigger(trial.calibrator);
    trial_hold(&trial, T_POSE, 1);
    assert_step_keeps_height(&trial);
}

Test(calibrator, measures_say_where_they_came_from) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 2);
    const rest_body *truth = lb_rig_rest_body(trial.user.rig);
    limber_calibration_info info = trial_info(&trial);
    assert_near(info.eye_height.metres, truth->eye_height, 0.1 * MM);
    assert_near(info.arm_span.metres, truth->arm_span, 1 * MM);
    assert_near(info.height.metres, 1.72, 0.01);
    assert_near(info.wingspan.metres, truth->arm_span + 0.37, 0.01);
    assert_near(info.inseam.metres, 0.8, 0.02);
    cr_assert(info.eye_height.source == LIMBER_MEASURE_MEASURED && info.wingspan.source == LIMBER_MEASURE_MEASURED);
    cr_assert(info.height.source == LIMBER_MEASURE_ESTIMATED && info.inseam.source == LIMBER_MEASURE_ESTIMATED);
    trial_end(&trial);

    trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, SLOPPY_POSE, 2);
    assert_near(trial_info(&trial).arm_span.metres, 1.42, 0.015);
    trial_end(&trial);
}

Test(calibrator, with_arms_down_the_span_is_learned_from_play) {
    trial trial = trial_start(rig_with(1.72f, 1.12f, 1), 3);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    trial_hold(&trial, ARMS_DOWN, 1.1);
    cr_assert_eq(trial_info(&trial).arm_span.source, LIMBER_MEASURE_ESTIMATED);
    trial.events = 0;
    limber_pose pose = user_pose(&trial.user, T_POSE);
    for (int frame = 0; frame < 2 * USER_RATE; frame++) { // Never still.
        pose.hips.x += 0.01f;
        trial_feed(&trial, user_show(&trial.user, &pose));
    }
    cr_assert_not(trial.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE);
    cr_assert_eq(trial_info(&trial).arm_span.source, LIMBER_MEASURE_MEASURED);
    assert_near(trial_info(&trial).arm_span.metres, lb_rig_rest_body(trial.user.rig)->arm_span, 5 * MM);
    trial_end(&trial);
}

Test(calibrator, works_with_one_hand_or_none) {
    for (int hands = 0; hands < 3; hands++) {
        trial trial = trial_start(mannequin(), 4);
        trial.user.lacks_hand[LIMBER_LEFT] = hands != 1;
        trial.user.lacks_hand[LIMBER_RIGHT] = hands != 2;
        user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
        trial_hold(&trial, T_POSE, 1.1);
        limber_calibration_info info = trial_info(&trial);
        cr_assert_eq(info.roles, ELEVEN_POINTS);
        cr_assert(info.eye_height.source == LIMBER_MEASURE_MEASURED &&
                  info.wingspan.source == LIMBER_MEASURE_ESTIMATED);
        assert_near(info.arm_span.metres, 1.42, hands ? 0.005 : 0.03);
        assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_HIPS).metres, 0.1 * MM);
        assert_below(trial_error(&trial).metres, 0.1); // An elbow, with no hand to show where its arm lay.
        trial_end(&trial);
    }
}

Test(calibrator, works_seated_with_a_typed_height) {
    trial trial = trial_start(mannequin(), 5);
    cr_assert_eq(limber_calibrator_set_user(trial.calibrator, 172, 1, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_calibrator_set_user(trial.calibrator, 1.72f, 1, NULL), LIMBER_OK);
    user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
    trial_hold(&trial, (posture){.seated = true}, 5);
    limber_calibration_info info = trial_info(&trial);
    cr_assert(info.is_seated && info.roles == ELEVEN_POINTS);
    cr_assert(info.height.source == LIMBER_MEASURE_TYPED && info.eye_height.source == LIMBER_MEASURE_ESTIMATED);
    assert_near(info.height.metres, 1.72, 0.1 * MM);
    assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_HIPS).metres, 1 * MM);
    assert_below(trial_error(&trial).metres, 0.04); // A foot is only known to be near its tracker.
    assert_below(trial_error(&trial).degrees, 6);
    trial_end(&trial);
}

Test(calibrator, three_points_need_no_pose_and_leave_the_body_to_itself) {
    trial trial = trial_start(rig_with(1.5f, 1, 1), 6);
    limber_body *alone = NULL;
    cr_assert_eq(limber_body_create(trial.user.rig,
                                    &(limber_body_options){sizeof(limber_body_options), trial.prefs, NULL}, &alone,
                                    NULL),
                 LIMBER_OK);
    for (int frame = 0; frame < 8 * USER_RATE; frame++) {
        bool is_posed = frame >= 2 * USER_RATE && frame < 6 * USER_RATE;
        limber_pose pose =
            is_posed ? user_pose(&trial.user, T_POSE) : user_dance(&trial.user, (double)frame / USER_RATE);
        trial_feed(&trial, user_show(&trial.user, &pose));
        limber_body_update(alone, &trial.user.input, NULL);
        cr_assert_eq(trial.report.state, LIMBER_CALIBRATOR_READY);
        assert_near(body_report(trial.body).scale, body_report(alone).scale, 0);
    }
    assert_near(trial_info(&trial).height.metres, 1.5, 0.01);
    limber_body_destroy(alone);
    trial_end(&trial);
}

Test(calibrator, the_scale_does_not_jump_when_a_calibration_arrives_or_is_refined) {
    trial trial = trial_start(mannequin(), 7);
    trial_hold(&trial, (posture){.arm_drop = -70}, 2);
    user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
    limber_pose sloppy = user_pose(&trial.user, (posture){.knee_bend = 30});
    for (int frame = 0; frame < 20 * USER_RATE; frame++) {
        float scale = body_report(trial.body).scale;
        limber_pose pose = frame < 2 * USER_RATE ? sloppy : user_dance(&trial.user, (double)frame / USER_RATE);
        trial_feed(&trial, user_show(&trial.user, &pose));
        assert_near(body_report(trial.body).scale, scale, 0.0005);
    }
    cr_assert(trial.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE);
    assert_near(body_report(trial.body).scale, 1, 0.005);
    trial_end(&trial);
}

Test(calibrator, a_trigger_takes_any_arms_at_once_or_says_why_not) {
    trial trial = trial_start(mannequin(), 8);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    limber_calibrator_trigger(trial.calibrator);
    trial_feed(&trial, &(limber_input){.size = sizeof(limber_input)});
    cr_assert_eq(trial.report.state, LIMBER_CALIBRATOR_FAILED);
    cr_assert(strstr(trial.report.reason, "not tracked"));
    limber_calibrator_trigger(trial.calibrator);
    trial_hold(&trial, (posture){.arm_drop = -70}, 1.0 / USER_RATE);
    cr_assert_eq(trial.report.state, LIMBER_CALIBRATOR_READY);
    assert_below(trial_error(&trial).metres, 0.1 * MM);
    trial_end(&trial);
}

static void assert_record_is(const trial *trial, char *expected) {
    char *text = text_of(trial_record(trial));
    cr_assert_str_eq(text, expected);
    free(text);
    free(expected);
}

Test(calibrator, recalibrating_starts_clean_and_a_failed_attempt_changes_nothing) {
    trial used = trial_calibrated(SIX_POINTS, STRAP_USUAL, SLOPPY_POSE, 9);
    for (int round = 0; round < 20; round++) {
        trial_dance(&used, 3);
        char *before = text_of(trial_record(&used));
        user_slip(&used.user, LIMBER_ROLE_HIPS, 90, 0);
        (round % 2 ? limber_calibrator_trigger : limber_calibrator_restart)(used.calibrator);
        trial_hold(&used, round % 2 ? (posture){.head_pitch = -60} : T_POSE, round % 2 ? 1.0 / USER_RATE : 0.2);
        limber_calibrator_cancel(used.calibrator);
        limber_calibrator_get_report(used.calibrator, &used.report);
        cr_assert_eq(used.report.state, LIMBER_CALIBRATOR_FAILED);
        cr_assert(strstr(used.report.reason, round % 2 ? "Look straight ahead" : "cancelled"));
        assert_record_is(&used, before);

        trial fresh = trial_start(mannequin(), 0);
        const limber_rig *own = fresh.user.rig;
        fresh.user = used.user;
        fresh.user.rig = own;
        limber_calibrator_restart(used.calibrator);
        trial_hold(&used, T_POSE, 0.5);
        trial_hold(&fresh, T_POSE, 0.5);
        assert_record_is(&used, text_of(trial_record(&fresh)));
        assert_below(trial_error(&used).metres, 0.1 * MM);
        trial_end(&fresh);
    }
    trial_end(&used);
}

Test(calibrator, a_loaded_record_needs_no_pose_and_is_not_replaced_by_one) {
    trial first = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, ARMS_DOWN, 10);
    trial second = trial_start(mannequin(), 10);
    user_wear(&second.user, ELEVEN_POINTS, STRAP_USUAL);
    limber_calibrator_set_calibration(second.calibrator, trial_record(&first));
    trial_hold(&second, SLOPPY_POSE, 1);
    cr_assert_eq(second.report.state, LIMBER_CALIBRATOR_READY);
    cr_assert_not(second.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE);
    assert_below(user_mount_error(&second.user, second.body, LIMBER_ROLE_LEFT_KNEE).metres, 0.1 * MM);
    trial_end(&first);
    trial_end(&second);
}

Test(calibrator, bad_frames_leave_the_record_sound) {
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 11);
    cr_assert_eq(limber_calibrator_update(trial.calibrator, NULL, NULL), LIMBER_ERROR_ARGUMENT);
    for (int frame = 0; frame < 20 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial.user, (double)frame / USER_RATE);
        limber_input input = *user_show(&trial.user, &pose);
        limber_device *device = &trial.user.devices[(int)roll(&trial.user.dice, 0, 10.9f)];
        device->pose.position.x = frame % 5 == 0 ? NAN : device->pose.position.x;
        device->pose.position.y += frame % 97 == 1 ? 1000.0f : 0;
        device->pose.rotation = frame % 5 == 2 ? (quat){0} : device->pose.rotation;
        device->flags = frame % 5 == 3 ? LIMBER_DEVICE_POSITION_LOST : 0;
        input.time = frame % 50 == 4 ? NAN : input.time;
        trial_feed(&trial, &input);
    }
    cr_assert_eq(trial.slips, 0);
    assert_below(trial_error(&trial).metres, 2 * MM);
    trial_end(&trial);
}

static void *resize_counting(void *count, void *block, size_t size) {
    *(int *)count += size > 0;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

Test(calibrator, allocates_once) {
    int count = 0;
    trial trial = trial_start(mannequin(), 12);
    limber_calibrator_destroy(trial.calibrator);
    limber_calibrator_options options;
    limber_calibrator_options_init(&options, sizeof options);
    options.prefs = trial.prefs;
    options.allocator = &(limber_allocator){resize_counting, &count};
    cr_assert_eq(limber_calibrator_create(&options, &trial.calibrator, NULL), LIMBER_OK);
    user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
    trial_hold(&trial, T_POSE, 0.5);
    trial_dance(&trial, 5);
    cr_assert_eq(count, 1);
    trial_end(&trial);
}
