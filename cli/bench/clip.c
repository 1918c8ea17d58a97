// The clip has 4 s of keys at 30 a second, in which every bone swings as fast as a runner's arm.
#include "bench/clip.h"

#include "common/system.h"
#include "common/terminal.h"

#include <math.h>
#include <stdlib.h>

enum { KEY_RATE = 30, SECONDS = 4, SAMPLES_TIMED = 3000 };

static void *count_allocation(void *context, void *block, size_t size) {
    clip_bench *bench = context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    bench->allocations++;
    return realloc(block, size);
}

void clip_bench_prepare(clip_bench *bench, const limber_rig *rig) {
    limber_allocator counted = {count_allocation, bench};
    limber_error error;
    require(limber_clip_create(rig, &counted, &bench->clip, &error), NULL, &error);
    require(limber_pose_create(&counted, &bench->pose, &error), NULL, &error);
    for (int key = 0; key <= SECONDS * KEY_RATE; key++) {
        float time = (float)key / KEY_RATE;
        limber_pose_set_hips(bench->pose, (limber_vec3){0, 1, -time});
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
            float swing = 0.4f * sinf(9 * time + (float)bone);
            if (bone != LIMBER_BONE_LEFT_EYE && bone != LIMBER_BONE_RIGHT_EYE)
                limber_pose_set_rotation(bench->pose, bone, (limber_quat){swing, swing / 2, 0.1f, 1});
        }
        require(limber_clip_add_key(bench->clip, time, bench->pose, &error), NULL, &error);
    }
    bench->allocations = 0;
}

// The times jump about and fall between keys, as those of a crowd that shares the clip do.
double clip_bench_time(clip_bench *bench) {
    double start = now();
    for (int i = 0; i < SAMPLES_TIMED; i++)
        limber_clip_sample(bench->clip, (i * 1853 % SAMPLES_TIMED + 0.5) * SECONDS / SAMPLES_TIMED, bench->pose);
    return (now() - start) / SAMPLES_TIMED;
}

void clip_bench_free(clip_bench *bench) {
    limber_clip_destroy(bench->clip);
    limber_pose_destroy(bench->pose);
}
