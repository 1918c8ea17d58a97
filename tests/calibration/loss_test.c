// Trackers that are lost, fly off, run slowly or come late.
#include "calibration/watched.h"
#include "track/calibration/anatomy.h"

static trial play;
static watched seen;
static double fastest; // The most that a joint has moved in a frame, beyond what the true one did.

static void set_up(void) {
    play = trial_tracked(ELEVEN_POINTS, STRAP_USUAL, 1);
}

static void tear_down(void) {
    trial_end(&play);
}

TestSuite(loss, .init = set_up, .fini = tear_down);

// Crouched, with the left foot and the right elbow where no rule would put them.
static limber_pose odd_pose(void) {
    limber_pose pose = user_pose(&play.user, (posture){.arm_drop = 30, .knee_bend = 40});
    pose.rotation[LIMBER_BONE_LEFT_UPPER_LEG] = turned_by(VEC3_RIGHT, 70);
    pose.rotation[LIMBER_BONE_RIGHT_UPPER_ARM] = turned_by(VEC3_RIGHT, -60);
    pose.rotation[LIMBER_BONE_RIGHT_LOWER_ARM] = turned_by(VEC3_UP, 90);
    return pose;
}

static void watch(const limber_pose *pose) {
    watched before = seen;
    seen = trial_watch(&play, pose);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT && before.truth[0].rotation.w != 0; bone++)
        fastest = fmax(fastest, distance(seen.solved[bone].position, before.solved[bone].position) -
                                    distance(seen.truth[bone].position, before.truth[bone].position));
}

static void show(const limber_pose *pose, limber_role role, uint32_t flags, double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        user_show(&play.user, pose);
        trial_device(&play, role)->flags = flags;
        watch(pose);
    }
}

Test(loss, each_tracker_is_held_then_fades_then_returns_without_a_jump) {
    limber_pose pose = odd_pose();
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        show(&pose, role, 0, 0.5);
        cr_assert_eq(trial_role(&play, role).drive, LIMBER_DRIVE_TRACKED);
        show(&pose, role, LIMBER_DEVICE_LOST, 0.3);
        cr_assert(trial_role(&play, role).drive == LIMBER_DRIVE_HELD &&
                  trial_role(&play, role).loss == LIMBER_LOSS_FLAGGED);
        assert_below(error_at(&seen, lb_role_bone(role)), 20 * MM);
        show(&pose, role, LIMBER_DEVICE_LOST, 0.3);
        cr_assert_eq(trial_role(&play, role).drive, LIMBER_DRIVE_FADING);
        show(&pose, role, LIMBER_DEVICE_LOST, 1.5);
        cr_assert_eq(trial_role(&play, role).drive, LIMBER_DRIVE_INFERRED);
        if (role == LIMBER_ROLE_RIGHT_ELBOW)
            assert_above(error_at(&seen, LIMBER_BONE_RIGHT_LOWER_ARM), 0.05);

        show(&pose, role, 0, 0.1);
        cr_assert_eq(trial_role(&play, role).drive, LIMBER_DRIVE_RETURNING);
        show(&pose, role, 0, 0.1);
        assert_below(error_at(&seen, lb_role_bone(role)), 5 * MM);
        assert_below(fastest, 80 * MM); // The left foot has over half a metre to go in 0.18 s.
    }
}

Test(loss, a_frozen_tracker_is_carried_with_the_body) {
    trial_set(&play, "track.loss.freeze", "on");
    limber_pose pose = odd_pose();
    show(&pose, LIMBER_ROLE_LEFT_FOOT, 0, 0.5);
    for (int step = 0; step < 300; step++) {
        pose.hips.x += 0.005f;
        pose.rotation[LIMBER_BONE_HIPS] = turned_by(VEC3_UP, 0.3f * (float)step);
        show(&pose, LIMBER_ROLE_LEFT_FOOT, LIMBER_DEVICE_LOST, 0.01);
    }
    show(&pose, LIMBER_ROLE_LEFT_FOOT, LIMBER_DEVICE_LOST, 1);
    cr_assert_eq(trial_role(&play, LIMBER_ROLE_LEFT_FOOT).drive, LIMBER_DRIVE_HELD);
    assert_below(error_at(&seen, LIMBER_BONE_LEFT_FOOT), 10 * MM);
}

Test(loss, a_tracker_that_flies_off_is_caught_and_put_back_where_it_was) {
    limber_pose pose = user_pose(&play.user, (posture){.arm_drop = 60, .knee_bend = 40});
    dice dice = {2};
    for (int run = 0; run < 32; run++) {
        limber_role role = LIMBER_ROLE_HIPS + run % 8;
        vec3 way = roll_direction(&dice);
        show(&pose, role, 0, 1);
        for (int frame = 1; frame <= 0.5 * USER_RATE; frame++) {
            // It speeds away at 15 m/s each second.
            user_show(&play.user, &pose);
            limber_device *device = trial_device(&play, role);
            device->pose.position =
                vec3_add_scaled(device->pose.position, way, 7.5f * square((float)frame / USER_RATE));
            watch(&pose);
            assert_below(error_at(&seen, lb_role_bone(role)), 0.45);
        }
        cr_assert_eq(trial_role(&play, role).loss, LIMBER_LOSS_FLEW_OFF);
        assert_below(error_at(&seen, lb_role_bone(role)), 0.06);
        show(&pose, role, 0, 0.5);
        cr_assert_eq(trial_role(&play, role).drive, LIMBER_DRIVE_TRACKED);
    }
}

