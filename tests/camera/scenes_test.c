// A player with a camera, on both drives of each engine.
#include "base/quat.h"
#include "character/stage.h"
#include "limber/camera.h"

static limber_camera *camera;
static limber_camera_view view = {.size = sizeof view};

static void set(const char *name, const char *value) {
    cr_assert_eq(limber_prefs_set_text(stage.prefs, name, value, NULL), LIMBER_OK);
    if (!camera)
        cr_assert_eq(limber_camera_create(stage.scene->physics, NULL, &camera, NULL), LIMBER_OK);
    limber_camera_set_prefs(camera, stage.prefs);
}

static void film(float seconds) {
    limber_camera_input shot;
    limber_camera_input_init(&shot, sizeof shot);
    shot.seconds = stage.frame;
    shot.characters = &stage.now;
    shot.character_count = 1;
    for (long left = lroundf(seconds / stage.frame); left > 0; left--) {
        limber_status steered = limber_camera_steer(camera, &stage.input, NULL);
        frame();
        if (steered != LIMBER_OK || limber_camera_update(camera, &shot, NULL) != LIMBER_OK)
            cr_assert_fail("the camera refused its input");
        limber_camera_get_view(camera, &view);
    }
}

static void begin(const char *mode) {
    spawn(VEC3_ZERO);
    set("camera.mode", mode);
    film(0.2f);
}

static vec3 in_picture(vec3 point) {
    return transform_point(transform_inverse(view.pose), point);
}

// Metres a second to the picture's right, up and toward the viewer, for a stick that has been held a while.
static vec3 travel_for(float x, float y) {
    stick(x, y);
    film(0.5f);
    vec3 from = stage.now.position;
    film(1);
    return quat_unrotate(quat_about(VEC3_UP, view.yaw), vec3_sub(stage.now.position, from));
}

SCENE(the_stick_is_relative_to_the_picture_in_every_mode) {
    const char *modes[] = {"orbit", "first_person", "quarter", "group"};
    add_floor();
    begin("none");
    stage.input.look_yaw = 0.01f; // What the character sums while there is no camera must not skew the next one.
    film(1);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        set("camera.mode", modes[i]);
        stage.input.look_yaw = 1;
        assert_below(distance(travel_for(0, 1), (vec3){0, 0, -4}), 0.01);
        assert_below(distance(travel_for(1, 0), (vec3){4, 0, 0}), 0.01);
    }
}

SCENE(the_side_camera_keeps_movement_to_its_axis) {
    add_floor();
    add_turned((v3){3, 0, -9}, (v3){4, 2, 9}, turn_about(VEC3_UP, 40)); // It would slide along this.
    begin("side");
    stage.input.look_yaw = 1;
    assert_below(vec3_length(travel_for(0, 1)), 1 * MM);
    assert_below(distance(travel_for(-1, 0), (vec3){-4, 0, 0}), 0.01);
    stick(0.7f, 0.7f);
    film(5);
    assert_above(stage.now.position.x, 3);
    assert_near(stage.now.position.z, 0, 0.01);

    set("camera.side.yaw", "-1.5707963");
    assert_below(distance(travel_for(1, 0), (vec3){4, 0, 0}), 0.01);
}

SCENE(the_arm_stops_at_a_wall_at_once_and_lets_out_smoothly) {
    add_floor();
    add_block((v3){-2, 0, 2}, (v3){2, 9, 2.02f});
    begin("orbit");
    assert_near(view.pose.position.z, 1.8, 5 * MM);
    assert_below(vec3_angle(in_picture(stage.now.centre), VEC3_FORWARD), 1e-3);

    stage.input.look_yaw = PI;
    film(0.15f);
    assert_near(view.distance, (1.8 / cosf(15 * DEGREES) + 4) / 2, 0.02);
    film(3);
    assert_near(view.distance, 4, 1 * MM);
    stage.input.look_yaw = PI;
    film(stage.frame);
    assert_near(view.pose.position.z, 1.8, 5 * MM);

    set("camera.arm.enabled", "off");
    film(3);
    assert_near(view.distance, 4, 1 * MM);
}

SCENE(the_arm_stops_at_the_ground_and_ignores_characters_and_loose_bodies) {
    piece_add_terrain(stage.scene, VEC3_ZERO, 20, 4, 0);
    add_piece(LIMBER_PIECE_CAPSULE, LIMBER_SOLID_KIND_KINEMATIC, (v3){-0.3f, 0, 1}, (v3){0.3f, 2, 1.6f});
    add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_DYNAMIC, (v3){-1, 0, 2}, (v3){1, 3, 3});
    begin("orbit");
    assert_near(view.distance, 4, 1 * MM);
    stage.input.look_pitch = 2;
    film(stage.frame);
    assert_near(view.pose.position.y, 0.2, 5 * MM);
}

