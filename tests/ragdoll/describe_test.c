// What a ragdoll asks an engine to build.
#include "base/quat.h"
#include "ragdoll/fall.h"

static limber_rig *rig;
static fall doll;

static void open_body(const skeleton *body) {
    rig = skeleton_rig(body, NULL);
    fall_open(&doll, rig, NULL);
}

static void open_mannequin(void) {
    skeleton body = skeleton_mannequin();
    open_body(&body);
}

static void close_body(void) {
    fall_close(&doll);
    limber_rig_destroy(rig);
}

TestSuite(describe, .init = open_mannequin, .fini = close_body);

static double total_mass(void) {
    double mass = 0;
    for (uint32_t i = 0; i < doll.count; i++)
        mass += doll.parts[i].mass;
    return mass;
}

Test(describe, the_parts_share_the_mass_and_take_the_velocity) {
    doll.input.velocity = (vec3){1, 2, -3};
    fall_start(&doll);
    cr_assert_eq(doll.count, 13);
    assert_near(total_mass(), 70, 1e-3);
    assert_near(doll.parts[fall_part(&doll, LIMBER_BONE_RIGHT_UPPER_LEG)].mass, 7, 1e-3);
    for (uint32_t i = 0; i < doll.count; i++) {
        assert_below(distance(doll.parts[i].velocity, doll.input.velocity), 1e-9);
        assert_near(doll.parts[i].damping, 3, 0);
    }
    fall_set(&doll, "ragdoll.mass", 20);
    fall_set(&doll, "ragdoll.feet", 0);
    fall_start(&doll);
    cr_assert_eq(doll.count, 11);
    assert_near(total_mass(), 20, 1e-3);
}

Test(describe, a_standing_doll_reaches_from_the_floor_to_the_crown) {
    for (int feet = 0; feet < 2; feet++) {
        fall_set(&doll, "ragdoll.feet", (float)feet);
        fall_start(&doll);
        assert_near(doll.report.feet.y, 0, 1 * MM);
        const limber_ragdoll_part *head = &doll.parts[fall_part(&doll, LIMBER_BONE_NECK)];
        assert_near(head->place.position.y + head->cylinder / 2 + head->radius, 1.72, 0.02);
    }
}

Test(describe, the_capsules_can_be_fitted_to_a_stout_avatar_or_a_big_head) {
    fall_start(&doll);
    fall usual = doll;
    uint32_t head = fall_part(&doll, LIMBER_BONE_NECK);
    fall_set(&doll, "ragdoll.head", 2);
    fall_start(&doll);
    assert_near(doll.parts[head].radius / usual.parts[head].radius, 2, 1e-5);
    fall_set(&doll, "ragdoll.thickness", 1.5f);
    fall_start(&doll);
    assert_near(doll.parts[0].radius / usual.parts[0].radius, 1.5, 1e-5);
}

Test(describe, neighbours_never_collide_and_the_rest_do_if_asked) {
    fall_stand_easy(&doll);
    fall_start(&doll);
    for (uint32_t i = 1; i < doll.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            uint32_t collides = doll.parts[i].collides >> j & 1;
            cr_assert_eq(collides, doll.parts[j].collides >> i & 1);
            cr_assert_eq(collides, doll.parts[i].parent != (int32_t)j, "parts %u and %u", i, j);
        }
    }
    fall_set(&doll, "ragdoll.self_collision", 0);
    fall_start(&doll);
    for (uint32_t i = 0; i < doll.count; i++)
        cr_assert_eq(doll.parts[i].collides, 0);
}

Test(describe, parts_that_start_inside_each_other_do_not_collide) {
    fall_bend(&doll, LIMBER_BONE_LEFT_UPPER_LEG, VEC3_BACK, 25);
    fall_start(&doll);
    uint32_t left = fall_part(&doll, LIMBER_BONE_LEFT_LOWER_LEG), right = fall_part(&doll, LIMBER_BONE_RIGHT_LOWER_LEG);
    assert_above(fall_overlap(&doll, left, right), 0.05);
    cr_assert_not(doll.parts[left].collides >> right & 1);
}

// Whether a fall that starts in the T-pose lets a bone get to this angle.
static bool allows(limber_bone bone, vec3 axis, float degrees) {
    fall_start(&doll);
    uint32_t part = fall_part(&doll, bone);
    doll.places[part].rotation = quat_mul(quat_about(axis, degrees * DEGREES), doll.places[part].rotation);
    return fall_excess(&doll, part) < 0.1;
}

