// A tracked body in a host's hands: targets for a game's own solver, locomotion, and a moving play space.
#include "calibration/watched.h"

static const transform games = {{1, 2, 3}, {0.1f, 0.7f, 0.1f, 0.7f}};

static void show_targets(trial *trial, const limber_pose *pose, limber_role lost) {
    user_show(&trial->user, pose);
    if (lost != LIMBER_ROLE_UNKNOWN)
        trial_device(trial, lost)->flags = LIMBER_DEVICE_LOST;
    cr_assert_eq(limber_body_update_targets(trial->body, &trial->user.input, NULL), LIMBER_OK);
}

static transform blended(const trial *trial, limber_role role, float weight) {
    transform target = games;
    limber_body_blend_target(trial->body, role, weight, &target);
    return target;
}

Test(host, targets_are_the_users_joints_and_nothing_is_solved) {
    const limber_bone bones[] = {LIMBER_BONE_HIPS,           LIMBER_BONE_UPPER_CHEST,    LIMBER_BONE_LEFT_FOOT,
                                 LIMBER_BONE_RIGHT_FOOT,     LIMBER_BONE_LEFT_LOWER_LEG, LIMBER_BONE_RIGHT_LOWER_LEG,
                                 LIMBER_BONE_LEFT_LOWER_ARM, LIMBER_BONE_RIGHT_LOWER_ARM};
    trial trial = trial_tracked(ELEVEN_POINTS, STRAP_USUAL, 1);
    trial_set(&trial, "track.feet.floor", "0");
    limber_pose before = *limber_body_get_pose(trial.body);
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial.user, trial.user.input.time);
        show_targets(&trial, &pose, LIMBER_ROLE_UNKNOWN);
        transform truth[BODY_BONE_COUNT];
        limber_rig_locate_bones(trial.user.rig, &pose, truth, BODY_BONE_COUNT);
        for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
            transform joint = transform_mul(trial.user.corner, truth[bones[role - LIMBER_ROLE_HIPS]]);
            assert_below(distance(blended(&trial, role, 1).position, joint.position), 5 * MM);
            assert_below(
                distance(blended(&trial, role, 0.25f).position, vec3_lerp(games.position, joint.position, 0.25f)),
                2 * MM);
            if (role <= LIMBER_ROLE_RIGHT_FOOT)
                assert_below(degrees_between(blended(&trial, role, 1).rotation, joint.rotation), 1);
        }
    }
    assert_near(distance(limber_body_get_pose(trial.body)->hips, before.hips), 0, 0);

    limber_pose pose = user_dance(&trial.user, trial.user.input.time);
    watched seen = trial_show(&trial, &pose); // It can go back to solving.
    assert_below(error_at(&seen, LIMBER_BONE_LEFT_FOOT), 0.01);
    trial_end(&trial);
}

Test(host, a_foots_lift_is_measured_from_the_standing_calibration) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_LOW, 2);
    limber_pose pose = user_pose(&trial.user, ARMS_DOWN);
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(trial.user.rig, &info);
    for (int cm = 0; cm <= 20; cm++) {
        user_show(&trial.user, &pose);
        trial_device(&trial, LIMBER_ROLE_LEFT_FOOT)->pose.position.y += 0.005f * (float)cm;
        cr_assert_eq(limber_body_update_targets(trial.body, &trial.user.input, NULL), LIMBER_OK);
        assert_near(blended(&trial, LIMBER_ROLE_LEFT_FOOT, 1).position.y, info.ankle_height + 0.005 * cm, 1 * MM);
    }
    trial_end(&trial);
}

