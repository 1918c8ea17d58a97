// The body on its trackers.
#include "calibration/watched.h"

static double mean_dance_error(uint32_t roles) {
    trial trial = trial_tracked(roles, STRAP_USUAL, 1);
    double total = 0;
    for (int frame = 0; frame < 10 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial.user, trial.user.input.time);
        watched seen = trial_show(&trial, &pose);
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            total += error_at(&seen, bone);
    }
    trial_end(&trial);
    return total / (10 * USER_RATE * BODY_BONE_COUNT);
}

Test(tracking, every_tracker_on_its_own_makes_the_body_truer) {
    const uint32_t sets[] = {ROLE(HIPS),       ROLE(CHEST), ROLE(LEFT_FOOT), PAIR(FOOT),
                             ROLE(RIGHT_KNEE), PAIR(KNEE),  ROLE(LEFT_ELBOW)};
    double with_three = mean_dance_error(0);
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        cr_assert_lt(mean_dance_error(sets[i]), with_three, "roles %#x", sets[i]);
    assert_below(mean_dance_error(SIX_POINTS), 0.02);
    assert_below(mean_dance_error(ELEVEN_POINTS), 0.004);
}

Test(tracking, any_subset_stays_whole_and_off_the_floor) {
    for (uint32_t subset = 1; subset < 256; subset++) {
        trial trial = trial_tracked(subset << (unsigned)LIMBER_ROLE_HIPS, STRAP_USUAL, subset);
        for (int frame = 0; frame < USER_RATE; frame++) {
            limber_pose pose = user_dance(&trial.user, subset + trial.user.input.time);
            watched seen = trial_show(&trial, &pose);
            for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
                if (!(error_at(&seen, bone) < 1 && seen.solved[bone].position.y > 0))
                    cr_assert_fail("subset %#x: %s is %g off, at a height of %g", subset, limber_bone_name(bone),
                                   error_at(&seen, bone), (double)seen.solved[bone].position.y);
        }
        trial_end(&trial);
    }
}

Test(tracking, a_rest_pose_stays_at_rest_with_any_spine) {
    const char *const spine[] = {"spine", "chest", "upperChest", "neck"};
    const float curves[][4] = {{0, 0, 0, 0}, {0.03f, 0.01f, -0.03f, -0.01f}, {0.03f, -0.03f, 0.03f, -0.03f}};
    for (size_t run = 0; run < 2 * COUNT_OF(curves); run++) {
        skeleton body = skeleton_mannequin();
        for (size_t i = 0; i < COUNT_OF(spine); i++)
            skeleton_nudge(&body, spine[i], (vec3){0, 0, curves[run / 2][i]});
        trial trial = trial_start(skeleton_rig(&body, NULL), run);
        user_wear(&trial.user, run % 2 ? ELEVEN_POINTS : SIX_POINTS, STRAP_USUAL);
        trial_hold(&trial, T_POSE, 2);
        limber_pose pose = user_pose(&trial.user, T_POSE);
        watched seen = trial_show(&trial, &pose);
        cr_assert_eq(trial_role(&trial, LIMBER_ROLE_HIPS).drive, LIMBER_DRIVE_TRACKED);
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            assert_below(degrees_off(&seen, bone), 1);
        trial_end(&trial);
    }
}

Test(tracking, lying_rolling_and_sitting_cross_legged) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 2);
    for (int frame = 0; frame <= 14 * USER_RATE; frame++) {
        // Two turns on the floor, then up to sit.
        float time = (float)frame / USER_RATE;
        float sat = smoothstep(time, 9, 12);
        limber_pose pose = user_pose(&trial.user, (posture){.arm_drop = 75, .knee_bend = 20});
        pose.hips = (vec3){0, lerp(0.26f, 0.17f, sat), 0};
        pose.rotation[LIMBER_BONE_HIPS] =
            quat_mul(turned_by(VEC3_RIGHT, 90 * (1 - sat)), turned_by(VEC3_UP, 90 * minf(time, 8)));
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            quat *leg = &pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
            quat crossed = quat_mul(turned_by(VEC3_UP, -45 * side_sign(side)),
                                    quat_mul(turned_by(VEC3_RIGHT, 100), turned_by(VEC3_UP, -75 * side_sign(side))));
            leg[0] = quat_blend(leg[0], crossed, sat);
            leg[1] = turned_by(VEC3_RIGHT, lerp(-20, -130, sat));
        }
        watched seen = trial_show(&trial, &pose);
        assert_below(degrees_off(&seen, LIMBER_BONE_UPPER_CHEST), 20);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            limber_bone knee = limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side);
            quat flexed = quat_relative(seen.solved[knee - 1].rotation, seen.solved[knee].rotation);
            assert_below(quat_to_turn(flexed).x, 5 * DEGREES);
            assert_below(error_at(&seen, knee), 0.08);
        }
        if (frame == 2 * USER_RATE + 30 || frame == 4 * USER_RATE + 30 || frame == 14 * USER_RATE) {
            limber_body_report report = {.size = sizeof report};
            limber_body_get_report(trial.body, &report);
            cr_assert_eq(report.posture,
                         time < 3 ? LIMBER_POSTURE_PRONE : (time < 5 ? LIMBER_POSTURE_SUPINE : LIMBER_POSTURE_SITTING),
                         "at %g s", (double)time);
        }
    }
    trial_end(&trial);
}

