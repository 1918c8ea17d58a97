// Ragdolls falling in each physics engine.
#include "base/quat.h"
#include "limber/bullet_ragdoll.h"
#include "limber/character.h"
#include "limber/io.h"
#include "ragdoll/fall.h"

#ifdef HAS_JOLT
#include "limber/jolt_ragdoll.h"
#endif

#include <stdio.h>

#define FRAME (1.0f / 60)

static const limber_scene *scene;
static limber_bullet *bullet;
static limber_bullet_ragdoll *in_bullet;
static limber_solid capsule; // The character's own, round the standing doll.
static limber_avatar *avatar;
static fall doll;

static limber_solid add(limber_piece piece) {
    piece.size = sizeof piece;
    piece.pose.rotation = quat_normalize(piece.pose.rotation);
    limber_solid solid = scene->add(scene->context, &piece);
    cr_assert(solid);
    return solid;
}

// The floor is a mesh, which has no thickness to stop a fast body.
static void build_world(const limber_scene *engine) {
    static const vec3 floor[] = {{-40, 0, -40}, {-40, 0, 40}, {40, 0, 40}, {-40, 0, -40}, {40, 0, 40}, {40, 0, -40}};
    scene = engine;
    add((limber_piece){.type = LIMBER_PIECE_MESH, LIMBER_SOLID_KIND_STATIC, .triangle_count = 2, floor});
    capsule = add((limber_piece){.type = LIMBER_PIECE_CAPSULE,
                                 LIMBER_SOLID_KIND_KINEMATIC,
                                 .pose.position.y = 0.8f,
                                 .extent = {0.64f, 1.6f, 0.64f}});
    cr_assert_eq(limber_avatar_create_mannequin(NULL, &avatar, NULL), LIMBER_OK);
}

static void open_bullet(void) {
    cr_assert_eq(limber_bullet_create(NULL, &bullet, NULL), LIMBER_OK);
    build_world(limber_bullet_get_scene(bullet));
    cr_assert_eq(limber_bullet_ragdoll_create(bullet, capsule, &in_bullet, NULL), LIMBER_OK);
    fall_open(&doll, limber_avatar_get_rig(avatar), limber_bullet_ragdoll_get_physics(in_bullet));
}

static void close_bullet(void) {
    fall_close(&doll);
    limber_avatar_destroy(avatar);
    limber_bullet_ragdoll_destroy(in_bullet);
    limber_bullet_destroy(bullet);
}

TestSuite(bullet, .init = open_bullet, .fini = close_bullet);

#ifdef HAS_JOLT
static limber_jolt *jolt;
static limber_jolt_ragdoll *in_jolt;

static void open_jolt(void) {
    cr_assert_eq(limber_jolt_create(NULL, &jolt, NULL), LIMBER_OK);
    build_world(limber_jolt_get_scene(jolt));
    cr_assert_eq(limber_jolt_ragdoll_create(jolt, capsule, &in_jolt, NULL), LIMBER_OK);
    fall_open(&doll, limber_avatar_get_rig(avatar), limber_jolt_ragdoll_get_physics(in_jolt));
}

static void close_jolt(void) {
    fall_close(&doll);
    limber_avatar_destroy(avatar);
    limber_jolt_ragdoll_destroy(in_jolt);
    limber_jolt_destroy(jolt);
}

TestSuite(jolt, .init = open_jolt, .fini = close_jolt);
#define ON_JOLT(name)  \
    Test(jolt, name) { \
        name();        \
    }
#else
#define ON_JOLT(name)
#endif

#define ENGINE_TEST(name)   \
    static void name(void); \
    Test(bullet, name) {    \
        name();             \
    }                       \
    ON_JOLT(name) static void name(void)

static limber_solid solid_of(limber_bone bone) {
#ifdef HAS_JOLT
    if (in_jolt)
        return limber_jolt_ragdoll_get_solid(in_jolt, bone);
#endif
    return limber_bullet_ragdoll_get_solid(in_bullet, bone);
}

static limber_solid_info state_of(limber_bone bone) {
    limber_solid_info state = {.size = sizeof state};
    cr_assert(scene->physics->get_solid(scene->physics->context, solid_of(bone), &state));
    return state;
}

// The worst that any joint gets in a stretch of time.
typedef struct strain {
    double gap, excess;
} strain;

static strain play(float seconds) {
    strain worst = {0};
    for (long frame = lroundf(seconds / FRAME); frame > 0; frame--) {
        scene->step(scene->context, FRAME);
        fall_update(&doll, FRAME);
        for (uint32_t i = 1; i < doll.count; i++)
            worst = (strain){fmax(worst.gap, fall_gap(&doll, i)), fmax(worst.excess, fall_excess(&doll, i))};
    }
    return worst;
}

static void come_to_rest(void) {
    while (doll.report.still < 0.5f && doll.report.age < 10)
        play(0.1f);
    assert_below(doll.report.age, 10);
}

