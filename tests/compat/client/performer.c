#include "client.h"

limber_error error;

void give_up(const char *claim, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: not so: %s\nThe last error was: %s\n", file, line, claim, error.message);
    exit(EXIT_FAILURE);
}

static const struct {
    limber_role role;
    limber_bone bone;
    const char *name;
} worn[DEVICES] = {
    {LIMBER_ROLE_HEAD, LIMBER_BONE_HEAD, NULL},
    {LIMBER_ROLE_LEFT_HAND, LIMBER_BONE_LEFT_HAND, NULL},
    {LIMBER_ROLE_RIGHT_HAND, LIMBER_BONE_RIGHT_HAND, NULL},
    {LIMBER_ROLE_HIPS, LIMBER_BONE_HIPS, "waist"},
    {LIMBER_ROLE_LEFT_FOOT, LIMBER_BONE_LEFT_FOOT, "left"},
    {LIMBER_ROLE_RIGHT_FOOT, LIMBER_BONE_RIGHT_FOOT, "right"},
};

static limber_quat about_x(float angle) {
    return (limber_quat){sinf(angle / 2), 0, 0, cosf(angle / 2)};
}

static limber_quat about_z(float angle) {
    return (limber_quat){0, 0, sinf(angle / 2), cosf(angle / 2)};
}

static limber_pose *true_pose(const limber_rig *rig, int frame) {
    float progress = frame < STILL_FRAMES ? 0 : (float)(frame - STILL_FRAMES) / (FRAMES - STILL_FRAMES);
    float share = progress * progress * (3 - 2 * progress);
    limber_pose *pose = NULL;
    MUST(limber_pose_create(NULL, &pose, &error));
    limber_rig_get_rest_pose(rig, pose);
    limber_pose_set_hips(pose, (limber_vec3){0.2f * share, limber_pose_get_hips(pose).y, 0});
    limber_pose_set_rotation(pose, LIMBER_BONE_LEFT_UPPER_ARM, about_z(1.2f * share));
    limber_pose_set_rotation(pose, LIMBER_BONE_RIGHT_UPPER_ARM, about_z(-0.6f * share));
    limber_pose_set_rotation(pose, LIMBER_BONE_LEFT_UPPER_LEG, about_x(1.2f * share));
    limber_pose_set_rotation(pose, LIMBER_BONE_LEFT_LOWER_LEG, about_x(-1.2f * share));
    return pose;
}

limber_vec3 place_of(const limber_rig *rig, const limber_pose *pose, limber_bone bone) {
    limber_transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(rig, pose, bones, LIMBER_BONE_COUNT);
    return bones[bone].position;
}

// A wrist pose has -Z along the fingers and Y out of the back of the hand.
static limber_transform device_on(limber_bone bone, const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    limber_transform offset = {.rotation.w = 1};
    if (bone == LIMBER_BONE_HEAD)
        offset.position = info.eye_offset;
    else if (bone == LIMBER_BONE_LEFT_HAND || bone == LIMBER_BONE_RIGHT_HAND)
        offset.rotation = (limber_quat){0, bone == LIMBER_BONE_LEFT_HAND ? 0.7071068f : -0.7071068f, 0, 0.7071068f};
    else
        offset.position.z = -0.1f;
    return offset;
}

limber_input perform(const limber_rig *rig, int frame, limber_device devices[DEVICES]) {
    limber_pose *pose = true_pose(rig, frame);
    for (int i = 0; i < DEVICES; i++) {
        limber_transform offset = device_on(worn[i].bone, rig);
        devices[i] = (limber_device){.size = sizeof *devices, .role = worn[i].role, .name = worn[i].name};
        MUST(limber_attach_to_bone(rig, pose, worn[i].bone, &offset, &devices[i].pose));
    }
    limber_pose_destroy(pose);
    return (limber_input){
        .size = sizeof(limber_input), .device_count = DEVICES, .devices = devices, .time = (double)frame / RATE};
}

bool is_performing(const limber_rig *rig, const limber_pose *pose, int frame) {
    limber_pose *truth = true_pose(rig, frame);
    bool is_near = true;
    for (int i = 0; i < DEVICES; i++)
        is_near = is_near && apart(place_of(rig, pose, worn[i].bone), place_of(rig, truth, worn[i].bone)) < 0.08f;
    limber_pose_destroy(truth);
    return is_near;
}

limber_clip *performed_clip(const limber_rig *rig) {
    limber_clip *clip = NULL;
    MUST(limber_clip_create(rig, NULL, &clip, &error));
    for (int frame = STILL_FRAMES; frame <= FRAMES; frame += 10) {
        limber_pose *pose = true_pose(rig, frame);
        MUST(limber_clip_add_key(clip, (double)(frame - STILL_FRAMES) / RATE, pose, &error));
        limber_pose_destroy(pose);
    }
    return clip;
}

static limber_prefs *wrist_prefs(void) {
    limber_prefs *prefs = NULL;
    MUST(limber_prefs_create(NULL, &prefs, &error));
    MUST(limber_prefs_set(prefs, "hands.pose", LIMBER_HAND_POSE_WRIST, &error));
    return prefs;
}

limber_body *wrist_body(const limber_rig *rig, const limber_calibration *calibration) {
    limber_prefs *prefs = wrist_prefs();
    limber_body_options options;
    limber_body_options_init(&options, sizeof options);
    options.prefs = prefs;
    limber_body *body = NULL;
    MUST(limber_body_create(rig, &options, &body, &error));
    limber_body_set_calibration(body, calibration);
    limber_prefs_destroy(prefs);
    return body;
}

limber_calibration *calibrated(const limber_rig *rig) {
    limber_prefs *prefs = wrist_prefs();
    limber_calibrator_options options;
    limber_calibrator_options_init(&options, sizeof options);
    options.prefs = prefs;
    limber_calibrator *calibrator = NULL;
    MUST(limber_calibrator_create(&options, &calibrator, &error));
    limber_calibrator_report report = {.size = sizeof report};
    for (int frame = 0; !(report.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE); frame++) {
        EXPECT(frame < STILL_FRAMES);
        limber_device devices[DEVICES];
        limber_input input = perform(rig, frame, devices);
        MUST(limber_calibrator_update(calibrator, &input, &error));
        limber_calibrator_get_report(calibrator, &report);
    }
    EXPECT(report.state == LIMBER_CALIBRATOR_READY && *report.reason);
    limber_calibration *calibration = NULL;
    MUST(limber_calibration_create(NULL, &calibration, &error));
    limber_calibration_copy(calibration, limber_calibrator_get_calibration(calibrator));
    limber_calibrator_destroy(calibrator);
    limber_prefs_destroy(prefs);
    return calibration;
}
