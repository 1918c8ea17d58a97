// Slopes, steps and platforms.
#include "character/stage.h"

enum { JUMP = LIMBER_BUTTON_JUMP, FOOTING = LIMBER_CHARACTER_FOOTING, GROUNDED = LIMBER_CHARACTER_GROUNDED };

SCENE(slope_and_normal_can_be_read_and_the_pace_holds_up_and_down) {
    limber_solid hill = add_slope(54);
    spawn((v3){0});
    cr_assert_eq(stage.now.ground, hill);
    assert_near(stage.now.slope, 0.9424778, 1e-4);
    assert_near(stage.now.ground_normal.z, sin(0.9424778), 1e-4);
    for (int way = -1; way <= 1; way += 2) {
        stick(0, (float)way);
        play(1);
        cr_assert(stage.seen.always & FOOTING);
        assert_near(level_speed(), 4, 0.004);
    }
}

SCENE(too_steep_a_slope_gives_no_footing_and_no_jump) {
    add_slope(56);
    prefer("jump.count", 2);
    spawn((v3){0, 0.3f, 0});
    stick(0, 1);
    tap(JUMP);
    play(1.2f);
    cr_assert_not(stage.seen.ever & (FOOTING | GROUNDED));
    assert_near(stage.now.slope, 0.9773844, 0.002);
    assert_below(stage.now.position.y, -1);
    tap(JUMP);
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_JUMPED));
}

SCENE(air_control_does_not_hold_it_on_too_steep_a_slope) {
    add_slope(56);
    prefer("move.air_control", 1);
    for (int i = 0; i < 4; i++) {
        float gravity = i < 2 ? 9.81f : 1.62f;
        prefer("gravity", gravity);
        spawn((v3){0, 0.26f, 0});
        stick(0, (float)(i % 2));
        play(1);
        assert_near(0.26f - stage.now.position.y, 2.5 * gravity * pow(sin(56 * 0.0174533), 2) / 2, 0.1 * gravity);
    }
}

SCENE(grounded_outlasts_the_footing_over_a_short_drop) {
    add_floor();
    add_ledge(0.52f);
    spawn((v3){0, 0.52f, -3});
    stick(0, -1);
    play(1);
    cr_assert_not(stage.seen.always & FOOTING);
    cr_assert(stage.seen.always & GROUNDED);
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_LANDED));
    assert_near(stage.now.position.y, 0, 0.5 * MM);
}

SCENE(a_run_goes_off_a_brink_in_one_curve) {
    add_ledge(10);
    spawn((v3){0, 10, -4});
    stick(0, -1);
    double fastest = 0;
    for (int i = 0; i < 60; i++) {
        double height = stage.now.position.y;
        frame();
        double speed = (height - stage.now.position.y) * 60;
        assert_above(speed, fastest - 0.1);
        fastest = fmax(fastest, speed);
    }
    assert_above(fastest, 8);
}

SCENE(two_kilometres_from_the_origin_it_still_climbs_slides_and_rests) {
    const float x = 2000;
    add_block((v3){x - 20, -1, -x - 20}, (v3){x + 20, 0, -x + 20});
    add_block((v3){x - 20, 0, -x - 20}, (v3){x + 20, 0.33f, -x - 2});
    add_block((v3){x + 1, 0, -x - 20}, (v3){x + 1.1f, 3, -x + 20});
    spawn((v3){x, 0, -x});
    stick(0.6f, 0.8f);
    play(2);
    cr_assert(stage.seen.always & FOOTING);
    assert_near(level_speed(), 3.2, 0.032);
    stick(0, 0);
    play(1);
    play(10);
    assert_below(distance(stage.seen.low, stage.seen.high), 1 * MM);
    assert_near(stage.now.position.x, x + 0.675, 2 * MM);
    assert_near(stage.now.position.y, 0.33, 1 * MM);
}

SCENE(stairs_are_run_up_and_down_at_full_pace_without_leaving_them) {
    stage.is_hollow = true;
    add_floor();
    for (int i = 0; i < 12; i++)
        add_block((v3){-2, 0, -20}, (v3){2, 0.2f * (float)(i + 1), -1 - 0.28f * (float)i});
    spawn((v3){0});
    for (int way = 1; way >= -1; way -= 2) {
        stick(0, (float)way);
        play(2);
        cr_assert(stage.seen.always & FOOTING);
        assert_near(stage.seen.high.z - stage.seen.low.z, 7.83, 0.1);
        stick(0, 0);
        play(0.5f);
        assert_near(stage.now.position.y, way > 0 ? 2.4 : 0, 0.5 * MM);
    }
}

SCENE(a_character_stopped_on_an_edge_stays_there) {
    add_floor();
    add_ledge(0.3f);
    spawn((v3){0});
    stick(0, 0.1f);
    while (stage.now.position.y < 0.1f)
        frame();
    stick(0, 0);
    play(0.5f);
    play(5);
    cr_assert(stage.seen.always & FOOTING);
    assert_below(distance(stage.seen.low, stage.seen.high), 0.2 * MM);
}