SCENE(a_turning_lift_is_ground_and_turns_the_view) {
    limber_solid lift = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-9, -1, -9}, (v3){9, 0, 9});
    begin("orbit");
    set_motion(lift, (v3){0, 1, 0}, (v3){0, 0.5f, 0});
    stage.input.look_pitch = 0.7f;
    film(2);
    assert_near(view.yaw, 1, 0.01);
    assert_near(view.pose.position.y, 2.2, 0.01);
}

SCENE(a_raised_focus_stays_under_a_low_roof) {
    add_floor();
    add_block((v3){-9, 1.7f, -9}, (v3){9, 1.72f, 9});
    set("camera.focus.height", "1.5");
    begin("orbit");
    assert_below(view.pose.position.y, 1.505);
}

SCENE(the_eye_drops_in_a_crouch_and_glides_up_a_step) {
    add_floor();
    add_ledge(0.3f);
    prefer("crouch.height", 1);
    begin("first_person");
    assert_near(view.pose.position.y - stage.now.centre.y, 0.64, 0.1 * MM);
    hold(LIMBER_BUTTON_CROUCH);
    film(stage.frame);
    assert_near(view.pose.position.y, 1.36, 0.05);
    film(1);
    assert_near(view.pose.position.y, 0.84, 0.015);
    hold(0);
    film(1);

    stick(0, 1);
    while (stage.now.position.z > -6) {
        float before = view.pose.position.y;
        film(stage.frame);
        assert_near(view.pose.position.y - before, 0.035, 0.04);
        assert_near(view.pose.position.z, stage.now.centre.z, 1e-6);
    }
    assert_near(view.pose.position.y, 1.74, 0.015);
}

SCENE(a_first_person_model_can_face_the_way_that_the_player_looks) {
    add_floor();
    prefer("facing.mode", 1);
    begin("first_person");
    stage.input.look_yaw = 2;
    stage.input.look_pitch = -2;
    travel_for(1, 0);
    assert_near(stage.now.yaw, 2, 0.02);
}

SCENE(locked_on_the_camera_and_the_model_face_the_target_while_the_feet_circle_it) {
    limber_candidate foe = {sizeof foe, {3, 1, 3}, .id = 5};
    add_floor();
    begin("orbit");
    stage.input.candidates = &foe;
    stage.input.candidate_count = 1;
    hold(LIMBER_BUTTON_LOCK);
    film(1);
    stick(1, 0);
    for (int i = 0; i < 2; i++) {
        set("camera.mode", i ? "first_person" : "orbit");
        for (int frames = 0; frames < 120; frames++) {
            film(stage.frame);
            vec3 target = in_picture(foe.position);
            assert_near(target.x, 0,
                        i ? 5 * MM : 4 * sinf(2 * DEGREES)); // The orbit's place may lag, but not its angle.
            assert_below(fabsf(target.y / target.z), i ? 1e-3 : tanf(view.field_of_view / 2));
            assert_near(wrap_angle(stage.now.yaw - view.yaw), 0, 0.02);
        }
    }
    assert_near(level_speed(), 4, 0.01);
    assert_near(distance(stage.now.centre, foe.position), 4.24, 0.85); // After 16 m of strafing.
}

SCENE(no_wall_of_the_course_ever_comes_between_a_random_player_and_the_camera) {
    course course = course_build(stage.scene);
    random_player player = {.seed = 1};
    dice dice = {1};
    const limber_physics *physics = course.scene->physics;
    int shortened = 0;
    begin("orbit");
    for (int frames = 0; frames < 5000; frames++) {
        stage.input = *random_player_next(&player);
        stage.input.look_yaw = roll(&dice, -0.2f, 0.2f);
        stage.input.look_pitch = roll(&dice, -0.1f, 0.1f);
        film(stage.frame);
        vec3 reach = vec3_sub(view.pose.position, stage.now.centre);
        limber_query ray = {sizeof ray, stage.now.centre, vec3_normalize(reach), vec3_length(reach),
                            .kinds = LIMBER_SOLID_KIND_STATIC};
        limber_query ball = {sizeof ball, view.pose.position, .radius = 0.19f, .kinds = LIMBER_SOLID_KIND_STATIC};
        limber_hit hit = {.size = sizeof hit};
        if (physics->cast_ray(physics->context, &ray, &hit) || physics->overlap(physics->context, &ball, &hit, 1))
            cr_assert_fail("in frame %d, %g m from the character, with a hit at %g", frames, (double)view.distance,
                           (double)hit.distance);
        shortened += view.distance < 3;
    }
    assert_above(shortened, 500);
}

