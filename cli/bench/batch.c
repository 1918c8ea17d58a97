#include "bench/batch.h"

#include "bench/crowd.h"
#include "common/statistics.h"
#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"

#include <math.h>
#include <stdlib.h>

// Bodies settle before they are timed, and a receiver first waits for a setup.
// Threads are started afresh for each stretch, so theirs are long.
enum { SETTLING_FRAMES = 30, REMOTE_SETTLING_FRAMES = 150, THREADED_STRETCH = 20 };

// One thread's bodies, over some frames.
typedef struct share {
    const batch_bench *bench;
    limber_body_job *jobs;
    bench_part *parts;
    size_t job_count, frame_count;
} share;

void batch_bench_prepare(batch_bench *bench) {
    bench->jobs = allocate(bench->body_count, sizeof *bench->jobs);
    bench->parts = allocate(bench->body_count, sizeof *bench->parts);
    for (size_t i = 0; i < bench->body_count; i++) {
        if (i < BATCH_BENCH_RIGS)
            bench->rigs[i] = make_crowd_rig(i);
        const limber_rig *rig = bench->rigs[i % BATCH_BENCH_RIGS];
        limber_body_job *job = &bench->jobs[i];
        *job = (limber_body_job){.size = sizeof *job, .local_count = rig_info_of(rig).node_count};
        job->locals = allocate(job->local_count, sizeof *job->locals);
        limber_error error;
        require(limber_body_create(rig, NULL, &job->body, &error), NULL, &error);
    }
}

static const limber_input *next_input(bench_part *part) {
    const bench_player *player = part->player;
    const limber_input *input = &player->frames[part->frame++];
    if (!part->receiver)
        return input;
    const frame_packets *due = &player->packets[part->frame - 1];
    const uint8_t *bytes = player->bytes + due->first;
    limber_error error;
    for (size_t i = 0; i < COUNT_OF(due->size) && due->size[i] > 0; bytes += due->size[i++])
        require(limber_receiver_give_packet(part->receiver, bytes, due->size[i], input->time, &error), NULL, &error);
    require(limber_receiver_read(part->receiver, input->time, &input, &error), NULL, &error);
    return input;
}

static void play_share(void *context) {
    const share *share = context;
    for (size_t frame = 0; frame < share->frame_count; frame++) {
        for (size_t i = 0; i < share->job_count; i++)
            share->jobs[i].input = next_input(&share->parts[i]);
        limber_error error;
        require(limber_batch_update(share->jobs, share->job_count, share->bench->lanes, &error), NULL, &error);
        for (size_t i = 0; i < share->job_count; i++)
            share->jobs[i].has_kept_locals = 1;
    }
}

// Seconds for each body in each frame, by the clock on the wall.
static double play_frames(const batch_bench *bench, size_t frame_count) {
    share shares[MOST_THREADS];
    void *contexts[MOST_THREADS];
    for (size_t i = 0; i < bench->thread_count; i++) {
        size_t first = bench->body_count * i / bench->thread_count;
        size_t end = bench->body_count * (i + 1) / bench->thread_count;
        shares[i] = (share){bench, bench->jobs + first, bench->parts + first, end - first, frame_count};
        contexts[i] = &shares[i];
    }
    double start = now();
    if (!run_in_threads(play_share, contexts, bench->thread_count))
        die("could not start %zu threads", bench->thread_count);
    return (now() - start) / (double)(frame_count * bench->body_count);
}

static size_t fewer(size_t a, size_t b) {
    return a < b ? a : b;
}

static void start_part(const batch_scene *scene, size_t index, size_t played, limber_body_job *job, bench_part *part) {
    const bench_player *player = &scene->players[index % scene->player_count];
    double phase = fmod((double)index * 0.618034, 1); // The golden ratio keeps neighbours far apart.
    *part = (bench_part){.player = player, .frame = (size_t)(phase * (double)(player->frame_count - played))};
    limber_body_set_prefs(job->body, scene->prefs);
    limber_body_set_calibration(job->body, scene->is_remote ? NULL : limber_calibrator_get_live(player->calibrator));
    limber_body_reset(job->body);
    job->has_kept_locals = 0;
    limber_error error;
    if (scene->is_remote)
        require(limber_receiver_create(job->body, NULL, &part->receiver, &error), NULL, &error);
}

void batch_bench_play(batch_bench *bench, const batch_scene *scene, batch_times *times) {
    size_t settling = scene->is_remote ? REMOTE_SETTLING_FRAMES : SETTLING_FRAMES,
           whole = settling + BATCH_BENCH_FRAMES;
    size_t played = fewer(whole, scene->players->frame_count);
    settling = played * settling / whole;
    for (size_t i = 0; i < bench->body_count; i++)
        start_part(scene, i, played, &bench->jobs[i], &bench->parts[i]);
    if (settling > 0)
        (void)play_frames(bench, settling);
    size_t stretch = bench->thread_count > 1 ? THREADED_STRETCH : 1;
    times->count = 0;
    for (size_t done = settling; done < played; done += stretch)
        keep_least(&times->of[times->count++], play_frames(bench, fewer(stretch, played - done)));
    for (size_t i = 0; i < bench->body_count; i++)
        limber_receiver_destroy(bench->parts[i].receiver);
}

void batch_bench_free(batch_bench *bench) {
    for (size_t i = 0; i < bench->body_count; i++) {
        limber_body_destroy(bench->jobs[i].body);
        free(bench->jobs[i].locals);
    }
    for (size_t i = 0; i < BATCH_BENCH_RIGS; i++)
        limber_rig_destroy(bench->rigs[i]);
    free(bench->jobs);
    free(bench->parts);
}