static bool gets_onto(float height, bool jumps) {
    strike();
    add_floor();
    add_ledge(height);
    spawn((v3){0, 0, -1.5f});
    stick(0, 1);
    play(0.3f);
    hold(jumps ? JUMP : 0);
    play(1.5f);
    return stage.now.position.z < -2;
}

SCENE(a_jump_reaches_a_step_higher_than_its_apex) {
    cr_assert(gets_onto(1.023f + 0.33f, true));
    cr_assert_not(gets_onto(1.023f + 0.36f, true));
}

SCENE(a_low_step_height_holds_against_the_capsules_round_foot) {
    prefer("ground.step", 0.05f);
    cr_assert(gets_onto(0.045f, false));
    cr_assert_not(gets_onto(0.06f, false));
    prefer("ground.step", 0.8f);
    cr_assert(gets_onto(0.78f, false));
}

SCENE(a_step_with_no_headroom_is_a_wall) {
    add_floor();
    add_ledge(0.3f);
    add_block((v3){-5, 1.7f, -9}, (v3){5, 2, 5});
    spawn((v3){0});
    stick(0, 1);
    play(2);
    cr_assert(stage.seen.always & FOOTING);
    assert_below(stage.seen.high.y, 0.09);
    assert_above(stage.now.position.z, -2);
}

SCENE(a_character_wedged_between_steep_faces_can_jump_out) {
    add_turned((v3){0, -1, -5}, (v3){5, 0, 5}, turn_about((v3){0, 0, 1}, 70));
    add_turned((v3){-5, -1, -5}, (v3){0, 0, 5}, turn_about((v3){0, 0, 1}, -70));
    spawn((v3){0.1f, 3, 0});
    play(2);
    play(1);
    cr_assert(stage.seen.always & GROUNDED);
    float rest = stage.now.position.y;
    tap(JUMP);
    play(0.5f);
    assert_near(stage.seen.high.y - rest, 0.815, 5 * MM);
}

// ---- Platforms ----

static limber_solid add_platform(void) {
    return add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-3, -0.2f, -3}, (v3){3, 0, 3});
}

SCENE(a_platform_carries_its_rider_through_a_jump_unless_that_is_off) {
    limber_solid ferry = add_platform();
    spawn((v3){0});
    set_motion(ferry, (v3){2, 0, 0}, (v3){0});
    play(1);
    assert_near(stage.now.position.x, 2, 1 * MM);
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_IDLE);
    tap(JUMP);
    play(1 - stage.frame);
    assert_near(stage.now.position.x, 4, 0.04);
    prefer("ground.platforms", 0);
    frame();
    play(0.5f);
    assert_below(stage.seen.high.x - stage.seen.low.x, 1 * MM);
}

SCENE(a_turning_platform_turns_its_rider) {
    limber_solid table = add_platform();
    spawn((v3){2, 0, 0});
    set_motion(table, (v3){0}, (v3){0, 1.5707963f, 0});
    play(1);
    assert_below(distance(stage.now.position, (v3){0, 0, -2}), 1 * MM);
    assert_near(stage.now.yaw, 1.5707963, 0.001);
    assert_near(stage.now.platform_turn, 1.5707963 / 60, 1e-5);
}

SCENE(a_corner_lets_go_when_one_of_its_walls_does) {
    add_floor();
    add_turned((v3){-5, 0, -2}, (v3){5, 3, -1}, turn_about((v3){0, 1, 0}, 30));
    limber_piece door = piece_between(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-5, 0, -2}, (v3){5, 3, -1});
    limber_solid gate = piece_add_at(stage.scene, door, (limber_transform){.rotation = turn_about((v3){0, 1, 0}, -30)});
    for (int side = -1; side <= 1; side += 2) {
        spawn((v3){0.3f * (float)side, 0, 1});
        stick(0, 1);
        play(2);
        assert_near(stage.now.position.x, 0, 2 * MM);
        set_motion(gate, (v3){0, 10, 0}, (v3){0});
        play(1);
        assert_above(stage.now.position.x, 0.5);
        spawn((v3){0, 0, 5});
        set_motion(gate, (v3){0, -10, 0}, (v3){0});
        play(1);
        set_motion(gate, (v3){0}, (v3){0});
    }
}

SCENE(a_wall_wipes_a_rider_off_and_a_moving_wall_pushes) {
    limber_solid ferry = add_platform();
    add_block((v3){1, 0.1f, -5}, (v3){1.05f, 3, 5});
    spawn((v3){0});
    set_motion(ferry, (v3){2, 0, 0}, (v3){0});
    play(1.5f);
    assert_near(stage.seen.high.x, 0.68, 0.01);

    strike();
    add_floor();
    limber_solid door = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-1.1f, 0, -2}, (v3){-1, 2, 2});
    spawn((v3){0});
    set_motion(door, (v3){2, 0, 0}, (v3){0});
    play(2);
    assert_near(stage.now.position.x, 3.32, 0.01);
    cr_assert(stage.seen.always & FOOTING);
}
