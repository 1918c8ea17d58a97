// Reading the pose back, the lifetime, the blend and bad input, with the test moving the bodies.
#include "base/quat.h"
#include "ragdoll/fall.h"

static limber_rig *rig;
static fall doll;

static void open_limp(void) {
    cr_assert_eq(limber_rig_create_mannequin(NULL, &rig, NULL), LIMBER_OK);
    fall_open(&doll, rig, NULL);
    fall_stand_easy(&doll);
    fall_start(&doll);
}

static void close_limp(void) {
    fall_close(&doll);
    limber_rig_destroy(rig);
}

TestSuite(life, .init = open_limp, .fini = close_limp);

// Tips the standing doll over its heels, then turns it and carries it off.
static transform tip_over(float degrees, float yaw) {
    transform move = {{3, 1, -2}, quat_mul(quat_about(VEC3_UP, yaw), quat_about(VEC3_RIGHT, degrees * DEGREES))};
    for (uint32_t i = 0; i < doll.count; i++)
        doll.places[i] = transform_mul(move, doll.parts[i].place);
    fall_update(&doll, 0.01f);
    return move;
}

Test(life, the_pose_follows_the_bodies_and_ignores_the_animation) {
    fall before = doll;
    fall_bend(&doll, LIMBER_BONE_LEFT_SHOULDER, VEC3_UP, 40);
    transform move = tip_over(90, 1);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        assert_below(distance(doll.joint[bone], transform_point(move, before.joint[bone])), 0.1 * MM);

    uint32_t shin = fall_part(&doll, LIMBER_BONE_RIGHT_LOWER_LEG);
    doll.places[shin].rotation = quat_mul(doll.places[shin].rotation, quat_about(VEC3_RIGHT, -1));
    doll.places[shin].position.x += 0.3f; // A torn joint.
    fall_update(&doll, 0.01f);
    quat knee = limber_pose_get_rotation(limber_ragdoll_get_pose(doll.ragdoll), LIMBER_BONE_RIGHT_LOWER_LEG);
    assert_near(degrees_between(knee, QUAT_IDENTITY), 57.3, 0.1);
    assert_near(distance(doll.joint[LIMBER_BONE_RIGHT_LOWER_LEG], doll.joint[LIMBER_BONE_RIGHT_FOOT]), 0.41, 0.1 * MM);
}

Test(life, the_report_says_where_and_how_to_get_up) {
    for (int face_up = 0; face_up < 2; face_up++) {
        tip_over(face_up ? 90 : -90, 2);
        cr_assert_eq(doll.report.is_face_up, (uint32_t)face_up);
        assert_near(doll.report.yaw, 2, 0.01);
        assert_below(distance(doll.report.hips, doll.joint[LIMBER_BONE_HIPS]), 0.02);
        assert_near(doll.report.hips.y - doll.report.feet.y, 0.2, 0.1);
        assert_near(doll.report.still, 0, 0);
        fall_update(&doll, 0.5f);
        assert_near(doll.report.still, 0.5, 0);
    }
}

Test(life, it_blends_back_with_no_jump_though_the_model_moves_to_where_it_lay) {
    tip_over(90, 2);
    limber_ragdoll_recover(doll.ragdoll);
    cr_assert_eq(doll.count, 0);
    doll.input.model = (transform){doll.report.feet, quat_about(VEC3_UP, doll.report.yaw)};
    int frames = 0;
    for (; doll.report.state != LIMBER_RAGDOLL_ANIMATED && frames < 1000; frames++) {
        fall before = doll;
        fall_update(&doll, 1.0f / 128);
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
            assert_below(distance(doll.joint[bone], before.joint[bone]), frames ? 0.05 : 2 * MM);
    }
    cr_assert_eq(frames, 64);
    assert_below(fall_distance_from_input(&doll), 1e-9);
}

Test(life, it_lies_until_its_lifetime_ends) {
    fall_update(&doll, 1000);
    cr_assert_eq(doll.report.state, LIMBER_RAGDOLL_LIMP);
    fall_set(&doll, "ragdoll.lifetime", 2);
    fall_set(&doll, "ragdoll.blend", 0);
    fall_start(&doll);
    fall_update(&doll, 1.99f);
    cr_assert(doll.report.state == LIMBER_RAGDOLL_LIMP && doll.count > 0);
    fall_update(&doll, 0.02f);
    cr_assert(doll.report.state == LIMBER_RAGDOLL_RECOVERING && doll.count == 0);
    fall_update(&doll, 0);
    cr_assert_eq(doll.report.state, LIMBER_RAGDOLL_ANIMATED);
}

Test(life, a_reset_is_at_once_and_a_second_fall_may_start_from_the_first) {
    tip_over(90, 0);
    vec3 head = doll.joint[LIMBER_BONE_HEAD];
    doll.input.pose = limber_ragdoll_get_pose(doll.ragdoll);
    fall_start(&doll);
    doll.input.pose = doll.pose;
    fall_update(&doll, 0.01f);
    assert_below(distance(doll.joint[LIMBER_BONE_HEAD], head), 0.1 * MM);

    limber_ragdoll_reset(doll.ragdoll);
    cr_assert_eq(doll.count, 0);
    assert_below(distance(limber_pose_get_hips(limber_ragdoll_get_pose(doll.ragdoll)), limber_pose_get_hips(doll.pose)),
                 1e-9);
}

Test(life, it_recovers_from_its_last_good_pose_if_the_engine_blows_up) {
    tip_over(90, 0);
    vec3 head = doll.joint[LIMBER_BONE_HEAD];
    doll.places[5].position.y = NAN;
    fall_update(&doll, 0.01f);
    cr_assert_eq(doll.report.state, LIMBER_RAGDOLL_RECOVERING);
    assert_below(distance(doll.joint[LIMBER_BONE_HEAD], head), 1e-9);
}

static void expect_refusal(limber_ragdoll_input input, const char *cause) {
    limber_error error;
    cr_assert_eq(limber_ragdoll_start(doll.ragdoll, &input, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_ragdoll_update(doll.ragdoll, &input, &error), LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, cause), "%s", error.message);
    cr_assert(doll.count > 0);
}

Test(life, bad_input_is_named_and_changes_nothing) {
    const uint32_t size = sizeof doll.input;
    expect_refusal((limber_ragdoll_input){0}, "limber_ragdoll_input_init");
    expect_refusal((limber_ragdoll_input){size, .scale = 1}, "model");
    expect_refusal((limber_ragdoll_input){size, .model = TRANSFORM_IDENTITY}, "scale");
    expect_refusal((limber_ragdoll_input){size, NULL, TRANSFORM_IDENTITY, 1, .velocity.x = INFINITY}, "velocity");
    expect_refusal((limber_ragdoll_input){size, NULL, TRANSFORM_IDENTITY, 1, .seconds = NAN}, "seconds");
    limber_pose_set_rotation(doll.pose, LIMBER_BONE_LEFT_FOOT, (quat){NAN, 0, 0, 1});
    expect_refusal(doll.input, "leftFoot");

    limber_ragdoll *none = NULL;
    cr_assert_eq(limber_ragdoll_create(rig, NULL, NULL, &none, NULL), LIMBER_ERROR_ARGUMENT);
}

Test(life, a_full_engine_leaves_it_animated) {
    doll.refuses = 1;
    cr_assert_eq(limber_ragdoll_start(doll.ragdoll, &doll.input, NULL), LIMBER_ERROR_MEMORY);
    fall_update(&doll, 0.01f);
    cr_assert_eq(doll.report.state, LIMBER_RAGDOLL_ANIMATED);
}
