// Bodies, with their reports, controls, batches and sources.
#include "client.h"

static void check_reports(const limber_body *body) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    EXPECT(fabsf(report.scale - 1) < 0.1f && report.posture == LIMBER_POSTURE_STANDING);
    EXPECT(report.camera.position.y > 1.3f);
    limber_role_report role = {.size = sizeof role};
    limber_body_get_role_report(body, LIMBER_ROLE_LEFT_FOOT, &role);
    EXPECT(role.drive == LIMBER_DRIVE_TRACKED && role.loss == LIMBER_LOSS_NONE && role.miss < 0.05f);
    limber_body_get_role_report(body, LIMBER_ROLE_CHEST, &role);
    EXPECT(role.drive == LIMBER_DRIVE_INFERRED && role.loss == LIMBER_LOSS_ABSENT);
    limber_mark mark = {.size = sizeof mark};
    MUST(limber_body_get_mark(body, 0, &mark));
}

static void use_batch(const limber_rig *rig) {
    limber_calibration *calibration = calibrated(rig);
    limber_body *bodies[2] = {wrist_body(rig, calibration), wrist_body(rig, calibration)};
    for (int frame = 0; frame < FRAMES; frame++) {
        limber_device devices[DEVICES];
        limber_input input = perform(rig, frame, devices);
        limber_body_job jobs[2] = {{.size = sizeof *jobs, .body = bodies[0], .input = &input},
                                   {.size = sizeof *jobs, .body = bodies[1], .input = &input}};
        MUST(limber_batch_update(jobs, 2, limber_batch_get_lanes(), &error));
        MUST(limber_body_update_late(bodies[0], &input, &error));
    }
    for (int i = 0; i < 2; i++) {
        EXPECT(is_performing(rig, limber_body_get_pose(bodies[i]), FRAMES));
        check_reports(bodies[i]);
    }
    size_t size = limber_body_get_state_size();
    void *state = malloc(size);
    MUST(limber_body_save_state(bodies[0], state, size, &error));
    MUST(limber_body_restore_state(bodies[1], state, size, &error));
    free(state);
    limber_body_destroy(bodies[0]);
    limber_body_destroy(bodies[1]);
    limber_calibration_destroy(calibration);
}

// A desktop player, 5 m along the world's X, makes a fist and then takes a seat.
static void use_controls(const limber_rig *rig) {
    limber_body *body = wrist_body(rig, NULL);
    const limber_pose *pose = limber_body_get_pose(body);
    limber_desktop desktop = {.size = sizeof desktop, .position = {5, 0, 0}};
    limber_fingers fist = {.size = sizeof fist, .curl = {1, 1, 1, 1, 1}};
    limber_ground ground[2] = {{0, {0, 1, 0}}, {0, {0, 1, 0}}};
    limber_input input = {.size = sizeof input,
                          .ground = ground,
                          .play_space = &(limber_play_space){{{5, 0, 0}, {0, 0, 0, 1}}, 1},
                          .fingers = {&fist, NULL},
                          .desktop = &desktop};
    for (int frame = 0; frame < 3 * RATE; frame++) {
        if (frame == RATE) {
            EXPECT(fabsf(limber_pose_get_hips(pose).x - 5) < 0.2f);
            EXPECT(fabsf(limber_pose_get_rotation(pose, LIMBER_BONE_LEFT_INDEX_PROXIMAL).w) < 0.95f);
            limber_controls controls;
            limber_controls_init(&controls, sizeof controls);
            controls.seat = &(limber_seat){.size = sizeof(limber_seat), .hips = {{5, 0.5f, 0}, {0, 0, 0, 1}}};
            MUST(limber_body_set_controls(body, &controls, &error));
        }
        input.time = (double)frame / RATE;
        MUST(limber_body_update(body, &input, &error));
    }
    EXPECT(apart(limber_pose_get_hips(pose), (limber_vec3){5, 0.5f, 0}) < 0.1f);
    limber_body_destroy(body);
}

static limber_status read_performer(void *rig, double time, limber_source *source, limber_source_report *report,
                                    limber_error *why) {
    limber_device devices[DEVICES];
    perform(*(const limber_rig **)rig, (int)(time * RATE), devices);
    for (int i = 0; i < DEVICES; i++)
        MUST(limber_source_push(source, &devices[i], why));
    report->state = LIMBER_SOURCE_UNFOCUSED;
    return LIMBER_OK;
}

static void use_source(const limber_rig *rig) {
    limber_source_options options;
    limber_source_options_init(&options, sizeof options);
    limber_reader reader = {.size = sizeof reader, .read = read_performer, .context = (void *)&rig};
    limber_source *source = NULL;
    const limber_input *input = NULL;
    MUST(limber_source_create(&reader, &options, &source, &error));
    MUST(limber_source_read(source, 1, &input, &error));
    EXPECT(input->device_count == DEVICES && input->time == 1);
    EXPECT(strcmp(LIMBER_ELEMENT(limber_device, input->devices, DEVICES - 1)->name, "right") == 0);
    limber_source_report report = {.size = sizeof report};
    limber_source_get_report(source, &report);
    EXPECT(report.state == LIMBER_SOURCE_UNFOCUSED);
    limber_source_destroy(source);
}

void use_tracking(const limber_rig *rig) {
    use_batch(rig);
    use_controls(rig);
    use_source(rig);
}
