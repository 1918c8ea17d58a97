// Each kind of camera, following characters that the test moves by hand.
#include "base/quat.h"
#include "limber/camera.h"
#include "support/check.h"

#define FRAME (1.0f / 60)

static limber_camera *camera;
static limber_prefs *prefs;
static limber_character_report players[4];
static limber_camera_input input;
static limber_camera_view view = {.size = sizeof view};

static void open_camera(void) {
    cr_assert_eq(limber_prefs_create(NULL, &prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_camera_create(NULL, NULL, &camera, NULL), LIMBER_OK);
    for (size_t i = 0; i < COUNT_OF(players); i++)
        players[i] =
            (limber_character_report){sizeof *players, .centre = {3, 0.8f, -7}, .radius = 0.32f, .height = 1.6f};
    limber_camera_input_init(&input, sizeof input);
    input.characters = players;
    input.character_count = 1;
}

static void close_camera(void) {
    limber_camera_destroy(camera);
    limber_prefs_destroy(prefs);
}

TestSuite(view, .init = open_camera, .fini = close_camera);

static void set(const char *name, const char *value) {
    cr_assert_eq(limber_prefs_set_text(prefs, name, value, NULL), LIMBER_OK);
    limber_camera_set_prefs(camera, prefs);
}

static void update(float seconds) {
    input.seconds = seconds;
    if (limber_camera_update(camera, &input, NULL) != LIMBER_OK)
        cr_assert_fail("the update was refused");
    input.zoom = 0;
    limber_camera_get_view(camera, &view);
    assert_near(quat_right(view.pose.rotation).y, 0, 1e-6); // No camera ever rolls.
    assert_above(quat_up(view.pose.rotation).y, -1e-6);
}

static limber_character_input look(float yaw, float pitch) {
    limber_character_input stick = {sizeof stick, .look_yaw = yaw, .look_pitch = pitch};
    cr_assert_eq(limber_camera_steer(camera, &stick, NULL), LIMBER_OK);
    return stick;
}

static vec3 seen(vec3 point) {
    return transform_point(transform_inverse(view.pose), point);
}

static double degrees_off_centre(vec3 point) {
    return vec3_angle(seen(point), VEC3_FORWARD) / DEGREES;
}

static double degrees_down(void) {
    return asinf(quat_back(view.pose.rotation).y) / DEGREES;
}

Test(view, the_orbit_turns_and_zooms_within_its_limits) {
    update(FRAME);
    assert_near(distance(view.pose.position, players->centre), 4, 0.1 * MM);
    assert_near(degrees_down(), 15, 0.01);

    limber_character_input stick = look(PI / 2, -10);
    cr_assert(stick.look_yaw == 0 && stick.look_pitch == 0);
    assert_near(stick.view_yaw, PI / 2, 1e-6);
    update(FRAME);
    assert_near(degrees_down(), 80, 0.01);
    assert_above(view.pose.position.x - players->centre.x, 0.6);
    assert_below(degrees_off_centre(players->centre), 0.01);

    set("camera.look.invert", "on");
    set("camera.look.sensitivity", "2");
    look(0, -0.1f); // Nothing was stored up past the limit.
    update(FRAME);
    assert_near(degrees_down(), 80 - 0.2 / DEGREES, 0.01);
    look(0, -10);
    input.zoom = 50;
    update(FRAME);
    assert_near(degrees_down(), -60, 0.01);
    assert_near(view.distance, 3.6, 0.3);
    update(10);
    assert_near(view.distance, 1, 0.1 * MM);
    input.zoom = -50;
    update(0);
    update(10);
    assert_near(view.distance, 10, 0.1 * MM);
}

Test(view, quarter_and_side_hold_their_angles_against_the_mouse) {
    set("camera.mode", "quarter");
    input.zoom = 5;
    limber_character_input stick = look(1, 1);
    update(FRAME);
    assert_near(stick.view_yaw, PI / 4, 1e-6);
    assert_near(degrees_down(), 35.264, 0.001);
    float each = 40 / sqrtf(3);
    assert_below(distance(vec3_sub(view.pose.position, players->centre), (vec3){each, each, each}), 1 * MM);
    assert_near(vec3_length(stick.lane), 0, 0);

    set("camera.mode", "side");
    stick = look(1, 1);
    update(FRAME);
    assert_below(distance(vec3_sub(view.pose.position, players->centre), (vec3){0, 0, 10}), 1 * MM);
    assert_below(distance(stick.lane, VEC3_RIGHT), 1e-6);
    cr_assert(stick.look_yaw == 0 && stick.look_pitch == 0);
}

Test(view, none_leaves_the_input_and_the_view_to_the_host) {
    set("camera.mode", "none");
    limber_character_input stick = {sizeof stick, .view_yaw = 1, .look_yaw = 0.5f};
    cr_assert_eq(limber_camera_steer(camera, &stick, NULL), LIMBER_OK);
    update(FRAME);
    cr_assert(stick.view_yaw == 1 && stick.look_yaw == 0.5f && !view.is_active);
}

Test(view, following_is_smooth_stays_centred_and_ignores_the_frame_rate) {
    const char *modes[] = {"orbit", "quarter", "side"};
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        set("camera.mode", modes[mode]);
        vec3 at_rate[2];
        for (int run = 0; run < 2; run++) {
            int rate = run ? 240 : 10;
            players->centre = VEC3_ZERO;
            limber_camera_point(camera, 0, -0.3f, NULL);
            update(0);
            for (int frame = 1; frame <= rate; frame++) {
                vec3 before = view.pose.position;
                players->centre = vec3_scale((vec3){5, -20, 0}, (float)frame / (float)rate);
                update(1.0f / (float)rate);
                assert_below(degrees_off_centre(players->centre), 2.01);
                if (run && frame == 1)
                    assert_below(distance(view.pose.position, before), 0.25 * vec3_length(players->centre));
            }
            at_rate[run] = view.pose.position;
        }
        assert_below(distance(at_rate[0], at_rate[1]), 1 * MM);
        players->centre.z += 500;
        update(FRAME);
        assert_below(degrees_off_centre(players->centre), 2.1);
        update(2);
        assert_below(degrees_off_centre(players->centre), 0.01);
    }
}

