#include "source/rehearsal.h"

#include "calibration/user.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// ---- The dance ----

static int32_t write_bytes(void *file, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, file) == count ? 0 : -1;
}

static limber_pose dance_at(const user *user, int frame) {
    float seconds = (float)(frame - POSING_FRAMES) / RATE, share = smoothstep(seconds, 0, 1.5f);
    limber_pose pose = user_pose(user, T_POSE), dancing = user_dance(user, 0.5 * seconds);
    pose.hips = vec3_lerp(pose.hips, dancing.hips, share);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        pose.rotation[bone] = quat_blend(pose.rotation[bone], dancing.rotation[bone], share);
    return pose;
}

void write_dance_csv(const char *path, int frames) {
    FILE *file = fopen(path, "wb");
    limber_rig *rig = NULL;
    limber_recorder *recorder = NULL;
    assert_ok(limber_rig_create_mannequin(NULL, &rig, &error));
    assert_ok(limber_recorder_create(&(limber_stream_out){write_bytes, file}, NULL, &recorder, &error));
    user user = user_make(rig, 7);
    user_wear(&user, SIX_POINTS, STRAP_USUAL);
    for (strap *strap = user.straps; strap < user.straps + user.strap_count; strap++) {
        strap->runtime_role = strap->role;
        (void)snprintf(strap->name, sizeof strap->name, "LHR-%d", strap->role);
    }
    for (int frame = 0; frame < frames; frame++) {
        limber_pose pose = dance_at(&user, frame);
        limber_input input = *user_show(&user, &pose);
        input.time = (double)frame / RATE;
        assert_ok(limber_recorder_add(recorder, &input, &error));
    }
    limber_recorder_destroy(recorder);
    limber_rig_destroy(rig);
    cr_assert_eq(fclose(file), 0);
}

void load_dance(stage *stage) {
    char path[] = "/tmp/limber-dance-XXXXXX";
    close(mkstemp(path));
    write_dance_csv(path, DANCE_FRAMES);
    stage_load(stage, path);
    unlink(path);
}

// ---- Frames ----

limber_device device_with(const limber_input *input, limber_role role) {
    for (uint32_t i = 0; i < input->device_count; i++)
        if (input->devices[i].role == role)
            return input->devices[i];
    cr_assert_fail("there is no %s", limber_role_name(role));
    abort();
}

limber_device device_named(const limber_input *input, const char *name) {
    for (uint32_t i = 0; i < input->device_count; i++)
        if (input->devices[i].name && strcmp(input->devices[i].name, name) == 0)
            return input->devices[i];
    cr_assert_fail("there is no device named %s", name);
    abort();
}

int count_with(const limber_input *input, limber_role role) {
    int count = 0;
    for (uint32_t i = 0; i < input->device_count; i++)
        count += input->devices[i].role == role;
    return count;
}

limber_source_report report_of(const limber_source *source) {
    limber_source_report report = {.size = sizeof report};
    limber_source_get_report(source, &report);
    return report;
}

const char *note_with(const limber_source *source, const char *part) {
    const char *note = NULL;
    for (uint32_t i = 0; (note = limber_source_get_note(source, i)) && !strstr(note, part);)
        i++;
    return note;
}

// ---- The wearer ----

wearer wearer_create(void) {
    wearer made = {0};
    assert_ok(limber_rig_create_mannequin(NULL, &made.rig, &error));
    assert_ok(limber_body_create(made.rig, NULL, &made.body, &error));
    assert_ok(limber_calibrator_create(NULL, &made.calibrator, &error));
    return made;
}

void wearer_destroy(wearer *wearer) {
    limber_calibrator_destroy(wearer->calibrator);
    limber_body_destroy(wearer->body);
    limber_rig_destroy(wearer->rig);
}

void wearer_update(wearer *wearer, const limber_input *input) {
    assert_ok(limber_calibrator_update(wearer->calibrator, input, &error));
    limber_calibrator_report report = {.size = sizeof report};
    limber_calibrator_get_report(wearer->calibrator, &report);
    wearer->poses_taken += (report.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE) != 0;
    if (report.events & LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED)
        limber_body_set_calibration(wearer->body, limber_calibrator_get_live(wearer->calibrator));
    assert_ok(limber_body_update(wearer->body, input, &error));
}

limber_transform wearer_bone(const wearer *wearer, limber_bone bone) {
    limber_transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(wearer->rig, limber_body_get_pose(wearer->body), bones, (size_t)bone + 1);
    return bones[bone];
}

