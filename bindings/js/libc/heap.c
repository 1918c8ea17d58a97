// A first-fit heap, which is a tenth of the C library's size. The library allocates only when it makes or reads a
// thing.
#include <stdint.h>
#include <stdlib.h>

void *sbrk(intptr_t bytes); // Not in standard C.

enum { PAGE = 1 << 16, LARGEST = INT32_MAX - 2 * PAGE };

typedef struct block {
    _Alignas(16) size_t size; // With this header.
    struct block *next;
} block;

static block *spare; // In order of address.

static block *end_of(block *each) {
    return (block *)((char *)each + each->size);
}

static void join_with_next(block *each) {
    if (!each->next || end_of(each) != each->next)
        return;
    each->size += each->next->size;
    each->next = each->next->next;
}

void free(void *memory) {
    if (!memory)
        return;
    block *freed = (block *)memory - 1;
    block *before = NULL;
    block **link = &spare;
    for (; *link && *link < freed; link = &before->next)
        before = *link;
    freed->next = *link;
    *link = freed;
    join_with_next(freed);
    if (before)
        join_with_next(before);
}

static void *take_spare(size_t size) {
    for (block **link = &spare; *link; link = &(*link)->next) {
        block *found = *link;
        if (found->size < size)
            continue;
        size_t rest = found->size - size;
        found->size = size;
        if (rest > 0)
            *end_of(found) = (block){rest, found->next};
        *link = rest > 0 ? end_of(found) : found->next;
        return found + 1;
    }
    return NULL;
}

void *malloc(size_t bytes) {
    if (bytes > LARGEST)
        return NULL;
    size_t size = (bytes + 2 * sizeof(block) - 1) / sizeof(block) * sizeof(block);
    void *memory = take_spare(size);
    if (memory)
        return memory;
    size_t growth = (size + PAGE - 1) / PAGE * PAGE;
    block *added = sbrk((intptr_t)growth);
    if ((intptr_t)added == -1)
        return NULL;
    added->size = growth;
    free(added + 1);
    return take_spare(size);
}

void *realloc(void *memory, size_t bytes) {
    size_t held = memory ? ((block *)memory - 1)->size - sizeof(block) : 0;
    if (memory && bytes <= held)
        return memory;
    void *moved = malloc(bytes);
    if (moved && memory) {
        __builtin_memcpy(moved, memory, held);
        free(memory);
    }
    return moved;
}
