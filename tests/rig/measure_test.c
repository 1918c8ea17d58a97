// The rest body: its measurements, and what is estimated when bones do not give them.
#include "rig/rig_check.h"

static rest_body body_of(const skeleton *body) {
    limber_rig *rig = skeleton_rig(body, NULL);
    assert_rest_is_kept(rig);
    rest_body measured = *lb_rig_rest_body(rig);
    limber_rig_destroy(rig);
    return measured;
}

static limber_rig *rig_with(const skeleton *body, const rig_hints *hints) {
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(body, nodes);
    limber_rig *rig = NULL;
    limber_error error;
    limber_status status = lb_rig_create(nodes, (size_t)body->count, hints, NULL, &rig, &error);
    cr_assert_eq(status, LIMBER_OK, "%s", error.message);
    return rig;
}

static limber_rig_info info_with(const skeleton *body, rig_hints hints) {
    limber_rig *rig = rig_with(body, &hints);
    limber_rig_info info = info_of(rig);
    limber_rig_destroy(rig);
    return info;
}

static void assert_same_offsets(const rest_body *a, const rest_body *b) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        assert_below(distance(a->offset[bone], b->offset[bone]), 0.02 * MM);
}

static skeleton without_eyes(void) {
    skeleton body = skeleton_mannequin();
    skeleton_remove(&body, "leftEye");
    skeleton_remove(&body, "rightEye");
    return body;
}

Test(measure, the_mannequin_measures_as_it_was_made) {
    skeleton body = skeleton_mannequin();
    limber_rig_info info = info_with(&body, (rig_hints){0});
    cr_assert_eq(info.note_count, 0);
    cr_assert_eq(info.facing, LIMBER_FACING_POSITIVE_Z);
    cr_assert_eq(info.eye_source, LIMBER_EYE_FROM_BONES);
    assert_below(distance(info.eye_offset, (vec3){0, 0.065f, -0.085f}), 0.01 * MM);
    const float pairs[][2] = {
        {info.eye_height, 1.61f},        {info.hips_height, 0.96f},      {info.arm_span, 1.42f},
        {info.shoulder_width, 0.35f},    {info.hip_width, 0.176f},       {info.torso_length, 0.645f},
        {info.upper_arm_length, 0.285f}, {info.lower_arm_length, 0.25f}, {info.upper_leg_length, 0.415f},
        {info.lower_leg_length, 0.41f},  {info.ankle_height, 0.075f},    {info.arm_drop, 0}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_near(pairs[i][0], pairs[i][1], 0.1 * MM);
    assert_near(info.foot_length, 0.255, 0.015);
}

Test(measure, an_irregular_body_is_the_same_in_an_a_pose_with_other_axes) {
    dice dice = {1};
    skeleton body = skeleton_mannequin();
    for (int32_t i = 0; i < body.count; i++)
        skeleton_nudge(&body, body.joints[i].name, vec3_scale(roll_direction(&dice), 0.01f));
    rest_body plain = body_of(&body);
    skeleton_lower_arms(&body, 50);
    skeleton_roll_axes(&body, &dice);
    rest_body other = body_of(&body);
    assert_same_offsets(&plain, &other);
    assert_near(other.arm[LIMBER_LEFT].bend, plain.arm[LIMBER_LEFT].bend, 0.02 * MM);
    assert_near(other.arm[LIMBER_RIGHT].splay, plain.arm[LIMBER_RIGHT].splay, 0.02 * MM);
    assert_below(distance(other.eye, plain.eye), 0.02 * MM);
}

Test(measure, a_knee_or_elbow_slightly_off_its_line_does_not_roll_the_limb) {
    static const float offsets[] = {-0.02f, -0.001f, 0, 0.001f, 0.02f};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_nudge(&body, "leftLowerLeg", (vec3){0.003f, 0, offsets[i]});
        skeleton_nudge(&body, "leftLowerArm", (vec3){0, 0.003f, -offsets[i]});
        limber_rig *rig = skeleton_rig(&body, NULL);
        const rest_body *rest = lb_rig_rest_body(rig);
        assert_near(rest->leg[LIMBER_LEFT].bend, offsets[i], 0.01 * MM);
        assert_near(rest->leg[LIMBER_LEFT].splay, -0.003, 0.01 * MM);
        assert_near(rest->arm[LIMBER_LEFT].bend, offsets[i], 0.01 * MM);
        assert_near(rest->arm[LIMBER_LEFT].splay, 0.003, 0.01 * MM);
        assert_near(rest->foot[LIMBER_LEFT].ankle.y, 0.075, 0.01 * MM);
        limber_pose pose;
        limber_rig_get_rest_pose(rig, &pose);
        assert_below(degrees_between(pose.rotation[LIMBER_BONE_LEFT_UPPER_LEG], QUAT_IDENTITY), 5);
        assert_below(degrees_between(pose.rotation[LIMBER_BONE_LEFT_UPPER_ARM], QUAT_IDENTITY), 5);
        limber_rig_destroy(rig);
    }
}

