// What a receiver in Unity would draw, against values that are worked out here in Unity's own axes: X right, Y up and Z
// ahead of the avatar.
#include "limber/attach.h"
#include "limber/vmc.h"
#include "source/rehearsal.h"
#include "support/skeleton.h"
#include "vmc/receiver.h"

#include <ctype.h>
#include <stdio.h>

#define STEP ((vec3){0.1f, 0, 0.4f}) // A little to the right, and ahead.

typedef enum version { VRM_0, VRM_1 } version;

static receiver inbox;
static limber_pose *pose;

static void start(void) {
    inbox = receiver_open(0);
    assert_ok(limber_pose_create(NULL, &pose, &error));
}

static void finish(void) {
    limber_pose_destroy(pose);
}

TestSuite(vmc, .init = start, .fini = finish);

// ---- Avatars ----

static skeleton plain_body(void) {
    skeleton body = skeleton_mannequin();
    skeleton_add(&body, "nose", "head", vec3_add(skeleton_find(&body, "head")->position, (vec3){0, 0, 0.1f}));
    for (int32_t i = 0; i < body.count; i++)
        body.joints[i].axes = QUAT_IDENTITY;
    return body;
}

// VRM 0.x faces -Z with no rest rotations. VRM 1.0 faces +Z, and may have any.
static limber_rig *avatar(version version, bool has_own_axes) {
    skeleton body = plain_body();
    for (int32_t i = 0; i < body.count && version == VRM_0; i++)
        body.joints[i].position = quat_rotate((quat){0, 1, 0, 0}, body.joints[i].position);
    if (has_own_axes) {
        dice dice = {5};
        skeleton_insert_helpers(&body, &dice);
        skeleton_roll_axes(&body, &dice);
        skeleton_insert_root(&body, roll_rotation(&dice), 0.5f);
    }
    return skeleton_rig(&body, NULL);
}

static vec3 rest_in_unity(const char *name) {
    skeleton body = plain_body();
    vec3 place = skeleton_find(&body, name)->position;
    return (vec3){-place.x, place.y, place.z};
}

// ---- The sender and the receiver ----

static received_frame send_pose(const limber_rig *rig, limber_vmc_bones bones, bool mirror,
                                const limber_vmc_input *status) {
    limber_vmc_options options = {sizeof options, inbox.port, "127.0.0.1", bones, mirror, NULL};
    limber_vmc *vmc = NULL;
    received_frame frame;
    assert_ok(limber_vmc_create(rig, &options, &vmc, &error));
    assert_ok(limber_vmc_send(vmc, pose, status, &error));
    limber_vmc_destroy(vmc);
    cr_assert(receive_frame(&inbox, body_bones(rig), 10, &frame));
    return frame;
}

// As UniVRM maps them.
static const char *unity_name(limber_bone bone) {
    static char name[32];
    const char *own = limber_bone_name(bone), *thumb = strstr(own, "Thumb");
    const char *joint = strstr(own, "Metacarpal") ? "Proximal" : "Intermediate";
    if (thumb && !strstr(own, "Distal"))
        (void)snprintf(name, sizeof name, "%.*sThumb%s", (int)(thumb - own), own, joint);
    else
        (void)snprintf(name, sizeof name, "%s", own);
    name[0] = (char)toupper(name[0]);
    return name;
}