Test(loss, hips_with_only_a_rotation_still_turn_the_body) {
    limber_pose pose = user_pose(&play.user, A_POSE);
    pose.rotation[LIMBER_BONE_HIPS] = turned_by(VEC3_UP, 50);
    pose.rotation[LIMBER_BONE_SPINE] = turned_by(VEC3_UP, -50);
    for (int frame = 0; frame < 2 * USER_RATE; frame++) {
        user_show(&play.user, &pose);
        *trial_device(&play, LIMBER_ROLE_HIPS) =
            (limber_device){sizeof(limber_device),
                            LIMBER_ROLE_UNKNOWN,
                            {{NAN, 0, 0}, trial_device(&play, LIMBER_ROLE_HIPS)->pose.rotation},
                            LIMBER_DEVICE_POSITION_LOST,
                            user_strap(&play.user, LIMBER_ROLE_HIPS)->name,
                            0,
                            0};
        watch(&pose);
    }
    cr_assert_eq(trial_role(&play, LIMBER_ROLE_HIPS).loss, LIMBER_LOSS_ROTATION_ONLY);
    assert_below(degrees_off(&seen, LIMBER_BONE_HIPS), 0.1);
    assert_below(error_at(&seen, LIMBER_BONE_HIPS), 20 * MM);
}

Test(loss, a_non_finite_absent_or_uncalibrated_tracker_says_so) {
    limber_pose pose = odd_pose();
    show(&pose, LIMBER_ROLE_LEFT_FOOT, 0, 0.5);
    user_show(&play.user, &pose);
    trial_device(&play, LIMBER_ROLE_LEFT_FOOT)->pose.position.y = INFINITY;
    watch(&pose);
    cr_assert_eq(trial_role(&play, LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_INVALID);
    assert_below(error_at(&seen, LIMBER_BONE_LEFT_FOOT), 5 * MM);

    for (int frame = 0; frame < 10; frame++) {
        user_show(&play.user, &pose);
        limber_device *foot = trial_device(&play, LIMBER_ROLE_LEFT_FOOT);
        foot->name = "another";
        foot->role = LIMBER_ROLE_LEFT_SHOULDER;
        watch(&pose);
    }
    cr_assert_eq(trial_role(&play, LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_ABSENT);
    cr_assert_eq(trial_role(&play, LIMBER_ROLE_LEFT_SHOULDER).loss, LIMBER_LOSS_UNCALIBRATED);
}

// The foot reports every third frame. In between it is left out, or repeated with its own time.
Test(loss, a_slow_tracker_is_never_lost_and_does_not_stutter) {
    for (int repeats = 0; repeats < 2; repeats++) {
        limber_device last = {0};
        vec3 measured_at = VEC3_ZERO;
        double error = 0;
        double error_if_held = 0;
        limber_body_reset(play.body);
        for (int frame = 0; frame < 5 * USER_RATE; frame++) {
            limber_pose pose = user_dance(&play.user, play.user.input.time);
            user_show(&play.user, &pose);
            limber_device *foot = trial_device(&play, LIMBER_ROLE_LEFT_FOOT);
            foot->flags = LIMBER_DEVICE_TIMED;
            foot->time = play.user.input.time;
            last = frame % 3 == 0 ? *foot : last;
            *foot = repeats || frame % 3 == 0 ? last : play.user.devices[--play.user.input.device_count];
            watch(&pose);
            cr_assert_eq(trial_role(&play, LIMBER_ROLE_LEFT_FOOT).drive, LIMBER_DRIVE_TRACKED, "frame %d", frame);
            vec3 target = transform_point(transform_inverse(play.user.corner),
                                          trial_role(&play, LIMBER_ROLE_LEFT_FOOT).target.position);
            measured_at = frame % 3 == 0 ? seen.truth[LIMBER_BONE_LEFT_FOOT].position : measured_at;
            error += distance(target, seen.truth[LIMBER_BONE_LEFT_FOOT].position);
            error_if_held += distance(measured_at, seen.truth[LIMBER_BONE_LEFT_FOOT].position);
        }
        assert_below(error, error_if_held / 3);
    }
}

Test(loss, devices_that_take_turns_can_still_be_calibrated) {
    trial trial = trial_start(mannequin(), 3);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    limber_pose pose = user_pose(&trial.user, T_POSE);
    for (uint32_t frame = 0; frame < 2 * USER_RATE; frame++) {
        limber_input input = *user_show(&trial.user, &pose);
        input.devices += frame % 2 ? 3 : 0;
        input.device_count = 3;
        trial_feed(&trial, &input);
    }
    cr_assert_eq(trial_info(&trial).roles, SIX_POINTS);
    cr_assert_eq(trial_role(&trial, LIMBER_ROLE_LEFT_FOOT).drive, LIMBER_DRIVE_TRACKED);
    trial_end(&trial);
}

Test(loss, prediction_looks_ahead_only_when_asked) {
    const char *const seconds[] = {"0", "0.05"};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        trial_set(&play, "track.prediction", seconds[i]);
        limber_pose pose = odd_pose();
        for (int frame = 0; frame < USER_RATE; frame++) {
            pose.hips.x += 1.0f / USER_RATE;
            show(&pose, LIMBER_ROLE_HIPS, 0, 0.01);
        }
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            assert_near(seen.solved[bone].position.x - seen.truth[bone].position.x, 0.05 * (double)i, 5 * MM);
    }
}

Test(loss, trackers_that_are_between_samples_when_the_calibration_is_cleared_are_let_go) {
    limber_pose pose = odd_pose();
    show(&pose, LIMBER_ROLE_HIPS, 0, 0.5);
    limber_body_set_calibration(play.body, NULL);
    user_show(&play.user, &pose);
    play.user.input.device_count = 3;
    watched now = trial_watch(&play, &pose);
    cr_assert_eq(trial_role(&play, LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_UNCALIBRATED);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        assert_below(degrees_between(now.solved[bone].rotation, seen.solved[bone].rotation), 45);
}