limber_role_report wearer_role(const wearer *wearer, limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(wearer->body, role, &report);
    return report;
}

limber_tracker_info wearer_tracker(const wearer *wearer, const char *name) {
    limber_tracker_info info = {.size = sizeof info};
    const limber_calibration *record = limber_calibrator_get_calibration(wearer->calibrator);
    for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &info) == LIMBER_OK; i++)
        if (strstr(info.name, name))
            return info;
    cr_assert_fail("the calibration has no %s", name);
    abort();
}

// ---- Recentring ----

typedef struct moment {
    vec3 joints[BODY_BONE_COUNT]; // From the hips, in their axes.
    vec3 head;
    uint32_t foot_flags[2];
    limber_loss loss[LIMBER_ROLE_COUNT];
} moment;

static moment look_at(const wearer *wearer, const limber_input *input) {
    moment seen = {.head = device_with(input, LIMBER_ROLE_HEAD).pose.position};
    transform to_hips = transform_inverse(wearer_bone(wearer, LIMBER_BONE_HIPS));
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        seen.joints[bone] = transform_point(to_hips, wearer_bone(wearer, bone).position);
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(wearer->body, &report);
    memcpy(seen.foot_flags, report.foot_flags, sizeof seen.foot_flags);
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
        seen.loss[role] = wearer_role(wearer, role).loss;
    return seen;
}

static void compare(const moment *steady, const moment *moved, int frame) {
    vec3 head = frame < RECENTRE_FRAME ? moved->head : transform_point(RECENTRE, moved->head);
    assert_below(distance(head, steady->head), 0.05 * MM);
    double mean = 0; // A recentre changes the rounding. docs/architecture.md says what that may do to the prior's body.
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        mean += distance(steady->joints[bone], moved->joints[bone]) / BODY_BONE_COUNT;
    assert_below(mean, 2 * MM);
    if (memcmp(steady->foot_flags, moved->foot_flags, sizeof steady->foot_flags) != 0)
        cr_assert_fail("the feet differ in frame %d", frame);
    if (memcmp(steady->loss, moved->loss, sizeof steady->loss) != 0)
        cr_assert_fail("the devices that are followed differ in frame %d", frame);
}

// The body would ride out a leap this large unaided, so what it is told is checked too.
static void check_play_space(const limber_play_space *space, bool has_moved) {
    if ((space != NULL) != has_moved)
        cr_assert_fail("the play space is %s", has_moved ? "not given" : "given too early");
    if (!space)
        return;
    assert_below(distance(transform_mul(RECENTRE, space->pose).position, VEC3_ZERO), 1 * MM);
    assert_below(degrees_between(space->pose.rotation, quat_inverse(RECENTRE.rotation)), 0.05);
}

void check_recentring(dance_reader *read) {
    static moment steady[DANCE_FRAMES][2];
    for (int is_recentred = 0; is_recentred <= 1; is_recentred++) {
        wearer wearers[2] = {wearer_create(), wearer_create()};
        for (int frame = 0; frame < DANCE_FRAMES; frame++) {
            limber_input input = *read(frame, is_recentred);
            check_play_space(input.play_space, is_recentred && frame >= RECENTRE_FRAME);
            for (int i = 0; i < 2; i++) {
                wearer_update(&wearers[i], &input);
                moment seen = look_at(&wearers[i], &input);
                if (is_recentred)
                    compare(&steady[frame][i], &seen, frame);
                else
                    steady[frame][i] = seen;
                input.device_count = 3; // The second wearer has the head and the hands alone, and takes its own steps.
            }
        }
        cr_assert_eq(wearers[0].poses_taken, 1);
        cr_assert_eq(wearer_role(&wearers[0], LIMBER_ROLE_HIPS).loss, LIMBER_LOSS_NONE);
        cr_assert_eq(wearer_role(&wearers[0], LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_NONE);
        wearer_destroy(&wearers[0]);
        wearer_destroy(&wearers[1]);
    }
}

// ---- Memory ----

static void *resize_metered(void *context, void *block, size_t size) {
    meter *meter = context;
    if (size == 0) {
        meter->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (++meter->made == meter->refuse_at)
        return NULL;
    meter->live += block == NULL;
    return realloc(block, size);
}

limber_allocator allocator_on(meter *meter) {
    return (limber_allocator){resize_metered, meter};
}
