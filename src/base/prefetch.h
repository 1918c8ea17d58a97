// Asks for memory that will soon be used. It changes nothing but the time taken.
//
// A core can wait for only a dozen or two lines, and drops or stalls on requests for more. So they join a queue of
// errands, and long work stops now and then to run a few.
#ifndef LIMBER_BASE_PREFETCH_H
#define LIMBER_BASE_PREFETCH_H

#include <stddef.h>

#if defined(__GNUC__) && !defined(__wasm__)
#define HAS_PREFETCH 1
#else
#define HAS_PREFETCH 0
#endif

enum { CACHE_LINE = 64, ERRAND_SIZE = 6 * CACHE_LINE, MOST_ERRANDS = HAS_PREFETCH ? 1024 : 1 };

// Steps take longer in more lanes, and serve more bodies. `count` is for eight.
#define ERRANDS_IN_LANES(count) (((count)*LANES + 7) / 8)

typedef struct memory_span {
    const void *start;
    size_t size;
} memory_span;

// A ring, whose counts only grow. An errand fetches ERRAND_SIZE bytes from its start.
typedef struct errands {
    size_t done, added;
    size_t due; // Until this many are done, each stop runs one more.
    const char *start[MOST_ERRANDS];
} errands;

static inline void prefetch(const void *line) {
#if HAS_PREFETCH
    __builtin_prefetch(line, 0, 2);
    __asm__ volatile(""); // Or gcc drops the calls of a function that does nothing else.
#else
    (void)line;
#endif
}

static inline void prefetch_span(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE)
        prefetch((const char *)start + at);
}

static inline void add_errands(errands *errands, const void *start, size_t size) {
    size_t added = errands->added;
    for (size_t at = 0; at < size; at += ERRAND_SIZE)
        errands->start[added++ % MOST_ERRANDS] = (const char *)start + at;
    errands->added = added;
}

// `errands` may be NULL.
static inline void run_errands(errands *errands, size_t count) {
    if (!HAS_PREFETCH || !errands || errands->done + count > errands->added)
        return;
    size_t done = errands->done;
    for (size_t i = 0; i < count; i++)
        prefetch_span(errands->start[done++ % MOST_ERRANDS], ERRAND_SIZE);
    if (done < errands->due)
        prefetch_span(errands->start[done++ % MOST_ERRANDS], ERRAND_SIZE);
    errands->done = done;
}

#endif
