// Goes ahead of a batch that is too large for the cache, and lists the memory that it will soon use.
#ifndef LIMBER_BODY_FORAGER_H
#define LIMBER_BODY_FORAGER_H

#include "base/prefetch.h"
#include "body/lanes/lanes.h"
#include "limber/batch.h"

enum {
    FEWEST_WORTH_FORAGING = 128, // Fewer bodies stay in the cache, and asking for them only costs time.
    LIST_LENGTH = HAS_PREFETCH ? 128 * MOST_LANES : 0,
    LIST_SLACK = 192, // The list stops growing once it is past its length, which one job's lines may take it this far.
};

typedef struct forager {
    errands errands;
    const limber_body_job *jobs;
    size_t count;
    size_t listed; // How many of the jobs have been listed or begun.
    const void *line[LIST_LENGTH + LIST_SLACK + MOST_ERRANDS_TAKEN];
} forager;

static inline void forager_start(forager *forager, const limber_body_job *jobs, size_t count) {
    forager->errands = (errands){forager->line, forager->line};
    forager->jobs = jobs;
    forager->count = count;
    forager->listed = 0;
}

static inline bool is_foraging(const forager *forager) {
    return HAS_PREFETCH && forager->count >= FEWEST_WORTH_FORAGING;
}

// It is too late to list a job that has begun.
static inline void forager_pass(forager *forager, size_t job) {
    forager->listed = forager->listed > job ? forager->listed : job + 1;
}

// Asks for what the checks of the jobs after this one will read.
void lb_forager_fetch_checks(const forager *forager, size_t job);

// Lists what a group that is about to be solved will be finished with, and then all that as many more jobs will need.
void lb_forager_list(forager *forager, const limber_body_job *const *group, uint32_t count);

#endif