static void fall_and_lie(void) {
    fall_start(&doll);
    float standing = doll.joint[LIMBER_BONE_HEAD].y;
    strain falling = play(1.5f);
    assert_below(falling.gap, 0.08 * doll.input.scale);
    assert_below(falling.excess, 25);

    come_to_rest();
    strain lying = play(0.1f);
    assert_below(lying.gap, 0.01);
    assert_below(lying.excess, 5);
    assert_near(doll.report.feet.y, 0, 0.025);
    assert_below(doll.joint[LIMBER_BONE_HEAD].y, 0.6 * standing);
    for (uint32_t i = 1; i < doll.count; i++) {
        const limber_ragdoll_part *part = &doll.parts[i];
        assert_below(distance(doll.joint[part->bone], transform_point(doll.places[i], part->joint.in_child.position)),
                     0.01);
    }
}

ENGINE_TEST(it_falls_through_its_own_capsule_and_lies_on_the_floor_in_one_piece) {
    dice dice = {1};
    fall_and_lie();
    fall_stand_easy(&doll);
    for (int speed = 0; speed < 8; speed++) {
        doll.input.velocity = vec3_scale(vec3_normalize(vec3_flat(roll_direction(&dice))), (float)speed);
        fall_and_lie();
    }
}

ENGINE_TEST(it_falls_with_no_feet_and_at_other_sizes_and_weights) {
    fall_stand_easy(&doll);
    doll.input.velocity.z = -1;
    fall_set(&doll, "ragdoll.feet", 0);
    fall_and_lie();
    fall_set(&doll, "ragdoll.feet", 1);
    fall_set(&doll, "ragdoll.mass", 10);
    doll.input.scale = 0.6f;
    fall_and_lie();
    fall_set(&doll, "ragdoll.mass", 600);
    doll.input.scale = 2;
    fall_and_lie();
}

ENGINE_TEST(real_avatars_fall_and_lie) {
    const char *names[] = {"cesium_man.glb",         "kaykit_knight.glb",    "kenney_mixamo_names.glb",
                           "mannequiny.glb",         "ue_male.glb",          "valid_f_cm.glb",
                           "vrm0_chill_penguin.vrm", "vrm0_cool_banana.vrm", "vrm0_cryptovoxels.vrm",
                           "vrm0_farmgurl.vrm",      "vrm0_godette.vrm",     "vrm0_minimal.vrm",
                           "vrm0_robot.vrm",         "vrm0_zombie.vrm",      "vrm1_uvtest.vrm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "data/avatars/%s", names[i]);
        const char *path = shared_file(name);
        limber_ragdoll_physics engine = doll.engine;
        fall_close(&doll);
        limber_avatar_destroy(avatar);
        cr_assert_eq(limber_avatar_load_file(path, NULL, &avatar, NULL), LIMBER_OK);
        fall_open(&doll, limber_avatar_get_rig(avatar), &engine);
        fall_stand_easy(&doll);
        doll.input.velocity = (vec3){1, 0, i % 2 ? -3 : 3};
        fall_and_lie();
    }
}

ENGINE_TEST(it_flies_on_with_the_characters_velocity_and_keeps_its_pose) {
    fall_stand_easy(&doll);
    fall_bend(&doll, LIMBER_BONE_RIGHT_UPPER_ARM, VEC3_BACK, 85); // Past its usual limit.
    doll.input.model.position.y = 10;
    doll.input.velocity = (vec3){20, 0, -5};
    fall_start(&doll);
    fall before = doll;
    assert_below(play(1).gap, 1 * MM);
    vec3 moved = vec3_sub(doll.report.hips, before.report.hips);
    assert_below(distance(vec3_flat(moved), doll.input.velocity), 0.01);
    assert_near(moved.y, -9.81 / 2, 0.1);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        assert_below(distance(vec3_sub(doll.joint[bone], before.joint[bone]), moved), 0.01);
}

ENGINE_TEST(a_thin_floor_stops_it_at_terminal_speed) {
    dice dice = {2};
    fall_stand_easy(&doll);
    doll.input.velocity.y = -20;
    for (int run = 0; run < 400; run++) {
        doll.input.model = (transform){{0, roll(&dice, 3, 4), 0}, roll_rotation(&dice)};
        fall_start(&doll);
        play(run < 8 ? 2 : 0.7f);
        if (run < 8)
            assert_near(doll.report.hips.y, 0.3, 0.25);
        assert_above(doll.report.feet.y, -0.05);
        assert_below(play(FRAME).gap, 0.08);
        assert_above(doll.joint[LIMBER_BONE_HEAD].y, 0);
    }
}

// As a walk's do on a slope.
ENGINE_TEST(feet_that_start_under_a_thin_floor_come_out) {
    fall_stand_easy(&doll);
    doll.input.velocity.z = -3;
    for (int i = 1; i <= 4; i++) {
        doll.input.model.position.y = -0.05f * (float)i;
        fall_start(&doll);
        come_to_rest();
        assert_near(doll.report.feet.y, 0, 0.025);
    }
}

