// A skeleton whose arms end at the forearm's node.
#include "support/skeleton.h"

Test(handless, the_forearm_is_estimated_and_a_body_reaches_with_it) {
    skeleton bones = skeleton_mannequin();
    for (limber_bone bone = LIMBER_BONE_COUNT - 1; bone >= LIMBER_BONE_LEFT_THUMB_METACARPAL; bone--)
        skeleton_remove(&bones, limber_bone_name(bone));
    skeleton_remove(&bones, "leftHand");
    skeleton_remove(&bones, "rightHand");
    limber_rig *rig = skeleton_rig(&bones, NULL);
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    assert_near(info.lower_arm_length, 0.25, 0.01);

    limber_device devices[] = {
        {.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.61f, 0}, {0, 0, 0, 1}}},
        {.size = sizeof *devices, .role = LIMBER_ROLE_RIGHT_HAND, .pose = {{0.25f, 1.2f, -0.3f}, {0, 0, 0, 1}}},
    };
    limber_input input = {.size = sizeof input, .devices = devices, .device_count = 2};
    limber_body *body = NULL;
    cr_assert_eq(limber_body_create(rig, NULL, &body, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_update(body, &input, NULL), LIMBER_OK);
    limber_role_report hand = {.size = sizeof hand};
    limber_body_get_role_report(body, LIMBER_ROLE_RIGHT_HAND, &hand);
    limber_vec3 joints[LIMBER_BONE_COUNT];
    place_joints(rig, limber_body_get_pose(body), joints);
    assert_near(distance(joints[LIMBER_BONE_RIGHT_LOWER_ARM], hand.target.position), info.lower_arm_length, 1 * MM);
    limber_body_destroy(body);
    limber_rig_destroy(rig);
}

Test(handless, fingers_go_with_their_hand) {
    skeleton bones = skeleton_mannequin();
    limber_bone_override overrides[] = {{LIMBER_BONE_LEFT_HAND, NULL},
                                        {LIMBER_BONE_LEFT_INDEX_PROXIMAL, "leftIndexProximal"},
                                        {LIMBER_BONE_LEFT_RING_PROXIMAL, "leftRingProximal"}};
    limber_rig_options options = {.size = sizeof options, .overrides = overrides, .override_count = 3};
    limber_rig *rig = skeleton_rig(&bones, &options);
    cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_LEFT_INDEX_PROXIMAL), LIMBER_NONE);
    cr_assert_neq(limber_rig_get_bone_node(rig, LIMBER_BONE_RIGHT_INDEX_PROXIMAL), LIMBER_NONE);
    cr_assert_str_eq(limber_rig_get_note(rig, 0), "There is no leftHand, so its fingers are left out.");
    limber_rig_destroy(rig);
}
