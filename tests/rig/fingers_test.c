#include "rig/rig_check.h"
#include "solve/fingers.h"

typedef struct hand {
    vec3 joint[LIMBER_FINGER_COUNT][BONES_PER_FINGER]; // From the wrist, mirrored if need be to be a right hand's.
} hand;

static limber_fingers fingers_of(float curl, float splay) {
    return (limber_fingers){
        .size = sizeof(limber_fingers), {curl, curl, curl, curl, curl}, {splay, splay, splay, splay, splay}};
}

static limber_pose pose_of(const limber_rig *rig, limber_fingers fingers, limber_side side) {
    limber_pose pose;
    lb_pose_clear(&pose);
    lb_fingers_pose(lb_rig_rest_body(rig), &fingers, side, &pose);
    return pose;
}

static hand hand_of(const skeleton *body, limber_fingers fingers, limber_side side) {
    limber_rig *rig = skeleton_rig(body, NULL);
    limber_pose pose = pose_of(rig, fingers, side);
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(rig, &pose, joints);
    limber_rig_destroy(rig);
    hand made;
    for (int32_t i = 0; i < FINGER_BONE_COUNT; i++) {
        vec3 joint = vec3_sub(joints[finger_bone(side, 0, i)], joints[limb_bone(LIMBER_BONE_LEFT_HAND, side)]);
        made.joint[i / 3][i % 3] = (vec3){side_sign(side) * joint.x, joint.y, joint.z};
    }
    return made;
}

static double farthest_apart(hand a, hand b, int32_t first_finger) {
    double most = 0;
    for (int32_t i = first_finger * 3; i < FINGER_BONE_COUNT; i++)
        most = fmax(most, distance(a.joint[i / 3][i % 3], b.joint[i / 3][i % 3]));
    return most;
}

Test(fingers, a_curl_closes_a_flat_hand_into_a_fist_and_both_hands_mirror) {
    skeleton body = skeleton_mannequin();
    hand flat = hand_of(&body, fingers_of(0, 0), LIMBER_RIGHT), fist = hand_of(&body, fingers_of(1, 0), LIMBER_RIGHT);
    assert_below(farthest_apart(flat, hand_of(&body, fingers_of(NAN, 0), LIMBER_RIGHT), 0), 0.01 * MM);
    for (int32_t finger = 1; finger < LIMBER_FINGER_COUNT; finger++) {
        assert_below(fist.joint[finger][1].y, -0.03);
        assert_below(fist.joint[finger][2].x, fist.joint[finger][0].x - 0.01);
    }
    assert_below(fist.joint[0][2].y, -0.03);
    assert_below(distance(fist.joint[0][2], fist.joint[1][2]), 0.03);
    for (int step = 0; step <= 4; step++) {
        limber_fingers fingers = fingers_of((float)step / 4, 1 - (float)step / 2);
        assert_below(farthest_apart(hand_of(&body, fingers, LIMBER_LEFT), hand_of(&body, fingers, LIMBER_RIGHT), 0),
                     0.01 * MM);
    }
}

Test(fingers, a_splay_parts_open_fingers_but_not_a_fist) {
    skeleton body = skeleton_mannequin();
    hand closed = hand_of(&body, fingers_of(0, -1), LIMBER_LEFT),
         spread = hand_of(&body, fingers_of(0, 1), LIMBER_LEFT);
    for (int32_t i = 1; i < LIMBER_FINGER_COUNT; i++)
        assert_above(spread.joint[i][2].z - spread.joint[i - 1][2].z,
                     closed.joint[i][2].z - closed.joint[i - 1][2].z + 0.01);
    assert_below(farthest_apart(hand_of(&body, fingers_of(1, -1), LIMBER_LEFT),
                                hand_of(&body, fingers_of(1, 1), LIMBER_LEFT), 0),
                 0.01 * MM);
}

Test(fingers, a_hand_that_was_modelled_relaxed_makes_the_same_gestures) {
    skeleton plain = skeleton_mannequin(), relaxed = plain;
    for (int32_t i = 3; i < FINGER_BONE_COUNT; i++)
        skeleton_turn(&relaxed, limber_bone_name(finger_bone(LIMBER_LEFT, 0, i)), VEC3_FORWARD, 25);
    skeleton_lower_arms(&relaxed, 45);
    skeleton_roll_axes(&relaxed, &(dice){3});
    for (int step = 0; step <= 2; step++) {
        limber_fingers fingers = fingers_of((float)step / 2, 0.5f);
        assert_below(farthest_apart(hand_of(&plain, fingers, LIMBER_LEFT), hand_of(&relaxed, fingers, LIMBER_LEFT), 0),
                     0.1 * MM);
    }
}

