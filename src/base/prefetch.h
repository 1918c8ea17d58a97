// Asks for memory that will soon be used. It changes nothing but the time taken.
#ifndef LIMBER_BASE_PREFETCH_H
#define LIMBER_BASE_PREFETCH_H

#include <stddef.h>

enum { CACHE_LINE = 64 };

static inline void prefetch(const void *start, size_t size) {
#ifdef __GNUC__
#pragma GCC unroll 32
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at, 0, 2);
    __builtin_prefetch((const char *)start + size - 1, 0, 2);
    __asm__ volatile(""); // Or gcc drops every call of a function that does nothing but prefetch.
#else
    (void)start, (void)size;
#endif
}

#endif
