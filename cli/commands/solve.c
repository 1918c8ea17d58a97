// limber solve: a recording in, an animation out.
#include "avatar.h"
#include "bones_json.h"
#include "commands/commands.h"
#include "output.h"
#include "solver.h"
#include "system.h"
#include "terminal.h"

#include <stdlib.h>
#include <unistd.h>

#define PROGRESS_PERIOD 0.1

static const option output_option = {
    .name = "--output", .alias = "-o", .value = "FILE", .help = "A .glb, .vrm, .vrma, .bvh or .json file to write."};

// Where frames go: through the library's writer, or as the program's own JSON.
typedef struct sink {
    output output;
    limber_writer *writer; // NULL for JSON.
} sink;

static limber_format format_of(const char *path) {
    if (has_extension(path, ".bvh"))
        return LIMBER_FORMAT_BVH;
    if (has_extension(path, ".vrma"))
        return LIMBER_FORMAT_VRMA;
    if (has_extension(path, ".glb") || has_extension(path, ".vrm"))
        return LIMBER_FORMAT_GLB;
    die("%s: the output's name must end in .glb, .vrm, .vrma, .bvh or .json", path);
}

static void open_sink(sink *sink, const arguments *arguments, const limber_avatar *avatar) {
    *sink = (struct sink){.output = output_open(arguments, &output_option)};
    const char *path = sink->output.path;
    if (has_extension(path, ".json"))
        return;
    limber_stream_out stream = output_stream(&sink->output);
    limber_error error;
    require(limber_writer_create(avatar, format_of(path), &stream, &sink->writer, &error), path, &error);
}

static void add_frame(sink *sink, const solver *solver) {
    const limber_pose *pose = limber_body_get_pose(solver->body);
    limber_error error;
    if (sink->writer)
        require(limber_writer_add(sink->writer, solver->time, pose, &error), sink->output.path, &error);
    else
        bones_json_write_frame(sink->output.file, solver->frames == 1, solver->time, solver->rig, pose);
}

static void finish_sink(sink *sink) {
    limber_error error;
    if (sink->writer)
        require(limber_writer_finish(sink->writer, &error), sink->output.path, &error);
    else
        bones_json_write_end(sink->output.file);
    limber_writer_destroy(sink->writer);
    output_finish(&sink->output);
}

static void solve_all(tracking *tracking, solver *solver, sink *sink) {
    bool shows_progress = isatty(STDERR_FILENO);
    double next_progress = 0;
    for (const limber_input *input; (input = tracking_read(tracking));) {
        solver_update(solver, input);
        add_frame(sink, solver);
        if (shows_progress && now() >= next_progress) {
            print_progress("Solving: frame %zu, %.0f s in", solver->frames, solver->time);
            next_progress = now() + PROGRESS_PERIOD;
        }
    }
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

static void print_summary(const solver *solver, const char *path, double seconds) {
    printf("Solved %zu frames (%.1f s of motion) in %.2f s, with the tracking scaled by %.2f.\n", solver->frames,
           solver->time, seconds, solver->report.scale);
    print_count("A hand missed its target by 1 cm or more in", solver->missed_frames, solver);
    printf("; the worst miss was %.1f cm.\n", 100 * solver->worst_miss);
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
    print_calibration_notes(&solver->calibration, limber_calibrator_get_calibration(solver->calibrator));
    print_absent_trackers(solver);
    print_written(path);
}

static int run(const arguments *arguments) {
    double start = now();
    limber_avatar *avatar = load_chosen_avatar(arguments);
    tracking tracking = tracking_open(arguments->operands[0], performer_options(arguments));
    solver solver = solver_for(limber_avatar_get_rig(avatar), &tracking, arguments);
    sink sink;
    open_sink(&sink, arguments, avatar);

    solve_all(&tracking, &solver, &sink);
    solver_require_head(&solver, tracking.path);
    finish_sink(&sink);
    clear_progress();
    print_summary(&solver, sink.output.path, now() - start);

    solver_destroy(&solver);
    tracking_close(&tracking);
    limber_avatar_destroy(avatar);
    return EXIT_SUCCESS;
}

const command solve_command = {
    .name = "solve",
    .usage = "RECORDING -o FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Solve a recording on an avatar, and write the animation.",
    .details = "The recording is CSV or BSOR. It may also be a motion file (BVH, or an avatar with a clip), whose\n"
               "head and wrists are then the devices.",
    .example = "--avatar robot.vrm replay.bsor -o dance.glb",
    .options =
        (const option *const[]){&output_option, &avatar_option, SOLVE_OPTIONS, CALIBRATION_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
