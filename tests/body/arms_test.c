// Elbows, shoulders and wrists.
#include "body/fixture.h"

#define ARM_LENGTH 0.535f

static vec3 shoulder; // The right one, at rest.

static void set_up(void) {
    open_play();
    scene_frame(&play, scene_standing(&play));
    shoulder = play.joint[LIMBER_BONE_RIGHT_UPPER_ARM];
}

TestSuite(arms, .init = set_up, .fini = close_play);

static worn reaching(vec3 direction, float length) {
    worn worn = scene_standing(&play);
    worn.at[RIGHT_WRIST].position = vec3_add_scaled(shoulder, vec3_normalize(direction), length);
    return worn;
}

static vec3 one_of_26(int index) {
    index += index >= 13;
    int axis[3] = {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
    return vec3_normalize((vec3){(float)axis[0], (float)axis[1], (float)axis[2]});
}

// How far the right elbow is from the spine, in the torso's half-widths.
static double elbow_clearance(void) {
    vec3 from_chest = vec3_sub(play.joint[LIMBER_BONE_RIGHT_LOWER_ARM], play.joint[LIMBER_BONE_UPPER_CHEST]);
    vec3 elbow = quat_unrotate(play.world[LIMBER_BONE_UPPER_CHEST], from_chest);
    return hypot(elbow.x / 0.15, elbow.z / 0.11);
}

Test(arms, elbows_lie_behind_or_below_and_outside_the_torso) {
    const vec3 wrists[] = {{0.22f, 0.89f, 0},       {0.15f, 1.05f, -0.3f}, {0, 1.05f, -0.2f},
                           {-0.15f, 1.35f, -0.15f}, {-0.1f, 1.1f, -0.2f},  {0, 1, 0.18f}};
    for (size_t i = 0; i < COUNT_OF(wrists); i++) {
        worn worn = scene_standing(&play);
        worn.at[RIGHT_WRIST].position = wrists[i];
        scene_glide(&play, worn, 1);
        scene_hold(&play, worn, 0.5);
        vec3 bend = scene_bend(&play, LIMBER_BONE_RIGHT_UPPER_ARM);
        if (wrists[i].x > 0)
            assert_above(bend.z - bend.y, 0);
        assert_above(elbow_clearance(), 1);
    }
}

Test(arms, an_overhead_elbow_points_out_or_forward_never_back) {
    for (estimator by = 0; by < ESTIMATOR_COUNT; by++) {
        play_with(by);
        worn overhead = reaching(VEC3_UP, 0.4f);
        overhead.at[RIGHT_WRIST].rotation = quat_mul(turned(VEC3_RIGHT, 170), overhead.at[RIGHT_WRIST].rotation);
        scene_glide(&play, overhead, 1);
        scene_hold(&play, overhead, 2);
        vec3 bend = vec3_normalize(scene_bend(&play, LIMBER_BONE_RIGHT_UPPER_ARM));
        assert_above(bend.x - bend.z, 0.3);
    }
}

Test(arms, a_hand_sweeps_out_of_reach_without_a_snap_and_the_miss_is_reported) {
    for (int index = 0; index < 26; index++) {
        scene_hold(&play, reaching(one_of_26(index), 0.8f * ARM_LENGTH), 3);
        for (int mm = 0; mm < (int)(0.4f * ARM_LENGTH * 1000); mm++) {
            scene_frame(&play, reaching(one_of_26(index), 0.8f * ARM_LENGTH + (float)mm / 1000));
            assert_below(play.moved[LIMBER_BONE_RIGHT_LOWER_ARM], 6 * MM);
            double miss = distance(play.joint[LIMBER_BONE_RIGHT_HAND], play.worn.at[RIGHT_WRIST].position);
            assert_near(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).miss, miss, 0.01 * MM);
        }
    }
    play_with(PLAIN_RULES); // The prior would lean after the hand.
    scene_hold(&play, reaching(VEC3_FORWARD, 1.5f), 1);
    assert_near(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).miss, 0.85, 0.1);
}

