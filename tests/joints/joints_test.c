// Joints that a host passes directly: in a body and a calibrator, and through recordings, merges and captures.
#include "calibration/trial.h"
#include "capture/tape.h"
#include "track/calibration/record.h"

#include <math.h>
#include <stdlib.h>

#define BODY_JOINTS (ELEVEN_POINTS | PAIR(SHOULDER))
#define LEG_RAISED 60 // Degrees.

static trial play;
static limber_device worn[3 + MOST_STRAPS + LIMBER_ROLE_COUNT];
static limber_input input;
static transform truth[BODY_BONE_COUNT]; // In the room.

static void start(void) {
    play = trial_start(mannequin(), 1);
}

static void finish(void) {
    trial_end(&play);
}

TestSuite(joints, .init = start, .fini = finish);

// The user's devices, and then their joints in these roles.
static const limber_input *show(const limber_pose *pose, uint32_t roles, float weight) {
    input = *user_show(&play.user, pose);
    memcpy(worn, input.devices, input.device_count * sizeof *worn);
    input.devices = worn;
    limber_rig_locate_bones(play.user.rig, pose, truth, BODY_BONE_COUNT);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        truth[bone] = transform_mul(play.user.corner, truth[bone]);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        limber_bone bone = lb_role_bone(role);
        quat rotation = truth[role >= LIMBER_ROLE_LEFT_SHOULDER ? limber_bone_parent(bone) : bone].rotation;
        if (roles >> role & 1)
            worn[input.device_count++] = (limber_device){.size = sizeof *worn,
                                                         .role = role,
                                                         .pose = {truth[bone].position, rotation},
                                                         .flags = LIMBER_DEVICE_JOINT,
                                                         .weight = weight};
    }
    return &input;
}

static void hold(const limber_pose *pose, uint32_t roles, float weight, double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++)
        trial_feed(&play, show(pose, roles, weight));
}

static transform solved(const limber_rig *rig, limber_bone bone) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(rig, limber_body_get_pose(play.body), bones, BODY_BONE_COUNT);
    return bones[bone];
}

static double miss(limber_bone bone) {
    return distance(solved(play.user.rig, bone).position, truth[bone].position);
}

static limber_role_report report_on(limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(play.body, role, &report);
    return report;
}

static limber_pose with_leg_raised(void) {
    limber_pose pose = user_pose(&play.user, ARMS_DOWN);
    pose.rotation[LIMBER_BONE_LEFT_UPPER_LEG] = quat_about(VEC3_RIGHT, LEG_RAISED * DEGREES);
    pose.rotation[LIMBER_BONE_LEFT_LOWER_LEG] = quat_about(VEC3_RIGHT, -LEG_RAISED * DEGREES);
    return pose;
}

Test(joints, a_body_follows_them_with_no_calibration_and_the_calibrator_takes_none_for_a_tracker) {
    trial_set(&play, "scale.mode", "none");
    limber_pose pose = user_pose(&play.user, T_POSE);
    hold(&pose, BODY_JOINTS, 1, 2);
    double sum = 0;
    int count = 0;
    for (int frame = 0; frame < 4 * USER_RATE; frame++) {
        pose = user_dance(&play.user, (double)frame / USER_RATE);
        trial_feed(&play, show(&pose, BODY_JOINTS, 1));
        for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT && frame > USER_RATE; role++, count++) {
            cr_assert_eq(report_on(role).drive, LIMBER_DRIVE_TRACKED, "%s", limber_role_name(role));
            sum += miss(lb_role_bone(role));
        }
    }
    assert_below(sum / count, 10 * MM);
    cr_assert_eq(trial_info(&play).pose, LIMBER_CALIBRATION_T_POSE);
    cr_assert_eq(trial_record(&play)->tracker_count, 0);
}

