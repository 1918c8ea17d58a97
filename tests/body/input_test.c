// Hand poses, lost and bad devices, and the interface's own promises.
#include "body/body.h"
#include "body/fixture.h"

#include <stdlib.h>

TestSuite(input, .init = open_play, .fini = close_play);

// The canonical hand that a device with this pose asks for.
static transform wrist_for(const char *kind, limber_side side, transform device) {
    cr_assert_eq(limber_prefs_set_text(play.prefs, "hands.pose", kind, NULL), LIMBER_OK);
    limber_body_set_prefs(play.body, play.prefs);
    limber_device devices[] = {
        {.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.6f, 0}, QUAT_IDENTITY}},
        {.size = sizeof *devices, .role = LIMBER_ROLE_LEFT_HAND + side, .pose = device}};
    limber_body_reset(play.body);
    cr_assert_eq(
        limber_body_update(play.body,
                           &(limber_input){.size = sizeof(limber_input), .device_count = 2, .devices = devices}, NULL),
        LIMBER_OK);
    return scene_role(&play, LIMBER_ROLE_LEFT_HAND + side).target;
}

// OpenXR's three poses of a hand that is held out sideways, palm down, with its thumb forward.
Test(input, grip_palm_and_wrist_poses_of_one_hand_agree) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float out = side_sign(side);
        vec3 wrist = {0.6f * out, 1.4f, 0};
        vec3 palm_normal = {0, out, 0};                                     // Out of the left palm, and into the right.
        vec3 handle = {-out * cosine(60 * DEGREES), 0, sine(60 * DEGREES)}; // From the thumb toward the little finger.
        const struct {
            const char *kind;
            transform pose;
        } poses[] = {
            {"wrist", {wrist, quat_from_axes((vec3){0, 0, out}, VEC3_UP, (vec3){-out, 0, 0})}},
            {"palm",
             {vec3_add(wrist, (vec3){0.06f * out, -0.015f, 0}),
              quat_from_axes(palm_normal, VEC3_FORWARD, (vec3){-out, 0, 0})}},
            {"grip",
             {vec3_add(wrist, (vec3){0.075f * out, -0.03f, 0}),
              quat_from_axes(palm_normal, vec3_cross(handle, palm_normal), handle)}},
        };
        for (size_t i = 0; i < COUNT_OF(poses); i++) {
            transform found = wrist_for(poses[i].kind, side, poses[i].pose);
            assert_below(distance(found.position, wrist), 0.1 * MM);
            assert_below(degrees_between(found.rotation, QUAT_IDENTITY), 0.05);
        }
    }
}

Test(input, touching_controllers_keep_their_palms_together_as_they_turn_over) {
    dice dice = {1};
    for (int i = 0; i < 24; i++) {
        transform pair = {{0, 1.3f, -0.3f}, roll_rotation(&dice)};
        vec3 palm[SIDE_COUNT];
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            wrist_for("grip", side, transform_mul(pair, (transform){{0.03f * side_sign(side), 0, 0}, QUAT_IDENTITY}));
            transform bones[BODY_BONE_COUNT];
            limber_rig_locate_bones(play.rig, limber_body_get_pose(play.body), bones, BODY_BONE_COUNT);
            palm[side] = transform_point(bones[limb_bone(LIMBER_BONE_LEFT_HAND, side)],
                                         (vec3){0.06f * side_sign(side), -0.015f, 0});
        }
        assert_near(distance(palm[LIMBER_LEFT], palm[LIMBER_RIGHT]), 0.09, 1 * MM);
    }
}

static vec3 hand_on_chest(void) {
    vec3 reach = vec3_sub(play.joint[LIMBER_BONE_RIGHT_HAND], play.joint[LIMBER_BONE_UPPER_CHEST]);
    return quat_unrotate(play.world[LIMBER_BONE_UPPER_CHEST], reach);
}

