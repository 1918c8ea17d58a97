// The record's file.
#define _POSIX_C_SOURCE 200809L

#include "calibration/trial.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// As version 1 may be written, with no joints and a key from some later day. This must always load.
static const char sample[] =
    "{\"format\": \"limber-calibration\", \"version\": 1, \"note\": \"mine\",\r\n"
    " \"measures\": {\"eye_height\": {\"metres\": 1.6, \"source\": \"measured\"},\r\n"
    "              \"arm_span\": {\"metres\": 1.4, \"source\": \"estimated\"}},\r\n"
    " \"stance\": {\"pose\": \"arms_down\", \"seated\": false,\r\n"
    "            \"head\": {\"position\": [0, 1.6, 0], \"rotation\": [0, 0, 0, 1]}},\r\n"
    " \"trackers\": [{\"serial\": \"007\", \"role\": \"hips\", \"runtime_role\": \"unknown\", \"state\": \"worn\",\r\n"
    "   \"above_joint\": false, \"position\": [0, 1, -0.05], \"rotation\": [0, 0.707, 0, 0.707]},\r\n"
    "  {\"serial\": \"1e5\", \"role\": \"left_foot\", \"runtime_role\": \"unknown\", \"state\": \"worn\",\r\n"
    "   \"above_joint\": true, \"position\": [-0.1, 0.2, 0.1], \"rotation\": [0, 0, 0, 1]}],\r\n"
    " \"trims\": [{\"avatar\": \"00000000000000ff\", \"role\": \"chest\", \"position\": [0, 0.01, 0],\r\n"
    "   \"rotation\": [0, 0, 0, 1]}]}\r\n";

// Loads the sample with its first `old` replaced.
static limber_status load_edited(const char *old, const char *replacement, limber_calibration **record,
                                 limber_error *error) {
    char text[2 * sizeof sample];
    const char *at = strstr(sample, old);
    cr_assert_not_null(at, "%s", old);
    int size = snprintf(text, sizeof text, "%.*s%s%s", (int)(at - sample), sample, replacement, at + strlen(old));
    return limber_calibration_load(text, (size_t)size, NULL, record, error);
}

Test(file, opens_as_a_windows_editor_saves_it_and_keeps_serials_as_text) {
    limber_calibration *record = NULL;
    limber_error error;
    cr_assert_eq(load_edited("{", "\xef\xbb\xbf{", &record, &error), LIMBER_OK, "%s", error.message);
    limber_tracker_info tracker = {.size = sizeof tracker};
    cr_assert_eq(limber_calibration_get_tracker(record, 1, &tracker), LIMBER_OK);
    cr_assert_eq(tracker.bone, LIMBER_BONE_LEFT_LOWER_LEG);
    char *text = text_of(record);
    cr_assert(strstr(text, "\"007\"") && strstr(text, "\"1e5\"") && strstr(text, "\"00000000000000ff\""));
    free(text);
    limber_calibration_destroy(record);
}

Test(file, a_serial_that_is_not_utf8_comes_back_byte_for_byte) {
    char serial[101] = "", quoted[103];
    memset(serial, 0x96, sizeof serial - 1);
    (void)snprintf(quoted, sizeof quoted, "\"%s\"", serial);
    limber_calibration *record = NULL, *again = NULL;
    limber_error error;
    cr_assert_eq(load_edited("\"007\"", quoted, &record, &error), LIMBER_OK, "%s", error.message);
    char *text = text_of(record);
    cr_assert_null(strchr(text, 0x96));
    cr_assert_eq(limber_calibration_load(text, strlen(text), NULL, &again, &error), LIMBER_OK, "%s", error.message);
    limber_tracker_info tracker = {.size = sizeof tracker};
    cr_assert_eq(limber_calibration_get_tracker(again, 0, &tracker), LIMBER_OK);
    cr_assert_str_eq(tracker.name, serial);
    free(text);
    limber_calibration_destroy(again);
    limber_calibration_destroy(record);
}

Test(file, a_newer_version_is_refused) {
    limber_calibration *record = NULL;
    limber_error error;
    cr_assert_eq(load_edited("\"version\": 1", "\"version\": 2", &record, &error), LIMBER_ERROR_VERSION);
    cr_assert(strstr(error.message, "version 2, from a newer Limber"), "%s", error.message);
    cr_assert_null(record);
}

static void assert_saved_has(const limber_calibration *record, const char *part, bool has) {
    char *text = text_of(record);
    cr_assert_eq(strstr(text, part) != NULL, has, "%s in %s", part, text);
    free(text);
}