// Circles through each awkward place: overhead, behind the back, across the chest, and through the shoulder itself.
Test(arms, the_elbow_never_flips) {
    const struct {
        vec3 centre, across, along;
    } circles[] = {
        {{0, 0, 0}, {0, 0.45f, 0}, {0, 0, 0.45f}},         {{0, 0, 0}, {0.45f, 0, 0}, {0, 0.45f, 0}},
        {{-0.15f, -0.3f, 0}, {0.3f, 0, 0}, {0, 0, 0.25f}}, {{-0.1f, 0, -0.2f}, {0.3f, 0, 0}, {0, 0.2f, 0}},
        {{0, 0, -0.2f}, {0, 0, 0.2f}, {0, 0.2f, 0}},       {{0, 0, 0}, {0.2f, 0, 0}, {0, 0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(circles); i++) {
        for (int step = -200; step < 1440; step++) {
            float angle = (float)(step < 0 ? 0 : step) * 0.5f * DEGREES;
            vec3 hand = vec3_add_scaled(vec3_add_scaled(circles[i].centre, circles[i].across, cosine(angle)),
                                        circles[i].along, sine(angle));
            quat upper_arm = play.world[LIMBER_BONE_RIGHT_UPPER_ARM];
            scene_frame(&play, reaching(hand, vec3_length(hand)));
            if (step >= 0 && !(play.moved[LIMBER_BONE_RIGHT_LOWER_ARM] < 20 * MM &&
                               degrees_between(upper_arm, play.world[LIMBER_BONE_RIGHT_UPPER_ARM]) < 8))
                cr_assert_fail("circle %zu step %d: the elbow moved %g and turned %g", i, step,
                               play.moved[LIMBER_BONE_RIGHT_LOWER_ARM],
                               degrees_between(upper_arm, play.world[LIMBER_BONE_RIGHT_UPPER_ARM]));
        }
    }
}

// In the chest's axes, so that only the collarbone counts.
static vec3 shoulder_shift(void) {
    vec3 collar = vec3_sub(play.joint[LIMBER_BONE_RIGHT_UPPER_ARM], play.joint[LIMBER_BONE_RIGHT_SHOULDER]);
    return vec3_sub(quat_unrotate(play.world[LIMBER_BONE_UPPER_CHEST], collar), (vec3){0.15f, -0.01f, 0.015f});
}

static void assert_shoulders_move(estimator by, double least_forward) {
    play_with(by);
    assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_SHOULDER], play.world[LIMBER_BONE_UPPER_CHEST]), 2);
    scene_hold(&play, reaching(VEC3_UP, ARM_LENGTH), 1);
    assert_near(shoulder_shift().y, 0.05, 0.03);
    scene_hold(&play, reaching(VEC3_FORWARD, ARM_LENGTH), 1);
    float forward = -shoulder_shift().z;
    assert_above(forward, least_forward);
    assert_below(forward, 0.08);
    scene_set(&play, "body.shoulder.strength", 0.5f);
    scene_frame(&play, play.worn);
    assert_near(-shoulder_shift().z, forward / 2, 5 * MM);
    scene_set(&play, "body.shoulder.strength", 0);
    scene_frame(&play, play.worn);
    assert_below(vec3_length(shoulder_shift()), 0.01 * MM);
    scene_set(&play, "body.shoulder.strength", 1);
}

Test(arms, shoulders_come_forward_and_rise_with_reach_as_the_strength_says) {
    assert_shoulders_move(PLAIN_RULES, 0.025);
    assert_shoulders_move(MOTION_PRIOR, 0.025);
}

Test(arms, the_wrist_goes_wherever_a_body_with_moving_collarbones_reaches) {
    for (int index = 0; index < 26; index++) {
        vec3 direction = one_of_26(index);
        limber_pose truth = scene_rest_pose(&play);
        vec3 collar = vec3_normalize((vec3){1, 0.35f * maxf(direction.y, 0), 0.3f * direction.z});
        quat arm = direction.x < -0.99f ? turned(VEC3_UP, 180) : quat_between(VEC3_RIGHT, direction);
        truth.rotation[LIMBER_BONE_RIGHT_SHOULDER] = quat_between(VEC3_RIGHT, collar);
        truth.rotation[LIMBER_BONE_RIGHT_UPPER_ARM] = quat_relative(truth.rotation[LIMBER_BONE_RIGHT_SHOULDER], arm);
        worn worn = scene_standing(&play);
        worn.at[RIGHT_WRIST] = scene_wear(&play, &truth).at[RIGHT_WRIST];
        scene_hold(&play, worn, 1.5);
        assert_below(distance(play.joint[LIMBER_BONE_RIGHT_HAND], worn.at[RIGHT_WRIST].position), 10 * MM);
    }
}

