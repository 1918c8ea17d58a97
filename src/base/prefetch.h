// Asks for memory that will soon be used. It changes nothing but the time taken.
//
// A core can wait for only about a dozen lines, so asking for more at once stalls it. They go on a list of errands
// instead, and long work runs a few of those now and then.
#ifndef LIMBER_BASE_PREFETCH_H
#define LIMBER_BASE_PREFETCH_H

#include <stddef.h>

#if defined(__GNUC__) && !defined(__wasm__)
#define HAS_PREFETCH 1
#else
#define HAS_PREFETCH 0
#endif

enum { CACHE_LINE = 64, FEW_ERRANDS = 12, MOST_ERRANDS_TAKEN = 96 };

typedef struct memory_span {
    const void *start;
    size_t size;
} memory_span;

// MOST_ERRANDS_TAKEN more follow the end, so that nobody need count what is left.
typedef struct errands {
    const void *const *next, *const *end;
} errands;

static inline void prefetch(const void *line) {
#if HAS_PREFETCH
    __builtin_prefetch(line, 0, 2);
#else
    (void)line;
#endif
}

// Returns lines for the caller to prefetch, or NULL if there are none.
static inline const void *const *take_errands(errands *errands, int count) {
    if (!HAS_PREFETCH || !errands || errands->next >= errands->end)
        return NULL;
    errands->next += count;
    return errands->next - count;
}

static inline void run_few_errands(errands *errands) {
    const void *const *line = take_errands(errands, FEW_ERRANDS);
    for (int i = 0; line && i < FEW_ERRANDS; i++)
        prefetch(line[i]);
}

#endif
