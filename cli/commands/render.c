// limber render: a contact sheet of solved motion.
#include "avatar.h"
#include "commands/commands.h"
#include "draw/sheet.h"
#include "solver.h"
#include "system.h"
#include "terminal.h"

#include <stdlib.h>

static const option output_option = {.name = "--output", .alias = "-o", .value = "FILE", .help = "The PNG to write."};
static const option recording_option = {
    .name = "--recording", .value = "FILE", .help = "What the motion was solved from, to show its targets."};
static const option solve_option = {.name = "--solve",
                                    .help = "Solve a motion file from its head and wrists. --avatar implies this."};

static motion solve(const limber_avatar *avatar, tracking tracking, const arguments *arguments) {
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    solver solver = solver_for(rig, &tracking, arguments);
    motion solved = motion_for(rig);
    for (const limber_input *input; (input = tracking_read(&tracking));) {
        solver_update(&solver, input);
        solver_record(&solver, &solved);
    }
    solver_require_head(&solver, tracking.path);
    solver_destroy(&solver);
    tracking_close(&tracking);
    return solved;
}

static motion solve_recording(const char *path, const arguments *arguments) {
    if (option_given(arguments, &recording_option))
        die("--recording adds targets to motion that is already solved, but %s is to be solved here", path);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    motion solved = solve(avatar, tracking_open(path, performer_options(arguments)), arguments);
    limber_avatar_destroy(avatar);
    return solved;
}

// Only a solve can say where the targets were, since it scales them to the avatar.
static void add_targets(motion *shown, const limber_avatar *avatar, const arguments *arguments) {
    motion solved = solve(avatar, tracking_open(option_text(arguments, &recording_option), NULL), arguments);
    bool is_frame_for_frame = solved.count == shown->count; // BVH keeps every frame, but evens out their times.
    for (size_t i = 0; i < shown->count; i++) {
        frame *frame = &shown->frames[i];
        frame->targets = (is_frame_for_frame ? &solved.frames[i] : motion_nearest(&solved, frame->time))->targets;
    }
    motion_free(&solved);
}

static motion read_solved(const char *path, const arguments *arguments) {
    limber_avatar *avatar = load_avatar(path, arguments);
    motion read = motion_from_clip(avatar, path);
    if (option_given(arguments, &recording_option))
        add_targets(&read, avatar, arguments);
    limber_avatar_destroy(avatar);
    return read;
}

static int run(const arguments *arguments) {
    const char *path = arguments->operands[0];
    bool needs_solving =
        option_given(arguments, &solve_option) || option_given(arguments, &avatar_option) || !is_avatar_file(path);
    motion shown = needs_solving ? solve_recording(path, arguments) : read_solved(path, arguments);
    write_sheet(arguments, &output_option, file_name(path), &shown, NULL);
    print_written(option_text(arguments, &output_option));
    motion_free(&shown);
    return EXIT_SUCCESS;
}

const command render_command = {
    .name = "render",
    .usage = "MOTION_OR_RECORDING -o FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw motion as a PNG contact sheet, from the front and the side.",
    .details = "A BVH, GLB, VRM or VRMA file is drawn as its last clip has it. A recording is solved first.\n"
               "The strip under each view is the floor from above: its tiles stay put, so sliding feet show.",
    .example = "dance.glb --recording replay.bsor --from 20 --to 21 -o steps.png",
    .options = (const option *const[]){&output_option, SHEET_OPTIONS, &recording_option, &solve_option, &avatar_option,
                                       SOLVE_OPTIONS, CALIBRATION_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
