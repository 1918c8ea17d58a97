#include "live/kept.h"

#include "common/system.h"
#include "live/platform.h"
#include "live/status.h"

#include <stdlib.h>

#define SAVE_PERIOD 30.0 // Seconds. A save waits for the disk, and can delay a frame.

static void say_about(const char *start, const char *middle, const char *end) {
    char *text = format_text("%s%s%s", start, middle, end);
    say(text);
    free(text);
}

static char *path_for(const char *name) {
    char *folder = make_settings_folder();
    char *path = folder ? format_text("%s%s", folder, name) : NULL;
    if (!folder)
        say_about("There is no folder for your settings, so ", name, " is not kept.");
    free(folder);
    return path;
}

static bool is_there(const char *path) {
    return path && is_same_file(path, path);
}

static bool check(limber_status status, const limber_error *error, char **path) {
    if (status == LIMBER_OK)
        return true;
    say_about("", error->message, ". That file is left as it is, and this run goes on without it.");
    free(*path);
    *path = NULL;
    return false;
}

// ---- Settings ----

void kept_load_settings(kept_files *kept, limber_prefs *prefs) {
    limber_error error;
    kept->settings = path_for("settings.json");
    if (is_there(kept->settings) &&
        check(limber_prefs_load_file(prefs, kept->settings, NULL, &error), &error, &kept->settings))
        say_about("Using the settings in ", kept->settings, ".");
}

void copy_prefs(limber_prefs *to, const limber_prefs *from) {
    limber_pref_info info = {.size = sizeof info};
    float value = 0;
    for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++)
        if (limber_prefs_is_set(from, info.name) && limber_prefs_get(from, info.name, &value, NULL) == LIMBER_OK)
            limber_prefs_set(to, info.name, value, NULL);
}

void kept_save_settings(kept_files *kept, const limber_prefs *changes) {
    if (!kept->settings)
        return;
    limber_prefs *prefs = NULL;
    limber_error error;
    limber_status status = limber_prefs_create(NULL, &prefs, &error);
    if (status == LIMBER_OK && is_there(kept->settings))
        status = limber_prefs_load_file(prefs, kept->settings, NULL, &error);
    if (status == LIMBER_OK) {
        copy_prefs(prefs, changes);
        status = limber_prefs_save_file(prefs, kept->settings, NULL, &error);
    }
    if (check(status, &error, &kept->settings))
        say_about("It is kept in ", kept->settings, ".");
    limber_prefs_destroy(prefs);
}

// ---- The calibration ----

void kept_load_calibration(kept_files *kept, limber_calibrator *calibrator) {
    limber_calibration *record = NULL;
    limber_error error;
    kept->calibration = path_for("calibration.json");
    if (is_there(kept->calibration))
        check(limber_calibration_load_file(kept->calibration, NULL, &record, &error), &error, &kept->calibration);
    if (record)
        limber_calibrator_set_calibration(calibrator, record);
    if (kept->calibration)
        say_about(record ? "Using the calibration in " : "Your calibration will be kept in ", kept->calibration, ".");
    limber_calibration_destroy(record);
}

static void save_calibration(kept_files *kept, const solver *solver) {
    const limber_calibration *record = limber_calibrator_get_calibration(solver->calibrator);
    if (!kept->calibration || !kept->has_news || calibration_info_of(record).eye_height.metres == 0)
        return;
    limber_error error;
    check(limber_calibration_save_file(record, kept->calibration, NULL, &error), &error, &kept->calibration);
    kept->has_news = false;
    kept->next_save = solver->time + SAVE_PERIOD;
}

void kept_follow(kept_files *kept, const solver *solver) {
    uint32_t events = solver->calibration.report.events;
    kept->has_news |= (events & (LIMBER_CALIBRATOR_EVENT_CHANGED | LIMBER_CALIBRATOR_EVENT_TOOK_POSE)) != 0;
    if (events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE || solver->time >= kept->next_save)
        save_calibration(kept, solver);
}

void kept_close(kept_files *kept, const solver *solver) {
    save_calibration(kept, solver);
    free(kept->calibration);
    free(kept->settings);
}
