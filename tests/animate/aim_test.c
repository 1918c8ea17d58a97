// Aiming, fitting and attachments.
#include "animate/fixture.h"
#include "limber/aim.h"
#include "limber/attach.h"

#include <stdio.h>

static const vec3 FROM = {3, 1, -2};

// Every direction, with the six axes first.
static vec3 direction_of(dice *dice, int index) {
    float sign = index % 2 ? -1.0f : 1.0f;
    vec3 axis = {index / 2 == 0 ? sign : 0, index / 2 == 1 ? sign : 0, index / 2 == 2 ? sign : 0};
    return index < 6 ? axis : roll_direction(dice);
}

Test(aim, a_model_faces_a_heading_or_a_target_and_stays_upright) {
    assert_below(distance(quat_rotate(limber_aim_at_heading(PI / 2, 0), VEC3_FORWARD), (vec3){-1, 0, 0}), 1e-5);
    dice dice = {1};
    for (int i = 6; i < 200; i++) {
        vec3 line = direction_of(&dice, i);
        quat turn = limber_aim_at_target(FROM, vec3_add(FROM, line), PI, 0); // It was modelled facing +Z.
        assert_below(distance(quat_rotate(turn, VEC3_BACK), vec3_normalize(vec3_flat(line))), 1e-4);
        assert_below(distance(quat_up(turn), VEC3_UP), 1e-6);
    }
    cr_assert_eq(limber_aim_get_heading(FROM, vec3_add(FROM, VEC3_UP), 1.5f), 1.5f);
    cr_assert_eq(limber_aim_get_heading(FROM, FROM, 1.5f), 1.5f);
}

Test(aim, a_rod_reaches_its_target_at_any_pitch) {
    dice dice = {2};
    for (int i = 0; i < 1200; i++) {
        vec3 axis = direction_of(&dice, i % 8);
        vec3 target = vec3_add_scaled(FROM, direction_of(&dice, i / 8), 4);
        transform rod;
        float length = limber_aim_rod(FROM, target, axis, 0.5f, &rod);
        assert_below(distance(transform_point(rod, vec3_scale(axis, length / 2)), target), 0.1 * MM);
        assert_below(distance(transform_point(rod, vec3_scale(axis, -length / 2)), FROM), 0.1 * MM);
    }
    transform rod;
    cr_assert_eq(limber_aim_rod(FROM, FROM, VEC3_UP, 0, &rod), 0);
    assert_near(quat_dot(rod.rotation, rod.rotation), 1, 1e-5);
}

Test(aim, a_camera_never_rolls) {
    dice dice = {3};
    for (int i = 0; i < 200; i++) {
        vec3 line = direction_of(&dice, i);
        quat camera = limber_aim_camera(FROM, vec3_add(FROM, line), 1);
        assert_below(distance(quat_rotate(camera, VEC3_FORWARD), line), 1e-4);
        assert_near(quat_right(camera).y, 0, 1e-6);
        assert_above(quat_up(camera).y, -1e-5);
    }
    quat down = limber_aim_camera(FROM, vec3_add(FROM, VEC3_DOWN), PI / 2);
    assert_below(distance(quat_up(down), (vec3){-1, 0, 0}), 1e-5);
}

Test(aim, a_model_fits_a_height) {
    float lift = NAN;
    float scale = limber_fit_height(-50, 130, 1.8f, &lift);
    assert_near(-50 * scale + lift, 0, 1e-6);
    assert_near(130 * scale + lift, 1.8, 1e-6);
    cr_assert(limber_fit_height(1, 1, 1.8f, &lift) == 1 && lift == 0);
    cr_assert_eq(limber_fit_height(0, 1, NAN, NULL), 1);
    assert_near(limber_rig_get_height(mannequin()), 1.72, 0.01);
}

// ---- Attachments ----

static const limber_rig *mixamo_rig(void) {
    skeleton body = skeleton_mannequin();
    skeleton_add(&body, "Head", NULL, VEC3_ZERO); // A mesh.
    skeleton_add(&body, "Slot.R", "rightHand", (vec3){-0.8f, 1.37f, -0.015f});
    skeleton_rename(&body, "rightHand", "mixamorig:RightHand");
    skeleton_rename(&body, "leftHand", "hand_l");
    skeleton_rename(&body, "leftLowerLeg", "mixamorigLeftLeg");
    skeleton_rename(&body, "head", "mixamorig:Head");
    dice dice = {4};
    skeleton_roll_axes(&body, &dice);
    skeleton_transform(&body, QUAT_IDENTITY, 100);
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.5f);
    return rig_of(&body);
}

static int32_t find_node(const limber_rig *rig, const char *name) {
    int32_t node = 0;
    assert_ok(limber_rig_find_node(rig, name, &node, &error));
    return node;
}

