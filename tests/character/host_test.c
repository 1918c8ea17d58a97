// A character among the host's bodies, and what a host does to it.
#include "character/stage.h"

#include <stdlib.h>
#include <string.h>

enum { JUMP = LIMBER_BUTTON_JUMP, FOOTING = LIMBER_CHARACTER_FOOTING };
static limber_error error;

#define FLOATING_SCENE(name)                                           \
    static void name(void);                                            \
    ON(bullet_floating, BULLET, LIMBER_CHARACTER_DRIVE_FLOATING, name) \
    ON(jolt_floating, JOLT, LIMBER_CHARACTER_DRIVE_FLOATING, name)     \
    static void name(void)

static limber_solid_info state_of(limber_solid solid) {
    limber_solid_info state = {.size = sizeof state};
    cr_assert(stage.scene->physics->get_solid(stage.scene->physics->context, solid, &state));
    return state;
}

static void assert_refused(limber_status status, const char *words) {
    cr_assert_neq(status, LIMBER_OK);
    cr_assert(strstr(error.message, words), "%s", error.message);
}

// A character of the stage's drive, with a body, on other callbacks.
static limber_status create_on(const limber_physics *physics, limber_solid solid, v3 soles, limber_character **made) {
    limber_character_options options = {sizeof options, stage.drive, solid, soles, 0, stage.prefs, NULL};
    return limber_character_create(physics, &options, made, &error);
}

// ---- The floating drive ----

FLOATING_SCENE(the_body_hovers_without_sagging_and_keeps_up) {
    add_floor();
    static const float heights[] = {0.01f, 0.25f};
    for (int i = 0; i < 2; i++) {
        prefer("float.height", heights[i]);
        prefer("gravity", 50);
        spawn((v3){0, 1, 0});
        play(3);
        assert_near(state_of(stage.now.solid).pose.position.y, 0.8 + heights[i], 0.2 * MM);
        assert_near(stage.now.position.y, 0, 0.2 * MM);
    }
    stick(1, 0);
    play(1);
    assert_near(state_of(stage.now.solid).velocity.x, 4, 0.001);
    assert_below(distance(state_of(stage.now.solid).pose.position, stage.now.centre), 4.01 / 60);
}

FLOATING_SCENE(a_high_hover_gives_to_a_blow_and_springs_back) {
    add_floor();
    prefer("float.height", 0.25f);
    spawn((v3){0});
    play(1);
    set_motion(stage.now.solid, (v3){0, -6, 0}, (v3){0});
    play(1);
    assert_near(stage.seen.low.y, -0.09, 0.02);
    assert_below(stage.seen.high.y, 0.5 * MM);
    assert_near(stage.now.position.y, 0, 0.2 * MM);
}

FLOATING_SCENE(a_new_float_height_is_eased_into) {
    add_floor();
    spawn((v3){0});
    static const float heights[] = {0.3f, 0.01f};
    for (int i = 0; i < 2; i++) {
        float centre = stage.now.centre.y;
        prefer("float.height", heights[i]);
        frame();
        assert_near(stage.now.centre.y, centre, 0.04);
        play(1);
        assert_near(stage.now.centre.y, 0.8 + heights[i], 0.2 * MM);
        cr_assert(stage.seen.always & FOOTING);
    }
}

FLOATING_SCENE(the_hosts_impulse_throws_it) {
    add_floor();
    spawn((v3){0});
    play(0.5f);
    set_motion(stage.now.solid, (v3){3, 5, 0}, (v3){0});
    play_until(FOOTING);
    assert_near(stage.seen.high.y, 25 / (2 * 9.81), 0.1);
    assert_above(stage.now.position.x, 0.5);
}

SCENE(a_crate_is_pushed_by_the_floating_drive_and_blocks_the_kinematic) {
    add_floor();
    add_block((v3){-5, 0, -9}, (v3){5, 3, -8});
    limber_solid crate = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_DYNAMIC, (v3){-2, 0, -4}, (v3){2, 0.9f, -2});
    spawn((v3){0});
    stick(0, 1);
    play(5);
    cr_assert(stage.seen.always & FOOTING);
    float face = state_of(crate).pose.position.z + 1;
    assert_near(face, stage.drive == LIMBER_CHARACTER_DRIVE_FLOATING ? -6 : -2, 0.05);
    assert_near(stage.now.position.z, face + 0.32, 0.05);
    stage.input.move_y = 0.5f;
    jump_height();
    stick(0, 0);
    play(1);
    cr_assert_eq(stage.now.ground, crate);
}

