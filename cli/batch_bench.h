// Times limber_batch_update on a crowd of mixed avatars.
#ifndef LIMBER_CLI_BATCH_BENCH_H
#define LIMBER_CLI_BATCH_BENCH_H

#include "limber/batch.h"
#include "limber/calibration.h"

enum { BATCH_BENCH_RIGS = 256, BATCH_BENCH_FRAMES = 120 };

typedef struct batch_bench {
    // Set these, and then prepare it.
    size_t body_count, thread_count;
    uint32_t lanes;
    const limber_input *frames; // Each body plays its own part of them.
    size_t frame_count;
    const limber_calibration *calibration; // Or NULL.

    limber_rig *rigs[BATCH_BENCH_RIGS]; // More bodies than this share them.
    limber_body_job *jobs;
} batch_bench;

// Seconds for each body, in each stretch of frames, at the least over the rounds. Zeroed at first.
typedef struct batch_times {
    size_t count;
    double of[BATCH_BENCH_FRAMES];
} batch_times;

void batch_bench_prepare(batch_bench *bench);
void batch_bench_play(batch_bench *bench, const limber_prefs *prefs, batch_times *times);
void batch_bench_free(batch_bench *bench);

#endif
