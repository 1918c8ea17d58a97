// Walls, ledges, water and ladders.
#include "character/stage.h"

enum {
    JUMP = LIMBER_BUTTON_JUMP,
    FOOTING = LIMBER_CHARACTER_FOOTING,
    ON_WALL = LIMBER_CHARACTER_ON_WALL,
    MANTLING = LIMBER_CHARACTER_MANTLING,
    SWIMMING = LIMBER_CHARACTER_SWIMMING,
    SUBMERGED = LIMBER_CHARACTER_SUBMERGED,
    ON_LADDER = LIMBER_CHARACTER_ON_LADDER,
};

// ---- Walls ----

static void fall_along_wall(void) {
    spawn((v3){0, 30, -1.66f});
    stick(0, 1);
    play(0.5f);
    cr_assert(has(ON_WALL));
}

SCENE(pressing_into_a_wall_slows_a_fall_if_that_is_on) {
    add_ledge(50);
    fall_along_wall();
    assert_below(stage.now.velocity.y, -12);
    tap(JUMP);
    cr_assert_eq(stage.seen.events, 0);
    prefer("wall.slide", 1.5f);
    fall_along_wall();
    play(1);
    assert_near(stage.seen.high.y - stage.seen.low.y, 1.5, 1 * MM);
    stick(0, 0);
    play(0.3f);
    assert_below(stage.now.velocity.y, -7);
}

SCENE(a_wall_jump_is_a_fixed_arc) {
    add_ledge(50);
    prefer("wall.jump.away", 3);
    prefer("wall.jump.up", 5);
    prefer("jump.release_cut", 0.2f);
    fall_along_wall();
    float start = stage.now.position.y;
    tap(JUMP);
    cr_assert_eq(stage.seen.events, LIMBER_CHARACTER_EVENT_WALL_JUMPED);
    play(0.16f);
    assert_near(stage.now.velocity.z, 3, 1e-3);
    frame();
    assert_below(stage.now.velocity.z, 2.9);
    play(0.5f);
    assert_near(stage.seen.high.y - start, 25 / (2 * 9.81), 1 * MM);
}

// ---- Ledges ----

static void jump_at_ledge(float height) {
    strike();
    add_floor();
    add_ledge(height);
    spawn((v3){0, 0, -1.6f});
    stick(0, 1);
    hold(JUMP);
}

SCENE(a_ledge_within_the_mantle_height_is_climbed_at_its_speed) {
    prefer("mantle.height", 1);
    jump_at_ledge(2);
    assert_near(play_until(MANTLING), 4.48 / 9.81, 0.03);
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_CLIMB);
    stick(0, 0);
    play(0.4f);
    assert_near(stage.seen.high.y - stage.seen.low.y, 0.8, 1 * MM);
    play_until(FOOTING);
    play(1);
    assert_near(stage.now.position.y, 2, 1 * MM);
    assert_below(stage.now.position.z, -2);
}

SCENE(a_fence_is_mantled_over) {
    prefer("mantle.height", 1);
    jump_at_ledge(0.1f);
    add_block((v3){-5, 0, -2.05f}, (v3){5, 2, -2});
    play(2);
    cr_assert(stage.seen.ever & MANTLING);
    assert_below(stage.now.position.z, -2.5);
}

SCENE(there_is_no_mantle_when_it_is_off_too_high_unasked_or_roofed) {
    stage.is_hollow = true;
    for (int reason = 0; reason < 4; reason++) {
        prefer("mantle.height", reason == 0 ? 0 : 1);
        jump_at_ledge(reason == 1 ? 2.05f : 1.7f);
        if (reason == 2)
            stick(0, 0);
        if (reason == 3)
            add_block((v3){-5, 3, -9}, (v3){5, 4, -2});
        play(1.5f);
        cr_assert_not(stage.seen.ever & MANTLING, "%d", reason);
        assert_near(stage.now.position.y, 0, 1 * MM);
    }
}

// ---- Water ----

