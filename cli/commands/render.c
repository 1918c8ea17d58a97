// limber render: a contact sheet or a moving picture of solved motion.
#include "commands/commands.h"
#include "common/system.h"
#include "common/terminal.h"
#include "draw/picture.h"
#include "files/avatar.h"
#include "take/take.h"

#include <stdlib.h>

static const option output_option = {
    .name = "--output", .alias = "-o", .value = "FILE", .help = "The .png or .gif to write."};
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

// A motion with only the frames that its picture needs.
typedef struct subject {
    picture_plan plan;
    motion motion;
} subject;

// A recording's frames are close together, but after a pause the nearest may be outside any range.
static bool is_wanted(const timeline *frames, size_t index, const time_ranges *wanted, size_t *range) {
    if (index >= frames->count)
        return true;
    while (*range < wanted->count && wanted->items[*range].to < frames->times[index - (index > 0)])
        ++*range;
    return *range < wanted->count && wanted->items[*range].from <= frames->times[index + (index + 1 < frames->count)];
}

// `plan` is NULL if the take's own length is to decide it.
static subject solve(take *take, const picture_plan *plan) {
    const arguments *arguments = &take->arguments;
    take->keeps_marks = option_given(arguments, &debug_option);
    subject solved = {.motion = motion_for(limber_avatar_get_rig(take->avatar))};
    solved.motion.has_targets = true;
    timeline frames = take_read_times(take);
    time_ranges wanted = {0};
    if (frames.count > 0) {
        solved.plan = plan ? *plan : plan_picture(arguments, &output_option, frames.times[frames.count - 1]);
        wanted = ranges_of_picture(solved.plan);
    }
    size_t range = 0;
    bool is_done = false; // A capture is played through for its verdict.
    while (!is_done && take_next(take)) {
        if (is_wanted(&frames, take->solver.frames - 1, &wanted, &range))
            add_frame(&solved.motion, take);
        is_done = range > 0 && range == wanted.count && !take->playback;
    }
    if (frames.count == 0) // A pipe, all of which has been kept.
        solved.plan = plan ? *plan : plan_picture(arguments, &output_option, take->frame.time);
    take_print_verdict(take);
    free(wanted.items);
    free(frames.times);
    return solved;
}

static subject solve_recording(const char *path, const arguments *arguments) {
    if (option_given(arguments, &recording_option))
        die("--recording adds targets to motion that is already solved, but %s is to be solved here", path);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    tracking tracking = take_tracking(path, arguments, performer_options(arguments));
    take *take = take_open(tracking, avatar, option_given(arguments, &avatar_option), arguments);
    subject solved = solve(take, NULL);
    take_close(take);
    limber_avatar_destroy(avatar);
    return solved;
}

// Only a solve can say where the targets were, since it scales them to the avatar.
static void add_targets(subject *subject, const limber_avatar *avatar, const arguments *arguments) {
    tracking tracking = take_tracking(option_text(arguments, &recording_option), arguments, NULL);
    if (tracking.is_capture)
        die("%s: is a capture, which has its own poses; render it by itself", tracking.path);
    take *take = take_open(tracking, avatar, true, arguments);
    motion solved = solve(take, &subject->plan).motion, *shown = &subject->motion;
    take_close(take);
    if (solved.count == 0)
        die("%s: ends before the part that is to be drawn", tracking.path);
    for (frame *frame = shown->frames; frame < shown->frames + shown->count; frame++) {
        const struct frame *source = motion_nearest(&solved, frame->time);
        frame->targets = source->targets;
        frame->first_mark = source->first_mark;
        frame->mark_count = source->mark_count;
    }
    shown->has_targets = true;
    shown->marks = solved.marks;
    shown->mark_count = solved.mark_count;
    solved.marks = NULL;
    motion_free(&solved);
}

static subject read_solved(const char *path, const arguments *arguments) {
    const option *idle =
        first_given(arguments, (const option *const[]){&debug_option, FIRST_PASS_OPTIONS, &smooth_option, HOST_OPTIONS,
                                                       RECORDING_OPTIONS, NULL});
    bool has_recording = option_given(arguments, &recording_option);
    if (idle && !has_recording)
        die("%s is already solved, so %s needs --solve or --recording", path, idle->name);
    limber_avatar *avatar = load_avatar(path, arguments);
    subject read = {.plan = plan_picture(arguments, &output_option, measure_last_clip(avatar, path))};
    time_ranges wanted = ranges_of_picture(read.plan);
    read.motion = has_recording ? motion_as_solved(avatar, path, &wanted) : motion_from_clip(avatar, path, &wanted);
    if (has_recording)
        add_targets(&read, avatar, arguments);
    free(wanted.items);
    limber_avatar_destroy(avatar);
    return read;
}

static int run(const arguments *arguments) {
    const char *path = arguments->operands[0];
    bool needs_solving =
        option_given(arguments, &solve_option) || option_given(arguments, &avatar_option) || !is_avatar_file(path);
    subject shown = needs_solving ? solve_recording(path, arguments) : read_solved(path, arguments);
    write_picture(arguments, &output_option, lb_file_name(path), shown.plan, &shown.motion, NULL);
    print_written(option_text(arguments, &output_option));
    motion_free(&shown.motion);
    return EXIT_SUCCESS;
}

const command render_command = {
    .name = "render",
    .usage = "MOTION_OR_RECORDING -o FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw motion from the front and the side, as a PNG contact sheet or an animated GIF.",
    .details = "A motion file is drawn as its last clip has it. A recording or a capture is solved first.\n"
               "The strip under each view is the floor from above: its tiles stay put, so sliding feet show.",
    .example = "dance.glb --recording replay.bsor --from 20 --to 21 -o steps.png",
    .options = (const option *const[]){&output_option, PICTURE_OPTIONS, &debug_option, &recording_option, &solve_option,
                                       &avatar_option, SOLVE_OPTIONS, CALIBRATION_OPTIONS, FIRST_PASS_OPTIONS,
                                       &smooth_option, HOST_OPTIONS, RECORDING_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
