// A stage takes a group of bodies, and does each of its steps for all of them before the next. One body's arithmetic
// mostly waits on its own last result, so the others fill those waits, and the step's code is fetched only once.
#ifndef LIMBER_BODY_LANES_H
#define LIMBER_BODY_LANES_H

#include <stddef.h>

enum { MOST_LANES = 8 }; // Each costs about 5 kB of stack.

#define FOR_ALL(step, jobs, count)                            \
    for (size_t each_job = 0; each_job < (count); each_job++) \
    (step)(&(jobs)[each_job])

#endif
