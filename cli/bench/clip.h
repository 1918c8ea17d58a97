// Times limber_clip_sample.
#ifndef LIMBER_CLI_BENCH_CLIP_H
#define LIMBER_CLI_BENCH_CLIP_H

#include "limber/animate.h"

enum { CLIP_BENCH_BONES = 53 }; // All but the eyes.

typedef struct clip_bench {
    limber_clip *clip;
    limber_pose *pose;
    size_t allocations; // Since it was prepared.
} clip_bench;

// The bench must then stay where it is.
void clip_bench_prepare(clip_bench *bench, const limber_rig *rig);

// Seconds that one sample takes now. This runs for about a millisecond; keep the least of many calls.
double clip_bench_time(clip_bench *bench);
void clip_bench_free(clip_bench *bench);

#endif