// Throws an arm across the body in mid-air, and gives the deepest that the forearm gets into the chest or the head.
static double throw_arm(void) {
    fall_bend(&doll, LIMBER_BONE_RIGHT_UPPER_ARM, VEC3_UP, 100);
    fall_bend(&doll, LIMBER_BONE_RIGHT_LOWER_ARM, VEC3_UP, 50);
    doll.input.model.position.y = 30;
    fall_start(&doll);
    uint32_t forearm = fall_part(&doll, LIMBER_BONE_RIGHT_LOWER_ARM);
    scene->set_velocity(scene->context, solid_of(LIMBER_BONE_RIGHT_HAND), &(vec3){0, 0, 3}, &(vec3){0, 6, 0});
    double deepest = -1;
    for (int frame = 0; frame < 60; frame++) {
        play(FRAME);
        deepest = fmax(deepest, fall_overlap(&doll, forearm, fall_part(&doll, LIMBER_BONE_SPINE)));
    }
    return deepest;
}

ENGINE_TEST(self_collision_keeps_an_arm_out_of_the_chest) {
    assert_below(throw_arm(), 0.03);
    fall_set(&doll, "ragdoll.self_collision", 0);
    assert_above(throw_arm(), 0.05);
}

// The pelvis's spin a moment after the whole doll is set turning.
static double spin_left(float damping) {
    fall_set(&doll, "ragdoll.damping", damping);
    fall_start(&doll);
    for (uint32_t i = 0; i < doll.count; i++)
        scene->set_velocity(scene->context, solid_of(doll.parts[i].bone), &VEC3_ZERO, &VEC3_UP);
    play(0.25f);
    return state_of(LIMBER_BONE_HIPS).spin.y;
}

ENGINE_TEST(damping_slows_a_spin) {
    doll.input.model.position.y = 30;
    assert_near(spin_left(3) / spin_left(0), exp(-3 * 0.25), 0.1);
}

ENGINE_TEST(its_bodies_leave_the_world_with_its_lifetime) {
    fall_set(&doll, "ragdoll.lifetime", 1);
    doll.input.model.position.x = 5;
    limber_query round_it = {sizeof round_it, {5, 1, 0}, .radius = 2, .kinds = LIMBER_SOLID_KIND_DYNAMIC};
    limber_hit hit = {.size = sizeof hit};
    for (int run = 0; run < 2; run++) {
        fall_start(&doll);
        play(0.9f);
        cr_assert(scene->physics->overlap(scene->physics->context, &round_it, &hit, 1));
        cr_assert_eq(state_of(LIMBER_BONE_JAW).kind, LIMBER_SOLID_KIND_DYNAMIC);
        play(0.2f);
        cr_assert_not(scene->physics->overlap(scene->physics->context, &round_it, &hit, 1));
        cr_assert_eq(solid_of(LIMBER_BONE_HEAD), 0);
        play(0.5f);
        assert_below(fall_distance_from_input(&doll), 1e-9);
    }
}

ENGINE_TEST(it_lands_on_other_characters) {
    add((limber_piece){.type = LIMBER_PIECE_CAPSULE,
                       LIMBER_SOLID_KIND_KINEMATIC,
                       .pose.position = {9, -1, 0},
                       .extent = {4, 4.1f, 4}});
    doll.input.model.position = (vec3){9, 1.1f, 0};
    fall_start(&doll);
    play(1);
    assert_above(doll.report.hips.y, 0.8);
}

static limber_character_report run(limber_character *character, float seconds) {
    limber_character_input stick = {sizeof stick, .move_y = 1};
    limber_character_report report = {.size = sizeof report};
    for (long frame = lroundf(seconds / FRAME); frame > 0; frame--) {
        scene->step(scene->context, FRAME);
        cr_assert_eq(limber_character_update(character, &stick, FRAME, NULL), LIMBER_OK);
        limber_character_get_report(character, &report);
        doll.input.model = (transform){report.position, quat_about(VEC3_UP, report.yaw)};
        doll.input.velocity = report.velocity;
        vec3 head = doll.joint[LIMBER_BONE_HEAD];
        fall_update(&doll, FRAME);
        assert_below(distance(doll.joint[LIMBER_BONE_HEAD], head), 0.2);
    }
    return report;
}

ENGINE_TEST(a_running_character_is_knocked_out_and_gets_up_where_it_lay) {
    limber_character *character = NULL;
    limber_character_options options = {sizeof options, .solid = capsule};
    cr_assert_eq(limber_character_create(scene->physics, &options, &character, NULL), LIMBER_OK);
    fall_stand_easy(&doll);
    fall_update(&doll, 0);
    vec3 hit_at = run(character, 1).position;

    limber_character_set_enabled(character, 0);
    fall_start(&doll);
    run(character, 4);
    assert_above(doll.report.still, 0.5);
    assert_near(hit_at.z - doll.report.feet.z, 2.5, 1);

    vec3 lay_at = doll.report.feet;
    limber_ragdoll_recover(doll.ragdoll);
    cr_assert_eq(limber_character_place(character, lay_at, doll.report.yaw, NULL), LIMBER_OK);
    limber_character_set_enabled(character, 1);
    limber_character_report after = run(character, 1);
    cr_assert(after.flags & LIMBER_CHARACTER_FOOTING);
    assert_near(lay_at.z - after.position.z, 3.8, 0.1);
    assert_below(fall_distance_from_input(&doll), 1e-9);
    limber_character_destroy(character);
}