// Turns the hips about the spine's joint under an unmoved upper body.
static limber_pose with_hips_turned(const user *user, quat turn) {
    limber_pose pose = user_pose(user, (posture){.arm_drop = 70, .knee_bend = 45});
    vec3 spine = lb_rig_rest_body(user->rig)->offset[LIMBER_BONE_SPINE];
    pose.hips = vec3_sub(vec3_add(pose.hips, spine), quat_rotate(turn, spine));
    pose.rotation[LIMBER_BONE_HIPS] = turn;
    const limber_bone children[] = {LIMBER_BONE_SPINE, LIMBER_BONE_LEFT_UPPER_LEG, LIMBER_BONE_RIGHT_UPPER_LEG};
    for (size_t i = 0; i < COUNT_OF(children); i++)
        pose.rotation[children[i]] = quat_relative(turn, pose.rotation[children[i]]);
    return pose;
}

Test(tracking, dancing_hips_are_followed_with_no_lag_or_damping) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 3);
    const float hertz[] = {0.5f, 1.5f, 3};
    for (size_t i = 0; i < COUNT_OF(hertz); i++) {
        for (int frame = 0; frame < 4 * USER_RATE; frame++) {
            float phase = 2 * PI * hertz[i] * (float)frame / USER_RATE;
            vec3 turn = vec3_scale((vec3){sine(2 * phase), sine(phase), sine(phase)}, 25 * DEGREES);
            limber_pose pose = with_hips_turned(&trial.user, quat_from_turn(turn));
            watched seen = trial_show(&trial, &pose);
            assert_below(degrees_off(&seen, LIMBER_BONE_HIPS), 0.05);
            assert_below(error_at(&seen, LIMBER_BONE_HIPS), 10 * MM);
            assert_below(degrees_off(&seen, LIMBER_BONE_NECK), 10);
        }
    }
    trial_end(&trial);
}

Test(tracking, neither_a_nod_nor_a_high_kick_moves_the_chest) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 4);
    for (int frame = 0; frame < 4 * USER_RATE; frame++) {
        limber_pose pose = user_pose(&trial.user, ARMS_DOWN);
        pose.rotation[LIMBER_BONE_NECK] = turned_by(VEC3_RIGHT, 70 * sine((float)frame * 1.5f * DEGREES));
        watched seen = trial_show(&trial, &pose);
        assert_below(error_at(&seen, LIMBER_BONE_CHEST), 20 * MM);
    }
    limber_body_reset(trial.body);
    for (int frame = 0; frame < USER_RATE; frame++) {
        // To head height and back in half a second: 15 m/s at the foot.
        float kick = square(sine(PI * ramp((float)frame, 10, 40)));
        limber_pose pose = user_pose(&trial.user, ARMS_DOWN);
        pose.rotation[LIMBER_BONE_RIGHT_UPPER_LEG] = turned_by(VEC3_RIGHT, 150 * kick);
        watched seen = trial_show(&trial, &pose);
        cr_assert_eq(trial_role(&trial, LIMBER_ROLE_RIGHT_FOOT).loss, LIMBER_LOSS_NONE);
        assert_below(error_at(&seen, LIMBER_BONE_RIGHT_FOOT), 20 * MM);
        for (limber_bone bone = LIMBER_BONE_HIPS; bone <= LIMBER_BONE_NECK; bone++)
            assert_below(degrees_off(&seen, bone), 1);
    }
    trial_end(&trial);
}

