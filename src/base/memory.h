// All allocation goes through the host's allocator.
#ifndef LIMBER_BASE_MEMORY_H
#define LIMBER_BASE_MEMORY_H

#include "limber/base.h"

// The host's allocator, or the C library's for NULL.
limber_allocator lb_allocator_or_default(const limber_allocator *allocator);

// A zeroed array. NULL if the allocator refuses or the size overflows.
void *lb_allocate(const limber_allocator *allocator, size_t count, size_t element_size);

// Grows `block` to hold at least `needed` elements, doubling so that appending is linear, and returns its new
// address. On failure it returns NULL and leaves `block` and `capacity` as they were.
void *lb_grow(const limber_allocator *allocator, void *block, size_t *capacity, size_t needed, size_t element_size);

// `block` may be NULL, and may hold the allocator itself.
void lb_free(const limber_allocator *allocator, void *block);

#endif