Test(file, unknown_keys_come_back_in_the_objects_that_held_them) {
    const char *const additions[][3] = {
        {"\"note\"", "\"a\\\"b\": [1 , {\"c\": null},], \"note\"",
         "\"a\\\"b\": [\n    1,\n    {\"c\": null}\n  ],\n  \"note"},
        {"\"metres\": 1.4", "\"error\": 1e-2, \"metres\": 1.4", "1.4, \"source\": \"estimated\", \"error\": 1e-2}"},
        {"\"seated\"", "\"shoes\": true, \"seated\"", "\"shoes\": true\n  },\n  \"joints"},
        {"\"serial\": \"007\"", "\"lag\": 3, \"serial\": \"007\"", "\"lag\": 3},\n    {\"serial\": \"1e5\""},
        {"\"avatar\"", "\"by\": \"Zo\xc3\xab\", \"avatar\"", "[0, 0, 0, 1], \"by\": \"Zo\xc3\xab\"}"},
    };
    for (size_t i = 0; i < COUNT_OF(additions); i++) {
        limber_calibration *record = NULL, *again = NULL;
        assert_ok(load_edited(additions[i][0], additions[i][1], &record, &error));
        char *text = text_of(record);
        assert_has(text, additions[i][2]);
        assert_ok(limber_calibration_load(text, strlen(text), NULL, &again, &error));
        assert_saved_has(again, text, true);
        free(text);
        limber_calibration_destroy(again);
        limber_calibration_destroy(record);
    }
}

Test(file, unknown_keys_outlast_a_new_pose_but_not_their_tracker) {
    limber_calibration *record = NULL;
    assert_ok(load_edited("\"serial\": \"007\"", "\"lag\": 3, \"serial\": \"007\"", &record, &error));
    trial trial = trial_start(mannequin(), 1);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    limber_calibrator_set_calibration(trial.calibrator, record);
    limber_calibrator_restart(trial.calibrator);
    trial_hold(&trial, T_POSE, 1);
    assert_saved_has(trial_record(&trial), "t_pose", true);
    assert_saved_has(trial_record(&trial), "\"note\": \"mine\"", true);
    assert_saved_has(trial_record(&trial), "lag", false);
    trial_end(&trial);
    limber_calibration_destroy(record);
}

