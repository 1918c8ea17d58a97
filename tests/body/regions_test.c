// Hands that the host owns, and regions over its base pose.
#include "body/fixture.h"

TestSuite(regions, .init = open_play_standing, .fini = close_play);

static vec3 drawn_hand(limber_side side) {
    return vec3_add(play.joint[limb_bone(LIMBER_BONE_LEFT_HAND, side)], play.report.wrist_offset[side]);
}

Test(regions, an_owned_hand_lands_exactly_wherever_it_is) {
    dice dice = {3};
    play.controls.owns_hand[LIMBER_RIGHT] = 1;
    scene_control(&play);
    scene_set(&play, "hands.smoothing", 0.2f);
    scene_set(&play, "track.prediction", 0.05f);
    for (int frame = 0; frame < 2000; frame++) {
        worn now = scene_standing(&play);
        float distance_out = roll(&dice, 0, frame % 10 ? 1.2f : 5);
        now.at[RIGHT_WRIST] = (transform){vec3_add_scaled((vec3){0.2f, 1.4f, 0}, roll_direction(&dice), distance_out),
                                          roll_rotation(&dice)};
        now.at[LEFT_WRIST].position.x -= 1;
        play.lost[RIGHT_WRIST] = frame % 100 == 50;
        scene_frame(&play, now);
        if (play.lost[RIGHT_WRIST])
            continue;
        assert_below(distance(drawn_hand(LIMBER_RIGHT), now.at[RIGHT_WRIST].position), 0.02 * MM);
        assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_HAND], now.at[RIGHT_WRIST].rotation), 0.1);
        assert_near(vec3_length(play.report.wrist_offset[LIMBER_LEFT]), 0, 0);
    }
}

Test(regions, out_of_reach_the_shoulder_and_then_the_chest_give_before_the_wrist) {
    play.controls.owns_hand[LIMBER_RIGHT] = 1;
    scene_control(&play);
    scene_set(&play, "body.hints", 0);
    vec3 shoulder = play.joint[LIMBER_BONE_RIGHT_UPPER_ARM];
    int collar_at = 0, chest_at = 0, gap_at = 0;
    for (int cm = 30; cm < 90; cm++) {
        worn now = scene_standing(&play);
        now.at[RIGHT_WRIST].position = vec3_add_scaled(shoulder, VEC3_FORWARD, 0.01f * (float)cm);
        scene_hold(&play, now, cm == 30 ? 2 : 0.3);
        quat chest = play.world[LIMBER_BONE_UPPER_CHEST];
        collar_at = degrees_between(play.world[LIMBER_BONE_RIGHT_SHOULDER], chest) < 10 ? cm : collar_at;
        chest_at = degrees_between(chest, play.world[LIMBER_BONE_HIPS]) < 2 ? cm : chest_at;
        gap_at = vec3_length(play.report.wrist_offset[LIMBER_RIGHT]) < 0.01f ? cm : gap_at;
    }
    cr_assert(collar_at < chest_at && chest_at < gap_at && gap_at < 89, "%d, %d, %d", collar_at, chest_at, gap_at);
}

// Upright, somewhere near, with every bone turned a little.
static limber_pose some_pose(dice *dice) {
    limber_pose pose = scene_rest_pose(&play);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        pose.rotation[bone] = quat_mul(pose.rotation[bone], turned(roll_direction(dice), roll(dice, 3, 12)));
    pose.hips = vec3_add(pose.hips, (vec3){0.03f, -0.06f, 0.02f});
    return pose;
}

static float *weight_of(limber_controls *controls, limber_bone bone) {
    if (bone == LIMBER_BONE_HIPS)
        return &controls->hips_weight;
    if (bone <= LIMBER_BONE_HEAD)
        return bone < LIMBER_BONE_NECK ? &controls->spine_weight : &controls->head_weight;
    if (bone <= LIMBER_BONE_RIGHT_HAND)
        return &controls->arm_weight[bone > LIMBER_BONE_LEFT_HAND];
    return &controls->leg_weight[bone > LIMBER_BONE_LEFT_TOES];
}

static bool is_untouched(const limber_pose *base, limber_bone bone) {
    return memcmp((const char *)&limber_body_get_pose(play.body)->rotation[bone], (const char *)&base->rotation[bone],
                  sizeof(quat)) == 0;
}