// Its surface is at 0.
static void add_lake(float waves) {
    limber_piece lake = piece_between(LIMBER_PIECE_WATER, 0, (v3){-50, -9, -50}, (v3){50, 0, 50});
    lake.wave_height = waves;
    lake.wave_length = 6;
    lake.wave_period = 3;
    stage.scene->add(stage.scene->context, &lake);
    add_block((v3){-50, -6, -50}, (v3){50, -5, 50});
}

SCENE(a_swimmer_floats_with_its_head_clear_or_at_a_set_depth) {
    add_lake(0);
    spawn((v3){0, 3, 0});
    play(4);
    cr_assert(stage.seen.ever & SUBMERGED);
    cr_assert(has(SWIMMING) && !has(SUBMERGED) && !has(LIMBER_CHARACTER_GROUNDED));
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_SWIM);
    assert_near(stage.now.position.y + stage.now.height, 0.15, 1 * MM);
    stick(0, 1);
    play(1);
    assert_near(level_speed(), 1.6, 0.002);
    hold(LIMBER_BUTTON_SPRINT);
    play(1);
    assert_near(level_speed(), 3.2, 0.002);
    prefer("swim.depth", 0.8f);
    play(2);
    assert_near(stage.now.position.y, -0.8, 1 * MM);
}

SCENE(a_swimmer_rides_the_waves) {
    add_lake(0.3f);
    spawn((v3){0, -1.5f, 0});
    play(2);
    play(6);
    cr_assert(stage.seen.always & SWIMMING);
    cr_assert_not(stage.seen.ever & SUBMERGED);
    assert_near(stage.seen.high.y, -1.45 + 0.3, 0.01);
    assert_near(stage.seen.low.y, -1.45 - 0.3, 0.01);
}

SCENE(a_diver_holds_its_depth_and_swims_up_without_leaping) {
    add_lake(0);
    spawn((v3){0, -1.5f, 0});
    hold(LIMBER_BUTTON_DIVE);
    play(1);
    assert_near(stage.now.velocity.y, -1.6, 0.001);
    hold(0);
    play(2);
    cr_assert(stage.seen.always & SUBMERGED);
    assert_near(stage.now.position.y, -3.05, 0.1);
    hold(LIMBER_BUTTON_DIVE);
    play(3);
    assert_near(stage.now.position.y, -5, 0.01);
    hold(JUMP);
    play(4);
    cr_assert(stage.seen.always & SWIMMING);
    assert_near(stage.now.position.y, -1.45, 1 * MM);
}

SCENE(a_diver_can_rise_on_letting_go_and_sprint_at_its_own_ratio) {
    add_lake(0);
    prefer("swim.rise", 0.5f);
    prefer("swim.sprint", 1.25f);
    spawn((v3){0, -1.5f, 0});
    assert_near(stage.now.waterline, 1.45, 1e-6);
    hold(LIMBER_BUTTON_DIVE);
    play(1);
    hold(LIMBER_BUTTON_SPRINT);
    stick(0, 1);
    play(1);
    assert_near(stage.now.velocity.y, 0.5, 0.01);
    assert_near(level_speed(), 2, 0.002);
    play(4);
    cr_assert(stage.seen.always & SWIMMING);
    assert_near(stage.now.position.y, -1.45, 1 * MM);
}

SCENE(with_no_swimming_speed_it_sinks_and_walks) {
    add_lake(0);
    prefer("swim.speed", 0);
    spawn((v3){0, 1, 0});
    play(2);
    cr_assert(has(FOOTING | SUBMERGED));
    cr_assert_not(stage.seen.ever & SWIMMING);
}

SCENE(a_beach_is_waded_until_floating_is_higher_than_standing) {
    add_lake(0);
    add_slope(15);
    spawn((v3){0});
    stick(0, -0.5f);
    play_until(SWIMMING);
    assert_near(stage.now.position.y, -1.47, 0.02);
    play(1);
    stick(0, 0.5f);
    play_until(FOOTING);
    assert_near(stage.now.position.y, -1.45, 0.02);
    play(2);
    cr_assert(stage.seen.always & FOOTING);
}

