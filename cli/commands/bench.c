// limber bench: the time of one whole update, from devices to the avatar's local transforms, and of sampling a clip.
#include "avatar.h"
#include "clip_bench.h"
#include "commands/commands.h"
#include "solver.h"
#include "statistics.h"
#include "system.h"
#include "terminal.h"
#include "workout.h"
#include "yardstick.h"

#include <stdlib.h>
#include <string.h>

// Frames are timed in batches about as long as the yardstick's, so that both have the same chance of a quiet run.
enum { BATCH = 250, MOST_FRAMES = 20000 };

static const option rounds_option = {
    .name = "--rounds", .value = "COUNT", .help = "How many times to play the motion. Default: 25."};

// Each time is the least over the rounds, in seconds, which leaves out what else the machine was doing.
typedef struct bench {
    solver solver;
    limber_input *frames;
    limber_device *devices; // Of all the frames, packed, so that the cache does not miss on gaps.
    size_t frame_count;
    char names[2 * LIMBER_ROLE_COUNT][128];
    transform *locals;
    size_t node_count;
    double batch_times[MOST_FRAMES / BATCH], frame_times[MOST_FRAMES];
    clip_bench clip;
    double clock_time, yard_time, clip_time;
} bench;

// A name would not outlive its frame.
static const char *lasting_name(bench *bench, const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(bench->names); i++) {
        if (!*bench->names[i])
            (void)snprintf(bench->names[i], sizeof bench->names[i], "%s", name);
        if (strcmp(bench->names[i], name) == 0)
            return bench->names[i];
    }
    return NULL;
}

// Reading is done beforehand, so that it is not timed.
static void hold_frames(bench *bench, tracking *tracking) {
    bench->frames = allocate(MOST_FRAMES, sizeof *bench->frames);
    limber_device *next = bench->devices = allocate((size_t)MOST_FRAMES * LIMBER_ROLE_COUNT, sizeof *next);
    for (const limber_input *input; bench->frame_count < MOST_FRAMES && (input = tracking_read(tracking));) {
        solver_update(&bench->solver, input);
        limber_input *held = &bench->frames[bench->frame_count++];
        *held = (limber_input){.size = sizeof *held, .devices = next, .time = input->time};
        for (; held->device_count < input->device_count && held->device_count < LIMBER_ROLE_COUNT; next++) {
            *next = input->devices[held->device_count++];
            next->name = lasting_name(bench, next->name);
        }
    }
    solver_require_head(&bench->solver, tracking->path);
}

static void keep_least(double *least, double seconds) {
    *least = *least > 0 ? fmin(*least, seconds) : seconds;
}

// Plays all the frames on a fresh body, timing them `batch` at a time.
static void play(bench *bench, size_t batch, double *times) {
    limber_body *body = bench->solver.body;
    limber_body_reset(body);
    for (size_t next = 0; next < bench->frame_count; times++) {
        size_t end = next + batch < bench->frame_count ? next + batch : bench->frame_count;
        double start = now();
        for (; next < end; next++) {
            limber_body_update(body, &bench->frames[next], NULL);
            limber_rig_write_locals(bench->solver.rig, limber_body_get_pose(body), bench->locals, bench->node_count);
        }
        keep_least(times, now() - start);
    }
}

static void play_round(bench *bench) {
    keep_least(&bench->yard_time, time_yard());
    play(bench, BATCH, bench->batch_times);
    keep_least(&bench->yard_time, time_yard());
    keep_least(&bench->clip_time, clip_bench_time(&bench->clip));
    play(bench, 1, bench->frame_times);
    double start = now();
    keep_least(&bench->clock_time, now() - start);
}

static void print_results(bench *bench, bool as_json) {
    double total = 0;
    for (size_t i = 0; i < COUNT_OF(bench->batch_times); i++)
        total += bench->batch_times[i];
    double single = 1e9 * total / (double)bench->frame_count, yard = 1e9 * bench->yard_time;
    double p99 = 1e9 * (sum_up(bench->frame_times, bench->frame_count).p99 - bench->clock_time);
    double clip = 1e9 * bench->clip_time;
    if (as_json) {
        printf(
            "{\"single_ns\": %.1f, \"p99_ns\": %.1f, \"yard_ns\": %.1f, \"yards\": %.2f, \"frames\": %zu, "
            "\"nodes\": %zu, \"clip_ns\": %.1f, \"clip_yards\": %.2f, \"clip_bones\": %d, \"clip_allocations\": %zu}\n",
            single, p99, yard, single / yard, bench->frame_count, bench->node_count, clip, clip / yard,
            CLIP_BENCH_BONES, bench->clip.allocations);
        return;
    }
    printf("One update of a skeleton of %zu nodes, over %zu frames:\n", bench->node_count, bench->frame_count);
    printf("  mean             %8.0f ns %7.2f yards\n", single, single / yard);
    printf("  99th percentile  %8.0f ns %7.2f yards\n", p99, p99 / yard);
    printf("One sample of a clip in which %d bones turn, with %zu allocations:\n", CLIP_BENCH_BONES,
           bench->clip.allocations);
    printf("  mean             %8.0f ns %7.2f yards\n", clip, clip / yard);
    printf("A yard, 64 normalised quaternion products, takes %.0f ns here.\n", yard);
}

static int run(const arguments *arguments) {
    int rounds = option_whole(arguments, &rounds_option, 25, 1, 10000);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    tracking tracking = arguments->operand_count ? tracking_open(arguments->operands[0], performer_options(arguments))
                                                 : (struct tracking){"the workout", .performance = make_workout()};
    bench *bench = allocate(1, sizeof *bench);
    bench->solver = solver_for(rig, &tracking, arguments);
    bench->node_count = rig_info_of(rig).node_count;
    bench->locals = allocate(bench->node_count, sizeof *bench->locals);
    hold_frames(bench, &tracking);
    tracking_close(&tracking);
    clip_bench_prepare(&bench->clip, rig);

    for (int round = 0; round < rounds; round++)
        play_round(bench);
    print_results(bench, option_given(arguments, &json_option));

    clip_bench_free(&bench->clip);
    solver_destroy(&bench->solver);
    free(bench->locals);
    free(bench->devices);
    free(bench->frames);
    free(bench);
    limber_avatar_destroy(avatar);
    return EXIT_SUCCESS;
}

const command bench_command = {
    .name = "bench",
    .usage = "[RECORDING]",
    .most_operands = 1,
    .summary = "Time one whole update of a body, and one sample of a clip.",
    .details = "That is limber_body_update and limber_rig_write_locals, on a recording's first 20,000 frames or else\n"
               "on 40 s of walking, turning, crouching and reaching. Yards compare across machines.",
    .example = "--avatar robot.vrm --json",
    .options = (const option *const[]){&json_option, &rounds_option, &avatar_option, SOLVE_OPTIONS, CALIBRATION_OPTIONS,
                                       RIG_OPTIONS, NULL},
    .run = run,
};