// UniVRM's importer flips Z for 0.x and X for 1.0. The protocol's sample then sets each bone's local position and
// rotation; most applications take only the hips' position, and keep their own bone lengths.
static vec3 drawn_at(const limber_rig *rig, version version, const received_frame *frame, int32_t node,
                     bool keeps_lengths) {
    vec3 place = VEC3_ZERO;
    for (limber_node own = {.size = sizeof own}; limber_rig_get_node(rig, node, &own) == LIMBER_OK; node = own.parent) {
        vec3 p = own.rest.position;
        quat q = own.rest.rotation;
        transform local = version == VRM_0 ? (transform){{p.x, p.y, -p.z}, {-q.x, -q.y, q.z, q.w}}
                                           : (transform){{-p.x, p.y, p.z}, {q.x, -q.y, -q.z, q.w}};
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
            if (limber_rig_get_bone_node(rig, bone) != node ||
                (bone >= LIMBER_BONE_LEFT_EYE && !was_received(frame, unity_name(bone))))
                continue;
            transform sent = received(frame, unity_name(bone));
            local =
                (transform){keeps_lengths && bone != LIMBER_BONE_HIPS ? local.position : sent.position, sent.rotation};
        }
        place = transform_point(local, (vec3){place.x * own.scale.x, place.y * own.scale.y, place.z * own.scale.z});
    }
    return transform_point(frame->root, place);
}

static void assert_drawn(const limber_rig *rig, version version, const received_frame *frame, const char *name,
                         vec3 at) {
    limber_node own = {.size = sizeof own};
    int32_t node = 0;
    while (limber_rig_get_node(rig, node, &own) == LIMBER_OK && strcmp(own.name, name) != 0)
        node++;
    assert_below(distance(drawn_at(rig, version, frame, node, false), at), 0.1 * MM);
    assert_below(distance(drawn_at(rig, version, frame, node, true), at), 0.1 * MM);
}

// ---- The pose ----

// The left arm points ahead, the head looks right, and the right leg is raised ahead, after a step.
static void strike_pose(const limber_rig *rig) {
    limber_rig_get_rest_pose(rig, pose);
    limber_pose_set_hips(pose, vec3_add(limber_pose_get_hips(pose), (vec3){STEP.x, 0, -STEP.z}));
    const limber_bone bones[] = {LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_HEAD, LIMBER_BONE_RIGHT_UPPER_LEG};
    const vec3 axes[] = {VEC3_DOWN, VEC3_DOWN, VEC3_RIGHT};
    for (int i = 0; i < 3; i++)
        limber_pose_set_rotation(pose, bones[i],
                                 quat_mul(quat_about(axes[i], 90 * DEGREES), limber_pose_get_rotation(pose, bones[i])));
}

// A mirror's `side` is -1.
static void assert_struck(const limber_rig *rig, version version, const received_frame *frame, float side) {
    vec3 shoulder = rest_in_unity("leftUpperArm"), arm = vec3_sub(rest_in_unity("leftHand"), shoulder);
    vec3 hip = rest_in_unity("rightUpperLeg"), leg = vec3_sub(rest_in_unity("rightFoot"), hip);
    const struct {
        const char *name, *mirrored;
        vec3 place;
    } joints[] = {
        {"hips", "hips", rest_in_unity("hips")},
        {"leftHand", "rightHand", vec3_add(shoulder, (vec3){arm.z, arm.y, -arm.x})},
        {"rightHand", "leftHand", rest_in_unity("rightHand")},
        {"nose", "nose", vec3_add(rest_in_unity("head"), (vec3){0.1f, 0, 0})},
        {"rightFoot", "leftFoot", vec3_add(hip, (vec3){leg.x, leg.z, -leg.y})},
        {"leftFoot", "rightFoot", rest_in_unity("leftFoot")},
    };
    cr_assert(shoulder.x < 0 && joints[1].place.z > 0.4f && joints[4].place.z > 0.6f);
    for (size_t i = 0; i < COUNT_OF(joints); i++) {
        vec3 at = vec3_add(joints[i].place, STEP);
        assert_drawn(rig, version, frame, side > 0 ? joints[i].name : joints[i].mirrored,
                     (vec3){side * at.x, at.y, at.z});
    }
}

// ---- Tests ----

