// Crouch, dash, hits, facing and lock-on.
#include "character/stage.h"

enum {
    JUMP = LIMBER_BUTTON_JUMP,
    CROUCH = LIMBER_BUTTON_CROUCH,
    DASH = LIMBER_BUTTON_DASH,
    LOCK = LIMBER_BUTTON_LOCK,
    FOOTING = LIMBER_CHARACTER_FOOTING,
};
#define QUARTER_TURN 1.5707963f

SCENE(a_crouch_halves_the_pace_and_bars_jump_and_dash) {
    add_floor();
    spawn((v3){0});
    hold(CROUCH);
    play(0.1f);
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_IDLE);
    prefer("crouch.height", 1);
    prefer("dash.speed", 9);
    play(0.1f);
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_CROUCH);
    assert_near(stage.now.centre.y, 0.51, 0.2 * MM);
    stick(0, 1);
    hold(CROUCH | JUMP | DASH);
    play(0.5f);
    cr_assert_eq(stage.seen.events, LIMBER_CHARACTER_EVENT_STATE_CHANGED);
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_SNEAK);
    assert_near(level_speed(), 2, 0.002);
}

SCENE(a_crouch_goes_under_a_roof_and_ends_only_with_headroom) {
    piece_add_terrain(stage.scene, (v3){0}, 20, 1, 0);
    add_block((v3){-5, 1.2f, -3}, (v3){5, 1.3f, -1});
    prefer("crouch.height", 1);
    spawn((v3){0});
    stick(0, 1);
    play(1);
    assert_above(stage.now.position.z, -1);
    hold(CROUCH);
    play(0.6f);
    stick(0, 0);
    for (int i = 0; i < 2000; i++) {
        hold(i % 2 ? 0 : CROUCH);
        frame();
        cr_assert(stage.now.height == 1 && has(LIMBER_CHARACTER_CRAMPED) == i % 2);
    }
    assert_below(stage.seen.high.y - stage.seen.low.y, 0.1 * MM);
    stick(0, 1);
    play_while(LIMBER_CHARACTER_CROUCHED);
    assert_near(stage.now.position.z, -3.32 - 0.06, 0.03); // A step or two past the roof.
    assert_near(stage.now.height, 1.6, 1e-6);
}

static v3 dash_from(v3 start) {
    spawn(start);
    hold(0);
    frame();
    hold(DASH);
    play(0.25f);
    return stage.now.position;
}

SCENE(a_dash_goes_along_the_stick_or_the_facing_or_back_and_still_falls) {
    add_floor();
    assert_below(distance(dash_from((v3){0}), (v3){0}), 1 * MM);
    prefer("dash.speed", 12);
    assert_below(distance(dash_from((v3){0}), (v3){0, 0, -3}), 1 * MM);
    cr_assert(saw(LIMBER_CHARACTER_EVENT_DASHED));
    cr_assert_eq(stage.now.movement, LIMBER_MOVEMENT_DASH);
    assert_below(level_speed(), 0.001);
    prefer("dash.backstep", 1);
    assert_below(distance(dash_from((v3){0}), (v3){0, 0, 3}), 1 * MM);
    assert_near(stage.now.yaw, 0, 1e-4);
    stick(0.2f, 0);
    assert_below(distance(dash_from((v3){0, 5, 0}), (v3){3, 5 - 0.872f, 0}), 0.005);
}

SCENE(a_dash_waits_for_its_cooldown_and_is_not_for_swimmers) {
    add_floor();
    prefer("dash.speed", 12);
    prefer("dash.cooldown", 1);
    dash_from((v3){0});
    hold(0);
    play(0.95f);
    tap(DASH);
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_DASHED));
    play(0.04f);
    tap(DASH);
    cr_assert(saw(LIMBER_CHARACTER_EVENT_DASHED));
    add_piece(LIMBER_PIECE_WATER, 0, (v3){-50, 0, -50}, (v3){50, 3, 50});
    dash_from((v3){0, 1, 0});
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_DASHED));
}

