// limber bench: the time of a whole update, from devices to local transforms, alone and in a batch, and of a clip.
#include "bench/batch.h"
#include "bench/clip.h"
#include "bench/workout.h"
#include "bench/yardstick.h"
#include "commands/commands.h"
#include "common/statistics.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"
#include "take/solver.h"

#include <stdlib.h>
#include <string.h>

// Frames are timed in stretches about as long as the yardstick's, so that both have the same chance of a quiet run.
enum { STRETCH = 250, MOST_FRAMES = 20000 };
enum { AS_GIVEN, LOW_DETAIL, DETAIL_COUNT, TRACKED = DETAIL_COUNT, REMOTE, SCENE_COUNT };

// Remote players have all of these, and tracked ones all but the first.
static const uint32_t device_counts[] = {3, 4, 6, 11};

static const option rounds_option = {
    .name = "--rounds", .value = "COUNT", .help = "How many times to play the motion. Default: 25."};
static const option bodies_option = {
    .name = "--bodies", .value = "COUNT", .help = "How many are in the batch. Default: 256."};
static const option threads_option = {
    .name = "--threads", .value = "COUNT", .help = "How many share the batch out. Default: 1."};
static const option lanes_option = {.name = "--lanes",
                                    .value = "1|4|8|16",
                                    .help = "The most bodies to solve at once. Default: all that this machine can."};

// Each time is the least over the rounds, in seconds, which leaves out what else the machine was doing.
typedef struct bench {
    solver solver;
    limber_input *frames;
    limber_device *devices; // Of all the frames, packed, so that the cache does not miss on gaps.
    size_t frame_count;
    char names[2 * LIMBER_ROLE_COUNT][128];
    transform *locals;
    size_t node_count;
    limber_prefs *prefs[DETAIL_COUNT];
    double stretch_times[DETAIL_COUNT][MOST_FRAMES / STRETCH], frame_times[MOST_FRAMES];
    batch_bench batch;
    bench_player given, players[COUNT_OF(device_counts)];
    limber_prefs *player_prefs;
    batch_scene scenes[SCENE_COUNT];
    batch_times batch_times[SCENE_COUNT];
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

// Plays all the frames on a fresh body, timing them `stretch` at a time.
static void play(bench *bench, const limber_prefs *prefs, size_t stretch, double *times) {
    limber_body *body = bench->solver.body;
    limber_body_set_prefs(body, prefs);
    limber_body_reset(body);
    for (size_t next = 0; next < bench->frame_count; times++) {
        size_t end = next + stretch < bench->frame_count ? next + stretch : bench->frame_count;
        double start = now();
        for (; next < end; next++) {
            limber_body_update(body, &bench->frames[next], NULL);
            limber_rig_write_locals(bench->solver.rig, limber_body_get_pose(body), bench->locals, bench->node_count);
        }
        keep_least(times, now() - start);
    }
}

static void play_round(bench *bench) {
    for (int detail = 0; detail < DETAIL_COUNT; detail++) {
        keep_least(&bench->yard_time, time_yard());
        play(bench, bench->prefs[detail], STRETCH, bench->stretch_times[detail]);
    }
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        keep_least(&bench->yard_time, time_yard());
        batch_bench_play(&bench->batch, &bench->scenes[scene], &bench->batch_times[scene]);
    }
    keep_least(&bench->clip_time, clip_bench_time(&bench->clip));
    play(bench, bench->prefs[AS_GIVEN], 1, bench->frame_times);
    double start = now();
    keep_least(&bench->clock_time, now() - start);
}

// A time as the report has it.
typedef struct figure {
    const char *ns_key, *yards_key, *label;
    double seconds;
} figure;

enum { FIRST_SINGLE = 0, FIRST_BATCH = 3, FIRST_CLIP = 8, FIGURE_COUNT };

static double mean_single(const bench *bench, int detail) {
    double total = 0;
    for (size_t i = 0; i < COUNT_OF(bench->stretch_times[detail]); i++)
        total += bench->stretch_times[detail][i];
    return total / (double)bench->frame_count;
}

static void print_json(const bench *bench, const figure *figures) {
    printf("{");
    for (const figure *each = figures; each < figures + FIGURE_COUNT; each++)
        printf("\"%s\": %.1f, \"%s\": %.2f, ", each->ns_key, 1e9 * each->seconds, each->yards_key,
               each->seconds / bench->yard_time);
    printf("\"yard_ns\": %.1f, \"frames\": %zu, \"nodes\": %zu, \"bodies\": %zu, \"threads\": %zu, \"lanes\": %u, "
           "\"state_bytes\": %zu, \"clip_bones\": %d, \"clip_allocations\": %zu}\n",
           1e9 * bench->yard_time, bench->frame_count, bench->node_count, bench->batch.body_count,
           bench->batch.thread_count, bench->batch.lanes, limber_body_get_state_size(), CLIP_BENCH_BONES,
           bench->clip.allocations);
}

static void print_table(const bench *bench, const figure *figures) {
    const batch_bench *batch = &bench->batch;
    for (int i = 0; i < FIGURE_COUNT; i++) {
        if (i == FIRST_SINGLE)
            printf("One update of a skeleton of %zu nodes, over %zu frames:\n", bench->node_count, bench->frame_count);
        if (i == FIRST_BATCH)
            printf("Each body in a batch of %zu mixed avatars, %u at a time, on %zu thread%s:\n", batch->body_count,
                   batch->lanes, batch->thread_count, batch->thread_count == 1 ? "" : "s");
        if (i == FIRST_CLIP)
            printf("One sample of a clip in which %d bones turn, with %zu allocations:\n", CLIP_BENCH_BONES,
                   bench->clip.allocations);
        printf("  %-20s %8.0f ns %7.2f yards\n", figures[i].label, 1e9 * figures[i].seconds,
               figures[i].seconds / bench->yard_time);
    }
    printf("A yard, 64 normalised quaternion products, takes %.0f ns here.\n", 1e9 * bench->yard_time);
}

