// The preferences with which a host shapes its avatar.
#include "body/fixture.h"

TestSuite(avatar_control, .init = open_play_standing, .fini = close_play);

static worn hands_in_front(void) {
    worn now = scene_standing(&play);
    now.at[LEFT_WRIST].position = (vec3){-0.2f, 1.25f, -0.35f};
    now.at[RIGHT_WRIST].position = (vec3){0.2f, 1.25f, -0.35f};
    return now;
}

static worn looking(float degrees) {
    worn now = scene_standing(&play);
    now.at[HEADSET] = worn_moved(now, VEC3_ZERO, degrees).at[HEADSET];
    return now;
}

Test(avatar_control, a_pole_biases_its_own_elbow_and_turns_with_the_body) {
    for (int heading = 0; heading < 360; heading += 90) {
        scene_set(&play, "body.pole.left.up", 0);
        scene_set(&play, "body.pole.right.out", 0);
        scene_restart(&play);
        worn now = worn_moved(hands_in_front(), VEC3_ZERO, (float)heading);
        scene_hold(&play, now, 1);
        scene unbiased = play;
        scene_set(&play, "body.pole.right.out", 1);
        scene_set(&play, "body.pole.left.up", 1);
        scene_hold(&play, now, 2.5);
        assert_above(vec3_normalize(scene_bend(&play, LIMBER_BONE_LEFT_UPPER_ARM)).y, 0.8);
        vec3 right = quat_unrotate(turned(VEC3_UP, (float)heading), scene_bend(&play, LIMBER_BONE_RIGHT_UPPER_ARM));
        assert_above(vec3_normalize(right).x, 0.9);
        assert_below(distance(play.joint[LIMBER_BONE_LEFT_HAND], unbiased.joint[LIMBER_BONE_LEFT_HAND]), 0.1 * MM);
    }
}

Test(avatar_control, a_body_starts_at_its_initial_yaw) {
    scene_set(&play, "body.yaw.start", 1);
    scene_set(&play, "body.yaw.initial", 2);
    scene_restart(&play);
    assert_near(heading_degrees(limber_body_get_pose(play.body)->rotation[LIMBER_BONE_HIPS]), 2 / DEGREES, 1);
    play.lost[LEFT_WRIST] = play.lost[RIGHT_WRIST] = true;
    scene_hold(&play, looking(2 / DEGREES - 30), 1);
    assert_near(heading_degrees(play.world[LIMBER_BONE_HIPS]), 2 / DEGREES, 1);
    assert_near(heading_degrees(play.world[LIMBER_BONE_HEAD]), 2 / DEGREES - 30, 0.1);
}

Test(avatar_control, with_follow_off_only_the_head_turns) {
    scene_set(&play, "body.yaw.follow", 0);
    for (int degrees = 50; degrees <= 150; degrees += 50) {
        scene_glide(&play, looking((float)degrees), 0.5);
        scene_hold(&play, play.worn, 0.5);
        assert_near(heading_degrees(play.world[LIMBER_BONE_HEAD]), degrees, 0.1);
        assert_near(heading_degrees(play.world[LIMBER_BONE_HIPS]), 0, 1);
        assert_near(heading_degrees(play.world[LIMBER_BONE_UPPER_CHEST]), 0, 2);
    }
    cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], 0);
}

Test(avatar_control, smoothing_halves_a_hands_turn_in_its_half_life_at_any_rate) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        play.rate = rate;
        scene_set(&play, "hands.smoothing", 0.1f);
        scene_restart(&play);
        worn now = hands_in_front();
        scene_hold(&play, now, 0.5);
        now.at[LEFT_WRIST].rotation = quat_mul(turned(VEC3_UP, 40), now.at[LEFT_WRIST].rotation);
        now.at[LEFT_WRIST].position.y += 0.03f;
        scene_hold(&play, now, 0.0999);
        assert_near(degrees_between(play.world[LIMBER_BONE_LEFT_HAND], now.at[LEFT_WRIST].rotation), 20, 0.5);
        assert_below(distance(play.joint[LIMBER_BONE_LEFT_HAND], now.at[LEFT_WRIST].position), 0.1 * MM);
    }
}

Test(avatar_control, a_controller_preset_slants_a_grip) {
    scene_set(&play, "hands.pose", 0);
    scene_hold(&play, hands_in_front(), 0.5); // The change of pose is blended.
    quat touch = play.world[LIMBER_BONE_LEFT_HAND];
    cr_assert_eq(limber_prefs_set_text(play.prefs, "hands.controller", "vive", NULL), LIMBER_OK);
    limber_body_set_prefs(play.body, play.prefs);
    scene_frame(&play, play.worn);
    assert_near(degrees_between(play.world[LIMBER_BONE_LEFT_HAND], touch), 10, 0.1);
}

Test(avatar_control, a_captured_grip_pasted_into_the_settings_puts_the_hand_there) {
    dice dice = {5};
    scene_set(&play, "hands.pose", 0);
    scene_set(&play, "scale.mode", 0);
    worn now = worn_moved(hands_in_front(), (vec3){2, 0.1f, 1}, 70);
    for (int run = 0; run < 20; run++) {
        limber_side side = run % 2;
        limber_bone hand = limb_bone(LIMBER_BONE_LEFT_HAND, side);
        scene_restart(&play);
        scene_frame(&play, now);
        vec3 controller = now.at[LEFT_WRIST + side].position;
        transform wanted = {vec3_add_scaled(controller, roll_direction(&dice), 0.08f), roll_rotation(&dice)};
        char text[514] = "{";
        cr_assert_eq(limber_body_measure_grip(play.body, side, &wanted, text + 1, 512, NULL), LIMBER_OK);
        size_t length = strlen(text);
        text[length] = '}';
        cr_assert_eq(limber_prefs_load(play.prefs, text, length + 1, NULL, NULL), LIMBER_OK);
        limber_body_set_prefs(play.body, play.prefs);
        scene_restart(&play);
        scene_frame(&play, now);
        assert_below(distance(play.joint[hand], vec3_scale(wanted.position, play.report.scale)), 0.3 * MM);
        assert_below(degrees_between(play.world[hand], wanted.rotation), 0.05);
        cr_assert_eq(limber_body_measure_grip(play.body, side, &wanted, text, 20, NULL), LIMBER_ERROR_ARGUMENT);
    }
}

