// What an adapter needs to keep the library's rules: errors, the host's allocator and sized structs.
#ifndef LIMBER_ADAPTERS_ADAPTER_H
#define LIMBER_ADAPTERS_ADAPTER_H

#include "limber/source.h"
#include "util/geometry.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

// Seconds between attempts to reach a runtime that has gone.
#define RETRY_PERIOD 1.0

PRINTF_LIKE(3) static inline void set_error(limber_error *error, limber_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

#define FAIL(error, status, ...) (set_error(error, status, __VA_ARGS__), (status))
#define FAIL_MEMORY(error) FAIL(error, LIMBER_ERROR_MEMORY, "out of memory")
#define TRY(call)                      \
    do {                               \
        limber_status tried_ = (call); \
        if (tried_ != LIMBER_OK)       \
            return tried_;             \
    } while (0)

// Zeroed. An allocator of all zeros is the C library's.
static inline void *allocate(limber_allocator allocator, size_t size) {
    void *block = allocator.resize ? allocator.resize(allocator.context, NULL, size) : malloc(size);
    return block ? memset(block, 0, size) : NULL;
}

static inline void release(limber_allocator allocator, void *block) {
    if (allocator.resize && block)
        allocator.resize(allocator.context, block, 0);
    else
        free(block);
}

static inline limber_allocator allocator_or_default(const limber_allocator *allocator) {
    return allocator ? *allocator : (limber_allocator){0};
}

// Fills ours with as much as the caller's has, which may be NULL, and the rest with zeros.
static inline void read_sized(void *ours, size_t size, const void *callers) {
    uint32_t given = 0;
    memset(ours, 0, size);
    if (!callers)
        return;
    memcpy(&given, callers, sizeof given);
    memcpy(ours, callers, given < size ? given : size);
}

static inline limber_allocator allocator_of(const limber_source_options *options) {
    limber_source_options whole;
    read_sized(&whole, sizeof whole, options);
    return allocator_or_default(whole.allocator);
}

// The end of making a source, which is NULL if it got no further than its reader. Destroys them if it failed.
static inline limber_status hand_over(limber_status status, limber_source *made, const limber_reader *reader,
                                      limber_source **source) {
    *source = status == LIMBER_OK ? made : NULL;
    if (status != LIMBER_OK && made)
        limber_source_destroy(made);
    else if (status != LIMBER_OK)
        reader->destroy(reader->context);
    return status;
}

#endif