Test(view, smoothed_look_arrives_by_its_half_life) {
    set("camera.look.smoothing", "0.1");
    update(FRAME);
    look(1, 0);
    update(0.1f);
    assert_near(view.yaw, 0.5, 1e-4);
    assert_near(look(0, 0).view_yaw, 0.5, 1e-4);
}

Test(view, first_person_has_an_eye_an_anchor_and_recoil) {
    set("camera.mode", "first_person");
    update(FRAME);
    look(1, 0.2f);
    players->centre.x += 1;
    update(FRAME);
    assert_below(distance(view.pose.position, (vec3){4, 1.44f, -7}), 0.01 * MM);
    assert_below(distance(seen(view.anchor.position), (vec3){0.2f, -0.2f, -0.4f}), 0.01 * MM);
    assert_below(degrees_between(view.anchor.rotation, view.pose.rotation), 0.01);
    assert_near(seen(look(0, 0).aim).x, 0, 0.01);

    cr_assert_eq(limber_camera_recoil(camera, 0.05f, 0.1f, NULL), LIMBER_OK);
    update(0.08f);
    assert_near(degrees_down(), -0.3 / DEGREES, 0.01);
    assert_near(look(0, 0).view_yaw, 1, 1e-6);
    update(10);
    assert_near(view.pitch, 0.25, 1e-4);
    look(0, 3);
    update(FRAME);
    assert_near(degrees_down(), -89, 0.01);
    assert_near(view.yaw, 1, 1e-4);
}

Test(view, a_change_of_mode_keeps_the_heading_and_other_changes_keep_the_zoom) {
    look(2, 0);
    input.zoom = 1;
    update(FRAME);
    set("camera.mode", "first_person");
    update(FRAME);
    cr_assert(view.yaw == 2 && view.pitch == 0);
    set("camera.mode", "orbit");
    update(FRAME);
    cr_assert(view.yaw == 2 && view.distance > 2.999f && view.distance < 3.001f);
}