Test(avatar_control, the_camera_moves_without_bending_the_spine) {
    assert_below(distance(play.report.camera.position, play.worn.at[HEADSET].position), 0.01 * MM);
    scene_set(&play, "body.hints", PLAIN_RULES); // The prior would still be settling.
    scene_hold(&play, looking(30), 4);
    scene before = play;
    scene_set(&play, "body.camera.z", -0.1f);
    scene_hold(&play, play.worn, 0.5);
    assert_below(farthest_apart(&play, &before, LIMBER_BONE_HIPS, LIMBER_BONE_HEAD), 0.1 * MM);
    assert_below(distance(play.report.camera.position, transform_point(play.worn.at[HEADSET], (vec3){0, 0, -0.1f})),
                 0.01 * MM);
    assert_below(degrees_between(play.report.camera.rotation, play.worn.at[HEADSET].rotation), 0.05);
}

Test(avatar_control, the_heads_target_moves_without_the_camera) {
    vec3 head = play.joint[LIMBER_BONE_HEAD];
    scene_set(&play, "body.head.y", -0.04f);
    scene_set(&play, "body.head.z", 0.05f);
    scene_hold(&play, play.worn, 0.5);
    assert_below(distance(play.joint[LIMBER_BONE_HEAD], vec3_add(head, (vec3){0, -0.04f, 0.05f})), 0.01 * MM);
    assert_below(distance(play.report.camera.position, play.worn.at[HEADSET].position), 0.01 * MM);
}

Test(avatar_control, fingers_follow_the_input_and_rest_again_without_it) {
    vec3 tip = play.joint[LIMBER_BONE_LEFT_INDEX_DISTAL];
    vec3 other = play.joint[LIMBER_BONE_RIGHT_INDEX_DISTAL];
    limber_fingers fist = {.size = sizeof fist, .curl = {1, 1, 1, 1, 1}};
    play.more.fingers[LIMBER_LEFT] = &fist;
    scene_frame(&play, play.worn);
    assert_above(distance(play.joint[LIMBER_BONE_LEFT_INDEX_DISTAL], tip), 0.04);
    assert_below(distance(play.joint[LIMBER_BONE_RIGHT_INDEX_DISTAL], other), 0.1 * MM);
    play.more.fingers[LIMBER_LEFT] = NULL;
    scene_frame(&play, play.worn);
    assert_below(distance(play.joint[LIMBER_BONE_LEFT_INDEX_DISTAL], tip), 0.1 * MM);
}

// The first mark of this kind and role that is a line, or is a point.
static limber_mark find_mark(limber_mark_kind kind, limber_role role, bool is_line) {
    limber_mark mark = {.size = sizeof mark};
    for (uint32_t i = 0; limber_body_get_mark(play.body, i, &mark) == LIMBER_OK; i++)
        if (mark.kind == kind && mark.role == role && (distance(mark.from, mark.to) > 0) == is_line)
            return mark;
    cr_assert_fail("there is no mark of kind %d for the %s", kind, limber_role_name(role));
    return mark;
}

Test(avatar_control, marks_lie_on_what_they_show) {
    limber_play_space space = {{{5, 2, -3}, turned(VEC3_UP, 100)}, 1};
    play.more.play_space = &space;
    for (int frame = 0; play.steps[LIMBER_LEFT] == 0; frame++) {
        worn now = worn_moved(hands_in_front(), (vec3){0, -0.03f, -0.01f * (float)frame}, 0);
        scene_frame(&play, worn_moved(now, space.pose.position, 100));
    }
    vec3 elbow = play.joint[LIMBER_BONE_LEFT_LOWER_ARM];
    assert_below(
        distance(find_mark(LIMBER_MARK_TARGET, LIMBER_ROLE_RIGHT_HAND, false).from, play.worn.at[RIGHT_WRIST].position),
        0.01 * MM);
    assert_below(distance(find_mark(LIMBER_MARK_ELBOW, LIMBER_ROLE_LEFT_ELBOW, false).from, elbow), 0.01 * MM);
    assert_below(distance(find_mark(LIMBER_MARK_BEND_PLANE, LIMBER_ROLE_LEFT_ELBOW, true).to, elbow), 0.01 * MM);
    limber_mark pole = find_mark(LIMBER_MARK_POLE, LIMBER_ROLE_LEFT_ELBOW, true);
    assert_below(vec3_angle(vec3_sub(pole.to, pole.from), scene_bend(&play, LIMBER_BONE_LEFT_UPPER_ARM)), 1 * DEGREES);
    limber_mark step = find_mark(LIMBER_MARK_STEP, LIMBER_ROLE_LEFT_FOOT, true);
    assert_below(distance(step.to, play.report.foothold[LIMBER_LEFT]), 0.01 * MM);
    assert_below(distance(step.from, play.joint[LIMBER_BONE_LEFT_FOOT]), 0.2);
}