static uint32_t count_occluders(const limber_character_report *character, limber_solid solids[8]) {
    return limber_camera_find_occluders(camera, character, solids, 8);
}

SCENE(the_arm_stops_at_a_lift_even_behind_another_character) {
    add_floor();
    add_piece(LIMBER_PIECE_CAPSULE, LIMBER_SOLID_KIND_KINEMATIC, (v3){-0.3f, 0, 0.7f}, (v3){0.3f, 1.8f, 1.3f});
    add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-1, 0, 2.5f}, (v3){1, 5, 5});
    begin("orbit");
    assert_near(view.pose.position.z, 2.3, 5 * MM);
    set("camera.arm.platforms", "off");
    film(3);
    assert_near(view.distance, 4, 1 * MM);
}

SCENE(backed_against_a_wall_the_camera_rises_and_keeps_its_distance) {
    add_floor();
    add_block((v3){-9, 0, 6}, (v3){9, 9, 7});
    begin("orbit");
    stick(0, -1);
    for (int frames = 0; frames < 150; frames++) {
        film(stage.frame);
        assert_above(view.distance, 1.45);
        assert_below(view.pose.position.z, 5.805);
        assert_below(vec3_angle(in_picture(stage.now.centre), VEC3_FORWARD), 2.1 * DEGREES);
    }
    assert_below(view.pitch, -80 * DEGREES);
    assert_below(distance(travel_for(0, 1), (vec3){0, 0, -4}), 0.01);
    film(1);
    assert_near(view.pitch, -15 * DEGREES, 0.01);
}

SCENE(an_eased_arm_comes_in_by_its_half_life) {
    add_floor();
    add_block((v3){-2, 0, -2.02f}, (v3){2, 9, -2});
    set("camera.arm.approach", "0.1");
    begin("orbit");
    stage.input.look_yaw = PI;
    film(0.1f);
    assert_near(view.distance, (1.8 / cosf(15 * DEGREES) + 4) / 2, 0.02);
}

SCENE(what_hides_the_character_is_listed_even_if_the_camera_is_inside_it) {
    add_floor();
    limber_solid fence = add_block((v3){-2, 0, 2}, (v3){2, 0.6f, 2.1f}), solids[8];
    limber_solid tower = add_block((v3){-2, 0, 8}, (v3){2, 9, 12});
    add_block((v3){3, 0, 2}, (v3){4, 9, 3});
    set("camera.arm.enabled", "off");
    begin("side");
    cr_assert_eq(count_occluders(&stage.now, solids), 2);
    cr_assert(solids[0] == fence && solids[1] == tower);
    cr_assert_eq(limber_camera_find_occluders(camera, &stage.now, solids, 1), 1);
    travel_for(-1, 0);
    cr_assert_eq(count_occluders(&stage.now, solids), 0);
}

SCENE(the_group_camera_rises_over_a_tower_and_never_enters_it) {
    add_floor();
    add_block((v3){-4, 0, 0}, (v3){4, 6, 5});
    set("camera.mode", "group");
    limber_character_report players[2] = {{sizeof *players, .centre = {-1, 0.8f, -9}},
                                          {sizeof *players, .centre = {1, 0.8f, -9}}};
    limber_camera_input shot = {sizeof shot, stage.frame, 0, 1.5f, 2, players};
    for (int frames = 0; frames < 240; frames++) {
        players[0].centre.z = players[1].centre.z = minf(players[0].centre.z + 0.08f, -0.5f);
        assert_ok(limber_camera_update(camera, &shot, &error));
        limber_camera_get_view(camera, &view);
        cr_assert(view.pose.position.z < 0 || view.pose.position.y > 6, "inside the tower in frame %d", frames);
    }
    limber_solid solids[8];
    cr_assert_eq(count_occluders(&players[0], solids) + count_occluders(&players[1], solids), 0);
}

SCENE(in_a_duct_the_arm_can_be_kept_from_closing_right_up) {
    add_floor();
    add_block((v3){-9, 0, 0.4f}, (v3){9, 9, 1});
    add_block((v3){-9, 1.7f, -9}, (v3){9, 2, 9});
    begin("orbit");
    assert_below(view.distance, 0.75);
    set("camera.arm.min", "1.2");
    film(3);
    assert_near(view.distance, 1.2, 1 * MM);
}

SCENE(a_floating_swimmer_sees_from_above_the_water) {
    add_piece(LIMBER_PIECE_WATER, 0, (v3){-9, -9, -9}, (v3){9, 0, 9});
    begin("first_person");
    film(4);
    assert_near(view.pose.position.y, 0.11, 5 * MM);
}