Test(vmc, every_pair_of_versions_draws_the_pose_and_its_mirror) {
    // A VRM 1.0 avatar with no axes of its own stands for a control rig.
    limber_rig *rigs[] = {avatar(VRM_0, false), avatar(VRM_1, false), avatar(VRM_1, true)};
    for (int i = 0; i < 36; i++) {
        int from = i % 3, to = i / 3 % 3;
        limber_vmc_bones bones = i / 9 % 2;
        bool mirror = i / 18;
        if (bones == LIMBER_VMC_BONES_RAW ? (from == 2) != (to == 2) : to == 2)
            continue; // Raw bones suit only the same axes.
        strike_pose(rigs[from]);
        received_frame frame = send_pose(rigs[from], bones, mirror, NULL);
        assert_struck(rigs[to], to == 0 ? VRM_0 : VRM_1, &frame, mirror ? -1 : 1);
    }
    for (int i = 0; i < 3; i++)
        limber_rig_destroy(rigs[i]);
}

Test(vmc, the_numbers_on_the_wire_are_unitys) {
    for (version version = VRM_0; version <= VRM_1; version++) {
        limber_rig *rig = avatar(version, false);
        strike_pose(rig);
        received_frame frame = send_pose(rig, LIMBER_VMC_BONES_RAW, false, NULL);
        const float h = 0.70710678f; // Quaternion.Euler(0, 90, 0) is (0, h, 0, h), and turns ahead to the right.
        assert_below(degrees_between(received(&frame, "Head").rotation, (quat){0, h, 0, h}), 0.01);
        assert_below(degrees_between(received(&frame, "LeftUpperArm").rotation, (quat){0, h, 0, h}), 0.01);
        assert_below(degrees_between(received(&frame, "RightUpperLeg").rotation, (quat){-h, 0, 0, h}), 0.01);
        assert_below(degrees_between(received(&frame, "Hips").rotation, QUAT_IDENTITY), 0.01);
        assert_below(received(&frame, "LeftLowerArm").position.x, -0.2);
        assert_at(frame.root, TRANSFORM_IDENTITY);
        limber_rig_destroy(rig);
    }
}

Test(vmc, each_thumb_joint_arrives_under_unitys_name_and_moves_the_same_tip) {
    static const char *const names[] = {"LeftThumbProximal", "LeftThumbIntermediate", "LeftThumbDistal"};
    limber_rig *rigs[] = {avatar(VRM_0, false), avatar(VRM_1, true)};
    for (int joint = 0; joint < 3; joint++) {
        limber_bone bone = LIMBER_BONE_LEFT_THUMB_METACARPAL + joint;
        limber_rig_get_rest_pose(rigs[0], pose);
        limber_pose_set_rotation(pose, bone,
                                 quat_mul(quat_about(VEC3_UP, 30 * DEGREES), limber_pose_get_rotation(pose, bone)));
        received_frame frames[] = {send_pose(rigs[0], LIMBER_VMC_BONES_RAW, false, NULL),
                                   send_pose(rigs[1], LIMBER_VMC_BONES_RAW, false, NULL)};
        for (int other = 0; other < 3; other++)
            assert_near(degrees_between(received(frames, names[other]).rotation, QUAT_IDENTITY),
                        other == joint ? 30 : 0, 0.01);
        vec3 joints[LIMBER_BONE_COUNT];
        place_joints(rigs[0], pose, joints);
        vec3 tip = joints[LIMBER_BONE_LEFT_THUMB_DISTAL];
        for (version version = VRM_0; version <= VRM_1; version++)
            assert_drawn(rigs[version], version, &frames[version], "leftThumbDistal", (vec3){tip.x, tip.y, -tip.z});
    }
    limber_rig_destroy(rigs[0]);
    limber_rig_destroy(rigs[1]);
}

// By a receiver that has the same avatar, and applies each bone's position.
static void assert_drawn_as_posed(const limber_rig *rig, version version, limber_vmc_bones kind, const char *name) {
    received_frame frame = send_pose(rig, kind, false, NULL);
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(rig, pose, joints);
    // The hips' node need not be at the pelvis. The bones that hang from it show where it is.
    for (limber_bone bone = LIMBER_BONE_HIPS + 1; bone < LIMBER_BONE_COUNT; bone++) {
        int32_t node = limber_rig_get_bone_node(rig, bone);
        vec3 at = {joints[bone].x, joints[bone].y, -joints[bone].z};
        double error = node == LIMBER_NONE ? 0 : distance(drawn_at(rig, version, &frame, node, false), at);
        if (!(error < 0.1 * MM))
            cr_assert_fail("%s: %s is misplaced by %g m", name, limber_bone_name(bone), error);
    }
}