Test(measure, a_curved_spine_keeps_its_shape_at_identity) {
    static const float curves[][3] = {{0.03f, 0, -0.04f}, {0.05f, -0.05f, 0.05f}}; // An S and a zigzag.
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        skeleton body = skeleton_mannequin();
        for (int32_t joint = 0; joint < 3; joint++)
            body.joints[LIMBER_BONE_SPINE + joint].position.z += curves[i][joint];
        rest_body curved = body_of(&body);
        for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_HEAD; bone++) {
            vec3 modelled = vec3_sub(body.joints[bone].position, body.joints[bone - 1].position);
            assert_below(distance(curved.offset[bone], (vec3){0, modelled.y, -modelled.z}), 0.01 * MM);
        }
    }
}

Test(measure, a_clearly_bent_elbow_gives_the_hinge) {
    skeleton body = skeleton_mannequin();
    rest_body straight = body_of(&body);
    skeleton_turn(&body, "leftLowerArm", VEC3_UP, -45);
    skeleton_turn(&body, "leftUpperArm", VEC3_RIGHT, 40);
    rest_body bent = body_of(&body);
    assert_same_offsets(&straight, &bent);
}

Test(measure, knuckles_show_a_hand_that_was_modelled_turned) {
    skeleton body = skeleton_mannequin();
    skeleton_turn(&body, "rightHand", VEC3_RIGHT, -90);
    rest_body turned = body_of(&body);
    assert_below(distance(turned.offset[LIMBER_BONE_RIGHT_INDEX_PROXIMAL], (vec3){0.09f, 0, -0.028f}), 2 * MM);
}

Test(measure, spread_legs_are_straightened_with_level_feet) {
    skeleton body = skeleton_mannequin();
    rest_body standing = body_of(&body);
    skeleton_turn(&body, "leftUpperLeg", VEC3_BACK, 20);
    skeleton_turn(&body, "rightUpperLeg", VEC3_BACK, -20);
    for (int32_t i = 0; i < body.count; i++)
        body.joints[i].position.y -= 0.96f;
    rest_body spread = body_of(&body);
    assert_same_offsets(&standing, &spread);
    assert_below(distance(spread.foot[LIMBER_LEFT].ankle, standing.foot[LIMBER_LEFT].ankle), 5 * MM);
}

Test(measure, the_rest_pose_stands_on_the_floor_at_the_origin) {
    skeleton body = skeleton_mannequin();
    skeleton_nudge(&body, "leftFoot", (vec3){0.05f, 0, -0.03f});
    for (int32_t i = 0; i < body.count; i++)
        body.joints[i].position.x += 3;
    limber_rig *rig = skeleton_rig(&body, NULL);
    limber_pose pose;
    vec3 joints[LIMBER_BONE_COUNT];
    limber_rig_get_rest_pose(rig, &pose);
    place_joints(rig, &pose, joints);
    vec3 between = vec3_lerp(joints[LIMBER_BONE_LEFT_FOOT], joints[LIMBER_BONE_RIGHT_FOOT], 0.5f);
    assert_below(distance(between, (vec3){0, 0.075f, 0}), 0.01 * MM);
    assert_below(distance(joints[LIMBER_BONE_LEFT_FOOT], lb_rig_rest_body(rig)->foot[LIMBER_LEFT].ankle), 0.01 * MM);
    limber_rig_destroy(rig);
}

Test(measure, units_are_told_from_the_size) {
    static const float units[] = {1, 0.3048f, 0.1f, 0.056444f, 0.0254f, 0.01f, 0.001f};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_transform(&body, QUAT_IDENTITY, 1 / units[i]);
        assert_near(info_with(&body, (rig_hints){.units = UNITS_ARBITRARY}).eye_height, 1.61, 0.1 * MM);
        cr_assert_eq(info_with(&body, (rig_hints){.units = UNITS_SURELY_METRES}).metres_per_unit, 1);
    }
    skeleton giant = skeleton_mannequin();
    skeleton_transform(&giant, QUAT_IDENTITY, 10);
    cr_assert_eq(info_with(&giant, (rig_hints){0}).metres_per_unit, 1);

    limber_rig_options options = {.size = sizeof options, .units = LIMBER_UNITS_GIVEN, .metres_per_unit = 0.05f};
    limber_rig *rig = skeleton_rig(&giant, &options);
    assert_near(info_of(rig).eye_height, 0.805, 0.1 * MM);
    limber_rig_destroy(rig);
}

