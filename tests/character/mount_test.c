// One character beside another, and a rider on a mount.
#include "character/stage.h"

static limber_character *other;

static limber_character_report other_report(void) {
    limber_character_report report = {.size = sizeof report};
    limber_character_get_report(other, &report);
    return report;
}

// It has a body on either drive, so that it can get in the way.
static void spawn_other(v3 soles) {
    limber_character_options options;
    limber_character_options_init(&options, sizeof options);
    options.drive = stage.drive;
    options.position = soles;
    options.solid = piece_add_capsule(stage.scene, stage.drive);
    assert_ok(limber_character_create(stage.scene->physics, &options, &other, &error));
}

SCENE(a_character_is_placed_beside_another_and_never_past_a_wall_or_an_edge) {
    add_block((v3){-9, -1, -9}, (v3){9, 0, 0.4f});
    add_block((v3){0.35f, 0, -9}, (v3){0.4f, 3, 9});
    add_block((v3){-0.4f, 0, -0.4f}, (v3){-0.35f, 3, 9});
    add_block((v3){-9, 0, -9}, (v3){-0.35f, 3, -0.4f});
    spawn((v3){0, 0, 0});
    spawn_other((v3){5, 0, -5});
    assert_ok(limber_character_place_beside(other, stage.character, &error));
    assert_below(distance(other_report().position, (v3){0, 0, -0.89f}), 5 * MM);
    cr_assert(other_report().flags & LIMBER_CHARACTER_FOOTING);

    assert_ok(limber_character_place(other, (v3){5, 0, -5}, 0, &error));
    add_block((v3){-1, 0, -0.45f}, (v3){1, 3, -0.4f});
    limber_error error;
    cr_assert_eq(limber_character_place_beside(other, stage.character, &error), LIMBER_ERROR_ARGUMENT);
    assert_has(error.message, "no room");
    assert_below(distance(other_report().position, (v3){5, 0, -5}), 5 * MM);
    cr_assert_eq(limber_character_place_beside(other, other, NULL), LIMBER_ERROR_ARGUMENT);
    limber_character_destroy(other);
}

SCENE(a_rider_is_handed_to_a_mount_and_back) {
    const v3 seat = {0, 1, 0.2f};
    const limber_candidate foe = {sizeof foe, {-50, 1, 0}, .id = 9};
    add_floor();
    spawn((v3){0, 0, 0});
    spawn_other((v3){-1, 0, 0}); // In the mount's path.
    const limber_character_input look = {sizeof look, .look_yaw = 1.5707963f};
    assert_ok(limber_character_update(other, &look, 0, &error));
    assert_ok(limber_character_lock(other, &foe, &error));
    cr_assert_eq(limber_character_seat(other, stage.character, seat, NULL), LIMBER_ERROR_ARGUMENT);

    assert_ok(limber_character_mount(other, stage.character, &error));
    hold(LIMBER_BUTTON_JUMP); // The button that mounted is no jump.
    stick(0, 1);
    play(2);
    assert_ok(limber_character_seat(other, stage.character, seat, &error));
    cr_assert_not(saw(LIMBER_CHARACTER_EVENT_JUMPED));
    cr_assert(stage.now.lock == 9 && other_report().lock == 0 && other_report().flags == LIMBER_CHARACTER_DISABLED);
    assert_below(stage.now.position.x, -7);
    assert_below(distance(other_report().position, (v3){stage.now.position.x + 0.2f, 1, 0}), 5 * MM);
    assert_near(other_report().yaw, stage.now.yaw, 1e-5);

    assert_ok(limber_character_dismount(other, stage.character, &error));
    stick(0, 0);
    stage.scene->step(stage.scene->context, stage.frame);
    assert_ok(limber_character_update(other, NULL, stage.frame, &error));
    limber_character_report rider = other_report();
    cr_assert(rider.lock == 9 && (rider.flags & LIMBER_CHARACTER_FOOTING));
    assert_near(distance(rider.position, stage.now.position), 0.89, 0.02);
    assert_near(rider.view_yaw, 1.5707963, 1e-5);
    limber_character_destroy(other);
}