// A real hand anywhere in a room, each of whose joints is turned at random from the one before.
static void roll_joints(dice *dice, transform joints[LIMBER_HAND_JOINT_COUNT]) {
    joints[0].rotation = roll_rotation(dice);
    joints[1].rotation = roll_rotation(dice);
    for (int i = 2; i < LIMBER_HAND_JOINT_COUNT; i++) {
        quat above = joints[i == 2 || i % 5 == 1 ? 1 : i - 1].rotation;
        joints[i].rotation = quat_mul(above, quat_about(roll_direction(dice), roll(dice, 0, 1)));
    }
}

Test(fingers, each_bone_points_as_its_openxr_joint_does) {
    static const int first_joints[] = {2, 7, 12, 17, 22};
    skeleton body = skeleton_mannequin();
    skeleton_turn(&body, "rightRingIntermediate", VEC3_BACK, 30);
    dice dice = {8};
    for (int round = 0; round < 10; round++) {
        limber_side side = round % 2;
        transform joints[LIMBER_HAND_JOINT_COUNT] = {0};
        roll_joints(&dice, joints);
        limber_fingers fingers = fingers_of(1, 1);
        fingers.joints = joints;
        hand posed = hand_of(&body, fingers, side);
        for (int i = 0; i < 2 * LIMBER_FINGER_COUNT; i++) {
            quat in_wrist = quat_relative(joints[1].rotation, joints[first_joints[i / 2] + i % 2].rotation);
            vec3 real = quat_rotate(in_wrist, VEC3_FORWARD); // A right wrist's +X is toward the little finger.
            vec3 bone = vec3_normalize(vec3_sub(posed.joint[i / 2][i % 2 + 1], posed.joint[i / 2][i % 2]));
            assert_below(distance(bone, (vec3){-real.z, real.y, side_sign(side) * real.x}), 1e-3);
        }
    }
}

Test(fingers, bad_values_leave_their_own_finger_alone) {
    skeleton body = skeleton_mannequin();
    limber_rig *rig = skeleton_rig(&body, NULL);
    dice dice = {1};
    transform joints[LIMBER_HAND_JOINT_COUNT] = {0};
    roll_joints(&dice, joints);
    joints[8].rotation.x = NAN;
    joints[12].rotation = (quat){0};
    limber_fingers inputs[] = {{sizeof *inputs, {9, NAN, INFINITY, -9, 1}, {NAN, 0, 0, 1e30f, 0}, NULL},
                               {sizeof *inputs, .joints = joints}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        limber_pose before = roll_pose(&dice), pose = before;
        lb_fingers_pose(lb_rig_rest_body(rig), &inputs[i], LIMBER_LEFT, &pose);
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
            int32_t at = bone - LIMBER_BONE_LEFT_THUMB_METACARPAL;
            bool is_set = (at >= 0 && at < 3) || (at >= 9 && at < FINGER_BONE_COUNT);
            cr_assert_eq(degrees_between(pose.rotation[bone], before.rotation[bone]) > 0.01, is_set, "%d", bone);
            assert_near(quat_dot(pose.rotation[bone], pose.rotation[bone]), 1, 1e-5);
        }
    }
    limber_rig_destroy(rig);
}

Test(fingers, a_hand_with_fewer_bones_still_closes) {
    skeleton body = skeleton_mannequin();
    static const char *const missing[] = {"rightThumbMetacarpal", "rightIndexIntermediate", "rightMiddleDistal",
                                          "rightRingIntermediate", "rightRingDistal"};
    limber_bone_override gaps[COUNT_OF(missing)];
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        gaps[i] = (limber_bone_override){limber_bone_find(missing[i]), NULL};
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.overrides = gaps;
    options.override_count = COUNT_OF(gaps);
    limber_rig *rig = skeleton_rig(&body, &options);
    limber_pose pose = pose_of(rig, fingers_of(1, 0), LIMBER_RIGHT);
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(rig, &pose, joints);
    for (limber_bone bone = finger_bone(LIMBER_RIGHT, 0, 0); bone < LIMBER_BONE_COUNT; bone++) {
        double turn = degrees_between(pose.rotation[bone], QUAT_IDENTITY);
        cr_assert(lb_rig_rest_body(rig)->has[bone] ? turn > 30 && turn < 105 : turn < 1e-6, "%d: %g", bone, turn);
    }
    assert_below(joints[LIMBER_BONE_RIGHT_INDEX_DISTAL].y, joints[LIMBER_BONE_RIGHT_HAND].y - 0.05);
    limber_rig_destroy(rig);
}
