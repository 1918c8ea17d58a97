// Bodies that are not built as the mannequin is: digitigrade legs, and a hips node outside the pelvis.
#include "rig/lower_body.h"
#include "rig/rig_check.h"

static const vec3 STRAY_HIPS[] = {{0, 0.5f, 0}, {0, 0, 0}, {0, 0.9f, -0.4f}, {0, 1.3f, 0}};

static skeleton with_hips_at(vec3 place) {
    skeleton body = skeleton_mannequin();
    skeleton_find(&body, "hips")->position = place;
    return body;
}

Test(lower_body, a_hips_node_outside_the_pelvis_changes_no_joint) {
    skeleton root = with_hips_at(VEC3_ZERO);
    limber_rig *first = skeleton_rig(&root, NULL);
    assert_near(info_of(first).hips_height, 0.96, 0.015);
    dice dice = {3};
    for (size_t i = 0; i < COUNT_OF(STRAY_HIPS); i++) {
        skeleton body = with_hips_at(STRAY_HIPS[i]);
        skeleton_roll_axes(&body, &dice);
        skeleton_insert_root(&body, roll_rotation(&dice), 0.01f);
        limber_rig *rig = skeleton_rig(&body, NULL);
        assert_rest_is_kept(rig);
        limber_pose pose = roll_pose(&dice);
        transform wanted[LIMBER_BONE_COUNT];
        vec3 drawn[LIMBER_BONE_COUNT];
        limber_rig_locate_bones(first, &pose, wanted, LIMBER_BONE_COUNT);
        place_joints(rig, &pose, drawn);
        for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++)
            assert_below(distance(drawn[bone], wanted[bone].position), 0.1 * MM);
        limber_rig_destroy(rig);
    }
    limber_rig_destroy(first);
}

Test(lower_body, such_hips_are_read_back_and_turn_about_the_pelvis_over_an_animation) {
    skeleton body = with_hips_at(VEC3_ZERO);
    limber_rig *rig = skeleton_rig(&body, NULL);
    transform locals[LIMBER_BONE_COUNT];
    dice dice = {4};
    limber_pose pose = roll_pose(&dice), read;
    limber_rig_write_locals(rig, &pose, locals, LIMBER_BONE_COUNT);
    limber_rig_read_locals(rig, locals, LIMBER_BONE_COUNT, &read);
    assert_below(distance(read.hips, pose.hips), 0.01 * MM);

    read.rotation[LIMBER_BONE_HIPS] = roll_rotation(&dice);
    limber_rig_apply_locals(rig, &read, locals, LIMBER_BONE_COUNT);
    limber_rig_read_locals(rig, locals, LIMBER_BONE_COUNT, &read);
    assert_below(distance(read.hips, pose.hips), 0.01 * MM);
    limber_rig_destroy(rig);
}

static void assert_stands_as_modelled(const skeleton *body, float paw) {
    limber_rig *rig = skeleton_rig(body, NULL);
    const rest_body *rest = lb_rig_rest_body(rig);
    cr_assert(is_digitigrade(rest));
    assert_near(rest->eye_height, 1.61, 0.01);
    assert_near(rest->foot[LIMBER_LEFT].ankle.y, 0.3, 0.01);
    assert_near(rest->foot[LIMBER_LEFT].ball.z, -paw, 0.03);
    assert_near(rest->foot[LIMBER_LEFT].heel.z, -paw, 0.08);
    assert_rest_is_kept(rig);
    assert_poses_carry_over(rig);
    limber_rig_destroy(rig);
}

Test(lower_body, digitigrade_legs_stand_as_modelled) {
    skeleton body = skeleton_digitigrade();
    assert_stands_as_modelled(&body, 0.12f);
    limber_rig *rig = skeleton_rig(&body, NULL);
    cr_assert_eq(info_of(rig).note_count, 0);
    limber_rig_destroy(rig);

    skeleton off_the_floor = body;
    for (int32_t i = 0; i < body.count; i++)
        off_the_floor.joints[i].position.y -= 0.96f;
    assert_stands_as_modelled(&off_the_floor, 0.12f);

    skeleton bird = body;
    skeleton_find(&bird, "leftLowerLeg")->position.z = skeleton_find(&bird, "rightLowerLeg")->position.z = -0.3f;
    assert_stands_as_modelled(&bird, 0.12f);

    skeleton_remove(&body, "leftToes");
    skeleton_remove(&body, "rightToes");
    assert_stands_as_modelled(&body, 0.12f);
}

Test(lower_body, a_stride_is_not_digitigrade) {
    skeleton body = skeleton_mannequin();
    skeleton_turn(&body, "leftUpperLeg", VEC3_RIGHT, -35);
    skeleton_turn(&body, "leftLowerLeg", VEC3_RIGHT, 70);
    limber_rig *rig = skeleton_rig(&body, NULL);
    cr_assert_not(is_digitigrade(lb_rig_rest_body(rig)));
    cr_assert(has_note(rig, "straightened"));
    limber_rig_destroy(rig);
}

Test(lower_body, the_info_says_whether_the_rest_is_upright) {
    for (int kicks = 0; kicks < 2; kicks++) {
        skeleton body = skeleton_mannequin();
        skeleton_turn(&body, "leftUpperLeg", VEC3_RIGHT, kicks ? -90 : 0);
        limber_rig *rig = skeleton_rig(&body, NULL);
        limber_rig_info info = {.size = sizeof info};
        limber_rig_get_info(rig, &info);
        cr_assert_eq(info.rests_upright, !kicks);
        limber_rig_destroy(rig);
    }
}
