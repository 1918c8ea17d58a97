// Pace and jumps.
#include "character/stage.h"

enum { JUMP = LIMBER_BUTTON_JUMP, SPRINT = LIMBER_BUTTON_SPRINT, FOOTING = LIMBER_CHARACTER_FOOTING };

static void assert_pace(float push, uint32_t buttons, double speed, limber_movement movement) {
    stick(0, push);
    hold(buttons);
    play(0.5f);
    assert_near(level_speed(), speed, 0.002);
    cr_assert_eq(stage.now.movement, movement);
    cr_assert(saw(LIMBER_CHARACTER_EVENT_STATE_CHANGED));
    cr_assert_eq(stage.now.events, 0);
}

SCENE(a_key_runs_a_sprint_runs_faster_and_a_light_stick_walks) {
    add_floor();
    spawn((v3){0});
    cr_assert(has(FOOTING | LIMBER_CHARACTER_GROUNDED));
    assert_near(stage.now.height, 1.6, 1e-6);
    assert_near(stage.now.centre.y, 0.81, 0.2 * MM);
    assert_pace(1, 0, 4, LIMBER_MOVEMENT_RUN);
    assert_pace(1, SPRINT, 5, LIMBER_MOVEMENT_FAST_RUN);
    assert_pace(0.4f, 0, 1.6, LIMBER_MOVEMENT_WALK);
    assert_pace(0.6f, 0, 2.4, LIMBER_MOVEMENT_RUN);
    assert_pace(0, SPRINT, 0, LIMBER_MOVEMENT_IDLE);
}

SCENE(the_stick_is_relative_to_the_view_and_no_faster_on_a_diagonal) {
    add_floor();
    spawn((v3){0});
    stage.input.view_yaw = 1;
    stage.input.look_yaw = 1.5707963f - 1;
    stage.input.look_pitch = 2;
    frame();
    stage.input.look_yaw = stage.input.look_pitch = 0;
    assert_near(stage.now.view_pitch, 1.5707963, 1e-6);
    stick(1, 1);
    play(1);
    assert_near(stage.now.velocity.x, -4 / sqrt(2), 0.001);
    assert_near(stage.now.velocity.z, -4 / sqrt(2), 0.001);
    assert_near(level_speed(), 4, 0.002);
}

SCENE(a_lane_holds_against_the_stick_and_a_slanted_wall) {
    add_floor();
    add_turned((v3){3, 0, -9}, (v3){4, 3, 9}, turn_about((v3){0, 1, 0}, 30));
    spawn((v3){0});
    stage.input.lane = (v3){2, 0, 0};
    stick(1, 1);
    play(2);
    jump_height();
    assert_above(stage.now.position.x, 3);
    assert_near(stage.now.position.z, 0, 0.1 * MM);
}

SCENE(air_control_is_a_fifth_of_the_grounds) {
    add_floor();
    spawn((v3){0});
    stick(1, 0);
    play(0.05f);
    double on_ground = level_speed();
    spawn((v3){0, 5, 0});
    play(0.05f);
    assert_near(level_speed(), 0.2 * on_ground, 0.002);
}

SCENE(jumps_reach_their_three_apexes) {
    add_floor();
    spawn((v3){0});
    assert_near(jump_height(), 0.8155, 1 * MM);
    cr_assert(saw(LIMBER_CHARACTER_EVENT_JUMPED | LIMBER_CHARACTER_EVENT_LANDED));
    assert_near(stage.now.landing_speed, 4 * sqrt(2.5), 0.42); // It is known to within one step's gravity.
    stick(0, 1);
    assert_near(jump_height(), 1.0230, 1 * MM);
    hold(SPRINT);
    assert_near(jump_height(), 1.1743, 1 * MM);
}

SCENE(a_held_button_jumps_once) {
    add_floor();
    spawn((v3){0});
    hold(JUMP);
    frame();
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_AIRBORNE);
    assert_near(play_until(FOOTING), 4 / 9.81 * (1 + 1 / sqrt(2.5)), 0.02);
    play(1);
    cr_assert(stage.seen.always & FOOTING);
}

SCENE(a_fall_levels_off_at_the_terminal_speed_and_stops_at_a_sheet) {
    piece_add_terrain(stage.scene, (v3){0}, 10, 1, 0);
    spawn((v3){0, 40, 0});
    play(1.5f);
    assert_near(stage.now.velocity.y, -20, 0.001);
    play_until(FOOTING);
    assert_near(stage.seen.low.y, 0, 1 * MM);
}

static bool jumps_after_the_edge(float late) {
    spawn((v3){0, 10, -3});
    stick(0, -1);
    play_while(FOOTING);
    play(late);
    tap(JUMP);
    return saw(LIMBER_CHARACTER_EVENT_JUMPED);
}

SCENE(coyote_time_forgives_a_late_press) {
    add_ledge(10);
    cr_assert_not(jumps_after_the_edge(0));
    prefer("jump.coyote", 0.15f);
    cr_assert(jumps_after_the_edge(0.13f));
    frame();
    tap(JUMP);
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_JUMPED));
    cr_assert_not(jumps_after_the_edge(0.15f));
}

static bool jumps_on_landing(float early) {
    spawn((v3){0, 2, 0});
    float fall = play_until(FOOTING);
    spawn((v3){0, 2, 0});
    play(fall - early);
    tap(JUMP);
    play(early + 0.1f);
    return saw(LIMBER_CHARACTER_EVENT_JUMPED);
}

SCENE(the_buffer_forgives_an_early_press) {
    add_floor();
    cr_assert_not(jumps_on_landing(0.02f));
    prefer("jump.buffer", 0.15f);
    cr_assert(jumps_on_landing(0.15f));
    cr_assert_not(jumps_on_landing(0.17f));
}

SCENE(letting_go_cuts_a_jump_short) {
    add_floor();
    spawn((v3){0});
    tap(JUMP);
    play_until(FOOTING);
    assert_near(stage.seen.high.y, 0.8155, 1 * MM);
    prefer("jump.release_cut", 0.5f);
    tap(JUMP);
    play_until(FOOTING);
    assert_near(stage.seen.high.y, 0.253, 2 * MM);
    assert_near(jump_height(), 0.8155, 1 * MM);
}

SCENE(a_double_jump_is_two_and_no_more) {
    add_floor();
    prefer("jump.count", 2);
    spawn((v3){0});
    for (int press = 0; press < 3; press++) {
        tap(JUMP);
        cr_assert_eq(saw(LIMBER_CHARACTER_EVENT_JUMPED), press < 2);
        play(0.39f);
        assert_near(stage.seen.high.y, press ? 1.63 : 0.815, 2 * MM);
    }
    play_until(FOOTING);
    assert_near(jump_height(), 0.8155, 1 * MM);
}