Test(host, a_lost_target_fades_to_the_games_and_the_pelvis_keeps_only_its_yaw) {
    const limber_role roles[] = {LIMBER_ROLE_LEFT_FOOT, LIMBER_ROLE_HIPS};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 3);
        limber_pose pose = user_pose(&trial.user, ARMS_DOWN);
        show_targets(&trial, &pose, LIMBER_ROLE_UNKNOWN);
        transform target = blended(&trial, roles[i], 1);
        double whole_way = distance(target.position, games.position);
        for (int frame = 0; frame < USER_RATE; frame++) {
            show_targets(&trial, &pose, roles[i]);
            assert_below(distance(blended(&trial, roles[i], 1).position, target.position), 0.06 * whole_way);
            target = blended(&trial, roles[i], 1);
        }
        assert_near(distance(target.position, games.position), 0, 0);
        quat change = quat_mul(target.rotation, quat_inverse(games.rotation));
        assert_below(fabsf(change.x) + fabsf(change.z), 1e-5);
        quat from_user = quat_relative(trial.user.corner.rotation, target.rotation);
        if (roles[i] == LIMBER_ROLE_HIPS)
            assert_below(fabsf(from_user.y), 0.01);
        trial_end(&trial);
    }
}

Test(host, no_target_is_written_before_calibration_or_after_it_is_cleared) {
    trial trial = trial_start(mannequin(), 4);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    transform target = games;
    trial_dance(&trial, 2);
    assert_near(limber_body_blend_target(trial.body, LIMBER_ROLE_HIPS, 1, &target), 0, 0);
    trial_hold(&trial, T_POSE, 2);
    assert_above(distance(blended(&trial, LIMBER_ROLE_HIPS, 1).position, games.position), 0.5);
    limber_body_set_calibration(trial.body, NULL);
    for (limber_role role = 0; role <= LIMBER_ROLE_COUNT; role++)
        assert_near(limber_body_blend_target(trial.body, role, 1, &target), 0, 0);
    assert_near(distance(target.position, games.position) + degrees_between(target.rotation, games.rotation), 0, 1e-3);
    trial_end(&trial);
}

static void assert_followed_as_well(const trial *trial, const struct trial *calm, int frame) {
    for (limber_role role = LIMBER_ROLE_HEAD; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        limber_role_report report = trial_role(trial, role);
        if (report.drive != LIMBER_DRIVE_TRACKED || !(report.miss < trial_role(calm, role).miss + 5 * MM))
            cr_assert_fail("frame %d: the %s is %g off, with loss %d", frame, limber_role_name(role),
                           (double)report.miss, report.loss);
    }
}

Test(host, no_turn_teleport_or_rescale_rejects_a_tracker_or_spoils_the_calibration) {
    for (int announced = 0; announced < 2; announced++) {
        trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 5);
        struct trial calm = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 5);
        trial_dance(&trial, 1);
        trial_dance(&calm, 1);
        float eye_height = trial_info(&trial).eye_height.metres;
        limber_play_space space = {TRANSFORM_IDENTITY, 1};
        for (int frame = 0; frame < 10 * USER_RATE; frame++) {
            if (frame % 45 == 0)
                space.pose =
                    transform_mul((transform){{(float)(frame % 2) * 7, 0, 0}, turned_by(VEC3_UP, 30)}, space.pose);
            if (announced) {
                space.pose.position.y += 0.05f;
                space.scale = frame % 200 < 100 ? 3 : 0.5f;
            }
            limber_pose pose = user_dance(&trial.user, trial.user.input.time);
            limber_input input = *user_show(&trial.user, &pose);
            for (limber_device *device = trial.user.devices; device < trial.user.devices + input.device_count; device++)
                device->pose = transform_mul(
                    space.pose, (transform){vec3_scale(device->pose.position, space.scale), device->pose.rotation});
            input.play_space = announced ? &space : NULL;
            trial_feed(&trial, &input);
            trial_feed(&calm, user_show(&calm.user, &pose));
            assert_followed_as_well(&trial, &calm, frame);
        }
        cr_assert_eq(trial.slips, 0);
        assert_near(trial_info(&trial).eye_height.metres, eye_height, 0.01);
        trial_end(&calm);
        trial_end(&trial);
    }
}
