// limber calibrate: a recording in, a user's calibration out.
#include "commands/commands.h"
#include "common/output.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "take/solver.h"

#include <stdlib.h>
#include <string.h>

static const option output_option = {
    .name = "--output", .alias = "-o", .value = "FILE", .help = "The JSON record to write. Without it, only print."};

static const char *const sources[] = {"estimated", "measured", "typed"};
static const char *const poses[] = {"none", "arms_down", "a_pose", "t_pose"};
static const char *const pose_phrases[] = {NULL, "arms down", "an A-pose", "a T-pose"};
static const char *const states[] = {"worn", "spare", "doubtful", "slipped", "stale"};

// clang-format off
#define MEASURE(name) {#name, offsetof(limber_calibration_info, name)}
// clang-format on
static const struct {
    const char *name;
    size_t offset;
} measures[] = {MEASURE(height),    MEASURE(eye_height), MEASURE(inseam),    MEASURE(wingspan), MEASURE(arm_span),
                MEASURE(upper_arm), MEASURE(lower_arm),  MEASURE(upper_leg), MEASURE(lower_leg)};

static limber_measure measure_at(const limber_calibration_info *info, size_t index) {
    limber_measure measure;
    memcpy(&measure, (const char *)info + measures[index].offset, sizeof measure);
    return measure;
}

static bool get_tracker(const limber_calibration *record, uint32_t index, limber_tracker_info *tracker) {
    *tracker = (limber_tracker_info){.size = sizeof *tracker};
    return limber_calibration_get_tracker(record, index, tracker) == LIMBER_OK;
}

static void print_report(const limber_calibration *record, const calibration_log *log) {
    limber_calibration_info info = calibration_info_of(record);
    if (info.pose == LIMBER_CALIBRATION_NO_POSE)
        puts("Calibrated from play, with no pose.");
    else
        printf("Calibrated %s with %s, %.1f s in.\n", info.is_seated ? "seated" : "standing", pose_phrases[info.pose],
               log->posed_at);
    puts("\nMeasures:");
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        printf("  %-12s %.3f m  %s\n", measures[i].name, measure_at(&info, i).metres,
               sources[measure_at(&info, i).source]);
    limber_tracker_info tracker;
    for (uint32_t i = 0; get_tracker(record, i, &tracker); i++) {
        fputs(i == 0 ? "\nTrackers:\n  " : "  ", stdout);
        print_text(stdout, tracker.name, 20);
        if (tracker.role == LIMBER_ROLE_UNKNOWN)
            printf(" no role: %s\n", states[tracker.state]);
        else
            printf(" %-15s on %s, %s\n", limber_role_name(tracker.role), limber_bone_name(tracker.bone),
                   states[tracker.state]);
    }
    puts("");
    print_calibration_notes(log, record);
}

static void print_json_trackers(const limber_calibration *record) {
    limber_tracker_info tracker;
    const char *comma = "";
    fputs("  \"roles\": {", stdout);
    for (uint32_t i = 0; get_tracker(record, i, &tracker); i++) {
        if (tracker.role == LIMBER_ROLE_UNKNOWN)
            continue;
        printf("%s\n    ", comma);
        print_json_string(stdout, tracker.name);
        printf(": \"%s\"", limber_role_name(tracker.role));
        comma = ",";
    }
    fputs("\n  },\n  \"trackers\": {", stdout);
    for (uint32_t i = 0; get_tracker(record, i, &tracker); i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        print_json_string(stdout, tracker.name);
        printf(": {\"state\": \"%s\"", states[tracker.state]);
        if (tracker.role != LIMBER_ROLE_UNKNOWN)
            printf(", \"bone\": \"%s\"", limber_bone_name(tracker.bone));
        fputs("}", stdout);
    }
    puts("\n  },");
}

static void print_json(const limber_calibration *record, const calibration_log *log) {
    limber_calibration_info info = calibration_info_of(record);
    printf("{\n  \"pose\": \"%s\",\n  \"seated\": %s,\n", poses[info.pose], info.is_seated ? "true" : "false");
    print_json_trackers(record);
    for (size_t i = 0; i < COUNT_OF(measures); i++)
        printf("  \"%s\": {\"metres\": %g, \"source\": \"%s\"},\n", measures[i].name, measure_at(&info, i).metres,
               sources[measure_at(&info, i).source]);
    fputs("  \"slips\": [", stdout);
    for (size_t i = 0; i < log->slip_count; i++) {
        const slip *slip = &log->slips[i];
        printf("%s\n    {\"time\": %g, \"role\": \"%s\", \"distance\": %g, \"angle\": %g}", i ? "," : "", slip->time,
               limber_role_name(slip->role), slip->distance, slip->angle);
    }
    puts(log->slip_count ? "\n  ]\n}" : "]\n}");
}

static void watch_recording(limber_calibrator *calibrator, tracking *tracking, calibration_log *log) {
    const limber_input *input = tracking_read(tracking);
    if (!input)
        die("%s: has no frames", tracking->path);
    double time = 0;
    for (double start = input->time; input; input = tracking_read(tracking)) {
        time = input->time - start;
        calibrator_update(calibrator, input, time, log);
    }
    require_triggered(log, time);
    if (log->report.state != LIMBER_CALIBRATOR_READY)
        die("%s: has no moment to calibrate from. At its end the advice was: %s", tracking->path, log->report.reason);
}

static int run(const arguments *arguments) {
    tracking tracking = tracking_open(arguments->operands[0], arguments);
    limber_prefs *prefs = prefs_for(&tracking, arguments);
    limber_calibrator *calibrator = calibrator_for(prefs, arguments);
    const char *path = option_text(arguments, &output_option);
    if (path)
        output_check_calibration(arguments, &output_option, NULL);
    calibration_log log = calibration_log_for(arguments);
    watch_recording(calibrator, &tracking, &log);

    const limber_calibration *record = limber_calibrator_get_calibration(calibrator);
    if (path)
        output_save_calibration(record, path);
    if (option_given(arguments, &json_option)) {
        print_json(record, &log);
    } else {
        print_report(record, &log);
        if (path)
            print_written(path);
    }
    free(log.slips);
    limber_calibrator_destroy(calibrator);
    limber_prefs_destroy(prefs);
    tracking_close(&tracking);
    return EXIT_SUCCESS;
}

const command calibrate_command = {
    .name = "calibrate",
    .usage = "RECORDING -o FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Measure a user and find their trackers' roles, for any avatar.",
    .details =
        "It takes the first good moment: 0.3 s of T- or A-pose, or a second of standing still. With no pose, a few\n"
        "seconds of ordinary movement will do, less exactly. The rest of the recording refines the result.",
    .example = "tpose.csv -o user.json",
    .options = (const option *const[]){&output_option, &json_option, CALIBRATION_OPTIONS, &calibrate_at_option,
                                       &hand_pose_option, &set_option, RECORDING_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