Test(regions, weight_0_gives_the_hosts_rotations_untouched_and_the_rest_still_reach) {
    const limber_bone regions[] = {LIMBER_BONE_HIPS,      LIMBER_BONE_SPINE,      LIMBER_BONE_HEAD,
                                   LIMBER_BONE_LEFT_HAND, LIMBER_BONE_RIGHT_HAND, LIMBER_BONE_LEFT_FOOT,
                                   LIMBER_BONE_RIGHT_FOOT};
    dice dice = {1};
    for (unsigned set = 0; set < 128; set++) {
        scene_restart(&play);
        limber_pose base = some_pose(&dice);
        limber_controls *controls = &play.controls;
        controls->base = &base;
        for (unsigned i = 0; i < COUNT_OF(regions); i++)
            *weight_of(controls, regions[i]) = (float)(set >> i & 1U);
        scene_control(&play);
        worn now = worn_moved(scene_standing(&play), (vec3){0, -0.08f, 0}, 10);
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
            now.at[i].position = vec3_add(now.at[i].position, (vec3){0, 0.35f, -0.15f});
        scene_hold(&play, now, 0.2);

        bool waist_gives = controls->hips_weight > 0 && controls->head_weight + controls->spine_weight == 0;
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            cr_assert_eq(is_untouched(&base, bone),
                         *weight_of(controls, bone) == 0 && !(waist_gives && bone == LIMBER_BONE_SPINE), "set %#x, %s",
                         set, limber_bone_name(bone));
        cr_assert(is_untouched(&base, LIMBER_BONE_LEFT_INDEX_DISTAL));
        if (controls->hips_weight == 0)
            assert_below(distance(play.joint[LIMBER_BONE_HIPS], base.hips), 0.01 * MM);
        if (controls->head_weight > 0)
            assert_below(degrees_between(play.world[LIMBER_BONE_HEAD], now.at[HEADSET].rotation), 0.1);
        if (controls->head_weight * controls->hips_weight > 0)
            assert_below(distance(play.report.camera.position, now.at[HEADSET].position), 0.1 * MM);
        if (controls->arm_weight[LIMBER_LEFT] > 0)
            assert_below(distance(play.joint[LIMBER_BONE_LEFT_HAND], now.at[LEFT_WRIST].position), 0.1 * MM);
    }
}

Test(regions, a_weight_changes_the_pose_smoothly) {
    dice dice = {2};
    limber_pose base = some_pose(&dice);
    play.controls.base = &base;
    for (int frame = 0; frame <= 400; frame++) {
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            *weight_of(&play.controls, bone) = fabsf(1 - (float)frame / 200);
        scene_control(&play);
        scene_frame(&play, play.worn);
        if (frame == 200)
            cr_assert(is_same_pose(limber_body_get_pose(play.body), &base));
        for (limber_bone bone = 0; bone <= LIMBER_BONE_RIGHT_HAND; bone++)
            assert_below(play.moved[bone], 0.01);
    }
}

Test(regions, a_legs_only_overlay_leaves_the_games_head_and_hands_where_they_are) {
    scene game = scene_open(NULL);
    play.controls.head_weight = play.controls.spine_weight = 0;
    play.controls.arm_weight[LIMBER_LEFT] = play.controls.arm_weight[LIMBER_RIGHT] = 0;
    scene_set(&game, "body.hints", 0);
    double hips_differ = 0;
    for (int frame = 0; frame < 900; frame++) {
        worn now = scene_dancing(&play, 4, frame / 90.0);
        scene_frame(&game, now);
        limber_pose base = *limber_body_get_pose(game.body);
        for (limber_bone bone = LIMBER_BONE_LEFT_UPPER_LEG; bone < BODY_BONE_COUNT; bone++)
            base.rotation[bone] = QUAT_IDENTITY;
        play.controls.base = &base;
        scene_control(&play);
        scene_frame(&play, now);
        assert_below(farthest_apart(&play, &game, LIMBER_BONE_SPINE, LIMBER_BONE_RIGHT_HAND), 0.01 * MM);
        hips_differ = fmax(hips_differ, degrees_between(play.world[LIMBER_BONE_HIPS], game.world[LIMBER_BONE_HIPS]));
    }
    assert_above(hips_differ, 5);
    assert_above(play.lowest, 0);
    assert_above(play.steps[LIMBER_LEFT], 2);
    scene_close(&game);
}

Test(regions, a_pose_over_a_seated_animation_does_not_depend_on_how_it_was_entered) {
    limber_pose base = scene_rest_pose(&play);
    base.hips.y = 0.55f;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        base.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)] = turned(VEC3_RIGHT, 90);
        base.rotation[limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side)] = turned(VEC3_RIGHT, -90);
    }
    worn seated = worn_moved(scene_standing(&play), (vec3){0, 0.54f - scene_rest_pose(&play).hips.y, -0.06f}, 0);
    scene first = {0};
    for (int run = 0; run < 24; run++) {
        scene_restart(&play);
        int depth = run / 8;
        scene_frame(&play, scene_standing(&play));
        scene_glide(&play, worn_moved(scene_standing(&play), (vec3){0.3f, -0.35f * (float)depth, 0}, 45 * (float)run),
                    1);
        scene_hold(&play, play.worn, 1.5);
        play.controls = (limber_controls){
            .size = sizeof play.controls, .head_weight = 1, .spine_weight = 1, .arm_weight = {1, 1}, .base = &base};
        scene_control(&play);
        scene_glide(&play, seated, 1);
        scene_hold(&play, seated, 1.5);
        first = run ? first : play;
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            assert_below(degrees_between(play.world[bone], first.world[bone]), 1);
        assert_below(distance(play.report.camera.position, seated.at[HEADSET].position), 0.01);
    }
}

