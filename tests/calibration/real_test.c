// Real takes of seven Vive trackers. Each opens with a T-pose of as little as 0.3 s, and no tracker slips in any.
#include "calibration/trial.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const takes[] = {"arms",     "chair",    "hip_flexion", "kicking",
                                    "punching", "standing", "walking",     "yoga"};
static const char *const serials[LIMBER_ROLE_COUNT] = {
    [LIMBER_ROLE_HIPS] = "LHR-F",        [LIMBER_ROLE_LEFT_FOOT] = "LHR-C",  [LIMBER_ROLE_RIGHT_FOOT] = "LHR-A",
    [LIMBER_ROLE_LEFT_KNEE] = "LHR-G",   [LIMBER_ROLE_RIGHT_KNEE] = "LHR-D", [LIMBER_ROLE_LEFT_ELBOW] = "LHR-B",
    [LIMBER_ROLE_RIGHT_ELBOW] = "LHR-E",
};

static int64_t read_file(void *file, void *bytes, size_t capacity) {
    return (int64_t)fread(bytes, 1, capacity, file);
}

// Returns how many trackers are followed. None may have a wrong role.
static int count_followed(const limber_calibration *record, const char *take) {
    int count = 0;
    limber_tracker_info tracker = {.size = sizeof tracker};
    for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &tracker) == LIMBER_OK; i++) {
        if (tracker.role != LIMBER_ROLE_UNKNOWN &&
            !(serials[tracker.role] && !strcmp(serials[tracker.role], tracker.name)))
            cr_assert_fail("%s: %s was taken for %s", take, tracker.name, limber_role_name(tracker.role));
        count += tracker.state == LIMBER_TRACKER_WORN;
    }
    return count;
}

// Returns the last time, from the start, at which some tracker was not followed. `best` may be NULL. Otherwise the
// calibrator starts from it, and leaves its own there.
static double calibrate(const char *take, double start, limber_calibration *best, limber_calibration_pose *pose) {
    char name[64];
    (void)snprintf(name, sizeof name, "data/vive/%s.csv", take);
    limber_recording *recording = NULL;
    limber_calibrator *calibrator = NULL;
    FILE *file = fopen(shared_file(name), "rb");
    cr_assert_not_null(file);
    assert_ok(limber_recording_open(&(limber_stream_in){read_file, file}, NULL, &recording, &error));
    assert_ok(limber_calibrator_create(NULL, &calibrator, &error));
    limber_calibrator_set_calibration(calibrator, best);
    const limber_calibration *record = limber_calibrator_get_calibration(calibrator);
    double unsettled = 0;
    for (const limber_input *input = NULL; limber_recording_read(recording, &input, NULL) == LIMBER_OK;) {
        if (input->time < start)
            continue;
        limber_calibrator_report report = {.size = sizeof report};
        limber_calibrator_update(calibrator, input, NULL);
        limber_calibrator_get_report(calibrator, &report);
        if (report.events & LIMBER_CALIBRATOR_EVENT_SLIPPED)
            cr_assert_fail("%s: %s slipped at %.1f s", take, limber_role_name(report.slipped_role), input->time);
        unsettled = count_followed(record, take) < 7 ? input->time - start : unsettled;
    }
    limber_calibration_info info = {.size = sizeof info};
    limber_calibration_get_info(record, &info);
    *pose = info.pose;
    if (best)
        limber_calibration_copy(best, limber_calibrator_get_best(calibrator));
    limber_calibrator_destroy(calibrator);
    limber_recording_destroy(recording);
    (void)fclose(file);
    return unsettled;
}

Test(real, the_opening_pose_is_taken_and_nothing_slips) {
    for (size_t i = 0; i < COUNT_OF(takes); i++) {
        limber_calibration_pose pose = LIMBER_CALIBRATION_NO_POSE;
        assert_below(calibrate(takes[i], 0, NULL, &pose), 1);
        cr_assert_eq(pose, LIMBER_CALIBRATION_T_POSE, "%s", takes[i]);
    }
}

Test(real, without_the_pose_every_tracker_is_followed_within_seconds) {
    for (size_t i = 0; i < COUNT_OF(takes); i++) {
        limber_calibration_pose pose = LIMBER_CALIBRATION_NO_POSE;
        assert_below(calibrate(takes[i], 2, NULL, &pose), 4);
        cr_assert_neq(pose, LIMBER_CALIBRATION_T_POSE, "%s", takes[i]);
    }
}

Test(real, a_saved_record_is_not_found_stale_on_its_own_take) {
    for (size_t i = 0; i < COUNT_OF(takes); i++) {
        limber_calibration *best = NULL, *saved = NULL;
        limber_calibration_pose pose = LIMBER_CALIBRATION_NO_POSE;
        assert_ok(limber_calibration_create(NULL, &best, &error));
        calibrate(takes[i], 0, best, &pose);
        char *text = text_of(best);
        assert_ok(limber_calibration_load(text, strlen(text), NULL, &saved, &error));
        assert_near(calibrate(takes[i], 2, saved, &pose), 0, 0);
        free(text);
        limber_calibration_destroy(saved);
        limber_calibration_destroy(best);
    }
}

Test(real, a_second_pass_follows_every_tracker_from_the_first_frame_and_nothing_slips) {
    for (size_t i = 0; i < 2 * COUNT_OF(takes); i++) {
        limber_calibration *best = NULL;
        limber_calibration_pose pose = LIMBER_CALIBRATION_NO_POSE;
        assert_ok(limber_calibration_create(NULL, &best, &error));
        calibrate(takes[i / 2], i % 2 ? 2 : 0, best, &pose);
        assert_near(calibrate(takes[i / 2], i % 2 ? 2 : 0, best, &pose), 0, 0);
        limber_calibration_destroy(best);
    }
}
