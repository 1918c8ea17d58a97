// Platforms that crush, and platforms that have ladders.
#include "character/stage.h"

enum {
    CRUSHED = LIMBER_CHARACTER_CRUSHED,
    FOOTING = LIMBER_CHARACTER_FOOTING,
    ON_LADDER = LIMBER_CHARACTER_ON_LADDER,
};

// ---- Crushing ----

// Sends a platform right through a character in a room whose walls are sheets, 2 m from its middle and 3 m up.
static void crush(v3 low, v3 high, v3 way, float speed) {
    strike();
    stage.is_hollow = true;
    add_block((v3){-2, 0, -2}, (v3){2, 3, 2});
    limber_solid press = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, low, high);
    spawn((v3){0, way.y > 0 ? high.y : 0, 0});
    set_motion(press, (v3){way.x * speed, way.y * speed, 0}, (v3){0});
    play(0.3f / speed);
    cr_assert_not(stage.seen.ever & CRUSHED);
    play(6 / speed);
    cr_assert(stage.seen.ever & CRUSHED);
    assert_above(stage.seen.low.y, -0.01);
    assert_below(stage.seen.high.y, 1.4);
    assert_below(fmaxf(stage.seen.high.x, stage.seen.high.z), 1.68);
    assert_above(fminf(stage.seen.low.x, stage.seen.low.z), -1.68);
    play(1);
    cr_assert(has(FOOTING) && !has(CRUSHED));
}

SCENE(a_crush_is_reported_and_never_forces_it_through_scenery) {
    for (int i = 0; i < 3; i++) {
        float speed = (float[]){0.5f, 2, 8}[i];
        crush((v3){-3, 2, -3}, (v3){3, 2.5f, 3}, (v3){0, -1, 0}, speed);
        crush((v3){-3, 0.1f, -3}, (v3){3, 0.3f, 3}, (v3){0, 1, 0}, speed);
        crush((v3){-2, -1, -3}, (v3){-1, 4, 3}, (v3){1, 0, 0}, speed);
    }
}

SCENE(a_push_along_a_slanted_wall_is_no_crush) {
    add_floor();
    add_turned((v3){-9, 0, -2}, (v3){9, 3, -1}, turn_about((v3){0, 1, 0}, -30));
    limber_solid door = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-1.1f, 0, -9}, (v3){-1, 2, 9});
    spawn((v3){0});
    set_motion(door, (v3){2, 0, 0}, (v3){0});
    play(3);
    cr_assert_not(stage.seen.ever & CRUSHED);
    assert_near(stage.now.position.x, 5.32, 0.01);
}

// ---- A ship, whose deck is 4 m up and whose ladder is on its +Z side ----

static limber_solid ship;

static v3 on_ship(v3 point, limber_transform *pose) {
    limber_solid_info state = {.size = sizeof state};
    cr_assert(stage.scene->physics->get_solid(stage.scene->physics->context, ship, &state));
    *pose = state.pose;
    v3 offset = turn_point(pose->rotation, point);
    return (v3){pose->position.x + offset.x, pose->position.y + offset.y, pose->position.z + offset.z};
}

static uint32_t find_ships_ladder(void *context, const v3 *point, float reach, limber_ladder *ladder) {
    (void)context, (void)point, (void)reach;
    limber_transform pose;
    v3 foot = on_ship((v3){0, -2, 2.05f}, &pose);
    *ladder = (limber_ladder){sizeof *ladder, foot, turn_point(pose.rotation, (v3){0, 0, 1}), 4, 0.8f, .solid = ship};
    return 1;
}

SCENE(a_moving_ladder_carries_its_climber_and_adds_to_a_jump) {
    limber_physics physics = *stage.scene->physics;
    physics.find_ladder = find_ships_ladder;
    limber_scene scene = *stage.scene;
    scene.physics = &physics;
    stage.scene = &scene;
    for (int jumps = 0; jumps < 2; jumps++) {
        strike();
        ship = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-2, 0, -2}, (v3){2, 4, 2});
        spawn((v3){0, 1, 2.4f});
        stick(0, 1);
        play_until(ON_LADDER);
        stick(0, 0);
        play(0.2f);
        v3 hold = {0, stage.now.position.y - 2, 2.4f};
        limber_transform pose;
        for (int i = 0; i < 360; i++) {
            set_motion(ship, (v3){5, i / 60 % 2 ? -1.0f : 1.0f, 0}, (v3){0, jumps ? 0 : 0.5f, 0});
            frame();
            assert_below(distance(stage.now.position, on_ship(hold, &pose)), 1 * MM);
        }
        if (jumps) {
            tap(LIMBER_BUTTON_JUMP);
            assert_near(stage.now.velocity.x, 5, 0.001);
        } else {
            stick(0, 1);
            play_until(FOOTING);
            assert_near(stage.now.position.y, on_ship((v3){0, 2, 0}, &pose).y, 1 * MM);
        }
    }
}
