// The common naming schemes, with their twist bones and decoys, map as expected.
#include "rig/rig_check.h"

#include <stdio.h>

// A node that is no bone. Names may hold a '*' for both sides.
typedef struct extra_node {
    enum { ABOVE, BESIDE } how; // Halfway between `at` and its parent, or at the same place as `at`.
    const char *name, *at;
    const char *parent; // For one that is beside.
} extra_node;

static node_name on_side(const expected_map *map, const char *pattern, limber_side side) {
    expected_map one = {.left = map->left, .right = map->right, .eye = pattern};
    return expected_name(&one, LIMBER_BONE_LEFT_EYE + side);
}

static void add_extra(skeleton *body, const expected_map *map, const extra_node *extra) {
    for (limber_side side = 0; side < (strchr(extra->name, '*') ? SIDE_COUNT : 1); side++) {
        node_name name = on_side(map, extra->name, side);
        node_name at = on_side(map, extra->at, side);
        node_name parent = on_side(map, extra->parent, side);
        if (extra->how == ABOVE)
            skeleton_insert(body, name.text, at.text);
        else
            skeleton_add(body, name.text, parent.text, skeleton_find(body, at.text)->position);
    }
}

// The mannequin under a root, with the map's names and only its bones. `extras` ends with a nameless one.
static skeleton dress(const expected_map *map, const extra_node *extras) {
    skeleton body = skeleton_mannequin();
    for (limber_bone bone = LIMBER_BONE_COUNT - 1; bone >= 0; bone--) {
        node_name name = expected_name(map, bone);
        if (name.text[0] == '\0')
            skeleton_remove(&body, limber_bone_name(bone));
        else
            skeleton_rename(&body, limber_bone_name(bone), name.text);
    }
    skeleton_insert_root(&body, QUAT_IDENTITY, 1);
    for (; extras && extras->name; extras++)
        add_extra(&body, map, extras);
    return body;
}

static void assert_maps_to(skeleton body, const expected_map *map) {
    for (int posed = 0; posed < 2; posed++) {
        limber_rig *rig = skeleton_rig(&body, NULL);
        assert_map(rig, map);
        assert_poses_carry_over(rig);
        limber_rig_destroy(rig);
        skeleton_turn(&body, expected_name(map, LIMBER_BONE_LEFT_UPPER_ARM).text, VEC3_BACK, -45);
        skeleton_turn(&body, expected_name(map, LIMBER_BONE_RIGHT_UPPER_ARM).text, VEC3_BACK, 45);
        skeleton_transform(&body, quat_about(VEC3_UP, PI), 100);
    }
}

