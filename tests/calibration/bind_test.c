// Binding a record to avatars.
#include "body/body.h"
#include "calibration/trial.h"

static limber_body *body_for(const limber_rig *rig, const trial *trial) {
    limber_body *body = NULL;
    limber_body_options options = {.size = sizeof options, .prefs = trial->prefs};
    cr_assert_eq(limber_body_create(rig, &options, &body, NULL), LIMBER_OK);
    limber_body_set_calibration(body, trial_record(trial));
    return body;
}

static limber_rig *lopsided_rig(void) {
    skeleton body = skeleton_mannequin();
    skeleton_nudge(&body, "leftHand", (vec3){0.03f, 0, 0});
    skeleton_turn(&body, "spine", VEC3_BACK, 2);
    skeleton_turn(&body, "chest", VEC3_UP, 3);
    skeleton_turn(&body, "neck", VEC3_UP, -3);
    skeleton_turn(&body, "leftUpperArm", VEC3_UP, -3);
    skeleton_turn(&body, "rightUpperArm", VEC3_UP, -3);

    skeleton_nudge(&body, "rightFoot", (vec3){0, 0.01f, 0});
    return skeleton_rig(&body, NULL);
}

Test(bind, mounts_are_exact_for_any_rotation_and_15_cm_of_offset_on_a_lopsided_user) {
    const posture postures[] = {T_POSE, A_POSE, ARMS_DOWN};
    for (uint64_t seed = 0; seed < 60; seed++) {
        trial trial = trial_start(lopsided_rig(), seed);
        trial_set(&trial, "scale.mode", seed % 2 ? "none" : "height");
        user_wear(&trial.user, ELEVEN_POINTS | PAIR(SHOULDER), STRAP_USUAL);
        for (strap *strap = trial.user.straps; strap < trial.user.straps + trial.user.strap_count; strap++) {
            strap->runtime_role = strap->role;
            if (SIX_POINTS >> strap->role & 1U)
                strap->pose.position = vec3_scale(roll_direction(&trial.user.dice), 0.15f);
        }
        trial_hold(&trial, postures[seed % 3], 1.1);
        assert_below(trial_error(&trial).metres, 0.1 * MM);
        assert_below(trial_error(&trial).degrees, 0.05);
        trial_end(&trial);
    }
}

Test(bind, tells_above_the_joint_from_below_it) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        trial trial = trial_calibrated(PAIR(KNEE) | PAIR(ELBOW), seed % 2 ? STRAP_LOW : STRAP_ANY_SIDE, T_POSE, seed);
        for (const strap *strap = trial.user.straps; strap < trial.user.straps + trial.user.strap_count; strap++)
            cr_assert_eq(trial.body->binding.mount[strap->role].bone, strap->bone);
        assert_below(trial_error(&trial).metres, 0.1 * MM);
        trial_end(&trial);
    }
}

// With no scaling, the head's height shows how soft the knees were.
Test(bind, a_sloppy_pose_costs_little) {
    posture sloppy = SLOPPY_POSE;
    sloppy.head_yaw = 20;
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, sloppy, 1);
    trial_set(&trial, "scale.mode", "none");
    assert_below(trial_error(&trial).metres, 0.015);
    assert_below(trial_error(&trial).degrees, 2.5);
    trial_end(&trial);
}

Test(bind, a_wide_stance_is_seen_once_no_strap_could_explain_it) {
    trial trial = trial_calibrated(SIX_POINTS | PAIR(KNEE), STRAP_USUAL, (posture){.leg_spread = 13}, 2);
    trial_set(&trial, "scale.mode", "none");
    assert_below(trial_error(&trial).metres, 0.025);
    trial_end(&trial);
}

Test(bind, mounts_scale_with_the_avatar) {
    const float scales[] = {0.1f, 0.2f, 5, 10};
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, A_POSE, 3);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        limber_rig *rig = rig_with(1.72f * scales[i], 1, 1);
        limber_body *body = body_for(rig, &trial);
        for (const strap *strap = trial.user.straps; strap < trial.user.straps + trial.user.strap_count; strap++) {
            assert_below(user_mount_error(&trial.user, body, strap->role).metres, 0.5 * MM);
            assert_below(user_mount_error(&trial.user, body, strap->role).degrees, 0.1);
        }
        limber_body_destroy(body);
        limber_rig_destroy(rig);
    }
    trial_end(&trial);
}

