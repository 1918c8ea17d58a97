// limber live: a source in, and a solved body out over VMC, in real time.
#include "avatar.h"
#include "commands/commands.h"
#include "live/platform.h"
#include "live/sender.h"
#include "live/status.h"
#include "live/tape.h"
#include "output.h"
#include "system.h"
#include "terminal.h"

#include <stdlib.h>

#define COUNTDOWN 3.0 // Seconds, to get from the keyboard to one's place.

static const option record_option = {
    .name = "--record", .value = "FILE", .help = "Also write the tracking to a .csv file, as `limber record` does."};
static const option save_option = {.name = "--save-calibration",
                                   .value = "FILE",
                                   .help = "On stopping, write the calibration, for --calibration next time."};

// Takes and returns when the next calibration is to begin, which is infinite for never.
static double heed_enter(double due, double time, solver *solver, status_line *status) {
    if (enter_was_pressed()) {
        say("Calibrating again in a moment: go to your place, and stand still.");
        return time + COUNTDOWN;
    }
    if (time < due)
        return due;
    limber_calibrator_restart(solver->calibrator);
    status->advice = NULL; // So that the outcome is said, even if it is as before.
    return INFINITY;
}

// `tape` may be NULL.
static void stream(feed *feed, solver *solver, sender *sender, tape *tape) {
    status_line status = {0};
    double calibration_due = INFINITY;
    if (has_keyboard())
        say("Enter calibrates again, and Ctrl-C stops.");
    for (const limber_input *input; (input = feed_read(feed));) {
        calibration_due = heed_enter(calibration_due, input->time, solver, &status);
        // Once begun, the body goes on through a runtime's absence, and comes to rest.
        if (input->device_count > 0 || solver->frames > 0) {
            solver_update(solver, input);
            sender_send(sender, solver);
        }
        if (tape && !tape->failure && !tape_add(tape, input))
            say("The recording cannot be written, and has stopped. The body is still being sent.");
        status_show(&status, feed, input, solver);
    }
    status_finish(feed);
}

static void save_calibration(const solver *solver, const char *path) {
    const limber_calibration *record = limber_calibrator_get_calibration(solver->calibrator);
    if (calibration_info_of(record).eye_height.metres == 0) {
        say("There is no calibration to save yet.");
        return;
    }
    output_save_calibration(record, path);
    print_written(path);
}

static int run(const arguments *arguments) {
    const char *address = option_text(arguments, &vmc_option), *saved = option_text(arguments, &save_option);
    bool is_recorded = option_given(arguments, &record_option);
    if (!address && !is_recorded && !saved)
        die("live needs somewhere to send the body, as in `limber live %s`", arguments->command->example);
    if (saved && !has_extension(saved, ".json"))
        die("%s: a calibration's name must end in .json", saved);
    if (saved)
        output_check_calibration(arguments, &save_option, &calibration_option);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    solver solver = solver_create(limber_avatar_get_rig(avatar));
    solver_configure(&solver, arguments);
    solver.calibrator = calibrator_for(solver.prefs, arguments);
    sender sender = sender_open(arguments, solver.rig);
    tape tape;
    if (is_recorded)
        tape_open(&tape, arguments, &record_option);
    feed feed;
    feed_open(&feed, arguments, solver.prefs);

    catch_stop_requests();
    stream(&feed, &solver, &sender, is_recorded ? &tape : NULL);
    feed_close(&feed);
    printf("Solved %zu frames (%.1f s)", solver.frames, solver.time);
    if (address) {
        printf(", and sent %zu to ", sender.frames);
        print_text(stdout, address, 0);
    }
    puts(".");
    if (saved)
        save_calibration(&solver, saved);
    if (is_recorded)
        tape_finish(&tape);
    if (feed.parts->is_file && !stop_is_requested())
        solver_require_head(&solver, feed.parts->name);

    sender_close(&sender);
    solver_destroy(&solver);
    limber_avatar_destroy(avatar);
    return EXIT_SUCCESS;
}

const command live_command = {
    .name = "live",
    .usage = "--avatar FILE --vmc HOST:PORT",
    .summary = "Solve in real time, and send the body to a VTuber application over VMC.",
    .details = "It calibrates as it goes, and a T-pose makes body trackers exact. Enter calibrates again.\n"
               "It outlasts a restart of the runtime, and stops on Ctrl-C or at a file's end.",
    .example = "--source openvr --avatar me.vrm --vmc 127.0.0.1:39539",
    .options = (const option *const[]){SOURCE_OPTIONS, &avatar_option, VMC_OPTIONS, &record_option, &save_option,
                                       PACE_OPTIONS, SOLVE_OPTIONS, CALIBRATION_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
