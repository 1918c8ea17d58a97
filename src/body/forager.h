// Goes ahead of a batch, and asks for the memory that it will soon use. For a large one it lists all of that.
#ifndef LIMBER_BODY_FORAGER_H
#define LIMBER_BODY_FORAGER_H

#include "base/prefetch.h"
#include "body/lanes/lanes.h"
#include "limber/batch.h"

enum {
    // For fewer bodies the list costs more than it saves.
    FEWEST_WORTH_FORAGING = 1500,     // As timed in eight lanes, with 32 MB of cache.
    FEWEST_WORTH_FORAGING_WIDE = 128, // In sixteen.
    LIST_LENGTH = HAS_PREFETCH ? 128 * MOST_LANES : 0,
    LIST_SLACK = 192, // The list stops growing once it is past its length, which one job's lines may take it this far.
};

typedef struct forager {
    errands errands;
    const limber_body_job *jobs;
    size_t count;
    bool is_listing;
    size_t listed; // How many of the jobs have been listed or begun.
    const void *line[LIST_LENGTH + LIST_SLACK + MOST_ERRANDS_TAKEN];
} forager;

static inline void forager_start(forager *forager, const limber_body_job *jobs, size_t count, uint32_t lanes) {
    forager->errands = (errands){forager->line, forager->line};
    forager->jobs = jobs;
    forager->count = count;
    forager->is_listing = count >= (lanes > 8 ? FEWEST_WORTH_FORAGING_WIDE : FEWEST_WORTH_FORAGING);
    forager->listed = 0;
}

static inline bool is_foraging(const forager *forager) {
    return HAS_PREFETCH && forager->is_listing;
}

// Asks for what the checks of the jobs after this one will read.
void lb_forager_fetch_checks(const forager *forager, size_t job);

// In place of a list: asks for the few lines that a checked job and the next would otherwise wait on one by one.
void lb_forager_fetch_near(const forager *forager, size_t job);

// Call as each job begins. It is then too late to list it.
static inline void forager_pass(forager *forager, size_t job) {
    if (is_foraging(forager))
        forager->listed = forager->listed > job ? forager->listed : job + 1;
    else if (HAS_PREFETCH)
        lb_forager_fetch_near(forager, job);
}

// Lists what a group that is about to be solved will be finished with, and then all that as many more jobs will need.
void lb_forager_list(forager *forager, const limber_body_job *const *group, uint32_t count);

#endif