Test(joints, the_weight_shares_a_joint_with_the_estimate) {
    trial_set(&play, "scale.mode", "none");
    limber_pose pose = with_leg_raised();
    const float weights[] = {1, 0.5f, 0, NAN};
    double misses[4];
    for (int i = 0; i < 4; i++) {
        hold(&pose, SIX_POINTS, weights[i], 4);
        misses[i] = miss(LIMBER_BONE_LEFT_FOOT);
    }
    assert_below(misses[0], 2 * MM);
    assert_above(misses[2], 0.3);
    assert_near(misses[1] / misses[2], 0.5, 0.3);
    assert_near(misses[3], misses[2], 0.02);
    cr_assert_eq(report_on(LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_FLAGGED);
}

Test(joints, only_the_first_device_needs_a_size_and_it_must_have_room_for_a_weight) {
    limber_pose pose = with_leg_raised();
    show(&pose, SIX_POINTS, 0);
    for (uint32_t i = 1; i < input.device_count; i++)
        worn[i].size = 0;
    trial_feed(&play, &input);
    cr_assert_neq(report_on(LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_NONE);

    limber_device old = {
        .size = offsetof(limber_device, weight), .role = LIMBER_ROLE_HIPS, .flags = LIMBER_DEVICE_JOINT};
    input = (limber_input){.size = sizeof input, .device_count = 1, .devices = &old};
    cr_assert_eq(limber_body_update(play.body, &input, NULL), LIMBER_ERROR_ARGUMENT);
}

Test(joints, a_hand_is_its_wrist_whatever_the_hands_pose) {
    trial_set(&play, "scale.mode", "none");
    trial_set(&play, "hands.pose", "grip");
    limber_pose pose = user_pose(&play.user, A_POSE);
    show(&pose, 0, 0);
    worn[1].pose = truth[LIMBER_BONE_LEFT_HAND];
    worn[1].flags = LIMBER_DEVICE_JOINT;
    trial_feed(&play, &input);
    transform target = report_on(LIMBER_ROLE_LEFT_HAND).target;
    assert_below(distance(target.position, truth[LIMBER_BONE_LEFT_HAND].position), 0.1 * MM);
    assert_below(degrees_between(target.rotation, truth[LIMBER_BONE_LEFT_HAND].rotation), 0.1);
}

Test(joints, an_avatar_of_other_proportions_stands_straight) {
    const float legs[] = {0.6f, 1.25f};
    for (int i = 0; i < 2; i++) {
        limber_rig *avatar = rig_with(1.4f, 1, legs[i]);
        limber_body_destroy(play.body);
        assert_ok(limber_body_create(avatar, NULL, &play.body, &error));
        trial_set(&play, "hands.pose", "wrist");
        limber_pose pose = user_pose(&play.user, ARMS_DOWN);
        hold(&pose, BODY_JOINTS, 1, 3);
        const rest_body *rest = lb_rig_rest_body(avatar);
        assert_near(solved(avatar, LIMBER_BONE_HIPS).position.y, rest->hips.y, 3 * MM);
        assert_near(solved(avatar, LIMBER_BONE_LEFT_FOOT).position.y, rest->foot->ankle.y, 3 * MM);
        const limber_pose *shown = limber_body_get_pose(play.body);
        assert_below(degrees_between(shown->rotation[LIMBER_BONE_LEFT_LOWER_LEG], QUAT_IDENTITY), 10);
        assert_below(degrees_between(shown->rotation[LIMBER_BONE_SPINE], QUAT_IDENTITY), 5);
        limber_body_destroy(play.body);
        play.body = NULL;
        limber_rig_destroy(avatar);
    }
}

Test(joints, a_tracker_comes_first_and_a_joint_takes_over_from_it_smoothly) {
    trial_end(&play);
    play = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 2);
    limber_pose pose = user_pose(&play.user, ARMS_DOWN);
    hold(&pose, 0, 0, 2);
    const vec3 astray = {0, 0.2f, 0};
    vec3 was = solved(play.user.rig, LIMBER_BONE_LEFT_FOOT).position;
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        bool is_lost = frame / USER_RATE == 1;
        show(&pose, ROLE(LEFT_FOOT), 1);
        limber_device *joint = &worn[input.device_count - 1];
        joint->pose.position = vec3_add(joint->pose.position, astray);
        worn[3 + (user_strap(&play.user, LIMBER_ROLE_LEFT_FOOT) - play.user.straps)].flags =
            is_lost ? LIMBER_DEVICE_LOST : 0;
        assert_ok(limber_body_update(play.body, &input, &error));
        vec3 now = solved(play.user.rig, LIMBER_BONE_LEFT_FOOT).position;
        assert_below(distance(now, was), 0.04);
        was = now;
        if (frame % USER_RATE == USER_RATE - 1)
            assert_near(miss(LIMBER_BONE_LEFT_FOOT), is_lost ? astray.y : 0, 10 * MM);
    }
}