Test(view, a_lock_swings_the_view_round_smoothly_and_lets_it_stay) {
    update(FRAME);
    players->lock = 7;
    players->lock_position = vec3_add(players->centre, (vec3){0.1f, 0, 5});
    for (int frame = 0; frame < 240; frame++) {
        quat before = view.pose.rotation;
        players->centre.z += frame >= 60 && frame < 160 ? 0.1f : 0; // Through the target, and out the other side.
        look(frame ? 0.3f : 0, 0);                                  // It is ignored.
        update(FRAME);
        assert_below(degrees_between(view.pose.rotation, before), 30);
        if (frame == 59 || frame == 239)
            assert_near(seen(players->lock_position).x, 0, 5 * MM);
    }
    float yaw = view.yaw;
    players->lock = 0;
    update(FRAME);
    look(0.5f, 0);
    update(FRAME);
    assert_near(view.yaw, yaw + 0.5, 1e-5);
}

// The largest share of the way from the picture's middle to its edge.
static double reach_in_picture(void) {
    double most = 0, tangent = tanf(view.field_of_view / 2);
    for (uint32_t i = 0; i < input.character_count; i++) {
        vec3 at = seen(players[i].centre);
        assert_below(at.z, 0);
        most = fmax(most, fmaxf(fabsf(at.x) / input.aspect, fabsf(at.y)) / (-at.z * tangent));
    }
    return most;
}

Test(view, the_group_camera_keeps_everyone_in_the_picture_and_no_more) {
    dice dice = {1};
    set("camera.mode", "group");
    input.character_count = COUNT_OF(players);
    update(FRAME);
    assert_near(view.distance, 6, 1e-4);
    for (int run = 0; run < 20; run++) {
        input.aspect = run % 2 ? 2.3f : 0.6f;
        vec3 velocities[COUNT_OF(players)];
        for (size_t i = 0; i < COUNT_OF(players); i++) {
            players[i].centre = VEC3_ZERO;
            velocities[i] = vec3_scale(roll_direction(&dice), 5);
        }
        limber_camera_point(camera, 0, 0, NULL);
        for (int frame = 0; frame < 240; frame++) {
            for (size_t i = 0; i < COUNT_OF(players); i++)
                players[i].centre = vec3_add_scaled(players[i].centre, velocities[i], FRAME);
            update(FRAME);
            assert_below(reach_in_picture(), 1);
        }
        assert_above(reach_in_picture(), 0.7);
    }
}

static void expect_refusal(limber_camera_input bad, const char *cause) {
    limber_error error;
    cr_assert_eq(limber_camera_update(camera, &bad, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, cause), "%s", error.message);
}

