#include "live/user_files.h"

#include "common/system.h"
#include "live/platform.h"
#include "live/status.h"

#include <stdlib.h>

#define SAVE_PERIOD 30.0 // Seconds. A save waits for the disk, and can delay a frame.

static char *path_for(const char *name) {
    char *folder = make_settings_folder();
    char *path = folder ? format_text("%s%s", folder, name) : NULL;
    if (!folder)
        say("There is no folder for your settings, so %s is not kept.", name);
    free(folder);
    return path;
}

// On a failure it says why, and stops keeping the file at `*path`.
static bool check(limber_status status, const limber_error *error, char **path) {
    if (status == LIMBER_OK)
        return true;
    say("%s. That file is left as it is, and this run goes on without it.", error->message);
    free(*path);
    *path = NULL;
    return false;
}

// ---- Settings ----

void user_files_load_settings(user_files *files, limber_prefs *prefs) {
    limber_error error;
    files->settings = path_for("settings.json");
    if (files->settings && file_exists(files->settings) &&
        check(limber_prefs_load_file(prefs, files->settings, NULL, &error), &error, &files->settings))
        say("Using the settings in %s.", files->settings);
}

void user_files_save_settings(user_files *files, const limber_prefs *changes) {
    if (!files->settings)
        return;
    limber_prefs *prefs = NULL;
    limber_error error;
    limber_status status = limber_prefs_create(NULL, &prefs, &error);
    if (status == LIMBER_OK && file_exists(files->settings))
        status = limber_prefs_load_file(prefs, files->settings, NULL, &error);
    if (status == LIMBER_OK) {
        copy_prefs(prefs, changes);
        status = limber_prefs_save_file(prefs, files->settings, NULL, &error);
    }
    if (check(status, &error, &files->settings))
        say("It is kept in %s.", files->settings);
    limber_prefs_destroy(prefs);
}

// ---- The calibration ----

void user_files_load_calibration(user_files *files, limber_calibrator *calibrator) {
    limber_calibration *record = NULL;
    limber_error error;
    files->calibration = path_for("calibration.json");
    if (files->calibration && file_exists(files->calibration))
        check(limber_calibration_load_file(files->calibration, NULL, &record, &error), &error, &files->calibration);
    if (record)
        limber_calibrator_set_calibration(calibrator, record);
    if (files->calibration)
        say(record ? "Using the calibration in %s." : "Your calibration will be kept in %s.", files->calibration);
    limber_calibration_destroy(record);
}

static void save_calibration(user_files *files, const solver *solver) {
    const limber_calibration *record = limber_calibrator_get_calibration(solver->calibrator);
    if (!files->calibration || !files->has_news || calibration_info_of(record).eye_height.metres == 0)
        return;
    limber_error error;
    check(limber_calibration_save_file(record, files->calibration, NULL, &error), &error, &files->calibration);
    files->has_news = false;
    files->next_save = solver->time + SAVE_PERIOD;
}

void user_files_follow(user_files *files, const solver *solver) {
    uint32_t events = solver->calibration.report.events;
    files->has_news |= (events & (LIMBER_CALIBRATOR_EVENT_CHANGED | LIMBER_CALIBRATOR_EVENT_TOOK_POSE)) != 0;
    if (events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE || solver->time >= files->next_save)
        save_calibration(files, solver);
}

void user_files_close(user_files *files, const solver *solver) {
    save_calibration(files, solver);
    free(files->calibration);
    free(files->settings);
}