// Moves the hips' tracker up or down until it is this share of the spine's length from the head.
static watched show_spine_of(trial *trial, float share) {
    limber_pose pose = user_pose(&trial->user, (posture){.arm_drop = 60, .knee_bend = 70});
    watched seen;
    limber_body_reset(trial->body);
    for (int frame = 0; frame < USER_RATE; frame++) {
        user_show(&trial->user, &pose);
        trial_device(trial, LIMBER_ROLE_HIPS)->pose.position.y += (1 - share) * 0.585f;
        seen = trial_watch(trial, &pose);
    }
    return seen;
}

Test(tracking, the_lock_says_which_end_of_the_spine_wins_and_the_other_miss_is_reported) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 5);
    for (int percent = 80; percent <= 120; percent += 5) {
        float disagreement = (float)(100 - percent) / 100 * 0.585f;
        trial_set(&trial, "track.lock", "head");
        watched seen = show_spine_of(&trial, (float)percent / 100);
        vec3 hips = vec3_add_scaled(seen.truth[LIMBER_BONE_HIPS].position, VEC3_UP, disagreement);
        double left_over = distance(seen.solved[LIMBER_BONE_HIPS].position, hips);
        assert_below(error_at(&seen, LIMBER_BONE_HEAD), 0.1 * MM);
        assert_near(trial_role(&trial, LIMBER_ROLE_HIPS).miss, left_over, 0.2 * MM);
        assert_above(distance(seen.solved[LIMBER_BONE_HEAD].position, seen.solved[LIMBER_BONE_CHEST].position),
                     0.9 * 0.375);

        trial_set(&trial, "track.lock", "hips");
        seen = show_spine_of(&trial, (float)percent / 100);
        assert_below(distance(seen.solved[LIMBER_BONE_HIPS].position, hips), 0.2 * MM);
        assert_near(trial_role(&trial, LIMBER_ROLE_HEAD).miss, error_at(&seen, LIMBER_BONE_HEAD), 0.2 * MM);

        // A spine can be bent shorter, but never longer.
        trial_set(&trial, "track.lock", "both");
        seen = show_spine_of(&trial, (float)percent / 100);
        assert_below(error_at(&seen, LIMBER_BONE_HEAD), 0.1 * MM);
        assert_below(trial_role(&trial, LIMBER_ROLE_HIPS).miss, maxf(-disagreement, 0) + 1 * MM);
    }
    trial_end(&trial);
}

Test(tracking, late_hips_in_a_jump_and_a_duck_do_not_sink_the_head_into_the_neck) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 6);
    limber_pose pose = user_pose(&trial.user, (posture){.arm_drop = 60, .knee_bend = 80});
    float height = pose.hips.y;
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        float phase = 2 * PI * (float)frame / USER_RATE;
        pose.hips.y = height + 0.3f + 0.3f * sine(phase);
        user_show(&trial.user, &pose);
        trial_device(&trial, LIMBER_ROLE_HIPS)->pose.position.y += 0.3f * (sine(phase - 0.2f * PI) - sine(phase));
        watched seen = trial_watch(&trial, &pose);
        assert_above(distance(seen.solved[LIMBER_BONE_HEAD].position, seen.solved[LIMBER_BONE_CHEST].position),
                     0.9 * 0.375);
    }
    trial_end(&trial);
}

Test(tracking, an_elbow_follows_a_tracker_on_any_side_and_does_not_flip_when_it_comes_on) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        trial trial = trial_tracked(PAIR(ELBOW) | ROLE(CHEST), STRAP_ANY_SIDE, seed);
        quat before = QUAT_IDENTITY;
        for (int frame = 0; frame < 6 * USER_RATE; frame++) {
            float time = (float)frame / USER_RATE;
            limber_pose pose = user_pose(&trial.user, A_POSE);
            pose.rotation[LIMBER_BONE_RIGHT_UPPER_ARM] =
                quat_mul(turned_by(VEC3_FORWARD, 20), turned_by(VEC3_RIGHT, 90 * cosine(time)));
            pose.rotation[LIMBER_BONE_RIGHT_LOWER_ARM] = turned_by(VEC3_UP, 50 + 50 * cosine(2 * time));
            user_show(&trial.user, &pose);
            trial_device(&trial, LIMBER_ROLE_RIGHT_ELBOW)->flags = time < 0.3f ? LIMBER_DEVICE_LOST : 0;
            watched seen = trial_watch(&trial, &pose);
            if (frame > 0)
                assert_below(degrees_between(seen.solved[LIMBER_BONE_RIGHT_UPPER_ARM].rotation, before),
                             15); // 10 at 90 Hz.
            if (time > 0.7f)
                assert_below(error_at(&seen, LIMBER_BONE_RIGHT_LOWER_ARM), 20 * MM);
            before = seen.solved[LIMBER_BONE_RIGHT_UPPER_ARM].rotation;
        }
        trial_end(&trial);
    }
}

