// The kinds of hand pose on real controllers, and changes between them.
#include "body/fixture.h"

TestSuite(hand_pose, .init = open_play, .fini = close_play);

static transform about_xyz(vec3 origin, float x, float y, float z) {
    return (transform){origin, quat_mul(turned(VEC3_RIGHT, x), quat_mul(turned(VEC3_UP, y), turned(VEC3_BACK, z)))};
}

static void prefer(const char *name, const char *value) {
    cr_assert_eq(limber_prefs_set_text(play.prefs, name, value, NULL), LIMBER_OK);
    limber_body_set_prefs(play.body, play.prefs);
}

// The canonical hand that the body aims for, a frame later.
static transform give(limber_side side, transform pose, uint32_t flags) {
    limber_device devices[] = {
        {.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.6f, 0}, QUAT_IDENTITY}},
        {.size = sizeof *devices, .role = LIMBER_ROLE_LEFT_HAND + side, .pose = pose, .flags = flags}};
    limber_input input = play.more;
    input.size = sizeof input;
    input.devices = devices;
    input.device_count = COUNT_OF(devices);
    input.time = play.time += 1 / play.rate;
    cr_assert_eq(limber_body_update(play.body, &input, NULL), LIMBER_OK);
    return scene_role(&play, LIMBER_ROLE_LEFT_HAND + side).target;
}

static transform settle(const char *kind, limber_side side, transform pose, uint32_t flags) {
    prefer("hands.pose", kind);
    limber_body_reset(play.body);
    return give(side, pose, flags);
}

// SteamVR's poses of an Index controller and of the hand on it, in its raw frame. The fingers are 40 degrees below -Z.
Test(hand_pose, the_grip_and_the_aim_of_an_index_controller_give_valves_hand) {
    prefer("hands.controller", "index");
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float mirror = -side_sign(side);
        transform raw = {{-0.2f * mirror, 1.2f, -0.4f}, QUAT_IDENTITY};
        transform grip = about_xyz((vec3){0, -0.015f, 0.13f}, 15.4f, -2.1f * mirror, 0.3f * mirror);
        transform aim = about_xyz((vec3){0.006f * mirror, -0.015f, 0.02f}, -40, -5 * mirror, 0);
        transform by_grip = settle("grip", side, transform_mul(raw, grip), 0);
        transform by_aim = settle("aim", side, transform_mul(raw, aim), 0);
        assert_below(distance(by_aim.position, by_grip.position), 1 * MM);
        assert_below(degrees_between(by_aim.rotation, by_grip.rotation), 0.1);

        assert_below(distance(by_grip.position, transform_point(raw, (vec3){-0.034f * mirror, 0.0365f, 0.165f})),
                     0.025);
        vec3 fingers = quat_rotate(by_grip.rotation, (vec3){side_sign(side), 0, 0});
        assert_near(fingers.y, -sine(40 * DEGREES), 0.02);
    }
}

Test(hand_pose, a_device_that_is_flagged_as_a_wrist_is_one_whatever_the_preference) {
    prefer("hands.controller", "vive");
    play.more.play_space = &(limber_play_space){{{0.1f, 0, 0}, turned(VEC3_UP, 20)}, 1.2f};
    transform joint = about_xyz((vec3){0.2f, 1.3f, -0.3f}, 20, 30, 40);
    transform wanted = settle("wrist", LIMBER_RIGHT, joint, 0);
    const char *const kinds[] = {"grip", "palm", "wrist", "aim"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        transform found = settle(kinds[i], LIMBER_RIGHT, joint, LIMBER_DEVICE_WRIST);
        assert_below(distance(found.position, wanted.position), 0.1 * MM);
        assert_below(degrees_between(found.rotation, wanted.rotation), 0.05);
    }
}

// Meta's tracked hand has its grip at 90 degrees to the fingers, where a controller's is at 60.
static transform meta_grip(transform wrist) {
    quat axes = quat_mul(turned(VEC3_BACK, -90), turned(VEC3_RIGHT, 90));
    return transform_mul(wrist, (transform){{-0.003f, -0.036f, -0.065f}, axes});
}

Test(hand_pose, a_change_between_the_wrist_and_the_grip_does_not_jump) {
    for (int i = 0; i < 4; i++) {
        bool by_flag = i % 2;
        scene_set(&play, "track.prediction", i < 2 ? 0 : 0.02f);
        transform wrist = about_xyz((vec3){-0.3f, 1.2f, -0.3f}, 10, 20, 30), still = wrist;
        transform last = settle("grip", LIMBER_LEFT, meta_grip(wrist), 0), by_grip = last;
        for (int frame = 0; frame < 90; frame++) {
            bool is_wrist = frame >= 10 && frame < 50;
            wrist.position.x += frame < 15 ? 4 * (float)MM : 0;
            if (!by_flag)
                prefer("hands.pose", is_wrist ? "wrist" : "grip");
            uint32_t flags = is_wrist && by_flag ? LIMBER_DEVICE_WRIST : 0;
            transform now = give(LIMBER_LEFT, is_wrist ? wrist : meta_grip(wrist), flags);
            assert_below(distance(now.position, last.position), (i < 2 ? 8 : 16) * MM);
            assert_below(degrees_between(now.rotation, last.rotation), i < 2 ? 2.5 : 7);
            last = now;
            if (frame == 49) {
                assert_below(distance(now.position, wrist.position), 0.1 * MM);
                assert_near(degrees_between(now.rotation, by_grip.rotation), 30, 0.1);
            }
        }
        assert_near(last.position.x - by_grip.position.x, wrist.position.x - still.position.x, 0.1 * MM);
        assert_below(degrees_between(last.rotation, by_grip.rotation), 0.05);
    }
}

Test(hand_pose, a_hand_that_the_host_owns_changes_at_once) {
    play.controls.owns_hand[LIMBER_LEFT] = 1;
    scene_control(&play);
    transform wrist = about_xyz((vec3){-0.3f, 1.2f, -0.3f}, 10, 20, 30);
    settle("grip", LIMBER_LEFT, meta_grip(wrist), 0);
    assert_below(distance(give(LIMBER_LEFT, wrist, LIMBER_DEVICE_WRIST).position, wrist.position), 0.1 * MM);
}
