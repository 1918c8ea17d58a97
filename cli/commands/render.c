// limber render: a contact sheet of solved motion.
#include "avatar.h"
#include "commands/commands.h"
#include "draw/sheet.h"
#include "system.h"
#include "take.h"
#include "terminal.h"

#include <stdlib.h>

static const option output_option = {.name = "--output", .alias = "-o", .value = "FILE", .help = "The PNG to write."};
static const option recording_option = {
    .name = "--recording", .value = "FILE", .help = "What the motion was solved from, to show its targets."};
static const option solve_option = {.name = "--solve",
                                    .help = "Solve a motion file from its head and wrists. --avatar implies this."};
static const option debug_option = {.name = "--debug",
                                    .help = "Draw the body's own marks: targets, poles, steps and more."};

// The picture's floor is at 0, wherever the host's was.
static void add_frame(motion *motion, const take *take) {
    frame *added = motion_add(motion, take->frame.time);
    *added = take->frame;
    for (limber_bone bone = 0; bone < BODY_BONES; bone++)
        added->bones[bone].position.y -= take->floor;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        added->targets.of[role].position.y -= take->floor;
    for (size_t i = 0; i < take->mark_count; i++) {
        limber_mark mark = take->marks[i];
        mark.from.y -= take->floor;
        mark.to.y -= take->floor;
        motion_add_mark(motion, mark);
    }
}

static motion solve(const limber_avatar *avatar, bool insists, tracking tracking, const arguments *arguments) {
    take *take = take_open(tracking, avatar, insists, arguments);
    take->keeps_marks = option_given(arguments, &debug_option);
    motion solved = motion_for(limber_avatar_get_rig(take->avatar));
    while (take_next(take))
        add_frame(&solved, take);
    take_print_verdict(take);
    take_close(take);
    return solved;
}

static motion solve_recording(const char *path, const arguments *arguments) {
    if (option_given(arguments, &recording_option))
        die("--recording adds targets to motion that is already solved, but %s is to be solved here", path);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    tracking tracking = take_tracking(path, arguments, performer_options(arguments));
    motion solved = solve(avatar, option_given(arguments, &avatar_option), tracking, arguments);
    limber_avatar_destroy(avatar);
    return solved;
}

// Only a solve can say where the targets were, since it scales them to the avatar.
static void add_targets(motion *shown, const limber_avatar *avatar, const arguments *arguments) {
    tracking tracking = take_tracking(option_text(arguments, &recording_option), arguments, NULL);
    if (tracking.is_capture)
        die("%s: is a capture, which has its own poses; render it by itself", tracking.path);
    motion solved = solve(avatar, true, tracking, arguments);
    bool is_frame_for_frame = solved.count == shown->count; // BVH keeps every frame, but evens out their times.
    for (size_t i = 0; i < shown->count; i++) {
        frame *frame = &shown->frames[i];
        const struct frame *source = is_frame_for_frame ? &solved.frames[i] : motion_nearest(&solved, frame->time);
        frame->targets = source->targets;
        frame->first_mark = source->first_mark;
        frame->mark_count = source->mark_count;
    }
    shown->marks = solved.marks;
    shown->mark_count = solved.mark_count;
    solved.marks = NULL;
    motion_free(&solved);
}

static motion read_solved(const char *path, const arguments *arguments) {
    const option *idle = first_given(
        arguments, (const option *const[]){&debug_option, SURVEY_OPTIONS, HOST_OPTIONS, RECORDING_OPTIONS, NULL});
    if (idle && !option_given(arguments, &recording_option))
        die("%s is already solved, so %s needs --solve or --recording", path, idle->name);
    limber_avatar *avatar = load_avatar(path, arguments);
    bool has_recording = option_given(arguments, &recording_option);
    motion read = has_recording ? motion_as_solved(avatar, path) : motion_from_clip(avatar, path);
    if (has_recording)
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
    .details =
        "A BVH, GLB, VRM or VRMA file is drawn as its last clip has it. A recording or a capture is solved first.\n"
        "The strip under each view is the floor from above: its tiles stay put, so sliding feet show.",
    .example = "dance.glb --recording replay.bsor --from 20 --to 21 -o steps.png",
    .options = (const option *const[]){&output_option, SHEET_OPTIONS, &debug_option, &recording_option, &solve_option,
                                       &avatar_option, SOLVE_OPTIONS, CALIBRATION_OPTIONS, SURVEY_OPTIONS, HOST_OPTIONS,
                                       RECORDING_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