Test(describe, the_limits_are_a_humans_on_both_sides) {
    const struct {
        limber_bone left, right;
        vec3 axis; // On the right.
        float least, most;
    } ranges[] = {
        {LIMBER_BONE_LEFT_LOWER_LEG, LIMBER_BONE_RIGHT_LOWER_LEG, {-1, 0, 0}, 0, 140},
        {LIMBER_BONE_LEFT_LOWER_LEG, LIMBER_BONE_RIGHT_LOWER_LEG, {0, 0, 1}, 0, 0},
        {LIMBER_BONE_LEFT_LOWER_ARM, LIMBER_BONE_RIGHT_LOWER_ARM, {0, 1, 0}, 0, 140},
        {LIMBER_BONE_LEFT_UPPER_LEG, LIMBER_BONE_RIGHT_UPPER_LEG, {1, 0, 0}, -20, 100},
        {LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_RIGHT_UPPER_ARM, {0, 1, 0}, -45, 100},
        {LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_RIGHT_UPPER_ARM, {0, 0, 1}, -100, 65},
        {LIMBER_BONE_LEFT_FOOT, LIMBER_BONE_RIGHT_FOOT, {1, 0, 0}, -55, 25},
        {LIMBER_BONE_NECK, LIMBER_BONE_NECK, {-1, 0, 0}, -40, 50},
        {LIMBER_BONE_NECK, LIMBER_BONE_NECK, {0, 1, 0}, -65, 65},
        {LIMBER_BONE_SPINE, LIMBER_BONE_SPINE, {-1, 0, 0}, -20, 50},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(ranges); i++) {
        limber_bone bone = i % 2 ? ranges[i / 2].left : ranges[i / 2].right;
        vec3 axis = ranges[i / 2].axis;
        axis = i % 2 ? (vec3){axis.x, -axis.y, -axis.z} : axis;
        float least = ranges[i / 2].least, most = ranges[i / 2].most;
        cr_expect(allows(bone, axis, minf(least + 5, 0)) && allows(bone, axis, maxf(most - 5, 0)), "%zu", i / 2);
        cr_expect(!allows(bone, axis, least - 5) && !allows(bone, axis, most + 5), "range %zu is too wide", i / 2);
    }
}

// Nothing may snap or jump as the engine takes over.
static void check_random_poses(dice *dice, int count) {
    for (int run = 0; run < count; run++) {
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
            if (limber_rig_get_bone_node(doll.rig, bone) != LIMBER_NONE)
                fall_bend(&doll, bone, roll_direction(dice), roll(dice, 0, bone <= LIMBER_BONE_HEAD ? 25 : 70));
        doll.input.model = (transform){vec3_scale(roll_direction(dice), 20), roll_rotation(dice)};
        doll.input.scale = roll(dice, 0.3f, 3);
        fall_start(&doll);
        for (uint32_t i = 1; i < doll.count; i++) {
            assert_above(minf(doll.parts[i].radius, doll.parts[i].cylinder), 0);
            assert_below(fall_gap(&doll, i), 0.1 * MM);
            assert_below(fall_excess(&doll, i), 0.1);
        }
        fall_update(&doll, 0.01f);
        assert_below(fall_distance_from_input(&doll), 0.1 * MM);
    }
}

Test(describe, any_pose_starts_joined_within_its_limits_and_is_read_back) {
    check_random_poses(&(dice){1}, 100);
}

Test(describe, rest_axes_helpers_and_units_change_nothing) {
    fall_stand_easy(&doll);
    fall_start(&doll);
    fall plain = doll;
    close_body();

    dice dice = {2};
    skeleton body = skeleton_mannequin();
    skeleton_lower_arms(&body, 45);
    skeleton_roll_axes(&body, &dice);
    skeleton_insert_helpers(&body, &dice);
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    open_body(&body);
    fall_stand_easy(&doll);
    fall_start(&doll);
    for (uint32_t i = 0; i < doll.count; i++) {
        assert_below(distance(doll.places[i].position, plain.places[i].position), 2 * MM);
        assert_near(doll.parts[i].radius, plain.parts[i].radius, 1 * MM);
    }
}

Test(describe, a_rig_needs_no_neck_chest_shoulders_toes_or_hands) {
    close_body();
    skeleton body = skeleton_mannequin();
    for (limber_bone bone = LIMBER_BONE_COUNT - 1; bone >= LIMBER_BONE_LEFT_EYE; bone--)
        skeleton_remove(&body, limber_bone_name(bone));
    const char *absent[] = {"neck", "chest", "upperChest", "leftShoulder", "rightShoulder", "leftToes", "rightToes"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        skeleton_remove(&body, absent[i]);
    skeleton_remove(&body, "leftHand");
    skeleton_remove(&body, "rightHand");
    open_body(&body);
    cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_LEFT_HAND), LIMBER_NONE);
    check_random_poses(&(dice){3}, 20);
    cr_assert_eq(doll.count, 13);
}