Test(regions, an_arm_with_no_hand_is_left_to_the_animation) {
    dice dice = {7};
    limber_pose base = some_pose(&dice);
    play.controls.base = &base;
    scene_control(&play);
    play.lost[LEFT_WRIST] = true;
    scene_hold(&play, play.worn, 0.3);
    assert_below(distance(play.joint[LIMBER_BONE_LEFT_HAND], play.worn.at[LEFT_WRIST].position), 0.01);
    scene_hold(&play, play.worn, 0.7);
    cr_assert(is_untouched(&base, LIMBER_BONE_LEFT_UPPER_ARM) && !is_untouched(&base, LIMBER_BONE_RIGHT_UPPER_ARM));
    assert_below(play.fastest, 0.03);
    play.lost[LEFT_WRIST] = false;
    scene_hold(&play, play.worn, 0.2);
    assert_below(scene_role(&play, LIMBER_ROLE_LEFT_HAND).miss, 3 * MM);
}

Test(regions, bad_controls_are_refused_by_name_and_change_nothing) {
    limber_pose before = *limber_body_get_pose(play.body);
    limber_pose base = before;
    limber_error error;
    play.controls.leg_weight[LIMBER_RIGHT] = 0;
    cr_assert_eq(limber_body_set_controls(play.body, &play.controls, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "right leg") && strstr(error.message, "base pose"));
    play.controls.base = &base;
    base.rotation[LIMBER_BONE_RIGHT_FOOT].x = NAN;
    cr_assert_eq(limber_body_set_controls(play.body, &play.controls, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "rightFoot"));
    scene_frame(&play, play.worn);
    assert_below(play.moved[LIMBER_BONE_RIGHT_TOES], 0.1 * MM);
}

Test(regions, a_base_pose_far_from_the_origin_stays_with_a_scaled_user_and_a_late_play_space) {
    scene_set(&play, "scale.mode", 0);
    scene_restart(&play);
    limber_play_space space = {{{50, 0, 0}, QUAT_IDENTITY}, 1};
    limber_pose base = scene_rest_pose(&play);
    base.hips = vec3_add(vec3_scale(base.hips, 1.1f), space.pose.position);
    worn tall = scene_standing(&play);
    for (int i = 0; i < WORN_COUNT; i++)
        tall.at[i].position = vec3_add(vec3_scale(tall.at[i].position, 1.1f), space.pose.position);
    play.more.play_space = &space;
    play.controls = (limber_controls){sizeof play.controls, {1, 1}, 1, 1, .arm_weight = {1, 1}, .base = &base};
    scene_control(&play);
    scene_frame(&play, tall);
    assert_below(distance(vec3_scale(play.joint[LIMBER_BONE_HIPS], 1 / play.report.scale), base.hips), 0.1 * MM);

    space.pose.position.z += 0.2f;
    tall = worn_moved(tall, (vec3){0, 0, 0.2f}, 0);
    tall.at[LEFT_WRIST].position.y += 0.04f;
    scene_late(&play, tall, 0.01);
    assert_below(distance(vec3_scale(drawn_hand(LIMBER_LEFT), 1 / play.report.scale), tall.at[LEFT_WRIST].position),
                 0.1 * MM);
    assert_below(scene_role(&play, LIMBER_ROLE_LEFT_HAND).miss, 3 * MM);
}

Test(regions, legs_that_are_the_hosts_report_its_footsteps_and_not_the_planners) {
    limber_pose base = scene_rest_pose(&play);
    play.controls.base = &base;
    play.controls.leg_weight[LIMBER_LEFT] = play.controls.leg_weight[LIMBER_RIGHT] = 0;
    for (int frame = 0; frame < 200; frame++) {
        base.rotation[LIMBER_BONE_LEFT_UPPER_LEG] = turned(VEC3_RIGHT, frame > 100 ? 50 : 0);
        scene_control(&play);
        scene_frame(&play, worn_moved(scene_standing(&play), (vec3){0, 0, -0.01f * (float)frame}, 0));
    }
    cr_assert(play.steps[LIMBER_LEFT] == 1 && play.steps[LIMBER_RIGHT] == 0);
}