Test(tracking, a_shoulder_tracker_shrugs_its_own_shoulder) {
    trial trial = trial_tracked(ROLE(CHEST) | ROLE(LEFT_SHOULDER), STRAP_USUAL, 7);
    limber_pose pose = user_pose(&trial.user, (posture){.arm_drop = 90});
    pose.rotation[LIMBER_BONE_LEFT_SHOULDER] = turned_by(VEC3_FORWARD, 25);
    watched seen = trial_show(&trial, &pose);
    assert_below(error_at(&seen, LIMBER_BONE_LEFT_UPPER_ARM), 1 * MM);
    assert_below(degrees_off(&seen, LIMBER_BONE_RIGHT_SHOULDER), 2);
    trial_end(&trial);
}

static float sole_height(const watched *seen) {
    return seen->solved[LIMBER_BONE_LEFT_FOOT].position.y - 0.075f;
}

// Shows a pose for a while, with the left foot's tracker reading this far off.
static watched show_foot_off(trial *trial, const limber_pose *pose, vec3 offset, int frames) {
    watched seen;
    for (int frame = 0; frame < frames; frame++) {
        user_show(&trial->user, pose);
        limber_device *foot = trial_device(trial, LIMBER_ROLE_LEFT_FOOT);
        foot->pose.position = vec3_add(foot->pose.position, offset);
        seen = trial_watch(trial, pose);
    }
    return seen;
}

Test(tracking, feet_that_read_low_stay_on_the_floor_after_any_posture_and_follow_it_down) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 8);
    limber_pose standing = user_pose(&trial.user, (posture){.arm_drop = 80, .knee_bend = 30});
    limber_pose seated = user_pose(&trial.user, (posture){.arm_drop = 80, .seated = true});
    limber_pose lying = standing;
    lying.hips.y = 0.15f;
    lying.rotation[LIMBER_BONE_HIPS] = turned_by(VEC3_RIGHT, 90);
    vec3 low = {0, -0.03f, 0};
    for (int round = 0; round < 10; round++) {
        watched seen = show_foot_off(&trial, &standing, low, 2 * USER_RATE);
        assert_near(sole_height(&seen), 0, 1 * MM);
        show_foot_off(&trial, &seated, low, USER_RATE);
        show_foot_off(&trial, &lying, low, USER_RATE);
    }
    trial_set(&trial, "track.feet.floor", "0.5");
    watched seen = show_foot_off(&trial, &standing, low, 2 * USER_RATE);
    assert_near(sole_height(&seen), -0.015, 2 * MM);

    trial_set(&trial, "track.feet.floor", "1");
    trial.user.input.ground = (limber_ground[]){{-0.2f, VEC3_UP}, {-0.2f, VEC3_UP}};
    standing.hips.y -= 0.2f;
    seen = show_foot_off(&trial, &standing, low, 2 * USER_RATE);
    assert_near(sole_height(&seen), -0.2, 1 * MM);
    trial_end(&trial);
}

Test(tracking, skate_correction_holds_a_drifting_foot_as_far_as_its_strength_says) {
    trial trial = trial_tracked(SIX_POINTS, STRAP_USUAL, 9);
    limber_pose pose = user_pose(&trial.user, (posture){.arm_drop = 80, .knee_bend = 30});
    const struct {
        const char *strength;
        double moved;
    } runs[] = {{"0", 0.02}, {"0.5", 0.005}, {"1", 0}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        trial_set(&trial, "track.feet.skate", runs[i].strength);
        limber_body_reset(trial.body);
        watched seen;
        for (int mm = 0; mm <= 20; mm++)
            seen = show_foot_off(&trial, &pose, (vec3){(float)mm / 1000, 0, 0}, 2);
        assert_near(error_at(&seen, LIMBER_BONE_LEFT_FOOT), runs[i].moved, 1 * MM);
    }
    trial_end(&trial);
}