static void print_results(bench *bench, bool as_json) {
    statistics batch[SCENE_COUNT];
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        batch[scene] = sum_up(bench->batch_times[scene].of, bench->batch_times[scene].count);
    double p99 = sum_up(bench->frame_times, bench->frame_count).p99 - bench->clock_time;
    const figure figures[FIGURE_COUNT] = {
        [FIRST_SINGLE] = {"single_ns", "yards", "mean", mean_single(bench, AS_GIVEN)},
        {"p99_ns", "p99_yards", "99th percentile", p99},
        {"low_single_ns", "low_single_yards", "mean at low detail", mean_single(bench, LOW_DETAIL)},
        [FIRST_BATCH] = {"batch_ns", "batch_yards", "mean", batch[AS_GIVEN].mean},
        {"batch_p99_ns", "batch_p99_yards", "99th percentile", batch[AS_GIVEN].p99},
        {"low_batch_ns", "low_batch_yards", "mean at low detail", batch[LOW_DETAIL].mean},
        {"tracked_batch_ns", "tracked_batch_yards", "mean with trackers", batch[TRACKED].mean},
        {"remote_batch_ns", "remote_batch_yards", "mean of remote ones", batch[REMOTE].mean},
        [FIRST_CLIP] = {"clip_ns", "clip_yards", "mean", bench->clip_time},
    };
    (as_json ? print_json : print_table)(bench, figures);
}

static batch_bench choose_batch(const arguments *arguments) {
    static const uint32_t widths[] = {1, 4, 8, 16};
    uint32_t lanes = widths[option_choice(arguments, &lanes_option, COUNT_OF(widths) - 1)];
    return (batch_bench){.body_count = (size_t)option_whole(arguments, &bodies_option, 256, 1, 100000),
                         .thread_count = (size_t)option_whole(arguments, &threads_option, 1, 1, MOST_THREADS),
                         .lanes = lanes < limber_batch_get_lanes() ? lanes : limber_batch_get_lanes()};
}

static void prepare_scenes(bench *bench, const arguments *arguments) {
    bench->given = (bench_player){
        .frames = bench->frames, .frame_count = bench->frame_count, .calibrator = bench->solver.calibrator};
    for (int detail = 0; detail < DETAIL_COUNT; detail++)
        bench->scenes[detail] = (batch_scene){&bench->given, 1, bench->prefs[detail], false};
    bench->player_prefs = prefs_for(&(tracking){0}, arguments);
    for (size_t i = 0; i < COUNT_OF(device_counts); i++)
        bench->players[i] = bench_player_make(device_counts[i], bench->player_prefs);
    bench->scenes[TRACKED] = (batch_scene){bench->players + 1, COUNT_OF(device_counts) - 1, bench->player_prefs, false};
    bench->scenes[REMOTE] = (batch_scene){bench->players, COUNT_OF(device_counts), bench->player_prefs, true};
}

static int run(const arguments *arguments) {
    int rounds = option_whole(arguments, &rounds_option, 25, 1, 10000);
    batch_bench batch = choose_batch(arguments);
    limber_avatar *avatar = load_chosen_avatar(arguments);
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    tracking tracking = arguments->operand_count ? tracking_open(arguments->operands[0], performer_options(arguments))
                                                 : (struct tracking){"the workout", .performance = make_workout()};
    bench *bench = allocate(1, sizeof *bench);
    bench->solver = solver_for(rig, &tracking, arguments);
    bench->node_count = rig_info_of(rig).node_count;
    bench->locals = allocate(bench->node_count, sizeof *bench->locals);
    hold_frames(bench, &tracking);
    for (int detail = 0; detail < DETAIL_COUNT; detail++)
        bench->prefs[detail] = prefs_for(&tracking, arguments);
    limber_error error;
    require(limber_prefs_set_text(bench->prefs[LOW_DETAIL], "body.detail", "low", &error), NULL, &error);
    tracking_close(&tracking);

    prepare_scenes(bench, arguments);
    bench->batch = batch;
    batch_bench_prepare(&bench->batch);
    clip_bench_prepare(&bench->clip, rig);

    for (int round = 0; round < rounds; round++)
        play_round(bench);
    print_results(bench, option_given(arguments, &json_option));

    clip_bench_free(&bench->clip);
    batch_bench_free(&bench->batch);
    for (int detail = 0; detail < DETAIL_COUNT; detail++)
        limber_prefs_destroy(bench->prefs[detail]);
    for (size_t i = 0; i < COUNT_OF(device_counts); i++)
        bench_player_free(&bench->players[i]);
    limber_prefs_destroy(bench->player_prefs);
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
    .summary = "Time one whole update of a body, alone and in a batch, and one sample of a clip.",
    .details = "That is limber_body_update and limber_rig_write_locals, on a recording's first 20,000 frames or else\n"
               "on 40 s of walking, turning, crouching and reaching. The batch is of made-up avatars, each at its\n"
               "own place in that motion. Bodies with trackers, and remote ones, always do the built-in motion.\n"
               "Yards compare across machines.",
    .example = "--avatar robot.vrm --json",
    .options = (const option *const[]){&json_option, &rounds_option, &bodies_option, &threads_option, &lanes_option,
                                       &avatar_option, SOLVE_OPTIONS, CALIBRATION_OPTIONS, RIG_OPTIONS, NULL},
    .run = run,
};
