// What play may and may not do to the measures that are saved.
#include "calibration/trial.h"

#define SITTING ((posture){.arm_drop = 82, .seated = true})

// The same calibrator and body, with another user.
static void hand_over(trial *trial, float height) {
    limber_rig_destroy(trial->guest);
    trial->user.rig = trial->guest = rig_with(height, 1, 1);
    trial->user.corner.position.x += 0.5f;
}

// Starts a session with a record that was measured for the mannequin.
static trial resumed(void) {
    trial first = trial_calibrated(0, STRAP_USUAL, T_POSE, 1);
    trial second = trial_start(mannequin(), 1);
    limber_calibrator_set_calibration(second.calibrator, trial_record(&first));
    trial_end(&first);
    return second;
}

static float shown_eye_height(const trial *trial) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(trial->body, &report);
    return report.user_eye_height;
}

static void assert_measured(const trial *trial, double eye_height) {
    limber_measure measure = trial_info(trial).eye_height;
    assert_near(measure.metres, eye_height, 0.01);
    cr_assert_eq(measure.source, LIMBER_MEASURE_MEASURED);
}

Test(measures, a_seat_a_step_and_a_shelf_are_never_saved_over_a_measured_height) {
    trial trial = resumed();
    trial_hold(&trial, SITTING, 60);
    trial_hold(&trial, ARMS_DOWN, 2);
    trial.user.corner.position.y += 0.25f;
    trial_hold(&trial, ARMS_DOWN, 90);
    trial.user.lacks_hand[LIMBER_LEFT] = trial.user.lacks_hand[LIMBER_RIGHT] = true;
    trial_hold(&trial, ARMS_DOWN, 60);
    cr_assert_not(trial.events & LIMBER_CALIBRATOR_EVENT_CHANGED);
    assert_measured(&trial, 1.61);
    trial_end(&trial);
}

Test(measures, nor_is_a_shelf_that_is_a_little_higher_than_the_eyes_and_ahead_of_them) {
    for (int cm = 165; cm <= 195; cm += 15) {
        float height = (float)cm / 100;
        trial trial = trial_start(rig_with(height, 1, 1), 1);
        float eyes = lb_rig_rest_body(trial.user.rig)->eye_height;
        trial_hold(&trial, ARMS_DOWN, 6);
        limber_pose pose = user_pose(&trial.user, ARMS_DOWN);
        vec3 shelf = quat_rotate(trial.user.corner.rotation, (vec3){0, 0.078f * eyes, -0.25f * eyes});
        for (int frame = 0; frame < 20 * USER_RATE; frame++) {
            float time = (float)frame / USER_RATE;
            const limber_input *input = user_show(&trial.user, &pose);
            for (uint32_t i = 0; i < input->device_count; i++) {
                vec3 *place = &trial.user.devices[i].pose.position;
                if (trial.user.devices[i].role == LIMBER_ROLE_HEAD)
                    *place = vec3_add_scaled(*place, shelf, clamp(minf(time, 12 - time), 0, 1));
                if (trial.user.devices[i].role != LIMBER_ROLE_HEAD || time > 12)
                    place->x += 0.008f * (cosf(1.3f * time) - 1);
            }
            trial_feed(&trial, input);
            assert_near(trial_info(&trial).eye_height.metres, eyes, 0.02 * eyes);
        }
        assert_measured(&trial, eyes);
        trial_end(&trial);
    }
}

Test(measures, a_headset_that_was_never_worn_measures_nobody) {
    trial trial = trial_start(mannequin(), 2);
    trial.user.lacks_hand[LIMBER_LEFT] = trial.user.lacks_hand[LIMBER_RIGHT] = true;
    trial_hold(&trial, ARMS_DOWN, 30);
    cr_assert_eq(trial_info(&trial).eye_height.source, LIMBER_MEASURE_ESTIMATED);
    trial_end(&trial);
}

// A short user who stands with their arms down looks just like a tall one who sits with their hands by their thighs.
// So does an A-pose, if the hands are on armrests.
Test(measures, a_height_that_could_be_a_seated_one_is_not_measured_by_hanging_arms) {
    const float heights[] = {1.3f, 1.48f, 1.58f};
    for (size_t i = 0; i < 2 * COUNT_OF(heights); i++) {
        trial trial = trial_start(rig_with(heights[i / 2], 1, 1), 1);
        float eyes = lb_rig_rest_body(trial.user.rig)->eye_height;
        trial_hold(&trial, i % 2 ? A_POSE : ARMS_DOWN, 20);
        assert_near(trial_info(&trial).eye_height.metres, eyes, 0.01);
        cr_assert_eq(trial_info(&trial).eye_height.source, LIMBER_MEASURE_ESTIMATED);
        for (int frame = 0; frame < 5 * USER_RATE; frame++) {
            trial.user.corner.position.x += 0.8f / USER_RATE;
            trial_hold(&trial, ARMS_DOWN, 0.5 / USER_RATE);
        }
        assert_measured(&trial, eyes);
        trial_end(&trial);
    }
}

Test(measures, another_user_replaces_a_loaded_size_by_spreading_their_arms) {
    const float heights[] = {1.3f, 1.5f, 1.95f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        trial trial = resumed();
        hand_over(&trial, heights[i]);
        trial_hold(&trial, T_POSE, 8);
        const rest_body *truth = lb_rig_rest_body(trial.user.rig);
        assert_measured(&trial, truth->eye_height);
        assert_near(trial_info(&trial).arm_span.metres, truth->arm_span, 0.01);
        assert_near(shown_eye_height(&trial), truth->eye_height, 0.01);
        trial_end(&trial);
    }
}

