// A calibrator set up from the command line, and the record that it makes.
#include "take/calibration.h"

#include "common/system.h"
#include "common/terminal.h"
#include "limber/io.h"
#include "util/geometry.h"

#define SAME_MOMENT 1e-6 // Seconds. A time that was typed meets a frame's, however each was rounded.

const option calibration_option = {
    .name = "--calibration", .value = "FILE", .help = "Start from this record, which `limber calibrate` wrote."};
const option height_option = {
    .name = "--height", .value = "METRES", .help = "The user's standing height, for calibrating while seated."};
const option seated_option = {.name = "--seated", .help = "The user calibrates while seated."};
const option calibrate_at_option = {
    .name = "--calibrate-at", .value = "SECONDS", .help = "Take the user's pose this far into the recording."};

limber_calibrator *calibrator_for(const limber_prefs *prefs, const arguments *arguments) {
    limber_calibrator_options options = {.size = sizeof options, .prefs = prefs};
    limber_calibrator *calibrator = NULL;
    limber_error error;
    require(limber_calibrator_create(&options, &calibrator, &error), NULL, &error);
    float height = (float)option_number(arguments, &height_option, 0, 0.8, 2.5);
    require(limber_calibrator_set_user(calibrator, height, option_given(arguments, &seated_option), &error),
            height_option.name, &error);

    const char *path = option_text(arguments, &calibration_option);
    if (path) {
        limber_calibration *saved = NULL;
        require(limber_calibration_load_file(path, NULL, &saved, &error), NULL, &error);
        limber_calibrator_set_calibration(calibrator, saved);
        limber_calibration_destroy(saved);
    }
    return calibrator;
}

calibration_log calibration_log_for(const arguments *arguments) {
    return (calibration_log){.trigger_at = option_number(arguments, &calibrate_at_option, INFINITY, 0, 1e9)};
}

void require_triggered(const calibration_log *log, double end) {
    if (isfinite(log->trigger_at))
        die("--calibrate-at must be from 0 to %.10g, where the recording ends", end);
}

void calibrator_update(limber_calibrator *calibrator, const limber_input *input, double time, calibration_log *log) {
    bool triggers = time >= log->trigger_at - SAME_MOMENT;
    if (triggers)
        limber_calibrator_trigger(calibrator);
    limber_error error;
    require(limber_calibrator_update(calibrator, input, &error), NULL, &error);
    limber_calibrator_report *report = &log->report;
    report->size = sizeof *report;
    limber_calibrator_get_report(calibrator, report);
    if (triggers && report->state == LIMBER_CALIBRATOR_FAILED)
        die("--calibrate-at: the pose %g s in will not do. %s", log->trigger_at, report->reason);
    log->trigger_at = triggers ? INFINITY : log->trigger_at;
    if (report->events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE)
        log->posed_at = time;
    if (report->events & LIMBER_CALIBRATOR_EVENT_SLIPPED) {
        log->slips = grow(log->slips, log->slip_count, sizeof *log->slips);
        log->slips[log->slip_count++] = (slip){time, report->slipped_role, report->slip_distance, report->slip_angle};
    }
}

void print_calibration_notes(const calibration_log *log, const limber_calibration *record) {
    if (log->slips_in_saved > log->slip_count)
        puts("The saved calibration is stale: a tracker is worn differently in this recording, so its mount was\n"
             "learned again. `limber calibrate` saves a new one.");
    for (const slip *slip = log->slips; slip && slip < log->slips + log->slip_count; slip++) {
        printf("By %.1f s the %s tracker ", slip->time, limber_role_name(slip->role));
        if (slip->distance + slip->angle > 0)
            printf("had slipped %.1f cm and turned %.0f degrees.\n", 100 * slip->distance, slip->angle * 180 / PI);
        else
            puts("was one that had been calibrated elsewhere on the body.");
    }
    if (log->report.state != LIMBER_CALIBRATOR_READY)
        puts("The body trackers were not used: neither a pose nor movement showed where they are.\n"
             "`limber calibrate` can use another take.");
    limber_tracker_info tracker = {.size = sizeof tracker};
    for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &tracker) == LIMBER_OK; i++) {
        if (tracker.state != LIMBER_TRACKER_WORN && tracker.state != LIMBER_TRACKER_SPARE) {
            puts(log->report.reason);
            break;
        }
    }
}

limber_calibration_info calibration_info_of(const limber_calibration *calibration) {
    limber_calibration_info info = {.size = sizeof info};
    limber_calibration_get_info(calibration, &info);
    return info;
}