SCENE(a_hit_knocks_back_and_up_and_drops_the_controls) {
    add_floor();
    prefer("dash.speed", 12);
    prefer("jump.count", 2);
    prefer("hit.stagger", 1);
    spawn((v3){0});
    stick(0, 1);
    cr_assert_eq(limber_character_hit(stage.character, (v3){3, 7, 0}, 1, NULL), LIMBER_OK);
    hold(JUMP | DASH);
    play(0.2f);
    assert_below(distance(stage.now.position, (v3){0.8f, 0.2038f, 0}), 1 * MM);
    assert_near(play_while(LIMBER_CHARACTER_STAGGERED), 0.8, 0.02);
    cr_assert_not(stage.seen.events & (LIMBER_CHARACTER_EVENT_JUMPED | LIMBER_CHARACTER_EVENT_DASHED));
    assert_near(stage.now.position.z, 0, 1 * MM);
    play(0.5f);
    assert_near(stage.now.velocity.z, -4, 0.001);
}

SCENE(the_model_turns_to_its_travel_or_an_aim_or_as_the_host_says) {
    add_floor();
    prefer("facing.speed", 2);
    prefer("facing.offset", 0.5f);
    spawn((v3){0});
    stick(-1, 0);
    play(0.5f);
    assert_near(stage.now.yaw, 1 + 0.5, 1e-4);
    play(0.5f);
    assert_near(stage.now.yaw, QUARTER_TURN + 0.5, 1e-4);

    prefer("facing.offset", 0);
    prefer("facing.mode", 1);
    stage.input.aim = (v3){1000, 0, 0};
    play(2);
    assert_near(stage.now.yaw, -QUARTER_TURN, 1e-3);
    prefer("facing.mode", 2);
    cr_assert_eq(limber_character_set_yaw(stage.character, 0.3f, NULL), LIMBER_OK);
    play(1);
    assert_near(stage.now.yaw, 0.3, 1e-6);
}

SCENE(a_cursor_finds_the_world_or_the_level_of_the_soles) {
    add_block((v3){-2, 0, -2}, (v3){2, 1, 2});
    add_block((v3){4, 0, -2}, (v3){6, 5, 2});
    spawn((v3){0, 1, 0});
    v3 from = {0, 10, 0}, point;
    cr_assert(limber_character_find_cursor(stage.character, from, (v3){1, -1, 0}, &point));
    assert_below(distance(point, (v3){5, 5, 0}), 1 * MM);
    cr_assert(limber_character_find_cursor(stage.character, from, (v3){-1, -1, 0}, &point));
    assert_below(distance(point, (v3){-9, 1, 0}), 1 * MM);
    cr_assert_not(limber_character_find_cursor(stage.character, from, (v3){1, 0.1f, 0}, &point));
}

static void toggle_lock(uint64_t expected) {
    frame();
    uint64_t old = stage.now.lock;
    tap(LOCK);
    cr_assert_eq(stage.now.lock, expected);
    cr_assert_eq(saw(LIMBER_CHARACTER_EVENT_LOCK_CHANGED), old != expected);
}

SCENE(lock_on_takes_the_nearest_in_sight_and_lets_go_when_it_is_far_or_gone) {
    add_floor();
    add_block((v3){-1, 0, -2}, (v3){1, 3, -1.9f});
    limber_solid body = add_block((v3){5.5f, 0, -0.5f}, (v3){6.5f, 2, 0.5f});
    const uint32_t size = sizeof(limber_candidate);
    limber_candidate foes[] = {
        {size, {0, 1, -3}, 1, 0}, {size, {-13, 1, 0}, 2, 0}, {size, {6, 1, 0}, 3, body}, {size, {0, 1, 9}, 4, 0}};
    stage.input.candidates = foes;
    stage.input.candidate_count = 2;
    spawn((v3){0});
    toggle_lock(0);
    stage.input.candidate_count = 4;
    toggle_lock(3);
    toggle_lock(0);
    toggle_lock(3);

    stick(0, -1);
    play(1.5f);
    assert_near(stage.now.velocity.z, 4, 0.001);
    assert_near(stage.now.yaw, atan2(-6, stage.now.position.z), 0.001);
    assert_below(distance(stage.now.lock_position, foes[2].position), 1e-6);
    for (int i = 0; i < 600 && stage.now.lock; i++)
        frame();
    assert_near(distance(stage.now.centre, foes[2].position), 18.07, 0.07);

    stick(0, 0);
    toggle_lock(4);
    stage.input.candidate_count = 3;
    frame();
    cr_assert(stage.now.lock == 0 && stage.now.events & LIMBER_CHARACTER_EVENT_LOCK_CHANGED);
}

