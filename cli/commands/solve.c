// limber solve: a recording or a capture in, an animation out.
#include "commands/commands.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "files/export_options.h"
#include "take/sink.h"

#include <stdlib.h>
#include <unistd.h>

#define PROGRESS_PERIOD 0.1
enum { EXIT_DIFFERENT = 1, GRIP_TEXT_SIZE = 512 };

static const option output_option = {.name = "--output",
                                     .alias = "-o",
                                     .value = "FILE",
                                     .help = "A .glb, .vrm, .vrma, .bvh, .json or .limbcap file to write."};
static const option check_option = {.name = "--check", .help = "Exit with 1 if a capture does not play bit for bit."};
static const option grip_option = {
    .name = "--grip", .value = "SECONDS", .help = "Print the settings that put the wrists on the base's at that time."};

typedef struct grips {
    double time;                  // INFINITY if none is wanted, or once they are taken.
    char text[2][GRIP_TEXT_SIZE]; // By side. Empty for a hand that was not tracked.
} grips;

static void take_grips(grips *grips, const take *take) {
    if (take->frame.time < grips->time)
        return;
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        limber_error error;
        if (take->solver.roles[LIMBER_ROLE_LEFT_HAND + side].loss == LIMBER_LOSS_NONE)
            require(limber_body_measure_grip(take->solver.body, side, NULL, grips->text[side], GRIP_TEXT_SIZE, &error),
                    grip_option.name, &error);
    }
    if (!*grips->text[LIMBER_LEFT] && !*grips->text[LIMBER_RIGHT])
        die("--grip: neither hand is tracked %g s in", grips->time);
    grips->time = INFINITY;
}

static void print_grips(const grips *grips) {
    const char *left = grips->text[LIMBER_LEFT], *right = grips->text[LIMBER_RIGHT];
    if (*left || *right)
        printf("These settings put the wrists on the base's:\n{\n%s%s%s\n}\n", left, *left && *right ? ",\n" : "",
               right);
}

// A capture is played through for its verdict, and a --grip may be after the part that is kept.
static bool needs_more_frames(const take *take, const sink *sink, const grips *grips) {
    return !sink || !sink_is_full(sink) || take->playback || isfinite(grips->time);
}

// `sink` may be NULL.
static void solve_all(take *take, sink *sink, grips *grips) {
    bool shows_progress = isatty(STDERR_FILENO);
    double next_progress = 0;
    while (needs_more_frames(take, sink, grips) && take_next(take)) {
        if (sink)
            sink_add(sink, take);
        take_grips(grips, take);
        if (shows_progress && now() >= next_progress) {
            print_progress("Solving: frame %zu, %.0f s in", take->solver.frames, take->solver.time);
            next_progress = now() + PROGRESS_PERIOD;
        }
    }
    if (isfinite(grips->time))
        die("--grip must be from 0 to %.10g, where the recording ends", take->solver.time);
}

static void print_count(const char *label, size_t count, const solver *solver) {
    printf("%s %zu frames (%.1f%%)", label, count, 100.0 * (double)count / (double)solver->frames);
}

// A record that was taken with other serials fits no device, and the solve would pass for a full-body one.
static void print_absent_trackers(const solver *solver) {
    const limber_calibration *record = limber_calibrator_get_calibration(solver->calibrator);
    limber_tracker_info tracker = {.size = sizeof tracker};
    for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &tracker) == LIMBER_OK; i++)
        if (tracker.state == LIMBER_TRACKER_WORN && !solver->was_followed[tracker.role])
            printf("The calibration's %s tracker was never tracked in this recording. Does it have the same name?\n",
                   limber_role_name(tracker.role));
}

static void print_hands(const take *take) {
    const solver *solver = &take->solver;
    const uint32_t *owns = take->host.plan.controls.owns_hand;
    if (solver->worst_offset > 0 || owns[LIMBER_LEFT] || owns[LIMBER_RIGHT]) {
        print_count("A hand of the host's was 1 cm or more from its arm in", solver->offset_frames, solver);
        printf("; the largest wrist offset was %.1f cm.\n", 100 * solver->worst_offset);
    }
    if (!take->host.plan.is_desktop) {
        print_count("A hand missed its target by 1 cm or more in", solver->missed_frames, solver);
        printf("; the worst miss was %.1f cm.\n", 100 * solver->worst_miss);
        if (solver->missed_frames > solver->frames / 10 && solver->report.span_misfit > 0)
            puts("If the avatar's arms are too short, --set body.reach=1 maps the user's reach onto them.");
    }
}

static void print_summary(const take *take, double seconds) {
    const solver *solver = &take->solver;
    printf("Solved %zu frames (%.1f s of motion) in %.2f s, with the tracking scaled by %.2f.\n", solver->frames,
           solver->time, seconds, solver->report.scale);
    print_hands(take);
    if (solver->headless_frames) {
        print_count("The head was not tracked in", solver->headless_frames, solver);
        puts(".");
    }
    if (solver->rejected_frames) {
        print_count("A device's pose was not valid in", solver->rejected_frames, solver);
        puts(".");
    }
    if (solver->calibration.posed_at > 0)
        printf("Calibrated from the pose %.1f s in.\n", solver->calibration.posed_at);
    if (solver->calibrator) {
        print_calibration_notes(&solver->calibration, limber_calibrator_get_calibration(solver->calibrator));
        print_absent_trackers(solver);
    }
    take_print_verdict(take);
}

static int run(const arguments *arguments) {
    double start = now();
    bool checks = option_given(arguments, &check_option);
    grips grips = {.time = option_number(arguments, &grip_option, INFINITY, 0, 1e9)};
    if (isfinite(grips.time) && !option_given(arguments, &base_option))
        die("--grip needs --base FILE, whose wrists are where the hands should be");
    limber_avatar *avatar = load_chosen_avatar(arguments);
    tracking tracking = take_tracking(arguments->operands[0], arguments, performer_options(arguments));
    if (checks && !tracking.is_capture)
        die("%s: is not a capture, so --check has no poses to hold it to", tracking.path);
    take *take = take_open(tracking, avatar, option_given(arguments, &avatar_option), arguments);

    // A capture's verdict, or a grip, is worth having by itself.
    bool writes = first_given(arguments, (const option *const[]){&output_option, EXPORT_OPTIONS, NULL}) ||
                  !(tracking.is_capture || isfinite(grips.time));
    sink sink;
    if (writes)
        sink_open(&sink, take, &output_option);
    solve_all(take, writes ? &sink : NULL, &grips);
    if (writes)
        sink_finish(&sink, take);
    clear_progress();
    print_summary(take, now() - start);
    if (writes)
        print_written(sink.output.path);
    print_grips(&grips);

    int status = checks && take->played.difference_count > 0 ? EXIT_DIFFERENT : EXIT_SUCCESS;
    take_close(take);
    limber_avatar_destroy(avatar);
    return status;
}

const command solve_command = {
    .name = "solve",
    .usage = "RECORDING -o FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Solve a recording on an avatar, and write the animation.",
    .details =
        "The recording is CSV or BSOR. It may also be a motion file (BVH, FBX, or an avatar with a clip), whose\n"
        "head and wrists are then the devices. A capture is played as it was recorded, and needs no avatar.",
    .example = "--avatar robot.vrm replay.bsor -o dance.glb",
    .options = (const option *const[]){&output_option, &avatar_option, EXPORT_OPTIONS, &smooth_option, SOLVE_OPTIONS,
                                       CALIBRATION_OPTIONS, FIRST_PASS_OPTIONS, HOST_OPTIONS, &grip_option,
                                       &check_option, RECORDING_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
