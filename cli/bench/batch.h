// Times limber_batch_update on a crowd of mixed avatars.
#ifndef LIMBER_CLI_BENCH_BATCH_H
#define LIMBER_CLI_BENCH_BATCH_H

#include "bench/player.h"
#include "limber/batch.h"

#include <stdbool.h>

enum { BATCH_BENCH_RIGS = 256, BATCH_BENCH_FRAMES = 120 };

// One body's place in its player's motion.
typedef struct bench_part {
    const bench_player *player;
    size_t frame;
    limber_receiver *receiver; // NULL for a local body.
} bench_part;

typedef struct batch_bench {
    // Set these, and then prepare it.
    size_t body_count, thread_count;
    uint32_t lanes;

    limber_rig *rigs[BATCH_BENCH_RIGS]; // More bodies than this share them.
    limber_body_job *jobs;
    bench_part *parts;
} batch_bench;

// What the bodies play. They take the players in turn, and each starts at its own place in the motion.
typedef struct batch_scene {
    const bench_player *players;
    size_t player_count;
    const limber_prefs *prefs;
    bool is_remote;
} batch_scene;

// Seconds for each body, in each stretch of frames, at the least over the rounds. Zeroed at first.
typedef struct batch_times {
    size_t count;
    double of[BATCH_BENCH_FRAMES];
} batch_times;

void batch_bench_prepare(batch_bench *bench);
void batch_bench_play(batch_bench *bench, const batch_scene *scene, batch_times *times);
void batch_bench_free(batch_bench *bench);

#endif