// ---- Mistakes ----

// own_world_test.c has the faults that only a host's own body can have.
FLOATING_SCENE(a_wrongly_set_up_body_is_told_how_to_mend_it) {
    limber_physics physics = *stage.scene->physics;
    limber_character **made = &stage.character;
    assert_refused(create_on(&physics, 0, (v3){0}, made), "set the options' `solid`");
    assert_refused(create_on(&physics, 12345, (v3){0}, made), "not in the physics world");
    assert_refused(create_on(&physics, add_floor(), (v3){0}, made), "one upright capsule");
    assert_refused(create_on(&physics, piece_add_capsule(stage.scene, 0), (v3){0}, made), "give it a mass");
    assert_refused(create_on(NULL, 0, (v3){0}, made), "`sweep`");

    limber_solid body = piece_add_capsule(stage.scene, stage.drive);
    cr_assert_eq(create_on(&physics, body, (v3){0}, made), LIMBER_OK);
    stage.scene->clear(stage.scene->context);
    assert_refused(limber_character_update(*made, NULL, 0.01f, &error), "not in the physics world");
}

// Many engines answer such a ray with a hit where it starts, facing back along it.
static uint32_t cast_ray_from_inside(void *context, const limber_query *query, limber_hit *hit) {
    (void)context;
    *hit = (limber_hit){sizeof *hit, 0, query->from, {0, 1, 0}, 1, LIMBER_SOLID_KIND_STATIC, 0};
    return 1;
}

SCENE(a_ray_that_starts_inside_a_wall_is_not_ground) {
    add_floor();
    add_ledge(5);
    limber_physics physics = *stage.scene->physics;
    physics.cast_ray = cast_ray_from_inside;
    limber_solid body = piece_add_capsule(stage.scene, stage.drive);
    cr_assert_eq(create_on(&physics, body, (v3){0, 3, -1.95f}, &stage.character), LIMBER_OK);
    stick(0, 1);
    play_until(FOOTING);
    assert_near(stage.now.position.y, 0, 0.2 * MM);
    assert_near(stage.now.position.z, -1.675, 2 * MM);
}

static void *save(void) {
    size_t size = limber_character_get_state_size();
    void *state = malloc(size);
    cr_assert_eq(limber_character_save_state(stage.character, state, size, NULL), LIMBER_OK);
    return state;
}

SCENE(bad_input_is_named_and_changes_nothing) {
    add_floor();
    spawn((v3){0});
    void *before = save();
    limber_character *character = stage.character;
    limber_character_input input = {.size = sizeof input, .move_y = NAN};
    assert_refused(limber_character_update(character, &input, 0.01f, &error), "move_y");
    input = (limber_character_input){.size = sizeof input, .head = &(limber_transform){{0, 1, 0}, {0, 0, 0, 0}}};
    assert_refused(limber_character_update(character, &input, 0.01f, &error), "head rotation");
    input = (limber_character_input){.size = sizeof input, .candidate_count = 1};
    assert_refused(limber_character_update(character, &input, 0.01f, &error), "candidates");
    assert_refused(limber_character_update(character, &(limber_character_input){0}, 0.01f, &error), "`size`");
    assert_refused(limber_character_update(character, NULL, -1, &error), "seconds");
    assert_refused(limber_character_place(character, (v3){0, INFINITY, 0}, 0, &error), "finite");
    assert_refused(limber_character_hit(character, (v3){1, 0, 0}, NAN, &error), "strength");
    assert_refused(limber_character_restore_state(character, before, 40, &error), "whole");
    void *after = save();
    cr_assert_eq(memcmp(before, after, limber_character_get_state_size()), 0);
    free(before);
    free(after);
    cr_assert_eq(limber_character_update(character, NULL, 0, &error), LIMBER_OK);
    cr_assert_eq(limber_character_update(character, NULL, 1e30f, &error), LIMBER_OK);
}

// ---- Letting go, rolling back, and company ----