Test(measures, a_guest_who_might_be_the_user_sitting_is_shown_and_not_saved) {
    trial trial = resumed();
    trial_hold(&trial, ARMS_DOWN, 2);
    for (int frame = 0; frame < 5 * USER_RATE; frame++) { // The headset sleeps.
        trial.user.input.time += 1.0 / USER_RATE;
        trial_feed(&trial, &(limber_input){.size = sizeof(limber_input), .time = trial.user.input.time});
    }
    hand_over(&trial, 1.4f);
    trial_hold(&trial, ARMS_DOWN, 6);
    assert_near(shown_eye_height(&trial), lb_rig_rest_body(trial.user.rig)->eye_height, 0.01);
    assert_measured(&trial, 1.61);
    hand_over(&trial, 1.72f);
    trial_hold(&trial, ARMS_DOWN, 4);
    assert_near(shown_eye_height(&trial), 1.61, 0.01);
    trial_end(&trial);
}

// The user is made shorter, which is how a long walk in a crouch looks.
Test(measures, a_pose_is_not_given_up_for_a_lower_head_unless_the_headset_has_been_off) {
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        trial trial = trial_calibrated(ROLE(LEFT_FOOT) | ROLE(RIGHT_FOOT), STRAP_USUAL, T_POSE, 1);
        for (int frame = 0; sleeps && frame < 5 * USER_RATE; frame++) {
            trial.user.input.time += 1.0 / USER_RATE;
            trial_feed(&trial, &(limber_input){.size = sizeof(limber_input), .time = trial.user.input.time});
        }
        hand_over(&trial, 1.5f);
        for (int frame = 0; frame < 15 * USER_RATE; frame++) {
            trial.user.corner.position.x += 0.8f / USER_RATE;
            trial_hold(&trial, ARMS_DOWN, 0.5 / USER_RATE);
        }
        assert_measured(&trial, sleeps ? lb_rig_rest_body(trial.user.rig)->eye_height : 1.61);
        cr_assert(sleeps || trial_info(&trial).pose == LIMBER_CALIBRATION_T_POSE);
        trial_end(&trial);
    }
}

Test(measures, a_low_step_is_not_saved_over_a_height_from_the_same_session) {
    trial trial = trial_start(mannequin(), 6);
    trial_hold(&trial, ARMS_DOWN, 3);
    trial.user.corner.position.y += 0.15f;
    trial_hold(&trial, ARMS_DOWN, 30);
    assert_measured(&trial, 1.61);
    trial_end(&trial);
}

Test(measures, a_pose_that_is_held_on_a_chair_from_the_start_is_a_seated_one) {
    const uint32_t worn[] = {0, SIX_POINTS};
    for (size_t i = 0; i < COUNT_OF(worn); i++) {
        trial trial = trial_calibrated(worn[i], STRAP_USUAL, (posture){.seated = true}, 3);
        limber_calibration_info info = trial_info(&trial);
        cr_assert(info.is_seated && info.roles == worn[i] && info.eye_height.source == LIMBER_MEASURE_ESTIMATED);
        assert_near(info.eye_height.metres, 1.61, 0.05);
        trial_hold(&trial, T_POSE, 4);
        cr_assert_not(trial_info(&trial).is_seated);
        assert_measured(&trial, 1.61);
        trial_end(&trial);
    }
}

Test(measures, feet_that_are_out_in_front_show_a_seat_without_the_arms) {
    trial trial = trial_start(mannequin(), 4);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    trial.user.lacks_hand[LIMBER_LEFT] = trial.user.lacks_hand[LIMBER_RIGHT] = true;
    trial_hold(&trial, SITTING, 5);
    assert_near(trial_info(&trial).eye_height.metres, 1.61, 0.05);
    cr_assert_eq(trial_info(&trial).eye_height.source, LIMBER_MEASURE_ESTIMATED);
    trial_end(&trial);
}

Test(measures, so_do_knees_when_the_feet_are_tucked_in) {
    trial trial = trial_start(mannequin(), 4);
    user_wear(&trial.user, PAIR(FOOT) | PAIR(KNEE), STRAP_USUAL);
    trial.user.lacks_hand[LIMBER_LEFT] = trial.user.lacks_hand[LIMBER_RIGHT] = true;
    limber_pose pose = user_pose(&trial.user, SITTING);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        pose.rotation[limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side)] = quat_about(VEC3_RIGHT, -130 * DEGREES);
    for (int frame = 0; frame < 5 * USER_RATE; frame++)
        trial_feed(&trial, user_show(&trial.user, &pose));
    assert_near(trial_info(&trial).eye_height.metres, 1.61, 0.05);
    trial_end(&trial);
}

Test(measures, the_best_record_for_a_take_is_from_before_a_slip) {
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 5);
    user before = trial.user;
    trial_dance(&trial, 5);
    user_slip(&trial.user, LIMBER_ROLE_LEFT_KNEE, 90, 0);
    trial_dance(&trial, 30);
    cr_assert_gt(trial.slips, 0);
    limber_body_set_calibration(trial.body, limber_calibrator_get_best(trial.calibrator));
    assert_below(user_mount_error(&before, trial.body, LIMBER_ROLE_LEFT_KNEE).degrees, 3);
    trial_end(&trial);
}
