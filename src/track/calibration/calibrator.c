// The calibrator's public functions, the order of the steps in its update, and its report.
#include "track/calibration/calibrator.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "track/input.h"

#define LONGEST_FRAME 0.2f  // Seconds. Caps a frame's duration, so that a stall does not count as a held pose.
#define NOTICE_SECONDS 5.0f // How long the report's reason mentions a slip that was corrected.

// Metres. The range of a typed height.
#define SHORTEST_USER 0.8f
#define TALLEST_USER 2.5f

static const limber_calibrator_options default_options = {.size = sizeof default_options};

static const char *trouble_with_trackers(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        if (record->tracker[i].state == LIMBER_TRACKER_DOUBTFUL)
            return "Calibrated, but a tracker's role is in doubt. Move about, or hold a T-pose, to settle it.";
        if (record->tracker[i].state == LIMBER_TRACKER_SLIPPED)
            return "A tracker is no longer as it was calibrated. Hold a T-pose to calibrate again.";
        if (record->tracker[i].state == LIMBER_TRACKER_STALE)
            return "A tracker is not followed until it shows how it is worn. Move about, or hold a T-pose.";
    }
    return calibrator->state.notice_left > 0 ? "A tracker was not as it was calibrated, and has been corrected." : NULL;
}

static const char *all_is_well(const limber_calibration *record) {
    if (record->pose)
        return "Calibrated.";
    return lb_record_roles(record) ? "Calibrated from movement. A T-pose would make it more exact."
                                   : "No pose is needed without body trackers.";
}

static void describe(limber_calibrator *calibrator) {
    limber_calibrator_report *report = &calibrator->report;
    const limber_calibration *record = &calibrator->record;
    if (calibrator->failure) {
        report->state = LIMBER_CALIBRATOR_FAILED;
        report->reason = calibrator->failure;
    } else if (lb_pose_is_needed(calibrator)) {
        report->state = calibrator->advice ? LIMBER_CALIBRATOR_WAITING : LIMBER_CALIBRATOR_HOLDING;
        report->reason = calibrator->advice ? calibrator->advice : "Keep still.";
    } else {
        const char *trouble = trouble_with_trackers(calibrator);
        report->state = LIMBER_CALIBRATOR_READY;
        report->reason = trouble ? trouble : all_is_well(record);
    }
}

static void begin(limber_calibrator *calibrator, attempt attempt) {
    calibrator->attempt = attempt;
    calibrator->failure = NULL;
    calibrator->advice = "Stand still in a T-pose, or with your arms down.";
    calibrator->hold.frames = 0;
    calibrator->report.progress = 0;
    describe(calibrator);
}

void lb_calibrator_adopt(limber_calibrator *calibrator, bool is_chosen) {
    memset(&calibrator->state, 0, sizeof calibrator->state);
    calibrator->state.is_chosen = is_chosen;
    calibrator->attempt = ATTEMPT_NONE;
    calibrator->failure = NULL;
}

