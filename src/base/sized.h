// Public structs begin with their size, because a caller may have been compiled against an earlier release, whose
// structs are shorter, or a later one, whose structs are longer.
#ifndef LIMBER_BASE_SIZED_H
#define LIMBER_BASE_SIZED_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The size that a struct had when this was its last field.
// NOLINTNEXTLINE(bugprone-sizeof-expression): the field may be a pointer.
#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

// Fails if `given` is shorter than any release of its type. `last` is the last field that the type was first released
// with, and stays the same when the type grows. NULL passes.
#define CHECK_SIZE(given, type, last, error) check_size(given, SIZE_THROUGH(type, last), #type, error)

static inline size_t sized_size(const void *sized) {
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

static inline limber_status check_size(const void *sized, size_t least, const char *type, limber_error *error) {
    if (sized && sized_size(sized) < least)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a %s's size must be sizeof(%s)", type, type);
    return LIMBER_OK;
}

// Copies the fields that both structs have. Each keeps its own size.
static inline void sized_copy(void *to, const void *from) {
    size_t shared = sized_size(to) < sized_size(from) ? sized_size(to) : sized_size(from);
    if (shared > sizeof(uint32_t))
        memcpy((char *)to + sizeof(uint32_t), (const char *)from + sizeof(uint32_t), shared - sizeof(uint32_t));
}

// The body of every `_init` function.
static inline void sized_init(void *to, size_t size, const void *defaults) {
    uint32_t stored = (uint32_t)size;
    if (size < sizeof stored)
        return;
    memset(to, 0, size);
    memcpy(to, &stored, sizeof stored);
    sized_copy(to, defaults);
}

// An element of the caller's array, whose stride is its first element's size.
static inline const void *sized_element(const void *array, size_t index) {
    return (const char *)array + index * sized_size(array);
}

#endif