static void walk_a_circle_waving(double seconds) {
    worn worn = scene_standing(&play);
    worn.at[RIGHT_WRIST].position = (vec3){0.3f, 1.5f, -0.3f};
    double until = play.time + seconds;
    do
        scene_frame(&play, worn_moved(worn_moved(worn, (vec3){1.5f, -0.03f, 0}, 0), VEC3_ZERO, 40 * (float)play.time));
    while (play.time < until && seconds > 0);
}

Test(input, a_lost_hand_is_held_to_the_chest_then_lowered_gently_and_comes_back) {
    const double gaps[] = {0.05, 0.3, 5};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        walk_a_circle_waving(2);
        vec3 held = hand_on_chest();
        double lost_at = play.time;
        play.lost[RIGHT_WRIST] = true;
        while (play.time < lost_at + gaps[i]) {
            vec3 before = hand_on_chest();
            walk_a_circle_waving(0);
            bool swings = scene_role(&play, LIMBER_ROLE_RIGHT_HAND).drive == LIMBER_DRIVE_INFERRED; // With the walk.
            assert_below(distance(hand_on_chest(), before) * play.rate, swings ? 1.5 : 1);
            if (play.time < lost_at + 0.35)
                assert_below(distance(hand_on_chest(), held), 20 * MM);
        }
        limber_role_report report = scene_role(&play, LIMBER_ROLE_RIGHT_HAND);
        cr_assert_eq(report.loss, LIMBER_LOSS_FLAGGED);
        cr_assert_eq(report.drive, gaps[i] < 1 ? LIMBER_DRIVE_HELD : LIMBER_DRIVE_INFERRED);
        if (gaps[i] > 1)
            cr_assert(hand_on_chest().y < -0.35f && hand_on_chest().x > 0.2f,
                      "it rests at the side, outside the torso");

        play.lost[RIGHT_WRIST] = false;
        walk_a_circle_waving(0.19);
        assert_below(distance(play.joint[LIMBER_BONE_RIGHT_HAND], play.worn.at[RIGHT_WRIST].position), 1 * MM);
        cr_assert_eq(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).drive, LIMBER_DRIVE_TRACKED);
    }
}

Test(input, a_lost_hand_can_freeze_instead) {
    scene_set(&play, "track.loss.freeze", 1);
    walk_a_circle_waving(2);
    vec3 held = hand_on_chest();
    play.lost[RIGHT_WRIST] = true;
    walk_a_circle_waving(5);
    assert_below(distance(hand_on_chest(), held), 20 * MM);
    cr_assert_eq(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).drive, LIMBER_DRIVE_HELD);
}

Test(input, before_any_device_the_body_stands_at_the_origin) {
    play.lost[HEADSET] = play.lost[LEFT_WRIST] = play.lost[RIGHT_WRIST] = true;
    scene_hold(&play, scene_standing(&play), 0.1);
    assert_below(distance(play.joint[LIMBER_BONE_HIPS], (vec3){0, 0.96f, 0}), 1 * MM);
    assert_below(play.joint[LIMBER_BONE_LEFT_HAND].y, 1);
    cr_assert_eq(scene_role(&play, LIMBER_ROLE_HEAD).drive, LIMBER_DRIVE_INFERRED);
}

Test(input, a_bad_frame_is_flagged_and_forgotten) {
    scene clean = scene_open(NULL);
    worn good = worn_moved(scene_standing(&clean), (vec3){1, 0, 2}, 70);
    scene_hold(&clean, good, 2);
    const transform bad[] = {{{0, 1, 0}, {0, 0, 0, 0}},      {{NAN, 1, 0}, QUAT_IDENTITY},
                             {{0, 1, 0}, {0, NAN, 0, 1}},    {{0, INFINITY, 0}, QUAT_IDENTITY},
                             {{3e38f, 0, 0}, QUAT_IDENTITY}, {{0, 1, 0}, {-1, -1, -1, -1}}};
    for (size_t run = 0; run < COUNT_OF(bad) * WORN_COUNT * 2; run++) {
        int device = (int)(run / 2 % WORN_COUNT);
        scene_restart(&play);
        scene_hold(&play, good, run % 2 ? 0.5 : 0);
        worn worn = good;
        worn.at[device] = bad[run / 2 / WORN_COUNT];
        scene_frame(&play, worn);
        cr_assert_eq(scene_role(&play, LIMBER_ROLE_HEAD + device).loss, LIMBER_LOSS_INVALID);
        scene_hold(&play, good, 1);
        assert_below(farthest_apart(&play, &clean, 0, LIMBER_BONE_RIGHT_HAND), 1 * MM);
    }
    scene_close(&clean);
}