Test(schemes, vroid) {
    expected_map map = {"L",
                        "R",
                        "J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_UpperChest,J_Bip_C_Neck,J_Bip_C_Head",
                        "J_Bip_*_Shoulder,J_Bip_*_UpperArm,J_Bip_*_LowerArm,J_Bip_*_Hand",
                        "J_Bip_*_UpperLeg,J_Bip_*_LowerLeg,J_Bip_*_Foot,J_Bip_*_ToeBase",
                        "J_Adj_*_FaceEye",
                        .fingers = FINGERS("J_Bip_*_", "Thumb", "Index", "Middle", "Ring", "Little", "", "")};
    extra_node extras[] = {{BESIDE, "J_Sec_*_Bust1", "J_Bip_*_Shoulder", "J_Bip_C_UpperChest"},
                           {BESIDE, "J_Sec_*_SkirtBack0", "J_Bip_*_LowerLeg", "J_Bip_*_UpperLeg"},
                           {BESIDE, "J_Adj_*_FaceEyeSet", "J_Adj_*_FaceEye", "J_Bip_C_Head"},
                           {BESIDE, "Head", "root", "root"},
                           {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, mixamo) {
    expected_map map = {
        "Left",
        "Right",
        "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine1,mixamorig:Spine2,mixamorig:Neck,mixamorig:Head",
        "mixamorig:*Shoulder,mixamorig:*Arm,mixamorig:*ForeArm,mixamorig:*Hand",
        "mixamorig:*UpLeg,mixamorig:*Leg,mixamorig:*Foot,mixamorig:*ToeBase",
        "mixamorig:*Eye",
        .fingers = FINGERS("mixamorig:*Hand", "Thumb", "Index", "Middle", "Ring", "Pinky", "", "")};
    extra_node extras[] = {{ABOVE, "HipsHelper", "mixamorig:Hips", NULL},
                           {ABOVE, "*ArmRoll", "mixamorig:*ForeArm", NULL},
                           {ABOVE, "*ForeArmRoll", "mixamorig:*Hand", NULL},
                           {BESIDE, "mixamorig:*HandIndex4", "mixamorig:*HandIndex3", "mixamorig:*HandIndex3"},
                           {BESIDE, "mixamorig:*Toe_End", "mixamorig:*ToeBase", "mixamorig:*ToeBase"},
                           {BESIDE, "mixamorig:HeadTop_End", "mixamorig:Head", "mixamorig:Head"},
                           {BESIDE, "*HandTarget", "mixamorig:*Hand", "root"},
                           {BESIDE, "*Foot", "mixamorig:*Foot", "root"},
                           {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, assimps_fbx_pivots_are_no_bones) {
    expected_map map = {"Left", "Right", "Hips,Spine,Spine1,Spine2,Neck,Head", "*Shoulder,*Arm,*ForeArm,*Hand",
                        .leg = "*UpLeg,*Leg,*Foot,*ToeBase"};
    skeleton body = dress(&map, NULL);
    for (int32_t i = body.count - 1; i >= 0; i--) {
        skeleton_joint joint = body.joints[i];
        if (joint.parent == LIMBER_NONE)
            continue;
        node_name pivot;
        (void)snprintf(pivot.text, sizeof pivot.text, "%.20s_$AssimpFbx$_Translation", joint.name);
        skeleton_insert(&body, pivot.text, joint.name);
        skeleton_find(&body, pivot.text)->position = joint.position;
    }
    assert_maps_to(body, &map);
}

Test(schemes, unreal_5) {
    expected_map map = {"l",
                        "r",
                        "pelvis,spine_01,spine_03,spine_05,neck_01,head",
                        "clavicle_*,upperarm_*,lowerarm_*,hand_*",
                        "thigh_*,calf_*,foot_*,ball_*",
                        .fingers = FINGERS("", "thumb", "index", "middle", "ring", "pinky", "_0", "_*")};
    extra_node extras[] = {{ABOVE, "spine_02", "spine_03", NULL},
                           {ABOVE, "spine_04", "spine_05", NULL},
                           {ABOVE, "neck_02", "head", NULL},
                           {ABOVE, "index_metacarpal_*", "index_01_*", NULL},
                           {ABOVE, "pinky_metacarpal_*", "pinky_01_*", NULL},
                           {BESIDE, "upperarm_twist_01_*", "lowerarm_*", "upperarm_*"},
                           {BESIDE, "lowerarm_twist_01_*", "hand_*", "lowerarm_*"},
                           {BESIDE, "wrist_inner_*", "hand_*", "hand_*"},
                           {BESIDE, "ankle_fwd_*", "foot_*", "foot_*"},
                           {BESIDE, "calf_knee_*", "calf_*", "calf_*"},
                           {BESIDE, "ik_foot_root", "root", "root"},
                           {BESIDE, "ik_foot_*", "foot_*", "ik_foot_root"},
                           {BESIDE, "ik_hand_gun", "hand_r", "root"},
                           {BESIDE, "ik_hand_*", "hand_*", "ik_hand_gun"},
                           {BESIDE, "center_of_mass", "root", "root"},
                           {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, rigify) {
    expected_map map = {"L",
                        "R",
                        "DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-spine.004,DEF-spine.006",
                        "DEF-shoulder.*,DEF-upper_arm.*,DEF-forearm.*,DEF-hand.*",
                        "DEF-thigh.*,DEF-shin.*,DEF-foot.*,DEF-toe.*",
                        "DEF-eye.*",
                        "DEF-jaw",
                        .fingers = FINGERS("DEF-", "thumb", "f_index", "f_middle", "f_ring", "f_pinky", ".0", ".*")};
    extra_node extras[] = {{ABOVE, "DEF-spine.005", "DEF-spine.006", NULL},
                           {ABOVE, "DEF-upper_arm.*.001", "DEF-forearm.*", NULL},
                           {ABOVE, "DEF-forearm.*.001", "DEF-hand.*", NULL},
                           {ABOVE, "DEF-thigh.*.001", "DEF-shin.*", NULL},
                           {ABOVE, "DEF-shin.*.001", "DEF-foot.*", NULL},
                           {ABOVE, "DEF-palm.01.*", "DEF-f_index.01.*", NULL},
                           {BESIDE, "DEF-pelvis.*", "DEF-spine", "DEF-spine"},
                           {BESIDE, "DEF-breast.*", "DEF-shoulder.*", "DEF-spine.003"},
                           {BESIDE, "torso", "DEF-spine", "root"},
                           {BESIDE, "hips", "DEF-spine", "torso"},
                           {BESIDE, "head", "DEF-spine.006", "torso"},
                           {BESIDE, "ORG-thigh.*", "DEF-thigh.*", "torso"},
                           {BESIDE, "ORG-shin.*", "DEF-shin.*", "ORG-thigh.*"},
                           {BESIDE, "ORG-foot.*", "DEF-foot.*", "ORG-shin.*"},
                           {BESIDE, "MCH-upper_arm_ik.*", "DEF-upper_arm.*", "DEF-shoulder.*"},
                           {BESIDE, "MCH-forearm_ik.*", "DEF-forearm.*", "MCH-upper_arm_ik.*"},
                           {BESIDE, "MCH-hand_ik.*", "DEF-hand.*", "MCH-forearm_ik.*"},
                           {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, rigifys_metarig_has_its_head_above_the_face) {
    expected_map map = {"L",
                        "R",
                        "spine.000,spine.001,spine.002,spine.003,spine.004,spine.006",
                        "shoulder.*,upper_arm.*,forearm.*,hand.*",
                        "thigh.*,shin.*,foot.*,toe.*",
                        .eye = "eye.*"};
    skeleton body = dress(&map, NULL);
    skeleton_add(&body, "face", "spine.006", skeleton_find(&body, "spine.006")->position);
    skeleton_reparent(&body, "eye.L", "face");
    skeleton_reparent(&body, "eye.R", "face");
    assert_maps_to(body, &map);
}

Test(schemes, blender) {
    expected_map map = {"Left",
                        "Right",
                        "Hips,Spine,Chest,,Neck,Head",
                        "* shoulder,* arm,* elbow,* wrist",
                        "* leg,* knee,* ankle,* toe",
                        .eye = "Eye_*"};
    assert_maps_to(dress(&map, NULL), &map);
}

Test(schemes, both_versions_of_vrm_name_the_same_thumb_joints) {
    expected_map map = {"left", "right", "hips,spine,,,,head", ",*UpperArm,*LowerArm,*Hand",
                        .leg = "*UpperLeg,*LowerLeg,*Foot"};
    map.fingers[0] = "*ThumbMetacarpal,*ThumbProximal,*ThumbDistal";
    assert_maps_to(dress(&map, NULL), &map);
    map.fingers[0] = "*ThumbProximal,*ThumbIntermediate,*ThumbDistal";
    assert_maps_to(dress(&map, NULL), &map);
}

Test(schemes, daz_genesis) {
    expected_map map = {"l",
                        "r",
                        "hip,abdomenLower,chestLower,chestUpper,neckLower,head",
                        "*Collar,*ShldrBend,*ForearmBend,*Hand",
                        "*ThighBend,*Shin,*Foot,*Toe",
                        "*Eye",
                        "lowerJaw",
                        .fingers = FINGERS("*", "Thumb", "Index", "Mid", "Ring", "Pinky", "", "")};
    extra_node extras[] = {{ABOVE, "abdomenUpper", "chestLower", NULL},
                           {ABOVE, "neckUpper", "head", NULL},
                           {ABOVE, "*ShldrTwist", "*ForearmBend", NULL},
                           {ABOVE, "*ForearmTwist", "*Hand", NULL},
                           {ABOVE, "*ThighTwist", "*Shin", NULL},
                           {ABOVE, "*Metatarsals", "*Toe", NULL},
                           {ABOVE, "*Carpal1", "*Index1", NULL},
                           {BESIDE, "*BigToe", "*Toe", "*Toe"},
                           {BESIDE, "*EyelidUpper", "*Eye", "head"},
                           {BESIDE, "pelvis", "hip", "hip"},
                           {0}};
    skeleton body = dress(&map, extras);
    skeleton_reparent(&body, "lThighBend", "pelvis");
    skeleton_reparent(&body, "rThighBend", "pelvis");
    assert_maps_to(body, &map);
}

Test(schemes, cmu_acclaim) {
    expected_map map = {"l", "r", "base,lowerback,upperback,thorax,lowerneck,head", "*clavicle,*humerus,*radius,*hand",
                        .leg = "*femur,*tibia,*foot,*toes"};
    extra_node extras[] = {{ABOVE, "*hipjoint", "*femur", NULL}, {ABOVE, "*wrist", "*hand", NULL}, {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, xsens) {
    expected_map map = {"Left", "Right", "Hips,Chest,Chest2,Chest3,Neck,Head", "*Collar,*Shoulder,*Elbow,*Wrist",
                        .leg = "*Hip,*Knee,*Ankle,*Toe"};
    assert_maps_to(dress(&map, NULL), &map);
    map.trunk = "Pelvis,L5,T12,T8,Neck,Head";
    map.arm = "*Shoulder,*UpperArm,*ForeArm,*Hand";
    map.leg = "*UpperLeg,*LowerLeg,*Foot,*Toe";
    assert_maps_to(dress(&map, NULL), &map);
}

Test(schemes, smpl) {
    expected_map map = {"left", "right", "pelvis,spine1,spine2,spine3,neck,head", "*_collar,*_shoulder,*_elbow,*_wrist",
                        .leg = "*_hip,*_knee,*_ankle,*_foot"};
    extra_node extras[] = {{BESIDE, "*_hand", "*_wrist", "*_wrist"}, {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, mmd) {
    expected_map map = {"左",
                        "右",
                        "腰,上半身,上半身2,,首,頭",
                        "*肩,*腕,*ひじ,*手首",
                        "*足,*ひざ,*足首,*つま先",
                        "*目",
                        .fingers = {"*親指０,*親指１,*親指２", "*人指１,*人指２,*人指３", "*中指１,*中指２,*中指３"}};
    extra_node extras[] = {{ABOVE, "センター", "腰", NULL},
                           {ABOVE, "*肩P", "*肩", NULL},
                           {ABOVE, "*肩C", "*腕", NULL},
                           {ABOVE, "*腕捩", "*ひじ", NULL},
                           {ABOVE, "*手捩", "*手首", NULL},
                           {BESIDE, "下半身", "上半身", "腰"},
                           {BESIDE, "両目", "頭", "頭"},
                           {BESIDE, "*足ＩＫ", "*足首", "root"},
                           {BESIDE, "*つま先ＩＫ", "*つま先", "*足ＩＫ"},
                           {0}};
    skeleton body = dress(&map, extras);
    skeleton_reparent(&body, "左足", "下半身");
    skeleton_reparent(&body, "右足", "下半身");
    assert_maps_to(body, &map);

    skeleton_remove(&body, "腰");
    map.trunk = "センター,上半身,上半身2,,首,頭";
    assert_maps_to(body, &map);
}

// The mesh is skinned to the D bones, which copy the plain ones only by a constraint.
Test(schemes, mmd_with_deforming_legs) {
    expected_map map = {"左", "右", "腰,上半身,上半身2,,首,頭", "*肩,*腕,*ひじ,*手首",
                        .leg = "*足D,*ひざD,*足首D,*足先EX"};
    extra_node extras[] = {{BESIDE, "*足", "*足D", "腰"},
                           {BESIDE, "*ひざ", "*ひざD", "*足"},
                           {BESIDE, "*足首", "*足首D", "*ひざ"},
                           {BESIDE, "*つま先", "*足先EX", "*足首"},
                           {0}};
    assert_maps_to(dress(&map, extras), &map);
}

Test(schemes, biped) {
    expected_map map = {"L",
                        "R",
                        "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Spine2,Bip01 Neck,Bip01 Head",
                        "Bip01 * Clavicle,Bip01 * UpperArm,Bip01 * Forearm,Bip01 * Hand",
                        "Bip01 * Thigh,Bip01 * Calf,Bip01 * Foot,Bip01 * Toe0",
                        .fingers = {"Bip01 * Finger0,Bip01 * Finger01,Bip01 * Finger02",
                                    "Bip01 * Finger1,Bip01 * Finger11,Bip01 * Finger12",
                                    "Bip01 * Finger2,Bip01 * Finger21,Bip01 * Finger22"}};
    extra_node extras[] = {{BESIDE, "Bip01 Footsteps", "root", "root"},
                           {BESIDE, "Bip01 * ForeTwist", "Bip01 * Forearm", "Bip01 * UpperArm"},
                           {0}};
    skeleton body = dress(&map, extras);
    skeleton_reparent(&body, "Bip01 L Clavicle", "Bip01 Neck");
    skeleton_reparent(&body, "Bip01 R Clavicle", "Bip01 Neck");
    assert_maps_to(body, &map);

    // With its "triangle pelvis" the thighs hang from the first spine node, which must then stay still.
    skeleton_reparent(&body, "Bip01 L Thigh", "Bip01 Spine");
    skeleton_reparent(&body, "Bip01 R Thigh", "Bip01 Spine");
    map.trunk = "Bip01 Pelvis,Bip01 Spine1,Bip01 Spine2,,Bip01 Neck,Bip01 Head";
    assert_maps_to(body, &map);
}

Test(schemes, character_creator) {
    expected_map map = {"CC_Base_L",
                        "CC_Base_R",
                        "CC_Base_Hip,CC_Base_Waist,CC_Base_Spine01,CC_Base_Spine02,CC_Base_NeckTwist01,CC_Base_Head",
                        "*_Clavicle,*_Upperarm,*_Forearm,*_Hand",
                        "*_Thigh,*_Calf,*_Foot,*_ToeBase",
                        "*_Eye",
                        .jaw = "CC_Base_JawRoot"};
    extra_node extras[] = {{ABOVE, "CC_Base_NeckTwist02", "CC_Base_Head", NULL},
                           {BESIDE, "*_ElbowShareBone", "*_Forearm", "*_Forearm"},
                           {BESIDE, "*_ToeBaseShareBone", "*_ToeBase", "*_Foot"},
                           {BESIDE, "CC_Base_UpperJaw", "CC_Base_JawRoot", "CC_Base_Head"},
                           {0}};
    assert_maps_to(dress(&map, extras), &map);
}

static const expected_map meaningless = {"1",
                                         "2",
                                         "b1,b2,b3,b4,b5,b6",
                                         "b*01,b*02,b*03,b*04",
                                         "b*05,b*06,b*07,b*08",
                                         .fingers = FINGERS("b*", "1", "2", "3", "4", "5", "", "")};

Test(schemes, meaningless_names_are_mapped_by_shape) {
    assert_maps_to(dress(&meaningless, NULL), &meaningless);

    extra_node twists[] = {
        {ABOVE, "t*1", "b*03", NULL}, {ABOVE, "t*2", "b*04", NULL}, {ABOVE, "t*3", "b*06", NULL}, {0}};
    skeleton body = dress(&meaningless, twists);
    skeleton_add(&body, "b7", "b6", (vec3){0, 1.72f, 0});
    assert_maps_to(body, &meaningless);

    limber_rig *rig = skeleton_rig(&body, NULL);
    cr_assert(has_note(rig, "by shape") && has_note(rig, "left from right"));
    limber_rig_destroy(rig);
}

Test(schemes, a_named_hand_alone_gives_the_arm) {
    expected_map map = meaningless;
    map.arm = "b*01,b*02,b*03,paw*";
    extra_node twists[] = {{ABOVE, "t*1", "b*03", NULL}, {ABOVE, "t*2", "paw*", NULL}, {0}};
    skeleton body = dress(&map, twists);
    skeleton_add(&body, "antenna", "b103", (vec3){2, 2, 0}); // Longer than the hand.
    skeleton_add(&body, "aerial", "b203", (vec3){-2, 2, 0});

    limber_bone_override hands[] = {{LIMBER_BONE_LEFT_HAND, "paw1"}, {LIMBER_BONE_RIGHT_HAND, "paw2"}};
    limber_rig_options options = {.size = sizeof options, .overrides = hands, .override_count = COUNT_OF(hands)};
    limber_rig *rig = skeleton_rig(&body, &options);
    assert_map(rig, &map);
    limber_rig_destroy(rig);

    skeleton_rename(&body, "paw1", "Hand_L");
    skeleton_rename(&body, "paw2", "Hand_R");
    rig = skeleton_rig(&body, NULL);
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_LEFT_UPPER_ARM), "b102");
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_RIGHT_LOWER_ARM), "b203");
    limber_rig_destroy(rig);
}
