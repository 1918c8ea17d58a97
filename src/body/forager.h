// Goes ahead of a batch that is too large for the cache, and lists the memory that it will soon use.
#ifndef LIMBER_BODY_FORAGER_H
#define LIMBER_BODY_FORAGER_H

#include "base/prefetch.h"
#include "body/lanes/lanes.h"
#include "limber/batch.h"

enum { MOST_LINES_FOR_BODY = 176 };

typedef struct forager {
    errands errands;
    const limber_body_job *jobs;
    size_t count;
    size_t listed; // How many of the jobs have been listed or begun.
    const void *line[MOST_LANES * MOST_LINES_FOR_BODY + MOST_ERRANDS_TAKEN];
} forager;

// With a `count` of 0 it never lists anything.
void lb_forager_start(forager *forager, const limber_body_job *jobs, size_t count);

// Lists what a group that is about to be solved will be finished with, and then all that as many more jobs will need.
void lb_forager_list(forager *forager, const limber_body_job *const *group, uint32_t count);

#endif
