// Real avatars and captures map as expected, and measure as they should.
#include "rig/rig_check.h"

#include <stdio.h>

static limber_avatar *load(const char *name) {
    limber_avatar *avatar = NULL;
    limber_error error;
    limber_status status = limber_avatar_load_file(shared_file(name), NULL, &avatar, &error);
    cr_assert_eq(status, LIMBER_OK, "%s", error.message);
    return avatar;
}

// `eye_height` is a rough figure from the head joint's height, which catches a wrong unit or floor.
static void assert_file(const char *name, const expected_map *map, float eye_height) {
    limber_avatar *avatar = load(name);
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    assert_map(rig, map);
    assert_poses_carry_over(rig);
    assert_rest_is_kept(rig);
    assert_near(info_of(rig).eye_height, eye_height, 0.05 * eye_height);
    limber_avatar_destroy(avatar);
}

#define MIXAMO_MAP(prefix)                                                                                 \
    {                                                                                                      \
        "Left", "Right",                                                                                   \
            prefix "Hips," prefix "Spine," prefix "Spine1," prefix "Spine2," prefix "Neck," prefix "Head", \
            prefix "*Shoulder," prefix "*Arm," prefix "*ForeArm," prefix "*Hand",                          \
            prefix "*UpLeg," prefix "*Leg," prefix "*Foot," prefix "*ToeBase",                             \
            .fingers = FINGERS(prefix "*Hand", "Thumb", "Index", "Middle", "Ring", "Pinky", "", "")        \
    }

Test(files, rigify) {
    expected_map map = {"L",
                        "R",
                        "DEF-hips,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-neck,DEF-head",
                        "DEF-shoulder.*,DEF-upper_arm.*,DEF-forearm.*,DEF-hand.*",
                        "DEF-thigh.*,DEF-shin.*,DEF-foot.*,DEF-toe.*",
                        .fingers = FINGERS("DEF-", "thumb", "f_index", "f_middle", "f_ring", "f_pinky", ".0", ".*")};
    assert_file("data/avatars/AnimationLibrary_Godot_Standard.gltf", &map, 1.66f);
}

Test(files, nearly_meaningless_names) {
    expected_map map = {
        "L",
        "R",
        "Skeleton_torso_joint_1,Skeleton_torso_joint_2,torso_joint_3,,Skeleton_neck_joint_1,Skeleton_neck_joint_2",
        ",Skeleton_arm_joint_L__4_,Skeleton_arm_joint_L__3_,Skeleton_arm_joint_L__2_",
        "leg_joint_*_1,leg_joint_*_2,leg_joint_*_3,leg_joint_*_5",
        .right_arm = ",Skeleton_arm_joint_R,Skeleton_arm_joint_R__2_,Skeleton_arm_joint_R__3_"};
    assert_file("data/avatars/cesium_man.glb", &map, 1.3f);
}

Test(files, a_chibi_with_controls) {
    expected_map map = {"l", "r", "hips,spine,chest,,,head", ",upperarm.*,lowerarm.*,hand.*",
                        .leg = "upperleg.*,lowerleg.*,foot.*,toes.*"};
    assert_file("data/avatars/kaykit_knight.glb", &map, 1.5f);
}

Test(files, mixamo_names) {
    expected_map map = MIXAMO_MAP("");
    map.eye = "*Eye";
    assert_file("data/avatars/valid_f_cm.glb", &map, 1.59f);
    map = (expected_map){"Left",
                         "Right",
                         "Hips,Spine,Chest,UpperChest,Neck,Head",
                         map.arm,
                         "*UpLeg,*Leg,*Foot,*Toes",
                         .fingers = {"*HandThumb1,*HandThumb2", FINGER("*HandIndex", "")}};
    assert_file("data/avatars/kenney_mixamo_names.glb", &map, 3.1f);
}

Test(files, nodes_saved_in_mid_jump) {
    expected_map map = {"l",
                        "r",
                        "pelvis,spine_01,spine_02,,neck_01,head",
                        "clavicle.*,upperarm.*,lowerarm.*,hand.*",
                        "thigh.*,calf.*,foot.*,ball.*",
                        .fingers = {FINGER("thumb_0", ".*"), FINGER("index_0", ".*"), FINGER("middle_0", ".*"),
                                    FINGER("ring_0", ".*")}};
    assert_file("data/avatars/mannequiny.glb", &map, 1.68f);
}