Test(attach, names_forgive_case_and_prefixes) {
    const limber_rig *rig = mixamo_rig();
    const char *const cases[][2] = {
        {"RightHand", "mixamorig:RightHand"}, {"right_hand", "mixamorig:RightHand"},
        {"Armature|HAND_L", "hand_l"},        {"mixamorig:LeftHand", "hand_l"},
        {"leftleg", "mixamorigLeftLeg"},      {"LeftLowerLeg", "mixamorigLeftLeg"},
        {"Head", "mixamorig:Head"},           {"slot_r", "Slot.R"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        limber_node node = {.size = sizeof node};
        cr_assert_eq(limber_rig_get_node(rig, find_node(rig, cases[i][0]), &node), LIMBER_OK);
        cr_assert_str_eq(node.name, cases[i][1]);
    }
    int32_t node = 0;
    assert_refused(limber_rig_find_node(rig, "Tail", &node, &error), "\"Tail\"");
    assert_refused(limber_rig_find_node(rig, "Foot", &node, &error), "could be \"leftFoot\" or \"rightFoot\"");
    cr_assert_eq(node, LIMBER_NONE);
}

Test(attach, a_sword_follows_a_bone_or_any_node) {
    const limber_rig *rig = mixamo_rig();
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    const limber_clip *walk = gait_clip(WALK);
    const transform offset = {{0.09f, -0.025f, 0}, quat_about(VEC3_UP, 1)}; // Where the slot is, on a T-posed hand.
    transform first = TRANSFORM_IDENTITY;
    for (int i = 0; i < 10; i++) {
        limber_pose pose = pose_at(walk, i / 10.0);
        pose.hips.x += 7;
        transform locals[MOST_JOINTS];
        transform sword;
        transform slot;
        vec3 joints[LIMBER_BONE_COUNT];
        place_joints(rig, &pose, joints);
        limber_rig_write_locals(rig, &pose, locals, info.node_count);
        cr_assert_eq(limber_attach_to_bone(rig, &pose, LIMBER_BONE_RIGHT_HAND, &offset, &sword), LIMBER_OK);
        limber_attach_to_node(rig, locals, info.node_count, find_node(rig, "RightHand"), NULL, &slot);
        assert_below(distance(slot.position, joints[LIMBER_BONE_RIGHT_HAND]), 0.01 * MM);
        limber_attach_to_node(rig, locals, info.node_count, find_node(rig, "slot.r"), NULL, &slot);
        assert_below(distance(slot.position, sword.position), 0.01 * MM);

        // An offset in the node's own axes that gives the sword's place once gives it always.
        first = i == 0 ? transform_mul(transform_inverse(slot), sword) : first;
        limber_attach_to_node(rig, locals, info.node_count, find_node(rig, "slot.r"), &first, &slot);
        assert_below(degrees_between(slot.rotation, sword.rotation), 0.01);
        cr_assert_eq(limber_attach_to_node(rig, locals, info.node_count, -1, NULL, &slot), LIMBER_ERROR_ARGUMENT);
        cr_assert_eq(limber_attach_to_bone(rig, &pose, LIMBER_BONE_COUNT, NULL, &slot), LIMBER_ERROR_ARGUMENT);
    }
}

Test(aim, a_node_looks_by_its_weight_within_its_limit_and_about_its_hinge) {
    dice dice = {4};
    for (int i = 0; i < 50; i++) {
        transform place = {FROM, i < 6 ? QUAT_IDENTITY : roll_rotation(&dice)};
        vec3 toward = direction_of(&dice, i);
        limber_node_look look;
        limber_node_look_init(&look, sizeof look);
        look.target = vec3_add(FROM, toward);
        quat whole, part;
        assert_ok(limber_aim_node(&look, place, &whole, &error));
        assert_below(distance(quat_rotate(quat_mul(place.rotation, whole), VEC3_FORWARD), toward), 1e-4);
        look.weight = 0.5f;
        look.limit = 1;
        assert_ok(limber_aim_node(&look, place, &part, &error));
        assert_near(degrees_between(part, QUAT_IDENTITY), fmin(degrees_between(whole, QUAT_IDENTITY), 1 / DEGREES) / 2,
                    0.01);
        look = (limber_node_look){sizeof look, look.target, VEC3_FORWARD, VEC3_UP, 1, PI};
        assert_ok(limber_aim_node(&look, place, &part, &error));
        assert_below(distance(quat_up(part), VEC3_UP), 1e-5);
        assert_near(quat_unrotate(quat_mul(place.rotation, part), toward).x, 0, 1e-4);
    }
}

Test(aim, nodes_of_a_rig_each_look_at_their_own_target) {
    skeleton body = skeleton_mannequin();
    dice dice = {5};
    skeleton_add(&body, "turret", "chest", (vec3){0.2f, 1.5f, 0});
    skeleton_add(&body, "lamp", "turret", (vec3){0.2f, 1.6f, 0.1f});
    skeleton_roll_axes(&body, &dice);
    const limber_rig *rig = rig_of(&body);
    size_t count = (size_t)body.count;
    limber_pose pose;
    transform locals[MOST_JOINTS], place;
    limber_rig_get_rest_pose(rig, &pose);
    assert_ok(limber_rig_write_locals(rig, &pose, locals, count));
    limber_node_look look;
    limber_node_look_init(&look, sizeof look);
    for (int32_t node = body.count - 2; node < body.count; node++) {
        look.target = vec3_scale(roll_direction(&dice), 5);
        assert_ok(limber_rig_aim_node(rig, locals, count, node, &look, &error));
        assert_ok(limber_attach_to_node(rig, locals, count, node, NULL, &place));
        assert_below(vec3_angle(quat_rotate(place.rotation, VEC3_FORWARD), vec3_sub(look.target, place.position)),
                     1e-3);
    }
    assert_refused(limber_rig_aim_node(rig, locals, count, body.count, &look, &error), "no node");
    look.hinge = VEC3_BACK;
    assert_refused(limber_rig_aim_node(rig, locals, count, 0, &look, &error), "along its hinge");
    look.target.x = NAN;
    assert_refused(limber_rig_aim_node(rig, locals, count, 0, &look, &error), "not finite");
}