Test(vmc, normalised_bones_do_not_stretch_a_vrm_0_with_nodes_between_its_bones) {
    skeleton body = plain_body();
    dice dice = {5};
    skeleton_insert_helpers(&body, &dice);
    for (int32_t i = 0; i < body.count; i++) {
        body.joints[i].position = quat_rotate((quat){0, 1, 0, 0}, body.joints[i].position);
        body.joints[i].axes = QUAT_IDENTITY;
    }
    limber_rig *rig = skeleton_rig(&body, NULL);
    strike_pose(rig);
    assert_drawn_as_posed(rig, VRM_0, LIMBER_VMC_BONES_NORMALISED, "with helpers");
    limber_rig_destroy(rig);
}

Test(vmc, normalised_hips_are_the_avatars_node_wherever_that_is) {
    skeleton body = plain_body();
    skeleton_find(&body, "hips")->position.y = 0.5f;
    limber_rig *rig = skeleton_rig(&body, NULL);
    strike_pose(rig);
    received_frame frame = send_pose(rig, LIMBER_VMC_BONES_NORMALISED, false, NULL);
    assert_drawn(rig, VRM_1, &frame, "leftFoot", vec3_add(rest_in_unity("leftFoot"), STEP));
    limber_rig_destroy(rig);
}

Test(vmc, a_skinned_root_is_drawn_where_limber_carries_it) {
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.root_node = "root";
    dice dice = {3};
    for (int i = 0; i < 4; i++) {
        version version = i % 2 ? VRM_1 : VRM_0;
        limber_vmc_bones kind = i / 2 ? LIMBER_VMC_BONES_NORMALISED : LIMBER_VMC_BONES_RAW;
        skeleton body = plain_body();
        for (int32_t j = 0; j < body.count && version == VRM_0; j++)
            body.joints[j].position = quat_rotate((quat){0, 1, 0, 0}, body.joints[j].position);
        bool is_raw = kind == LIMBER_VMC_BONES_RAW;
        skeleton_insert_root(&body, is_raw ? roll_rotation(&dice) : QUAT_IDENTITY, is_raw ? 0.5f : 1);
        limber_rig *rig = skeleton_rig(&body, &options);
        limber_rig_info info = {.size = sizeof info};
        limber_rig_get_info(rig, &info);
        strike_pose(rig);
        limber_pose_set_hips(pose, (vec3){3, 1, -2});
        limber_pose_set_rotation(pose, LIMBER_BONE_HIPS, quat_about(VEC3_UP, 2));
        assert_drawn_as_posed(rig, version, kind, "with a skinned root");

        transform locals[MOST_JOINTS], root;
        limber_rig_write_locals(rig, pose, locals, info.node_count);
        cr_assert_eq(limber_attach_to_node(rig, locals, info.node_count, info.root_node, NULL, &root), LIMBER_OK);
        assert_above(vec3_length(root.position), 3);
        limber_vmc_input owned = {.size = sizeof owned, .wrist_offset[LIMBER_LEFT] = {0.1f, 0, 0}};
        received_frame frame = send_pose(rig, kind, false, &owned);
        assert_drawn(rig, version, &frame, "root", (vec3){root.position.x, root.position.y, -root.position.z});
        vec3 joints[LIMBER_BONE_COUNT];
        place_joints(rig, pose, joints);
        vec3 hand = vec3_add(joints[LIMBER_BONE_LEFT_HAND], owned.wrist_offset[LIMBER_LEFT]);
        vec3 drawn = drawn_at(rig, version, &frame, limber_rig_get_bone_node(rig, LIMBER_BONE_LEFT_HAND), false);
        assert_below(distance(drawn, (vec3){hand.x, hand.y, -hand.z}), 0.1 * MM);
        limber_rig_destroy(rig);
    }
}