Test(measure, eyes_come_from_bones_then_the_offset_then_an_estimate) {
    rig_hints offset = {.eye_offset = {-10, 12, 0}};
    skeleton body = skeleton_mannequin();
    cr_assert_eq(info_with(&body, offset).eye_source, LIMBER_EYE_FROM_BONES);

    body = without_eyes();
    skeleton_insert_root(&body, QUAT_IDENTITY, 0.01f);
    skeleton_find(&body, "head")->axes = quat_about(VEC3_UP, PI / 2);
    limber_rig_info info = info_with(&body, offset);
    cr_assert_eq(info.eye_source, LIMBER_EYE_FROM_OFFSET);
    assert_below(distance(info.eye_offset, (vec3){0, 0.12f, -0.1f}), 0.01 * MM);

    info = info_with(&body, (rig_hints){0});
    cr_assert_eq(info.eye_source, LIMBER_EYE_ESTIMATED);
    assert_below(distance(info.eye_offset, (vec3){0, 0.065f, -0.085f}), 0.01);
}

Test(measure, eye_bones_that_are_nowhere_near_the_head_are_passed_over) {
    const vec3 strays[] = {{0, -2, 0}, {0, -30, 0}, {30, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_nudge(&body, "leftEye", strays[i]);
        limber_rig_info info = info_with(&body, (rig_hints){0});
        cr_assert_eq(info.eye_source, LIMBER_EYE_ESTIMATED);
        assert_near(info.eye_height, 1.61, 0.02);
    }
}

Test(measure, a_big_head_has_its_eyes_higher) {
    skeleton body = without_eyes();
    skeleton_add(&body, "HeadTop_End", "head", vec3_add(skeleton_find(&body, "head")->position, (vec3){0, 0.6f, 0}));
    assert_near(info_with(&body, (rig_hints){0}).eye_offset.y, 0.25, 0.05);
}

Test(measure, odd_rigs_give_usable_measurements) {
    skeleton body = without_eyes();
    skeleton_remove(&body, "leftToes");
    skeleton_remove(&body, "rightToes");
    skeleton_find(&body, "hips")->position = VEC3_ZERO;
    skeleton_find(&body, "chest")->position = skeleton_find(&body, "spine")->position;
    skeleton_find(&body, "leftFoot")->position.y = skeleton_find(&body, "rightFoot")->position.y = 0;
    rest_body odd = body_of(&body);
    const foot_shape *foot = &odd.foot[LIMBER_RIGHT];
    assert_near(foot->ankle.y, 0, 0.01 * MM);
    assert_near(foot->heel.z - foot->toe.z, 0.26, 0.03);
    assert_above(foot->heel.z, 0.03);
    assert_above(foot->ball.z - foot->toe.z, 0.03);
    assert_near(odd.eye_height, 1.61, 0.02);
}

Test(measure, another_pose_is_the_rest_only_if_the_first_does_not_stand) {
    skeleton standing = skeleton_mannequin();
    skeleton other = standing;
    limber_node nodes[MOST_JOINTS];
    skeleton_lower_arms(&other, 40);
    skeleton_nodes(&other, nodes);
    rig_hints hints = {.other_pose = nodes};
    assert_near(info_with(&standing, hints).arm_drop, 0, 1e-4);

    skeleton jumping = standing;
    skeleton_turn(&jumping, "leftUpperLeg", VEC3_RIGHT, -60);
    limber_rig *rig = rig_with(&jumping, &hints);
    assert_near(info_of(rig).arm_drop, 40 * DEGREES, 1e-4);
    cr_assert(has_note(rig, "taken as the rest"));
    assert_poses_carry_over(rig);
    assert_rest_is_kept(rig);
    limber_rig_destroy(rig);
}

Test(measure, a_table_is_trusted_and_names_do_not_fill_its_gaps) {
    skeleton body = skeleton_mannequin();
    int32_t table[LIMBER_BONE_COUNT];
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        table[bone] = bone;
    table[LIMBER_BONE_LEFT_TOES] = LIMBER_NONE;
    table[LIMBER_BONE_NECK] = LIMBER_BONE_HEAD;
    limber_rig *rig = rig_with(&body, &(rig_hints){.bone_nodes = table});
    cr_assert_str_empty(mapped_name(rig, LIMBER_BONE_LEFT_TOES));
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_HEAD), "head");
    cr_assert(has_note(rig, "neck is left out"));
    limber_rig_destroy(rig);
}