SCENE(a_swimmer_gets_out_by_a_step_above_the_surface) {
    for (int is_low = 0; is_low < 2; is_low++) {
        strike();
        add_lake(0);
        add_ledge(is_low ? 0.33f : 0.37f);
        spawn((v3){0, -1.5f, 0});
        play(1);
        tap(JUMP);
        cr_assert(saw(LIMBER_CHARACTER_EVENT_JUMPED));
        play(4);
        assert_near(stage.seen.high.y, 0.35, 1 * MM);
        stick(0, 1);
        play(3);
        cr_assert(has(is_low ? FOOTING : SWIMMING));
        assert_near(stage.now.position.y, is_low ? 0.33 : -1.45, 1 * MM);
    }
}

// ---- Ladders ----

static void add_ladder(void) {
    add_floor();
    add_ledge(4);
    add_piece(LIMBER_PIECE_LADDER, 0, (v3){-0.4f, 0, -1.95f}, (v3){0.4f, 4, -1.95f});
}

static void grab_ladder(void) {
    spawn((v3){0.2f, 0, 0});
    stick(0, 1);
    play_until(ON_LADDER);
    play(1);
}

SCENE(a_ladder_is_climbed_by_the_sticks_own_vertical_and_left_at_the_top) {
    add_ladder();
    prefer("dash.speed", 9);
    grab_ladder();
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_CLIMB);
    assert_near(stage.seen.high.y - stage.seen.low.y, 1.5, 1 * MM);
    stage.input.view_yaw = 2;
    stick(0.5f, 0.5f);
    hold(LIMBER_BUTTON_DASH);
    play(1);
    assert_near(stage.seen.high.y - stage.seen.low.y, 0.75, 1 * MM);
    assert_near(stage.now.position.x, 0, 1 * MM);
    assert_near(stage.now.yaw, 0, 1e-3);
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_DASHED));
    play_until(FOOTING);
    assert_near(stage.now.position.y, 4, 1 * MM);
    assert_below(stage.now.position.z, -2);
}

SCENE(a_ladder_is_stepped_off_at_the_foot_or_jumped_from) {
    add_ladder();
    grab_ladder();
    stick(0, -1);
    assert_near(play_until(FOOTING), 1.03, 0.03);
    play(0.5f);
    assert_above(stage.now.position.z, 0);

    prefer("ladder.jump.away", 0.1f);
    grab_ladder();
    tap(JUMP);
    cr_assert(saw(LIMBER_CHARACTER_EVENT_JUMPED));
    assert_near(stage.now.velocity.z, 0.1, 1e-4);
    assert_near(play_until(ON_LADDER), 0.3, 0.02);
}

SCENE(a_ladder_leads_out_of_deep_water) {
    add_ladder();
    add_piece(LIMBER_PIECE_WATER, 0, (v3){-9, 0, -2}, (v3){9, 3, 9});
    grab_ladder();
    stick(0, -1);
    play_until(SUBMERGED);
    stick(0, 1);
    play_while(SUBMERGED);
    cr_assert(has(ON_LADDER));
    play_until(FOOTING);
    assert_near(stage.now.position.y, 4, 1 * MM);
}

SCENE(a_ladder_is_caught_by_holding_down_while_falling_past) {
    add_ladder();
    spawn((v3){0, 4, -4});
    stick(0, -1);
    play_until(ON_LADDER);
    assert_above(stage.now.position.y, 3.5);
    spawn((v3){0, 3, -1.6f});
    stick(0, 0);
    play_until(FOOTING);
    cr_assert_not(stage.seen.ever & ON_LADDER);
}

SCENE(a_ladder_is_not_grabbed_by_walking_by_or_when_off) {
    add_ladder();
    spawn((v3){-2, 0, -1.65f});
    stage.input.view_yaw = -1.3f;
    stick(0, 1);
    play(1);
    assert_above(stage.now.position.x, 1);
    cr_assert_not(stage.seen.ever & ON_LADDER);
    prefer("ladder.speed", 0);
    stage.input.view_yaw = 0;
    spawn((v3){0});
    play(2);
    cr_assert_not(stage.seen.ever & ON_LADDER);
}