// A host that animates by events would otherwise run on the spot, and keep its reticle.
SCENE(what_a_teleport_or_a_pause_changes_is_still_an_event) {
    add_floor();
    limber_candidate foe = {sizeof foe, {0, 1, -9}, 1, 0};
    stage.input.candidates = &foe;
    stage.input.candidate_count = 1;
    spawn((v3){0});
    stick(1, 0);
    toggle_lock(1);
    stick(0, 0);
    spawn((v3){0});
    frame();
    cr_assert_eq(stage.now.events, LIMBER_CHARACTER_EVENT_STATE_CHANGED);
    limber_character_set_enabled(stage.character, 0);
    limber_character_set_enabled(stage.character, 1);
    frame();
    cr_assert(stage.now.lock == 0 && stage.now.events == LIMBER_CHARACTER_EVENT_LOCK_CHANGED);
}

SCENE(a_lock_that_the_host_gives_ignores_range_and_sight_until_it_is_ended) {
    limber_candidate foe = {sizeof foe, {-100, 1, 0}, .id = 3};
    add_floor();
    add_block((v3){-3, 0, -9}, (v3){-2, 9, 9});
    spawn((v3){0, 0, 0});
    assert_ok(limber_character_lock(stage.character, &foe, &error));
    play(1);
    cr_assert(stage.now.lock == 3 && saw(LIMBER_CHARACTER_EVENT_LOCK_CHANGED));
    assert_near(stage.now.yaw, QUARTER_TURN, 1e-3);
    foe.position.x = 100;
    stage.input.candidates = &foe;
    stage.input.candidate_count = 1;
    play(1);
    assert_near(stage.now.yaw, -QUARTER_TURN, 1e-3);
    limber_character_unlock(stage.character);
    play(stage.frame);
    cr_assert(stage.now.lock == 0 && saw(LIMBER_CHARACTER_EVENT_LOCK_CHANGED));
    assert_ok(limber_character_lock(stage.character, &foe, &error));
    tap(LOCK);
    cr_assert_eq(stage.now.lock, 0);
    foe.id = 0;
    cr_assert_eq(limber_character_lock(stage.character, &foe, NULL), LIMBER_ERROR_ARGUMENT);
}

static void assert_movement_lasts(float x, float y, limber_movement movement) {
    stick(x, y);
    play(1.5f);
    play(0.5f);
    cr_assert_eq(stage.now.movement, movement);
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_STATE_CHANGED));
    cr_assert_eq(has(LIMBER_CHARACTER_TRAVELLING), movement != LIMBER_MOVEMENT_IDLE);
}

SCENE(pushing_into_a_wall_is_not_running) {
    add_floor();
    add_ledge(3);
    add_block((v3){12, 0, -3}, (v3){13, 3, 9});
    for (int rate = 60; rate <= 480; rate *= 8) {
        prefer("time.rate", (float)rate);
        spawn((v3){0, 0, 0});
        assert_movement_lasts(0, 1, LIMBER_MOVEMENT_IDLE);
        assert_movement_lasts(0.3f, 0.95f, LIMBER_MOVEMENT_WALK);
        assert_movement_lasts(0.8f, 0.6f, LIMBER_MOVEMENT_RUN);
        assert_movement_lasts(0.8f, 0.6f, LIMBER_MOVEMENT_IDLE); // In the corner.
        assert_movement_lasts(0, -1, LIMBER_MOVEMENT_RUN);
    }
}

SCENE(a_wall_jump_reports_the_normal_of_its_wall) {
    add_floor();
    add_ledge(9);
    prefer("wall.jump.away", 4);
    prefer("wall.jump.up", 5);
    spawn((v3){0, 4, -1.6f});
    stick(0, 1);
    play_until(LIMBER_CHARACTER_ON_WALL);
    assert_near(distance(stage.now.wall_jump_normal, (v3){0, 0, 0}), 0, 0);
    tap(JUMP);
    cr_assert(saw(LIMBER_CHARACTER_EVENT_WALL_JUMPED));
    assert_below(distance(stage.now.wall_jump_normal, (v3){0, 0, 1}), 0.01);
}