// Where the trackers put the avatar's joints while the user stands as they calibrated.
static vec3 bound_joint(const trial *trial, const limber_body *body, limber_role role) {
    const mount *mount = &body->binding.mount[role];
    tracking_fit fit = lb_tracking_fit(body->binding.eye_height, body->binding.arm_span, body->rest, &body->prefs);
    const limber_device *device = trial->user.devices;
    while (!device->name || strcmp(device->name, mount->name) != 0)
        device++;
    vec3 place = vec3_add_scaled((vec3){0, fit.lift, 0}, device->pose.position, fit.scale);
    return transform_point((transform){place, device->pose.rotation}, mount->joint.position);
}

static void assert_stands_at_rest(const trial *trial, limber_rig *avatar) {
    limber_body *body = body_for(avatar, trial);
    const rest_body *rest = body->rest;
    assert_near(bound_joint(trial, body, LIMBER_ROLE_HIPS).y, rest->hips.y, 0.5 * MM);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 ankle = bound_joint(trial, body, LIMBER_ROLE_LEFT_FOOT + side);
        assert_near(ankle.y, rest->foot[side].ankle.y, 0.5 * MM);
        vec3 knee = bound_joint(trial, body, LIMBER_ROLE_LEFT_KNEE + side);
        assert_below(distance(knee, vec3_add_scaled(ankle, VEC3_UP, rest->leg[side].lower)), 0.5 * MM);
    }
    limber_body_destroy(body);
    limber_rig_destroy(avatar);
}

Test(bind, an_avatar_of_other_proportions_stands_as_modelled_in_every_scale_mode) {
    const char *const modes[] = {"height", "armspan", "blend"};
    for (uint64_t i = 0; i < 12; i++) {
        trial trial = trial_start(rig_with(1.2f + 0.3f * (float)(i % 4), i % 2 ? 0.87f : 1.13f, 1), i);
        trial_set(&trial, "scale.mode", modes[i % 3]);
        user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
        trial_hold(&trial, T_POSE, 0.5);
        assert_stands_at_rest(&trial, rig_with(0.8f, 0.6f, 0.45f));
        assert_stands_at_rest(&trial, rig_with(2.3f, 1.3f, 1.4f));
        assert_stands_at_rest(&trial, mannequin());
        trial_end(&trial);
    }
}

Test(bind, a_trim_belongs_to_one_avatar_at_any_size_and_outlasts_recalibration) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 4);
    limber_rig *twice = rig_with(3.44f, 1, 1);
    limber_rig *other = rig_with(1.72f, 1.05f, 1);
    limber_calibration *edited = NULL;
    cr_assert_eq(limber_calibration_create(NULL, &edited, NULL), LIMBER_OK);
    limber_calibration_copy(edited, trial_record(&trial));
    transform trim = {{0, 0.03f, 0}, quat_about(VEC3_UP, 10 * DEGREES)};
    cr_assert_eq(limber_calibration_set_trim(edited, twice, LIMBER_ROLE_HEAD, &trim, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_calibration_set_trim(edited, twice, LIMBER_ROLE_LEFT_FOOT, &trim, NULL), LIMBER_OK);
    limber_calibrator_set_calibration(trial.calibrator, edited);
    limber_calibrator_restart(trial.calibrator);
    trial_hold(&trial, A_POSE, 0.5);

    mount_error moved = user_mount_error(&trial.user, trial.body, LIMBER_ROLE_LEFT_FOOT);
    assert_near(moved.metres, 0.03, 0.1 * MM);
    assert_near(moved.degrees, 10, 0.05);
    assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_RIGHT_FOOT).metres, 0.1 * MM);
    assert_near(limber_calibration_get_trim(edited, other, LIMBER_ROLE_LEFT_FOOT).position.y, 0, 0);
    cr_assert_eq(limber_calibration_set_trim(edited, twice, LIMBER_ROLE_LEFT_FOOT, NULL, NULL), LIMBER_OK);
    assert_near(limber_calibration_get_trim(edited, twice, LIMBER_ROLE_LEFT_FOOT).position.y, 0, 0);

    limber_body_set_calibration(trial.body, NULL);
    cr_assert_not(trial.body->binding.calibrated || trial.body->binding.mount[LIMBER_ROLE_HIPS].bound);
    limber_calibration_destroy(edited);
    limber_rig_destroy(twice);
    limber_rig_destroy(other);
    trial_end(&trial);
}
