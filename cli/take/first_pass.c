// A first pass over a recording, which finds the calibration to solve it with.
#include "take/first_pass.h"

#include "take/host_options.h"

#include <stdlib.h>

const option as_live_option = {.name = "--as-live",
                               .help = "Calibrate frame by frame, as a game must, and not from the whole recording."};

static bool is_best(const limber_calibrator *calibrator) {
    limber_calibration_info now = calibration_info_of(limber_calibrator_get_calibration(calibrator));
    limber_calibration_info best = calibration_info_of(limber_calibrator_get_best(calibrator));
    return now.pose == best.pose && now.roles == best.roles && now.eye_height.metres == best.eye_height.metres;
}

void run_first_pass(tracking *tracking, solver *solver, const arguments *arguments) {
    limber_calibrator *calibrator = solver->calibrator;
    calibration_log log = calibration_log_for(arguments);
    bool is_timed = isfinite(log.trigger_at);
    double start = NAN, time = 0, posed_at = 0;
    for (const limber_input *input; (!is_timed || isfinite(log.trigger_at)) && (input = tracking_read(tracking));) {
        start = isnan(start) ? input->time : start;
        time = input->time - start;
        calibrator_update(calibrator, input, time, &log);
        if (log.report.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE && (is_timed || is_best(calibrator)))
            posed_at = time;
    }
    require_triggered(&log, time);
    free(log.slips);
    tracking_rewind(tracking, arguments);

    // On a seat that the host gives, a body knows the user's height better than a calibrator does.
    const limber_calibration *found =
        is_timed ? limber_calibrator_get_calibration(calibrator) : limber_calibrator_get_best(calibrator);
    bool is_news = is_timed || calibration_info_of(found).roles != 0 || !option_given(arguments, &seat_option);
    solver->calibrator = calibrator_for(solver->prefs, arguments);
    if (is_news)
        limber_calibrator_set_calibration(solver->calibrator, found);
    solver->calibration = (calibration_log){.trigger_at = INFINITY, .posed_at = is_news ? posed_at : 0};
    solver->calibration.slips_in_saved = option_given(arguments, &calibration_option) ? log.slip_count : 0;
    limber_calibrator_destroy(calibrator);
}
