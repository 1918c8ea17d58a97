// limber live: a source in, and a solved body out over VMC, in real time.
#include "commands/commands.h"
#include "common/output.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "live/grip.h"
#include "live/live_recording.h"
#include "live/platform.h"
#include "live/sender.h"
#include "live/status.h"
#include "take/host_options.h"

#include <stdlib.h>

#define COUNTDOWN 3.0 // Seconds, to get from the keyboard to one's place.

static const option record_option = {
    .name = "--record", .value = "FILE", .help = "Also write the tracking to a .csv file, as `limber record` does."};
static const option save_option = {.name = "--save-calibration",
                                   .value = "FILE",
                                   .help = "On stopping, write the calibration here, and not to your settings folder."};

// What the keys have asked for. Each key cancels what the other began.
typedef struct requests {
    double calibration; // When it is to restart, on the input's clock. Infinite for never.
    grip_capture grip;
} requests;

static void read_keys(requests *due, double time) {
    int key = take_key();
    if (key == '\n') {
        say("Calibrating again in a moment: go to your place, and stand still.");
        *due = (requests){.calibration = time + COUNTDOWN};
    } else if (key == 'g' || key == 'G') {
        due->calibration = INFINITY;
        grip_begin(&due->grip, time);
    }
}

// `recording` may be NULL.
static void stream(feed *feed, solver *solver, sender *sender, live_recording *recording, user_files *files) {
    status_line status = {0};
    requests due = {.calibration = INFINITY};
    if (listen_to_keys())
        say("Enter calibrates again, G captures the grip offset, and Ctrl-C stops.");
    for (const limber_input *input; (input = feed_read(feed));) {
        read_keys(&due, input->time);
        if (input->time >= due.calibration) {
            due.calibration = INFINITY;
            limber_calibrator_restart(solver->calibrator);
            status.advice = NULL; // So that the outcome is said, even if it is as before.
        }
        // Once begun, the body goes on through a runtime's absence, and comes to rest.
        if (input->device_count > 0 || solver->frames > 0) {
            solver_update(solver, input);
            sender_send(sender, solver, input);
            user_files_follow(files, solver);
            grip_follow(&due.grip, solver, input, files);
        }
        if (recording && !recording->failure && !live_recording_add(recording, input))
            say("The recording cannot be written, and has stopped. The body is still being sent.");
        status_show(&status, feed, input, solver);
    }
    status_finish(feed);
}

// A file may be of anyone, so only a runtime's user is remembered. The command line has the last word.
static solver prepare_solver(const limber_rig *rig, const arguments *arguments, user_files *files) {
    solver solver = solver_create(rig);
    if (feed_is_live(arguments))
        user_files_load_settings(files, solver.prefs);
    solver_configure(&solver, arguments);
    solver.calibrator = calibrator_for(solver.prefs, arguments);
    if (feed_is_live(arguments) && !option_given(arguments, &calibration_option) &&
        !option_given(arguments, &save_option)) {
        user_files_load_calibration(files, solver.calibrator);
        if (option_given(arguments, &height_option) || option_given(arguments, &seated_option))
            limber_calibrator_restart(solver.calibrator); // They apply only to a new pose.
    }

    limber_controls controls = read_host_plan(arguments).controls; // Of those options, live takes only --own-hands.
    limber_error error;
    require(limber_body_set_controls(solver.body, &controls, &error), NULL, &error);
    return solver;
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
    const char *address = sender_address(arguments), *saved = option_text(arguments, &save_option);
    bool is_recorded = option_given(arguments, &record_option);
    if (!address && !is_recorded && !saved)
        die("live needs the avatar that your VTuber application shows, as in `limber live %s`",
            arguments->command->example);
    if (saved && !has_extension(saved, ".json"))
        die("%s: a calibration's name must end in .json", saved);
    if (saved)
        output_check_calibration(arguments, &save_option, &calibration_option);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    sender sender = sender_open(arguments, limber_avatar_get_rig(avatar));
    user_files files = {0};
    solver solver = prepare_solver(limber_avatar_get_rig(avatar), arguments, &files);
    live_recording recording;
    if (is_recorded)
        live_recording_open(&recording, arguments, &record_option);
    feed feed;
    feed_open(&feed, arguments, solver.prefs);

    catch_stop_requests();
    stream(&feed, &solver, &sender, is_recorded ? &recording : NULL, &files);
    feed_close(&feed);
    user_files_close(&files, &solver);
    printf("Solved %zu frames (%.1f s)", solver.frames, solver.time);
    if (address) {
        printf(", and sent %zu to ", sender.frames);
        print_text(stdout, address, 0);
    }
    puts(".");
    if (saved)
        save_calibration(&solver, saved);
    if (is_recorded)
        live_recording_finish(&recording);
    if (feed.parts->is_file && !stop_is_requested())
        solver_require_head(&solver, feed.parts->name);

    sender_close(&sender);
    solver_destroy(&solver);
    limber_avatar_destroy(avatar);
    return EXIT_SUCCESS;
}

const command live_command = {
    .name = "live",
    .usage = "--avatar FILE",
    .summary = "Solve in real time, and send the body to a VTuber application over VMC.",
    .details =
        "It calibrates as it goes, and a T-pose makes body trackers exact. The calibration is kept for next time.\n"
        "Enter calibrates again, and G captures how you hold the controllers.\n"
        "It outlasts a restart of the runtime, and stops on Ctrl-C or at a file's end.",
    .example = "--avatar me.vrm",
    .options =
        (const option *const[]){SOURCE_OPTIONS, &avatar_option, VMC_OPTIONS, &record_option, &save_option, PACE_OPTIONS,
                                SOLVE_OPTIONS, &own_hands_option, CALIBRATION_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