SCENE(a_disabled_character_lets_go_and_resumes_anywhere) {
    add_floor();
    add_ledge(3);
    limber_solid body = piece_add_capsule(stage.scene, stage.drive);
    cr_assert_eq(create_on(stage.scene->physics, body, (v3){0}, &stage.character), LIMBER_OK);
    stick(1, 0);
    play(1);
    limber_character_set_enabled(stage.character, 0);
    hold(JUMP);
    play(0.5f);
    set_motion(body, (v3){0, 0, 5}, (v3){0}); // A vehicle takes the body.
    play(1);
    cr_assert(stage.now.flags == LIMBER_CHARACTER_DISABLED && stage.seen.events == 0);
    assert_below(distance(stage.seen.low, stage.seen.high), 1e-6);
    set_motion(body, (v3){0}, (v3){0});

    stick(0, 0);
    limber_character_set_enabled(stage.character, 1);
    play(0.5f);
    cr_assert(stage.seen.always & FOOTING &&
              stage.seen.events == LIMBER_CHARACTER_EVENT_STATE_CHANGED); // It was running.
    assert_below(distance(stage.now.position, (v3){3.833f, 0, 5}), 2 * MM);

    limber_character_set_enabled(stage.character, 0);
    spawn((v3){0, 2.9f, -9}); // A little in the ground.
    limber_character_set_enabled(stage.character, 1);
    play(0.5f);
    cr_assert(stage.seen.always & FOOTING);
    assert_below(distance(state_of(body).pose.position, (v3){0, 3.81f, -9}), 1 * MM);
}

SCENE(a_restored_character_does_the_same_again) {
    add_floor();
    add_ledge(1.2f);
    stage.frame = 1.0f / 144;
    spawn((v3){0, 0, -1.4f});
    stick(0.3f, 1);
    hold(JUMP);
    play(0.2f);
    void *state = save();
    play(1);
    v3 first = stage.now.position;
    cr_assert_eq(limber_character_restore_state(stage.character, state, limber_character_get_state_size(), NULL), 0);
    play(1);
    assert_near(first.y, 1.2, 1 * MM);
    cr_assert_eq(distance(stage.now.position, first), 0);
    free(state);
}

SCENE(characters_have_their_own_input_and_do_not_pass_through_each_other) {
    add_floor();
    limber_character *other = NULL;
    const limber_physics *physics = stage.scene->physics;
    limber_solid bodies[] = {piece_add_capsule(stage.scene, stage.drive), piece_add_capsule(stage.scene, stage.drive)};
    cr_assert_eq(create_on(physics, bodies[0], (v3){0, 0, -4}, &other), LIMBER_OK);
    cr_assert_eq(create_on(physics, bodies[1], (v3){0, 0, 4}, &stage.character), LIMBER_OK);
    limber_character_input toward = {.size = sizeof toward, .move_y = -1, .lane = {0, 0, 1}};
    limber_character_report report = {.size = sizeof report};
    stage.input.lane = toward.lane;
    stick(0, 1);
    for (int i = 0; i < 180; i++) {
        frame();
        cr_assert_eq(limber_character_update(other, &toward, stage.frame, NULL), LIMBER_OK);
        limber_character_get_report(other, &report);
        assert_above(stage.now.position.z - report.position.z, 0.45);
    }
    assert_near(stage.now.position.z - report.position.z, 0.64, 0.05); // Jolt lets bodies overlap by 2 cm.
    assert_below(stage.seen.high.y, 1 * MM);
    limber_character_destroy(other);
}

static void *count_allocations(void *context, void *block, size_t size) {
    int *left = context;
    if (size == 0)
        free(block);
    return size && (*left)-- > 0 ? realloc(block, size) : NULL;
}

static void creation_is_the_only_allocation(void) {
    add_floor();
    static int left;
    limber_allocator allocator = {count_allocations, &left};
    limber_character_options options = {.size = sizeof options, .allocator = &allocator};
    cr_assert_eq(limber_character_create(stage.scene->physics, &options, &stage.character, NULL), LIMBER_ERROR_MEMORY);
    left = 1;
    cr_assert_eq(limber_character_create(stage.scene->physics, &options, &stage.character, NULL), LIMBER_OK);
    stick(1, 1);
    play(1);
    cr_assert_eq(left, 0);
}

ON(bullet_kinematic, BULLET, LIMBER_CHARACTER_DRIVE_KINEMATIC, creation_is_the_only_allocation)