Test(input, a_clock_that_stops_or_goes_back_and_a_hand_at_the_shoulder_do_no_harm) {
    scene_hold(&play, scene_standing(&play), 1);
    vec3 elbow = play.joint[LIMBER_BONE_LEFT_LOWER_ARM];
    const double rates[] = {INFINITY, -1, 1e-9, NAN};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        worn worn = scene_standing(&play);
        worn.at[LEFT_WRIST].position = play.joint[LIMBER_BONE_LEFT_UPPER_ARM];
        play.rate = rates[i];
        scene_frame(&play, worn);
        play.rate = 90;
        play.time = 10.0 * (double)i;
        scene_hold(&play, scene_standing(&play), 1.5);
        assert_below(distance(play.joint[LIMBER_BONE_LEFT_LOWER_ARM], elbow), 1 * MM);
    }
}

Test(input, wrong_sizes_are_refused_and_longer_structs_are_read) {
    limber_error error;
    cr_assert_eq(limber_body_update(play.body, &(limber_input){0}, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "sizeof(limber_input)"));
    struct {
        limber_device device;
        double later_field;
    } devices[2] = {{{.size = sizeof *devices, .role = LIMBER_ROLE_LEFT_HAND, .pose = {{0, 1, 0}, QUAT_IDENTITY}}, 0},
                    {{.role = LIMBER_ROLE_HEAD, .pose = {{3, 1.61f, 0}, QUAT_IDENTITY}}, 0}};
    limber_input input = {.size = offsetof(limber_input, desktop), .device_count = 2, .devices = &devices[0].device};
    cr_assert_eq(limber_body_update(play.body, &input, NULL), LIMBER_ERROR_ARGUMENT);
    input.size = sizeof input;
    devices[0].device.size = offsetof(limber_device, time);
    cr_assert_eq(limber_body_update(play.body, &input, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "sizeof(limber_device)"));
    devices[0].device.size = sizeof *devices;
    cr_assert_eq(limber_body_update(play.body, &input, NULL), LIMBER_OK);
    assert_near(limber_pose_get_hips(limber_body_get_pose(play.body)).x, 3, 0.2);
}

Test(input, options_with_no_size_are_refused_and_not_ignored) {
    limber_error error;
    limber_body *body = play.body;
    cr_assert_eq(limber_body_create(play.rig, &(limber_body_options){.prefs = play.prefs}, &body, &error),
                 LIMBER_ERROR_ARGUMENT);
    cr_assert(!body && strstr(error.message, "sizeof(limber_body_options)"));
}

static void *count_calls(void *context, void *block, size_t size) {
    ++*(int *)context;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

Test(input, a_body_allocates_once_and_its_state_is_a_small_plain_copy) {
    int calls = 0;
    limber_body_options options = {
        .size = sizeof options, .prefs = play.prefs, .allocator = &(limber_allocator){count_calls, &calls}};
    limber_body_destroy(play.body);
    cr_assert_eq(limber_body_create(play.rig, &options, &play.body, NULL), LIMBER_OK);
    while (play.time < 3)
        scene_frame(&play, scene_dancing(&play, 1, play.time));
    cr_assert_eq(calls, 1);

    scene twin = scene_open(NULL);
    twin.body->state = play.body->state;
    twin.time = play.time;
    twin.frames = play.frames;
    while (play.time < 5) {
        scene_frame(&play, scene_dancing(&play, 1, play.time));
        scene_frame(&twin, play.worn);
        cr_assert_eq(farthest_apart(&play, &twin, 0, BODY_BONE_COUNT - 1), 0);
    }
    limber_body_destroy(play.body);
    play.body = NULL;
    cr_assert_eq(calls, 2);
    scene_close(&twin);
}
