// A large batch is only quick while the forager knows all the memory that a body uses.
#include "body/body.h"
#include "body/forager.h"
#include "body/scene.h"

#if HAS_PREFETCH

enum { LINE_COUNT = sizeof(limber_body) / CACHE_LINE, GROUP = 4, POISON = 0xff };

// Marks the lines of a job's body that a large batch would prefetch, and returns how many they are.
static int find_foraged(const limber_body_job *job, bool is_foraged[LINE_COUNT]) {
    static limber_body_job jobs[FEWEST_WORTH_ERRANDS];
    static forager forager;
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        jobs[i] = *job;
    lb_forager_start(&forager, jobs, COUNT_OF(jobs), GROUP);
    lb_forager_pass(&forager, 0);
    int count = 0;
    for (size_t line = 0; line < LINE_COUNT; line++) {
        uintptr_t address = (uintptr_t)job->body + line * CACHE_LINE;
        is_foraged[line] = false;
        for (size_t i = 0; i < forager.queue.added; i++)
            is_foraged[line] = is_foraged[line] || address - (uintptr_t)forager.queue.start[i] < ERRAND_SIZE;
        count += is_foraged[line];
    }
    return count;
}

// Updates a group in lanes, with all but the foraged lines of its first body spoilt for the while.
static void update_poisoned(const limber_body_job jobs[GROUP], const bool is_foraged[LINE_COUNT]) {
    static unsigned char kept[LINE_COUNT][CACHE_LINE];
    unsigned char poison[CACHE_LINE], (*lines)[CACHE_LINE] = (void *)jobs->body;
    memset(poison, POISON, sizeof poison);
    memcpy(kept, lines, sizeof kept);
    for (int line = 0; line < LINE_COUNT; line++)
        if (!is_foraged[line])
            memcpy(lines[line], poison, CACHE_LINE);
    cr_assert_eq(limber_batch_update(jobs, GROUP, GROUP, NULL), LIMBER_OK);
    for (int line = 0; line < LINE_COUNT; line++) {
        if (is_foraged[line])
            continue;
        cr_assert_arr_eq(lines[line], poison, CACHE_LINE, "the line at byte %d is written", line * CACHE_LINE);
        memcpy(lines[line], kept[line], CACHE_LINE);
    }
}

Test(forager, an_upright_plain_body_uses_only_the_5_kb_that_it_prefetches) {
    scene twins[GROUP];
    limber_body_job jobs[GROUP];
    limber_device devices[WORN_COUNT];
    limber_input input = {.size = sizeof input, .device_count = WORN_COUNT, .devices = devices};
    for (int i = 0; i < GROUP; i++) {
        twins[i] = scene_open(NULL);
        scene_set(&twins[i], "scale.mode", SCALE_BY_HEIGHT);
        jobs[i] = (limber_body_job){.size = sizeof *jobs, .body = twins[i].body, .input = &input};
    }
    for (int frame = 0; frame < 500; frame++) {
        input.time = frame / 90.0;
        worn now = worn_moved(scene_dancing(twins, 1, input.time), (vec3){0, 0, (float)-input.time}, 0);
        for (int i = 0; i < WORN_COUNT; i++)
            devices[i] = (limber_device){.size = sizeof *devices, .role = LIMBER_ROLE_HEAD + i, .pose = now.at[i]};
        if (frame < 10) {
            limber_batch_update(jobs, GROUP, GROUP, NULL);
            continue;
        }
        bool is_foraged[LINE_COUNT];
        cr_assert_leq(find_foraged(jobs, is_foraged) * CACHE_LINE, 5 * 1024);
        update_poisoned(jobs, is_foraged);
        cr_assert(is_same_pose(limber_body_get_pose(twins[0].body), limber_body_get_pose(twins[1].body)),
                  "frame %d read memory that is not foraged", frame);
    }
    for (int i = 0; i < GROUP; i++)
        scene_close(&twins[i]);
}

#endif