Test(files, unreal) {
    expected_map map = {"l",
                        "r",
                        "pelvis,spine_01,spine_02,spine_03,neck_01,head",
                        "clavicle_*,upperarm_*,lowerarm_*,hand_*",
                        "thigh_*,calf_*,foot_*,ball_*",
                        .fingers = FINGERS("", "thumb", "index", "middle", "ring", "pinky", "_0", "_*")};
    assert_file("data/avatars/ue_clips_addon.glb", &map, 1.64f);
    assert_file("data/avatars/ue_female.glb", &map, 1.64f);
    assert_file("data/avatars/ue_male.glb", &map, 1.64f);
    assert_file("data/avatars/ue_sintel.glb", &map, 1.64f);
}

Test(files, vrm_with_mixamo_names) {
    expected_map map = MIXAMO_MAP("mixamorig:");
    assert_file("data/avatars/vrm0_cool_banana.vrm", &map, 1.4f);
    assert_file("data/avatars/vrm0_zombie.vrm", &map, 1.67f);
    map.leg = "mixamorig:*UpLeg,mixamorig:*Leg,mixamorig:*Foot";
    assert_file("data/avatars/vrm0_chill_penguin.vrm", &map, 1.43f);
}

Test(files, vrm_with_blender_names) {
#define BLENDER(finger) finger ".proximal.*," finger ".intermediate.*," finger ".distal.*"
    expected_map map = {
        "L",
        "R",
        "hips,spine,chest,,neck,head",
        "shoulder.*,upper_arm.*,lower_arm.*,hand.*",
        "upper_leg.*,lower_leg.*,foot.*,toes.*",
        "eye.*",
        .fingers = {BLENDER("thumb"), BLENDER("index"), BLENDER("middle"), BLENDER("ring"), BLENDER("little")}};
    assert_file("data/avatars/vrm0_robot.vrm", &map, 1.59f);
    assert_file("data/avatars/vrm1_uvtest.vrm", &map, 1.59f);
    map = (expected_map){"L", "R", map.trunk, map.arm, .leg = "upper_leg.*,lower_leg.*,foot.*"};
    assert_file("data/avatars/vrm0_farmgurl.vrm", &map, 0.87f);
    map.arm = ",upper_arm.*,lower_arm.*,hand.*";
    assert_file("data/avatars/vrm0_minimal.vrm", &map, 1.83f);
}

Test(files, vrm_with_other_names) {
    expected_map voxels = {"Left",
                           "Right",
                           "Hips,Spine,Chest,,Neck,Head",
                           "* shoulder,* arm,* elbow,* wrist",
                           "* leg,* knee,* ankle,* toe",
                           .fingers = {"", "IndexFinger1_#,IndexFinger2_#", FINGER("MiddleFinger", "_#"),
                                       FINGER("RingFinger", "_#"), FINGER("LittleFinger", "_#")}};
    assert_file("data/avatars/vrm0_cryptovoxels.vrm", &voxels, 1.34f);
    expected_map godette = {"l_Armature",
                            "r_Armature",
                            "pelvis_Armature,tummy_Armature,chest_Armature,,neck_Armature,head_Armature",
                            "shoulder.*,upper_arm.*,lowerarm.*,hand.*",
                            "thigh.*,shin.*,foot.*,toes.*",
                            .fingers = {FINGER("thumb.", ".*"), "Finger.*,Finger.001.*,Finger.002.*",
                                        "f2a.*,f2b.*,f2c.*", "", "f3a.*,f3b.*,f3c.*"}};
    assert_file("data/avatars/vrm0_godette.vrm", &godette, 1.126f);
}

Test(files, vrma) {
#define VRM(finger) "*" finger "Proximal,*" finger "Intermediate,*" finger "Distal"
    expected_map idle = {"l", "r", "root,torso_2,torso_4,torso_7,neck_1,ENDSITE",
                         "*_shoulder,*_up_arm,*_low_arm,*_hand", .leg = "*_up_leg,*_low_leg,*_foot,*_toes"};
    assert_file("data/avatars/vrma_idle_loop.vrma", &idle, 1.61f);
    expected_map test = {"left",
                         "right",
                         "hips,spine,chest,,neck,head",
                         "*Shoulder,*UpperArm,*LowerArm,*Hand",
                         "*UpperLeg,*LowerLeg,*Foot,*Toes",
                         .fingers = {"*ThumbMetacarpal,*ThumbProximal,*ThumbDistal", VRM("Index"), VRM("Middle"),
                                     VRM("Ring"), VRM("Little")}};
    assert_file("data/avatars/vrma_test.vrma", &test, 1.62f);
}

