// Checks of what moves, of water and ladders, and of a whole character.
#include "character/conformance/checks.h"

static const vec3 person = {0.6f, 1.6f, 0.6f};

static void run(trial *trial, int frames) {
    for (int i = 0; i < frames; i++)
        trial->scene.step(trial->scene.context, 1.0f / 60);
}

static limber_solid_info state_of(trial *trial, limber_solid solid) {
    limber_solid_info state = {.size = sizeof state};
    lb_trial_expect(trial, trial->physics.get_solid(trial->physics.context, solid, &state),
                    "get_solid should find a solid that is in the scene");
    return state;
}

void lb_check_platforms_move_and_are_found_there(trial *trial) {
    if (!trial->physics.get_solid)
        return;
    limber_solid platform = lb_trial_add_box(trial, LIMBER_SOLID_KIND_KINEMATIC, VEC3_ZERO, (vec3){4, 1, 1});
    vec3 velocity = {10, 2, 0}, spin = {0, PI / 2, 0};
    trial->scene.set_velocity(trial->scene.context, platform, &velocity, &spin);
    run(trial, 30);
    trial->scene.step(trial->scene.context, 0.5f);

    limber_solid_info state = state_of(trial, platform);
    lb_trial_expect_at(trial, state.pose.position, velocity, 0.001f, "a platform's position after a second");
    lb_trial_expect_at(trial, quat_right(state.pose.rotation), VEC3_FORWARD, TRUE_ENOUGH, "its +X axis");
    lb_trial_expect_at(trial, state.velocity, velocity, 0.01f, "its velocity");
    lb_trial_expect_at(trial, state.spin, spin, 0.01f, "its spin");
    limber_hit hit = lb_trial_cast(trial, ray_of((vec3){10, 5, 1.9f}, VEC3_DOWN, 9));
    lb_trial_expect_near(trial, hit.distance, 2.5f, 0.001f, "a ray's distance to where the last step left it");

    trial->scene.clear(trial->scene.context);
    lb_trial_expect(trial, !trial->physics.get_solid(trial->physics.context, platform, &state),
                    "get_solid should find nothing for a solid that is gone");
}

void lb_check_solids_tell_how_they_are_set_up(trial *trial) {
    if (!trial->physics.get_solid || !trial->physics.drive_capsule)
        return;
    limber_solid_info crate =
        state_of(trial, lb_trial_add_box(trial, LIMBER_SOLID_KIND_DYNAMIC, (vec3){5, 0, 0}, person));
    const uint32_t plain = LIMBER_SOLID_FALLS | LIMBER_SOLID_TURNS | LIMBER_SOLID_RUBS | LIMBER_SOLID_NOT_CAPSULE;
    lb_trial_expect(trial, (crate.flags & plain) == plain,
                    "a dynamic box should be flagged as falling, turning, rubbing and not a capsule");
    limber_solid_info body = state_of(
        trial, lb_trial_add(trial, piece_of(LIMBER_PIECE_CAPSULE, LIMBER_SOLID_KIND_DYNAMIC, VEC3_ZERO, person)));
    lb_trial_expect(trial, body.kind == LIMBER_SOLID_KIND_DYNAMIC, "a dynamic capsule's kind should be dynamic");
    lb_trial_expect_near(trial, (float)body.flags, 0, 0, "the flags of a capsule that the scene made");
}

void lb_check_capsules_are_driven_and_sized(trial *trial) {
    if (!trial->physics.get_solid || !trial->physics.drive_capsule)
        return;
    limber_solid body =
        lb_trial_add(trial, piece_of(LIMBER_PIECE_CAPSULE, LIMBER_SOLID_KIND_DYNAMIC, VEC3_ZERO, person));
    lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (vec3){9, 0, 0}, (vec3){2, 20, 20});
    limber_capsule asked = {sizeof asked, 1, {2, 3, 0}, {0, 0, 0}, 0.4f, 0.2f};
    trial->physics.drive_capsule(trial->physics.context, body, &asked);
    lb_trial_expect_near(trial, lb_trial_cast(trial, capsule_of((vec3){2, 6, 0}, VEC3_DOWN, 9)).distance, 1.7f, 0.002f,
                         "the distance to a capsule that has just been placed and sized");
    run(trial, 200); // Long enough to fall asleep.

    asked = (limber_capsule){sizeof asked, 0, {0, 0, 0}, {3, 0, 1}, 0.4f, 0.2f};
    trial->physics.drive_capsule(trial->physics.context, body, &asked);
    run(trial, 60);
    lb_trial_expect_at(trial, state_of(trial, body).pose.position, (vec3){5, 3, 1}, 0.001f,
                       "the position of a capsule after a second at its velocity");
    run(trial, 120);
    lb_trial_expect_at(trial, state_of(trial, body).pose.position, (vec3){7.6f, 3, 3}, 0.05f,
                       "its position after sliding along a wall");
}