Test(view, bad_input_is_named_and_changes_nothing) {
    update(FRAME);
    limber_camera_view before = view;
    const uint32_t size = sizeof input;
    players[1].centre.y = NAN;
    expect_refusal((limber_camera_input){0}, "limber_camera_input_init");
    expect_refusal((limber_camera_input){size, -1, 0, 1, 1, players}, "seconds");
    expect_refusal((limber_camera_input){size, 0, NAN, 1, 1, players}, "zoom");
    expect_refusal((limber_camera_input){size, 0, 0, 0, 1, players}, "aspect");
    expect_refusal((limber_camera_input){size, 0, 0, 1, 0, players}, "no character");
    expect_refusal((limber_camera_input){size, 0, 0, 1, 2, players}, "character 1");
    limber_character_input stick = {sizeof stick, .look_yaw = 1, .look_pitch = INFINITY};
    cr_assert_eq(limber_camera_steer(camera, &stick, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_camera_point(camera, NAN, 0, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_camera_recoil(camera, 0, NAN, NULL), LIMBER_ERROR_ARGUMENT);
    update(FRAME);
    assert_below(distance(view.pose.position, before.pose.position), 1e-9);
}

Test(view, no_setting_within_its_range_makes_a_view_that_is_not_finite) {
    dice dice = {2};
    input.character_count = 2;
    for (int run = 0; run < 2000; run++) {
        limber_pref_info pref = {.size = sizeof pref};
        for (uint32_t i = 0; limber_prefs_describe(i, &pref) == LIMBER_OK; i++)
            if (strncmp(pref.name, "camera.", 7) == 0 && roll(&dice, 0, 1) < 0.2f)
                limber_prefs_set(prefs, pref.name, roll(&dice, 0, 1) < 0.5f ? pref.minimum : pref.maximum, NULL);
        limber_prefs_set(prefs, "camera.mode", (float)(run / 5 % 6), NULL);
        limber_camera_set_prefs(camera, prefs);
        players->lock = (uint64_t)run / 7 % 2;
        players->centre = players->lock_position = vec3_scale(roll_direction(&dice), 100);
        look(roll(&dice, -1e30f, 1e30f), roll(&dice, -1e30f, 1e30f));
        update((float[]){0, FRAME, 1e30f}[run % 3]);
        assert_below(distance(view.anchor.position, VEC3_ZERO), 2000);
    }
}

Test(view, a_near_lock_is_shown_beside_the_character_without_skewing_the_stick) {
    update(FRAME);
    players->lock = 7;
    players->lock_position = vec3_add(players->centre, (vec3){0, 0, -1.5f});
    for (int frame = 0; frame < 120; frame++)
        update(FRAME);
    assert_near(seen(players->lock_position).x - seen(players->centre).x, 0.8, 0.01);
    assert_near(look(0, 0).view_yaw, 0, 1e-5);
    float yaw = view.yaw;
    players->lock = 0;
    update(FRAME);
    assert_near(view.yaw, yaw, 1e-5);
    assert_near(look(0, 0).view_yaw, yaw, 1e-5);
}

Test(view, quarter_and_side_can_frame_every_character) {
    set("camera.frame_all", "on");
    input.character_count = 2;
    for (int is_side = 0; is_side < 2; is_side++) {
        set("camera.mode", is_side ? "side" : "quarter");
        players[1].centre = players[0].centre;
        update(FRAME);
        assert_near(view.distance, is_side ? 10 : 40, 1e-3);
        for (int frame = 0; frame < 900; frame++) {
            players[1].centre.x += 6 * FRAME;
            update(FRAME);
            assert_below(reach_in_picture(), 1);
        }
        assert_near(degrees_down(), is_side ? 0 : 35.264, 0.001);
    }
}

Test(view, the_other_cameras_zoom_when_allowed) {
    const struct {
        const char *mode;
        float distance;
    } cameras[] = {{"quarter", 40}, {"side", 10}, {"group", 6}};
    set("camera.zoom.in", "1.5");
    set("camera.zoom.out", "3");
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        set("camera.mode", cameras[i].mode);
        for (int way = -1; way <= 1; way += 2) {
            input.zoom = 50 * (float)way;
            update(0);
            update(10);
            assert_near(view.distance, cameras[i].distance + (way < 0 ? 3 : -1.5), 1 * MM);
        }
    }
    set("camera.mode", "first_person");
    set("camera.first_person.zoom", "2");
    input.zoom = 50;
    update(FRAME);
    assert_near(tanf(view.field_of_view / 2), tanf(30 * DEGREES) / 2, 1e-5);
}

Test(view, recoil_can_move_the_anchor_within_the_view) {
    set("camera.mode", "first_person");
    set("camera.first_person.anchor.recoil", "2");
    set("camera.first_person.anchor.kick", "0.5");
    cr_assert_eq(limber_camera_recoil(camera, 0, 0.1f, NULL), LIMBER_OK);
    update(10);
    assert_below(distance(seen(view.anchor.position), (vec3){0.2f, -0.2f, -0.35f}), 0.01 * MM);
    assert_near(degrees_between(view.anchor.rotation, view.pose.rotation), 0.2 / DEGREES, 0.01);
    update(FRAME);
    assert_below(distance(seen(view.anchor.position), (vec3){0.2f, -0.2f, -0.4f}), 0.01 * MM);
}