void limber_calibrator_options_init(limber_calibrator_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

limber_status limber_calibrator_create(const limber_calibrator_options *options, limber_calibrator **calibrator,
                                       limber_error *error) {
    *calibrator = NULL;
    TRY(CHECK_SIZE(options, limber_calibrator_options, allocator, error));
    limber_calibrator_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_calibrator *made = lb_allocate(&allocator, 1, sizeof *made);
    *calibrator = made;
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    made->report.size = sizeof made->report;
    limber_calibrator_set_prefs(made, chosen.prefs);
    begin(made, ATTEMPT_NONE);
    return LIMBER_OK;
}

void limber_calibrator_destroy(limber_calibrator *calibrator) {
    if (calibrator)
        lb_free(&calibrator->allocator, calibrator);
}

void limber_calibrator_set_prefs(limber_calibrator *calibrator, const limber_prefs *prefs) {
    calibrator->prefs = lb_prefs_values(prefs);
}

limber_status limber_calibrator_set_user(limber_calibrator *calibrator, float height, uint32_t seated,
                                         limber_error *error) {
    if (height != 0 && !(height >= SHORTEST_USER && height <= TALLEST_USER))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a height must be in metres, from 0.8 to 2.5, or 0 if it is unknown");
    calibrator->typed_height = height;
    calibrator->seated = seated != 0;
    calibrator->is_hold_spent = false;
    return LIMBER_OK;
}

void limber_calibrator_set_calibration(limber_calibrator *calibrator, const limber_calibration *calibration) {
    if (calibration)
        memmove(&calibrator->record, calibration, sizeof *calibration);
    else
        memset(&calibrator->record, 0, sizeof calibrator->record);
    bool is_replay = calibrator->record.suits_whole_take;
    calibrator->record.suits_whole_take = false;
    calibrator->best = (best_record){.record = calibrator->record};
    lb_calibrator_adopt(calibrator, calibrator->record.eye_height.metres > 0);
    calibrator->state.is_replay = is_replay;
    calibrator->state.learner.is_loaded = calibrator->record.tracker_count > 0;
    calibrator->to_save = calibrator->record;
    lb_live_replace(calibrator, NULL);
    begin(calibrator, ATTEMPT_NONE);
}

void limber_calibrator_restart(limber_calibrator *calibrator) {
    begin(calibrator, ATTEMPT_WAIT);
}

void limber_calibrator_trigger(limber_calibrator *calibrator) {
    begin(calibrator, ATTEMPT_NOW);
}

void limber_calibrator_cancel(limber_calibrator *calibrator) {
    if (!lb_pose_is_needed(calibrator))
        return;
    calibrator->attempt = ATTEMPT_NONE;
    calibrator->failure = "Calibration was cancelled.";
    describe(calibrator);
}

static float read_clock(limber_calibrator *calibrator, double time) {
    if (!isfinite(time))
        return 0;
    double elapsed = calibrator->has_time ? time - calibrator->time : 0;
    calibrator->has_time = true;
    calibrator->time = time;
    return elapsed > 0 ? (float)fmin(elapsed, LONGEST_FRAME) : 0;
}

// A report names only one tracker, so several slips are reported in successive frames.
static void report_slip(limber_calibrator *calibrator) {
    for (uint32_t i = 0; calibrator->state.learner.is_started && i < calibrator->record.tracker_count; i++) {
        tracker_estimate *estimate = &calibrator->state.learner.estimates[i];
        if (!estimate->has_slipped)
            continue;
        estimate->has_slipped = false;
        calibrator->events |= LIMBER_CALIBRATOR_EVENT_SLIPPED;
        calibrator->report.slipped_role = calibrator->record.tracker[i].role;
        calibrator->report.slip_distance = estimate->slip_distance;
        calibrator->report.slip_angle = estimate->slip_angle;
        calibrator->state.notice_left = NOTICE_SECONDS;
        return;
    }
}

static void run_learner(limber_calibrator *calibrator, float seconds) {
    bool is_pose_near = calibrator->report.state == LIMBER_CALIBRATOR_HOLDING; // A pose will tell more than movement.
    preferences prefs = calibrator->prefs;
    prefs.slips = calibrator->state.is_replay ? SLIPS_IGNORE : prefs.slips;
    if (lb_learner_step(&calibrator->state.learner, &calibrator->devices, &prefs, seconds, is_pose_near,
                        &calibrator->record))
        lb_live_follow(calibrator);
    calibrator->state.notice_left = maxf(calibrator->state.notice_left - seconds, 0);
    report_slip(calibrator);
}

limber_status limber_calibrator_update(limber_calibrator *calibrator, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    float seconds = read_clock(calibrator, input->time);
    lb_device_list_read(&calibrator->devices, input, &calibrator->record, &calibrator->prefs);
    if (calibrator->attempt == ATTEMPT_NONE) { // The record is left alone until an attempt is over.
        lb_measures_learn(calibrator, seconds);
        run_learner(calibrator, seconds);
    }
    lb_pose_detect(calibrator, seconds);
    lb_live_blend(calibrator, seconds);
    lb_learner_copy_to_save(&calibrator->state.learner, &calibrator->record, &calibrator->to_save);
    describe(calibrator);
    lb_best_follow(calibrator, calibrator->events, seconds);
    calibrator->report.events = calibrator->events;
    calibrator->events = 0;
    return LIMBER_OK;
}

void limber_calibrator_get_report(const limber_calibrator *calibrator, limber_calibrator_report *report) {
    sized_copy(report, &calibrator->report);
}

const limber_calibration *limber_calibrator_get_calibration(const limber_calibrator *calibrator) {
    return &calibrator->to_save;
}

const limber_calibration *limber_calibrator_get_live(const limber_calibrator *calibrator) {
    return &calibrator->live;
}