static void assert_has_joints(const limber_input *given, uint32_t count, float weight) {
    cr_assert_eq(given->device_count, count);
    const limber_device *last = &given->devices[count - 1], *sent = &worn[input.device_count - 1];
    cr_assert(last->role == sent->role && last->flags == LIMBER_DEVICE_JOINT && last->weight == weight);
    assert_below(distance(last->pose.position, sent->pose.position), 0.01 * MM);
}

Test(joints, they_are_recorded_and_played_beside_a_tracker_in_the_same_role) {
    limber_pose pose = with_leg_raised();
    show(&pose, ROLE(HIPS) | ROLE(LEFT_FOOT), 0.25f);
    worn[3] = (limber_device){.size = sizeof *worn, .role = LIMBER_ROLE_LEFT_FOOT, .pose = TRANSFORM_IDENTITY};
    tape tape = {0};
    limber_stream_out out = tape_writer(&tape);
    limber_recorder *recorder = NULL;
    assert_ok(limber_recorder_create(&out, NULL, &recorder, &error));
    assert_ok(limber_recorder_add(recorder, &input, &error));
    limber_recorder_destroy(recorder);
    const char bad[] = "1,head,0,1,0,0,0,0,1,1,\n1,Hips/Joint,0,1,0,0,0,0,1,1.5,\n";
    tape_append(&tape, bad, strlen(bad));

    limber_stream_in in = tape_reader(&tape);
    limber_recording *recording = NULL;
    limber_source *source = NULL;
    const limber_input *played = NULL;
    assert_ok(limber_recording_open(&in, NULL, &recording, &error));
    assert_ok(limber_source_create_from_recording(recording, NULL, &source, &error));
    assert_ok(limber_source_read(source, 0, &played, &error));
    assert_has_joints(played, 5, 0.25f);
    cr_assert_eq(played->devices[3].flags, 0);
    limber_error error = {0};
    cr_assert_eq(limber_source_read(source, 1, &played, &error), LIMBER_ERROR_FORMAT);
    assert_has(error.message, "\"1.5\" is not a weight");
    limber_source_destroy(source);
    limber_recording_destroy(recording);
    free(tape.bytes);
}

Test(joints, a_merge_keeps_the_first_sources_joints_and_the_seconds_trackers) {
    limber_source *part[2], *merged = NULL;
    limber_pose pose = with_leg_raised();
    for (int i = 0; i < 2; i++) {
        assert_ok(limber_source_create(NULL, NULL, &part[i], &error));
        show(&pose, i == 0 ? ROLE(HIPS) : ROLE(HIPS) | ROLE(CHEST), i == 0 ? 0.5f : 0.75f);
        worn[1].role = i == 0 ? LIMBER_ROLE_LEFT_HAND : LIMBER_ROLE_HIPS;
        for (uint32_t d = 0; d < input.device_count; d++)
            assert_ok(limber_source_push(part[i], &worn[d], &error));
    }
    assert_ok(limber_source_create_merged(part[0], part[1], NULL, NULL, &merged, &error));
    const limber_input *both = NULL;
    assert_ok(limber_source_read(merged, 0, &both, &error));
    assert_has_joints(both, 6, 0.75f);
    cr_assert(both->devices[3].role == LIMBER_ROLE_HIPS && both->devices[3].weight == 0.5f);
    cr_assert(both->devices[4].role == LIMBER_ROLE_HIPS && both->devices[4].flags == 0);
    limber_source_destroy(merged);
    limber_source_destroy(part[0]);
    limber_source_destroy(part[1]);
}

Test(joints, a_capture_of_them_plays_bit_for_bit) {
    tape tape = {0};
    limber_capture *capture = tape_record(&tape, play.body);
    limber_pose pose = with_leg_raised();
    hold(&pose, BODY_JOINTS, 0.6f, 0.5);
    tape_stop(capture);
    ending end = tape_play_all(&tape, NULL);
    cr_assert_eq(end.error.status, LIMBER_END, "%s", end.error.message);
    cr_assert(end.report.update_count == USER_RATE / 2 && end.report.difference_count == 0);
    free(tape.bytes);
}