Test(arms, a_rolling_hand_is_exact_shares_its_twist_and_leaves_no_winding) {
    play_with(PLAIN_RULES);
    scene_set(&play, "body.pole.right.back", 1); // Or the upper arm would roll too.
    scene_set(&play, "body.pole.weight", 1);
    worn worn = reaching(VEC3_RIGHT, ARM_LENGTH);
    worn.at[RIGHT_WRIST].rotation = QUAT_IDENTITY;
    scene_hold(&play, worn, 2);
    quat start = play.world[LIMBER_BONE_RIGHT_LOWER_ARM];
    for (int degrees = 1; degrees <= 720; degrees++) {
        quat before = play.world[LIMBER_BONE_RIGHT_LOWER_ARM];
        worn.at[RIGHT_WRIST].rotation = turned(VEC3_RIGHT, (float)degrees);
        scene_hold(&play, worn, 0.05);
        assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_HAND], worn.at[RIGHT_WRIST].rotation), 0.1);
        assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_LOWER_ARM], before), 5);
        double whole = degrees_between(play.world[LIMBER_BONE_RIGHT_UPPER_ARM], play.world[LIMBER_BONE_RIGHT_HAND]);
        if (whole > 60 && whole < 140)
            assert_near(degrees_between(play.world[LIMBER_BONE_RIGHT_LOWER_ARM], play.world[LIMBER_BONE_RIGHT_HAND]),
                        whole / 2, 5);
    }
    scene_hold(&play, worn, 1);
    assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_LOWER_ARM], start), 0.5);
}

Test(arms, joints_fold_the_right_way_however_they_were_modelled) {
    const float offsets[] = {-0.02f, -0.001f, 0, 0.001f, 0.02f};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_nudge(&body, "leftLowerLeg", (vec3){0, 0, offsets[i]});
        skeleton_nudge(&body, "rightLowerLeg", (vec3){0, 0, offsets[i]});
        skeleton_nudge(&body, "leftLowerArm", (vec3){0, 0, offsets[i]});
        skeleton_nudge(&body, "rightLowerArm", (vec3){0, 0, offsets[i]});
        scene scene = scene_open_with(&body, PLAIN_RULES);
        scene_frame(&scene, scene_standing(&scene));
        float ankle = scene.joint[LIMBER_BONE_LEFT_FOOT].y;
        worn squat = worn_moved(scene.worn, (vec3){0, -0.4f, 0}, 0);
        squat.at[LEFT_WRIST].position = (vec3){-0.2f, 0.95f, -0.25f};
        squat.at[RIGHT_WRIST].position = (vec3){0.2f, 0.95f, -0.25f};
        for (int wrist = LEFT_WRIST; wrist <= RIGHT_WRIST; wrist++) // The fingers point ahead, as the forearms do.
            squat.at[wrist].rotation = quat_mul(turned(VEC3_RIGHT, 90), squat.at[wrist].rotation);
        scene_glide(&scene, squat, 1);
        scene_hold(&scene, squat, 1);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            limber_bone thigh = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
            assert_below(scene_bend(&scene, thigh).z, -0.15);
            assert_below(scene_bend(&scene, limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)).y, -0.1);
            assert_above(quat_right(scene.world[thigh + 1]).x, cosine(30 * DEGREES));
            assert_near(scene.joint[thigh + 2].y, ankle, 1 * MM);
            assert_above(quat_up(scene.world[thigh + 2]).y, 0.9999);
        }
        scene_close(&scene);
    }
}

Test(arms, hands_beyond_a_short_avatars_reach_do_not_swing_its_hips) {
    scene_restart(&play);
    scene_hold(&play, scene_standing(&play), 0.1);
    double widest = 0;
    for (int frame = 0; frame < 1800; frame++) {
        worn now = scene_standing(&play);
        float swing = sine((float)frame * 0.06f);
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++) {
            vec3 way = {(i == LEFT_WRIST ? -0.5f : 0.5f) + swing, -0.5f, -0.8f};
            now.at[i].position =
                vec3_add_scaled((vec3){i == LEFT_WRIST ? -0.18f : 0.18f, 1.4f, 0}, vec3_normalize(way), 0.68f);
        }
        scene_frame(&play, now);
        widest = frame > 900 ? fmax(widest, fabsf(play.joint[LIMBER_BONE_HIPS].x)) : 0;
    }
    assert_below(widest, 0.06);
}