Test(files, captures) {
    expected_map xsens = {"Left", "Right", "Hips,Chest,Chest2,Chest4,Neck,Head", "*Collar,*Shoulder,*Elbow,*Wrist",
                          .leg = "*Hip,*Knee,*Ankle,*Toe"};
    assert_file("data/bvh/100style.bvh", &xsens, 1.7f);
    expected_map map = {"Left", "Right", "Hips,ToSpine,Spine,Spine1,Neck,Head", "*Shoulder,*Arm,*ForeArm,*Hand",
                        .leg = "*UpLeg,*Leg,*Foot,*ToeBase"};
    assert_file("data/bvh/accad.bvh", &map, 1.8f);
    map.trunk = "Hips,LowerBack,Spine,Spine1,Neck,Head";
    map.fingers[0] = "#Thumb";
    map.fingers[1] = "*HandIndex1";
    assert_file("data/bvh/cmu_motionbuilder.bvh", &map, 1.47f);
    expected_map daz = {
        "left",
        "right",
        "hip,abdomen,chest,,neck,head",
        "#Collar,#Shldr,#ForeArm,#Hand",
        "#Thigh,#Shin,#Foot",
        "*Eye",
        .fingers = {"#Thumb1,#Thumb2", "#Index1,#Index2", "#Mid1,#Mid2", "#Ring1,#Ring2", "#Pinky1,#Pinky2"}};
    assert_file("data/bvh/cmu_daz.bvh", &daz, 1.55f);
}

Test(files, a_capture_on_the_floor_keeps_its_floor_and_eyes) {
    limber_avatar *avatar = load("data/mocap/check/cmu_02_01.bvh");
    limber_rig_info info = info_of(limber_avatar_get_rig(avatar));
    assert_near(info.ankle_height, 0.063, 5 * MM);
    assert_near(info.hips_height, 0.931, 1 * MM);
    assert_below(distance(info.eye_offset, (vec3){0, 0.07f, -0.09f}), 0.01 * MM);
    limber_avatar_destroy(avatar);
}

Test(files, a_body_without_elbows_or_knees_is_refused) {
    limber_avatar *avatar = NULL;
    limber_error error;
    cr_assert_eq(limber_avatar_load_file(shared_file("data/avatars/kenney_soldier.glb"), NULL, &avatar, &error),
                 LIMBER_ERROR_RIG);
    cr_assert_not_null(
        strstr(error.message, "for leftLowerArm, rightLowerArm, leftLowerLeg, leftFoot, rightLowerLeg, rightFoot"),
        "%s", error.message);
}

// A rig of the same nodes, without the file's table and perhaps without their names.
static limber_rig *search_again(const limber_rig *rig, bool keep_names) {
    limber_node nodes[2 * MOST_JOINTS];
    size_t count = info_of(rig).node_count;
    cr_assert_leq(count, COUNT_OF(nodes));
    for (size_t i = 0; i < count; i++) {
        nodes[i].size = sizeof nodes[i];
        (void)limber_rig_get_node(rig, (int32_t)i, &nodes[i]);
        nodes[i].name = keep_names ? nodes[i].name : NULL;
    }
    limber_rig *again = NULL;
    limber_error error;
    limber_status status = limber_rig_create(nodes, count, NULL, &again, &error);
    cr_assert_eq(status, LIMBER_OK, "%s", error.message);
    return again;
}

// The tables that their authors made are an independent check of the search.
Test(files, limbs_are_found_again_without_the_table_and_without_names) {
    static const char *const names[] = {"vrm0_chill_penguin", "vrm0_cool_banana", "vrm0_cryptovoxels", "vrm0_farmgurl",
                                        "vrm0_godette",       "vrm0_robot",       "vrm0_zombie",       "vrm1_uvtest"};
    static const limber_bone bones[] = {LIMBER_BONE_HIPS,
                                        LIMBER_BONE_SPINE,
                                        LIMBER_BONE_HEAD,
                                        LIMBER_BONE_LEFT_UPPER_ARM,
                                        LIMBER_BONE_LEFT_LOWER_ARM,
                                        LIMBER_BONE_LEFT_HAND,
                                        LIMBER_BONE_RIGHT_UPPER_LEG,
                                        LIMBER_BONE_RIGHT_LOWER_LEG,
                                        LIMBER_BONE_RIGHT_FOOT};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        char path[64];
        (void)snprintf(path, sizeof path, "data/avatars/%s.vrm", names[i / 2]);
        limber_avatar *avatar = load(path);
        const limber_rig *rig = limber_avatar_get_rig(avatar);
        limber_rig *again = search_again(rig, i % 2 == 0);
        for (size_t b = 0; b < COUNT_OF(bones); b++)
            cr_expect_eq(limber_rig_get_bone_node(again, bones[b]), limber_rig_get_bone_node(rig, bones[b]),
                         "%s of %s, %s names", limber_bone_name(bones[b]), path, i % 2 ? "without" : "with");
        limber_rig_destroy(again);
        limber_avatar_destroy(avatar);
    }
}
