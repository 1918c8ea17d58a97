// Animations that turn a node between two bones.
#include "rig/rig_check.h"

// The locals of `moved`, which is `body` in another pose, are read, applied again with other hips, and read back.
static void assert_joints_follow(const skeleton *body, const skeleton *moved, const char *joint, double tolerance) {
    limber_rig *rig = skeleton_rig(body, NULL);
    limber_node nodes[MOST_JOINTS];
    transform locals[MOST_JOINTS], located[LIMBER_BONE_COUNT];
    size_t count = (size_t)body->count;
    skeleton_nodes(moved, nodes);
    for (size_t i = 0; i < count; i++)
        locals[i] = nodes[i].rest;
    limber_pose pose, read;
    limber_rig_read_locals(rig, locals, count, &pose);
    limber_rig_locate_bones(rig, &pose, located, LIMBER_BONE_COUNT);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone bone = lb_bone_on_side(limber_bone_find(joint), side);
        assert_below(distance(located[bone].position, moved->joints[bone].position), tolerance);
    }
    assert_below(degrees_between(located[LIMBER_BONE_HEAD].rotation,
                                 quat_mul(quat_mul(moved->joints[LIMBER_BONE_HEAD].axes,
                                                   quat_inverse(body->joints[LIMBER_BONE_HEAD].axes)),
                                          quat_about(VEC3_UP, PI))),
                 0.01);

    dice dice = {9};
    for (limber_bone bone = 0; bone <= LIMBER_BONE_HEAD; bone++)
        pose.rotation[bone] = roll_rotation(&dice);
    limber_rig_apply_locals(rig, &pose, locals, count);
    limber_rig_read_locals(rig, locals, count, &read);
    assert_below(distance(read.hips, pose.hips), 0.01 * MM);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        assert_below(degrees_between(read.rotation[bone], pose.rotation[bone]), 0.05);
    limber_rig_destroy(rig);
}

Test(spacers, a_pelvis_under_the_hips_swings_the_thighs) {
    const float hips_heights[] = {0.96f, 0.5f}; // As in Character Creator and in MMD.
    dice dice = {2};
    for (size_t i = 0; i < COUNT_OF(hips_heights); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_add(&body, "lowerBody", "hips", (vec3){0, 1.02f, 0});
        skeleton_find(&body, "hips")->position.y = hips_heights[i];
        skeleton_reparent(&body, "leftUpperLeg", "lowerBody");
        skeleton_reparent(&body, "rightUpperLeg", "lowerBody");
        skeleton_roll_axes(&body, &dice);
        for (int turn = 0; turn < 5; turn++) {
            skeleton moved = body;
            skeleton_turn(&moved, "lowerBody", roll_direction(&dice), 30);
            assert_joints_follow(&body, &moved, "leftFoot", 0.1 * MM);
            assert_joints_follow(&body, &moved, "head", 0.02);
        }
    }
}

Test(spacers, thighs_that_hang_from_the_spine_may_stay_behind) {
    skeleton body = skeleton_mannequin();
    skeleton_add(&body, "waist", "hips", (vec3){0, 1.02f, 0});
    skeleton_reparent(&body, "leftUpperLeg", "waist");
    skeleton_reparent(&body, "rightUpperLeg", "waist");
    skeleton moved = body;
    skeleton_find(&moved, "waist")->axes = quat_about(VEC3_RIGHT, 0.3f); // As in Biped, nothing below it moves.
    assert_joints_follow(&body, &moved, "leftFoot", 0.1 * MM);
}

Test(spacers, a_node_on_each_side_tilts_the_hips) {
    skeleton body = skeleton_mannequin();
    skeleton_insert(&body, "extraA", "leftUpperLeg");
    skeleton_insert(&body, "extraB", "rightUpperLeg");
    skeleton moved = body;
    skeleton_turn(&moved, "extraA", VEC3_UP, 30);
    skeleton_turn(&moved, "extraB", VEC3_UP, 30);
    assert_joints_follow(&body, &moved, "leftUpperLeg", 5 * MM);
}

Test(spacers, a_bend_within_a_segment_aims_its_bone) {
    const char *const ends[] = {"head", "leftFoot"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_insert(&body, "helper", ends[i]);
        skeleton moved = body;
        skeleton_turn(&moved, "helper", VEC3_RIGHT, 20);
        assert_joints_follow(&body, &moved, ends[i], 7 * MM); // The segment cannot shorten.
    }
}

Test(spacers, a_node_that_carries_both_arms_turns_the_chest) {
    skeleton body = skeleton_mannequin();
    skeleton_add(&body, "helper", "upperChest", (vec3){0, 1.35f, -0.015f});
    skeleton_reparent(&body, "leftShoulder", "helper");
    skeleton_reparent(&body, "rightShoulder", "helper");
    skeleton_reparent(&body, "neck", "helper");
    skeleton moved = body;
    skeleton_turn(&moved, "helper", VEC3_UP, 30);
    assert_joints_follow(&body, &moved, "leftHand", 1 * MM);
}