Test(vmc, real_avatars_are_drawn_where_limber_put_them) {
    static const char *const files[] = {"vrm0_godette",     "vrm0_robot",   "vrm0_chill_penguin",
                                        "vrm0_cool_banana", "vrm0_zombie",  "vrm0_cryptovoxels",
                                        "vrm0_farmgurl",    "vrm0_minimal", "vrm1_uvtest"};
    dice dice = {9};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "data/avatars/%s.vrm", files[i]);
        limber_avatar *loaded = NULL;
        assert_ok(limber_avatar_load_file(shared_file(name), NULL, &loaded, &error));
        const limber_rig *rig = limber_avatar_get_rig(loaded);
        limber_pose_set_hips(pose, roll_direction(&dice));
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
            limber_pose_set_rotation(pose, bone, roll_rotation(&dice));
        version version = files[i][3] == '1' ? VRM_1 : VRM_0;
        assert_drawn_as_posed(rig, version, LIMBER_VMC_BONES_RAW, files[i]);
        if (version == VRM_0)
            assert_drawn_as_posed(rig, version, LIMBER_VMC_BONES_NORMALISED, files[i]);
        limber_avatar_destroy(loaded);
    }
}

Test(vmc, gaze_jaw_and_fingers_are_the_receivers_while_nothing_moves_them) {
    static const struct {
        limber_bone moved;
        const char *name, *mirrored;
        int count;
    } parts[] = {{LIMBER_BONE_LEFT_EYE, "RightEye", "LeftEye", 2},
                 {LIMBER_BONE_JAW, "Jaw", "Jaw", 1},
                 {LIMBER_BONE_LEFT_RING_DISTAL, "LeftThumbProximal", "RightThumbProximal", 15}};
    skeleton body = plain_body();
    const char *const face[] = {"leftEye", "rightEye", "jaw"};
    for (int i = 0; i < 3; i++)
        if (!skeleton_find(&body, face[i]))
            skeleton_add(&body, face[i], "head",
                         vec3_add(skeleton_find(&body, "head")->position,
                                  (vec3){0.03f * (float)(i == 2 ? 0 : 1 - 2 * i), 0.05f, 0.08f}));
    limber_rig *rig = skeleton_rig(&body, NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(parts); i++) {
        limber_vmc_options options = {
            .size = sizeof options, .port = inbox.port, .host = "localhost", .is_mirrored = i % 2};
        limber_vmc *vmc = NULL;
        assert_ok(limber_vmc_create(rig, &options, &vmc, &error));
        // It moves in the second frame, and the third puts it back.
        for (int step = 0; step < 4; step++) {
            received_frame frame;
            limber_rig_get_rest_pose(rig, pose);
            if (step == 1)
                limber_pose_set_rotation(pose, parts[i / 2].moved, quat_about(VEC3_RIGHT, 0.2f));
            assert_ok(limber_vmc_send(vmc, pose, NULL, &error));
            cr_assert(receive_frame(&inbox, body_bones(rig), 10, &frame));
            bool is_sent = step == 1 || step == 2;
            cr_assert_eq(frame.bone_count, body_bones(rig) + (is_sent ? parts[i / 2].count : 0));
            cr_assert_eq(was_received(&frame, i % 2 ? parts[i / 2].mirrored : parts[i / 2].name), is_sent);
        }
        limber_vmc_destroy(vmc);
    }
    limber_pose_set_rotation(pose, LIMBER_BONE_LEFT_RING_DISTAL, quat_about(VEC3_RIGHT, 0.2f));
    limber_pose_set_rotation(pose, LIMBER_BONE_RIGHT_RING_DISTAL, quat_about(VEC3_RIGHT, 0.2f));
    limber_vmc_input idle = {.size = sizeof idle, .has_idle_fingers = {1, 0}};
    received_frame frame = send_pose(rig, LIMBER_VMC_BONES_RAW, false, &idle);
    cr_assert(!was_received(&frame, "LeftRingDistal") && was_received(&frame, "RightRingDistal"));
    limber_rig_destroy(rig);
}

