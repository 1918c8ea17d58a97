// Poses reach a host's skeleton, and come back, however it is expressed.
#include "rig/rig_check.h"

static const quat z_up_root = {-0.70710678f, 0, 0, 0.70710678f};

// Plays the same poses on a skeleton and on the plain mannequin.
static void assert_moves_as_mannequin(const skeleton *body) {
    limber_rig *plain = NULL;
    cr_assert_eq(limber_rig_create_mannequin(NULL, &plain, NULL), LIMBER_OK);
    limber_rig *rig = skeleton_rig(body, NULL);
    dice dice = {1};
    for (int frame = 0; frame < 4; frame++) {
        limber_pose pose = roll_pose(&dice);
        vec3 expected[LIMBER_BONE_COUNT];
        vec3 joints[LIMBER_BONE_COUNT];
        place_joints(plain, &pose, expected);
        place_joints(rig, &pose, joints);
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
            assert_below(distance(joints[bone], expected[bone]), 0.1 * MM);
    }
    assert_poses_carry_over(rig);
    assert_rest_is_kept(rig);
    limber_rig_destroy(rig);
    limber_rig_destroy(plain);
}

Test(locals, the_identity_pose_is_a_t_pose_facing_negative_z) {
    skeleton body = skeleton_mannequin();
    limber_rig *rig = skeleton_rig(&body, NULL);
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.hips = body.joints[LIMBER_BONE_HIPS].position;
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(rig, &pose, joints);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        vec3 modelled = body.joints[bone].position;
        assert_below(distance(joints[bone], (vec3){-modelled.x, modelled.y, -modelled.z}), 0.01 * MM);
    }
    limber_rig_destroy(rig);
}

Test(locals, rest_axes_do_not_matter) {
    dice dice = {2};
    for (int variant = 0; variant < 50; variant++) {
        skeleton body = skeleton_mannequin();
        skeleton_roll_axes(&body, &dice);
        assert_moves_as_mannequin(&body);
    }
}

Test(locals, an_a_pose_moves_as_a_t_pose) {
    for (int degrees = -15; degrees <= 90; degrees += 15) {
        skeleton body = skeleton_mannequin();
        skeleton_lower_arms(&body, (float)degrees);
        assert_moves_as_mannequin(&body);
    }
}

Test(locals, a_turned_and_scaled_root_and_helper_nodes_do_not_matter) {
    dice dice = {3};
    skeleton body = skeleton_mannequin();
    skeleton_insert_helpers(&body, &dice);
    skeleton_insert_root(&body, z_up_root, 0.01f);
    assert_moves_as_mannequin(&body);
}

Test(locals, units_heading_and_up_axis_do_not_matter) {
    const quat turns[] = {quat_about(VEC3_UP, PI), quat_about(VEC3_UP, PI / 2), quat_about(VEC3_UP, 0.6f),
                          quat_inverse(z_up_root), quat_about(VEC3_BACK, PI)};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_transform(&body, turns[i], i % 2 ? 100.0f : 1000.0f);
        assert_moves_as_mannequin(&body);
    }
}

Test(locals, limbs_may_be_parented_anywhere) {
    dice dice = {4};
    skeleton body = skeleton_mannequin();
    skeleton_insert_root(&body, z_up_root, 0.01f);
    skeleton_reparent(&body, "leftFoot", "root");
    skeleton_reparent(&body, "rightFoot", "hips");
    skeleton_reparent(&body, "leftShoulder", "neck");
    skeleton_reparent(&body, "rightShoulder", "neck");
    skeleton_roll_axes(&body, &dice);
    assert_moves_as_mannequin(&body);

    limber_rig *rig = skeleton_rig(&body, NULL);
    cr_assert(lb_rig_moves_node(rig, LIMBER_BONE_LEFT_FOOT) && lb_rig_moves_node(rig, LIMBER_BONE_HIPS));
    cr_assert(!lb_rig_moves_node(rig, LIMBER_BONE_LEFT_TOES) && !lb_rig_moves_node(rig, body.count - 1));
    cr_assert(has_note(rig, "leftFoot is not parented to leftLowerLeg"));
    limber_rig_destroy(rig);
}

Test(locals, mirrored_nodes_carry_poses) {
    static const vec3 mirrors[] = {{-1, -1, -1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}, {-1, -1, 1}};
    dice dice = {5};
    for (size_t i = 0; i < COUNT_OF(mirrors); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_roll_axes(&body, &dice);
        limber_node nodes[MOST_JOINTS];
        skeleton_nodes(&body, nodes);
        nodes[LIMBER_BONE_RIGHT_UPPER_ARM].scale = mirrors[i];
        limber_rig *rig = NULL;
        cr_assert_eq(limber_rig_create(nodes, (size_t)body.count, NULL, &rig, NULL), LIMBER_OK);
        assert_poses_carry_over(rig);
        assert_rest_is_kept(rig);
        limber_rig_destroy(rig);
    }
}

Test(locals, an_unmapped_bone_turns_the_bones_below_it) {
    skeleton body = skeleton_mannequin();
    skeleton_remove(&body, "upperChest");
    skeleton_remove(&body, "neck");
    limber_rig *rig = skeleton_rig(&body, NULL);
    assert_poses_carry_over(rig);

    limber_pose pose;
    lb_pose_clear(&pose);
    pose.rotation[LIMBER_BONE_UPPER_CHEST] = quat_about(VEC3_UP, 0.5f);
    transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(rig, &pose, bones, LIMBER_BONE_COUNT);
    assert_below(distance(bones[LIMBER_BONE_NECK].position, bones[LIMBER_BONE_CHEST].position), 1e-9);
    assert_below(degrees_between(bones[LIMBER_BONE_HEAD].rotation, pose.rotation[LIMBER_BONE_UPPER_CHEST]), 0.001);
    limber_rig_destroy(rig);
}

Test(locals, motion_of_other_nodes_is_folded_into_the_bones) {
    skeleton body = skeleton_mannequin();
    skeleton_insert(&body, "twist", "leftHand");
    skeleton_insert_root(&body, QUAT_IDENTITY, 1);
    limber_rig *rig = skeleton_rig(&body, NULL);
    limber_pose pose;
    transform locals[MOST_JOINTS];
    limber_rig_get_rest_pose(rig, &pose);
    cr_assert_eq(limber_rig_write_locals(rig, &pose, locals, (size_t)body.count), LIMBER_OK);
    locals[body.count - 2].rotation = quat_about(VEC3_RIGHT, 0.5f);
    locals[body.count - 1].position.x = 3;

    cr_assert_eq(limber_rig_read_locals(rig, locals, (size_t)body.count, &pose), LIMBER_OK);
    assert_below(degrees_between(pose.rotation[LIMBER_BONE_LEFT_HAND], quat_about(VEC3_RIGHT, -0.5f)), 0.001);
    assert_near(pose.hips.x, 3, 0.01 * MM);
    cr_assert_eq(limber_rig_read_locals(rig, locals, 3, &pose), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_rig_write_locals(rig, &pose, locals, 3), LIMBER_ERROR_ARGUMENT);
    limber_rig_destroy(rig);
}
