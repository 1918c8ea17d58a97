// Goes ahead of a batch, and asks for the memory that it will soon use.
#ifndef LIMBER_BODY_FORAGER_H
#define LIMBER_BODY_FORAGER_H

#include "base/prefetch.h"
#include "limber/batch.h"

// Errands cost 3% on bodies that are still in the cache, as few may well be, and save up to 30% on those that are not.
enum {
    FEWEST_WORTH_ERRANDS = 500,      // In up to eight lanes.
    FEWEST_WORTH_ERRANDS_WIDE = 128, // In sixteen.
};

enum { FORAGER_LEAD = 16 }; // Jobs.

typedef struct forager {
    const limber_body_job *jobs;
    size_t count;
    errands *errands; // `queue`, or NULL for a small batch.
    errands queue;
    size_t added_through[FORAGER_LEAD]; // For each job within the lead, the count of errands up to its last.
} forager;

void lb_forager_start(forager *forager, const limber_body_job *jobs, size_t count, uint32_t lanes);

// Call these as each job is checked, and as it begins.
void lb_forager_pass_check(const forager *forager, size_t job);
void lb_forager_pass(forager *forager, size_t job);

#endif
