#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize_with_c_library(void *context, void *block, size_t size) {
    (void)context;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

limber_allocator lb_allocator_or_default(const limber_allocator *allocator) {
    return allocator && allocator->resize ? *allocator : (limber_allocator){resize_with_c_library, NULL};
}

void *lb_allocate(const limber_allocator *allocator, size_t count, size_t element_size) {
    if (count > SIZE_MAX / element_size)
        return NULL;
    size_t size = count > 0 ? count * element_size : 1; // A size of 0 would mean "free".
    void *block = allocator->resize(allocator->context, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void *lb_grow(const limber_allocator *allocator, void *block, size_t *capacity, size_t needed, size_t element_size) {
    if (block && needed <= *capacity)
        return block;
    if (needed > SIZE_MAX / 2 / element_size)
        return NULL;
    size_t wanted = *capacity > 0 ? 2 * *capacity : 16;
    wanted = wanted < needed ? needed : wanted;
    void *grown = allocator->resize(allocator->context, block, wanted * element_size);
    if (grown)
        *capacity = wanted;
    return grown;
}

void lb_free(const limber_allocator *allocator, void *block) {
    if (block)
        allocator->resize(allocator->context, block, 0);
}