Test(file, a_fault_is_refused_with_its_place_and_cause) {
    const char *const faults[][3] = {
        {"\"version\": 1", "\"version\": 1.5", "\"version\" must be a whole number"},
        {"limber-calibration", "gltf", "not a calibration"},
        {"1.6,", "160,", "measures: eye_height: \"metres\""},
        {"arms_down", "star", "stance: \"pose\""},
        {"\"007\"", "7", "tracker 1: \"serial\" must be text"},
        {"\"007\"", "\"\", \"serial_bytes\": [256]", "tracker 1: \"serial_bytes\" must be"},
        {"]}]}", "]}] :}", "not valid JSON"},
        {"\"mine\",", "\"mine\":,", "not valid JSON"},
        {"\"1e5\"", "\"007\"", "tracker 2: tracker 1 has the same serial"},
        {"left_foot", "hips", "tracker 2: an earlier tracker has the role"},
        {"left_foot", "left_fot", "tracker 2: \"role\""},
        {"left_foot", "head", "not a body tracker's role"},
        {"\"worn\"", "\"spare\"", "cannot have a role"},
        {"0.707, 0, 0.707", "0, 0, 0", "tracker 1: \"rotation\""},
        {"-0.05]", "1e30]", "tracker 1: \"position\""},
        {"00ff", "00fg", "trim 1: \"avatar\""},
        {"\"trackers\"", "\"tracker\"", "\"trackers\" must be a list"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        limber_calibration *record = NULL;
        limber_error error;
        cr_assert_eq(load_edited(faults[i][0], faults[i][1], &record, &error), LIMBER_ERROR_FORMAT, "%s", faults[i][2]);
        cr_assert(strstr(error.message, faults[i][2]), "%s", error.message);
        cr_assert_null(record);
    }
    for (size_t size = 0; size < sizeof sample - 3; size++) {
        limber_calibration *record = NULL;
        cr_assert_eq(limber_calibration_load(sample, size, NULL, &record, NULL), LIMBER_ERROR_FORMAT);
    }
}

static void *resize_until(void *left, void *block, size_t size) {
    if (size > 0)
        return (*(int *)left)-- > 0 ? realloc(block, size) : NULL;
    free(block);
    return NULL;
}

static int count_files(const char *path) {
    int count = 0;
    DIR *folder = opendir(path);
    cr_assert_not_null(folder);
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

// Loads with each allocation failing in turn.
static void assert_file_holds(const char *path, const limber_calibration *expected) {
    limber_calibration *loaded = NULL;
    limber_status status = LIMBER_ERROR_MEMORY;
    int left = 0;
    for (int allowed = 0; status == LIMBER_ERROR_MEMORY; allowed++) {
        left = allowed;
        status = limber_calibration_load_file(path, &(limber_allocator){resize_until, &left}, &loaded, NULL);
    }
    cr_assert_eq(status, LIMBER_OK);
    char *texts[] = {text_of(loaded), text_of(expected)};
    cr_assert_str_eq(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
    limber_calibration_destroy(loaded);
}

Test(file, saving_is_exact_and_a_failure_leaves_the_old_file) {
    char folder[] = "/tmp/limber-XXXXXX", path[64];
    cr_assert_not_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/user.json", folder);
    trial old = trial_start(mannequin(), 1);
    limber_error error;
    cr_assert_eq(limber_calibration_save_file(trial_record(&old), path, NULL, &error), LIMBER_ERROR_ARGUMENT);
    user_wear(&old.user, ELEVEN_POINTS, STRAP_USUAL);
    memcpy(old.user.straps[0].name, "\\\"{,:\n\xc3\xa9\\", 10);
    trial_hold(&old, SLOPPY_POSE, 0.5);
    trial_dance(&old, 6);
    cr_assert_eq(limber_calibration_save_file(trial_record(&old), path, NULL, &error), LIMBER_OK);

    trial next = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 2);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}); // As a full disk.
    limber_status status = limber_calibration_save_file(trial_record(&next), path, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_assert(status == LIMBER_ERROR_IO && strstr(error.message, "user.json: cannot write"));
    for (int allowed = 0; status != LIMBER_OK; allowed++) {
        assert_file_holds(path, trial_record(&old));
        int left = allowed;
        status =
            limber_calibration_save_file(trial_record(&next), path, &(limber_allocator){resize_until, &left}, NULL);
        cr_assert(status == LIMBER_OK || status == LIMBER_ERROR_MEMORY);
        cr_assert_eq(count_files(folder), 1);
    }
    assert_file_holds(path, trial_record(&next));
    cr_assert(unlink(path) == 0 && rmdir(folder) == 0);
    trial_end(&old);
    trial_end(&next);
}

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void assert_left_alone(const limber_calibration *record, const char *path, const char *text, mode_t mode,
                              limber_status status, const char *message) {
    write_text(path, text);
    cr_assert_eq(chmod(path, mode), 0);
    limber_error error;
    cr_assert_eq(limber_calibration_save_file(record, path, NULL, &error), status, "%.60s", text);
    assert_has(error.message, message);
    struct stat found;
    cr_assert(stat(path, &found) == 0 && (size_t)found.st_size == strlen(text) && unlink(path) == 0);
}

Test(file, saving_replaces_only_a_writable_record_that_loads_and_keeps_its_unknown_keys) {
    char folder[] = "/tmp/limber-XXXXXX", path[64];
    cr_assert_not_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/user.json", folder);
    trial fresh = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 2);
    const limber_calibration *record = trial_record(&fresh);
    const char *newer = "{\"format\": \"limber-calibration\", \"version\": 2}";
    assert_left_alone(record, path, newer, 0644, LIMBER_ERROR_VERSION, "from a newer Limber");
    assert_left_alone(record, path, "glTF\2", 0644, LIMBER_ERROR_FORMAT, "not a calibration");
    assert_left_alone(record, path, "{\"body.yaw.rate\": 5}", 0644, LIMBER_ERROR_FORMAT, "not a calibration");
    assert_left_alone(record, path, "{\"format\": \"limber-calibration\", ", 0644, LIMBER_ERROR_FORMAT, "cut short");
    assert_left_alone(record, path, sample, 0444, LIMBER_ERROR_IO, "read-only");
    char wordy[9100 + sizeof sample];
    (void)snprintf(wordy, sizeof wordy, "{\"essay\": \"%09000d\", %s", 0, sample + 1);
    assert_left_alone(record, path, wordy, 0644, LIMBER_ERROR_VERSION, "saving would lose some");

    write_text(path, "");
    assert_ok(limber_calibration_save_file(record, path, NULL, &error));
    write_text(path, sample);
    assert_ok(limber_calibration_save_file(record, path, NULL, &error));
    limber_calibration *loaded = NULL;
    assert_ok(limber_calibration_load_file(path, NULL, &loaded, &error));
    assert_saved_has(loaded, "t_pose", true);
    assert_saved_has(loaded, "\"note\": \"mine\"", true);
    limber_calibration_destroy(loaded);
    trial_end(&fresh);
    cr_assert(unlink(path) == 0 && rmdir(folder) == 0);
}