Test(vmc, an_owned_hand_is_drawn_at_its_offset) {
    limber_rig *rigs[] = {avatar(VRM_0, false), avatar(VRM_1, false), avatar(VRM_1, true)};
    limber_vmc_input input = {.size = sizeof input, .wrist_offset[LIMBER_LEFT] = {-0.05f, 0.02f, -0.1f}};
    for (int i = 0; i < 10; i++) {
        const limber_rig *rig = rigs[i / 2 % 3];
        bool mirror = i % 2;
        version version = rig == rigs[0] ? VRM_0 : VRM_1;
        limber_vmc_bones kind = i < 6 ? LIMBER_VMC_BONES_RAW : LIMBER_VMC_BONES_NORMALISED;
        strike_pose(rig);
        received_frame plain = send_pose(rig, kind, mirror, NULL), moved = send_pose(rig, kind, mirror, &input);
        for (int is_owned = 0; is_owned < 2; is_owned++) {
            int32_t hand =
                limber_rig_get_bone_node(rig, is_owned != mirror ? LIMBER_BONE_LEFT_HAND : LIMBER_BONE_RIGHT_HAND);
            vec3 step =
                vec3_sub(drawn_at(rig, version, &moved, hand, false), drawn_at(rig, version, &plain, hand, false));
            assert_below(distance(step, is_owned ? (vec3){mirror ? 0.05f : -0.05f, 0.02f, 0.1f} : VEC3_ZERO), 0.1 * MM);
        }
    }
    for (int i = 0; i < 3; i++)
        limber_rig_destroy(rigs[i]);
}

Test(vmc, the_status_is_the_protocols_and_packets_fit_a_frame) {
    static const int32_t states[] = {[LIMBER_CALIBRATOR_WAITING] = 1,
                                     [LIMBER_CALIBRATOR_HOLDING] = 2,
                                     [LIMBER_CALIBRATOR_READY] = 3,
                                     [LIMBER_CALIBRATOR_FAILED] = 0};
    limber_rig *rig = avatar(VRM_1, false);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        limber_pose_set_rotation(pose, bone, quat_about(VEC3_UP, 1));
    for (limber_calibrator_state state = 0; state < 4; state++) {
        limber_vmc_input status = {
            .size = sizeof status, .calibration = state, .is_tracked = (uint32_t)state % 2, .time = 12.5f};
        received_frame frame = send_pose(rig, LIMBER_VMC_BONES_RAW, false, &status);
        cr_assert_arr_eq(frame.status, ((int32_t[]){1, states[state], 0, state % 2}), sizeof frame.status);
        cr_assert(frame.time == 12.5f && frame.bone_count > 50);
    }
    cr_assert_leq(inbox.largest_packet, 1400);
    limber_rig_destroy(rig);
}

Test(vmc, bad_options_and_refused_memory_are_errors) {
    limber_rig *rig = avatar(VRM_1, false);
    limber_vmc *vmc = NULL;
    limber_vmc_options options = {.size = sizeof options, .host = "127.0.0.1", .port = 65536};
    assert_refused(limber_vmc_create(rig, NULL, &vmc, &error), "host");
    assert_refused(limber_vmc_create(rig, &options, &vmc, &error), "port");
    options.port = inbox.port;
    for (int refused = 1; refused <= 3; refused++) {
        meter meter = {.refuse_at = refused};
        limber_allocator allocator = allocator_on(&meter);
        options.allocator = &allocator;
        assert_refused(limber_vmc_create(rig, &options, &vmc, &error), "memory");
        cr_assert_eq(meter.live, 0);
    }
    limber_rig_destroy(rig);
}