void lb_check_water_has_a_surface_and_waves(trial *trial) {
    if (!trial->physics.find_water)
        return;
    limber_piece water = piece_of(LIMBER_PIECE_WATER, 0, VEC3_ZERO, (vec3){10, 4, 10});
    water.wave_height = 0.25f;
    water.wave_length = 4;
    water.wave_period = 2;
    lb_trial_add(trial, water);
    static const struct {
        vec3 point;
        int frames;
        float height; // 0 for no water.
    } samples[] = {
        {{1, 0, 0}, 0, 2.25f}, {{1, 2.5f, 4}, 30, 2}, {{1, 0, 0}, 30, 1.75f}, {{6, 0, 0}, 0, 0}, {{0, -3, 0}, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        run(trial, samples[i].frames);
        float height = 0;
        bool is_found = trial->physics.find_water(trial->physics.context, &samples[i].point, &height);
        lb_trial_expect_near(trial, is_found ? height : 0, samples[i].height, 0.001f, "the surface, or 0 for none,");
    }
    lb_trial_expect(trial, !lb_trial_cast(trial, ray_of((vec3){0, 5, 0}, VEC3_DOWN, 9)).solid, "water is not solid");
}

void lb_check_ladders_are_found_within_reach(trial *trial) {
    if (!trial->physics.find_ladder)
        return;
    limber_piece piece = piece_of(LIMBER_PIECE_LADDER, 0, (vec3){1, 2, 0}, (vec3){0.6f, 4, 0});
    piece.pose.rotation = quat_about(VEC3_UP, PI / 2);
    lb_trial_add(trial, piece);
    limber_ladder ladder = {.size = sizeof ladder};
    vec3 point = {1.5f, 3.9f, 0.2f};
    lb_trial_expect(trial, !trial->physics.find_ladder(trial->physics.context, &point, 0.45f, &ladder),
                    "a ladder that is out of reach should not be found");
    lb_trial_expect(trial, trial->physics.find_ladder(trial->physics.context, &point, 0.55f, &ladder),
                    "a ladder whose top is within reach should be found");
    lb_trial_expect_at(trial, ladder.foot, (vec3){1, 0, 0}, 0.001f, "the ladder's foot");
    lb_trial_expect_at(trial, ladder.normal, VEC3_RIGHT, TRUE_ENOUGH, "the ladder's normal");
    lb_trial_expect_near(trial, ladder.height, 4, 0.001f, "the ladder's height");
    lb_trial_expect_near(trial, ladder.width, 0.6f, 0.001f, "the ladder's width");
}

// It runs over a step at full pace, and is stopped by a wall.
static void cross_step(trial *trial, limber_character_options options) {
    lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (vec3){0, -1, 0}, (vec3){20, 2, 20});
    lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (vec3){0, 0, -6}, (vec3){4, 0.6f, 8});
    lb_trial_add_box(trial, LIMBER_SOLID_KIND_STATIC, (vec3){0, 2, -7}, (vec3){4, 4, 2});
    options.allocator = trial->allocator;
    limber_character *character = NULL;
    if (trial->status == LIMBER_OK)
        trial->status = limber_character_create(&trial->physics, &options, &character, trial->error);

    limber_character_input ahead = {.size = sizeof ahead, .move_y = 1};
    limber_character_report report = {.size = sizeof report};
    for (int i = 1; i <= 120 && trial->status == LIMBER_OK; i++) {
        run(trial, 1);
        trial->status = limber_character_update(character, &ahead, 1.0f / 60, trial->error);
        limber_character_get_report(character, &report);
        lb_trial_expect(trial, report.flags & LIMBER_CHARACTER_FOOTING, "the character should keep its footing");
        if (i == 60)
            lb_trial_expect_at(trial, report.position, (vec3){0, 0.3f, -3.833f}, 0.02f, "its place after a second");
    }
    lb_trial_expect_at(trial, report.position, (vec3){0, 0.3f, -5.675f}, 0.003f, "its place at the wall");
    limber_character_destroy(character);
}

void lb_check_a_kinematic_character_crosses_a_step(trial *trial) {
    cross_step(trial, (limber_character_options){.size = sizeof(limber_character_options)});
}

void lb_check_a_floating_character_crosses_a_step(trial *trial) {
    if (!trial->physics.get_solid || !trial->physics.drive_capsule)
        return;
    limber_character_options options = {.size = sizeof options, .drive = LIMBER_CHARACTER_DRIVE_FLOATING};
    options.solid = lb_trial_add(trial, piece_of(LIMBER_PIECE_CAPSULE, LIMBER_SOLID_KIND_DYNAMIC, VEC3_UP, person));
    cross_step(trial, options);
}
