// The site build's small C library against the host's. libc.test.ts compiles and runs this.
// NOLINTBEGIN: it includes the sources under other names, and checks them with assert and rand.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Alignas(16) char pool[16 << 20];
static size_t pool_used;

static void *grow_pool(intptr_t bytes) {
    if ((size_t)bytes > sizeof pool - pool_used)
        return (void *)-1;
    pool_used += (size_t)bytes;
    return pool + pool_used - bytes;
}

static int (*const host_print)(char *, size_t, const char *, ...) = snprintf;

#undef snprintf
#undef vsnprintf
#define sbrk grow_pool
#define malloc small_malloc
#define realloc small_realloc
#define free small_free
#define snprintf small_snprintf
#define vsnprintf small_vsnprintf
#define strstr small_strstr
#include "../libc/heap.c"
#include "../libc/text.c"

#define SAME(room, ...)                                                                     \
    do {                                                                                    \
        char ours[64] = "?", theirs[64] = "?";                                              \
        assert(snprintf(ours, room, __VA_ARGS__) == host_print(theirs, room, __VA_ARGS__)); \
        assert(strcmp(ours, theirs) == 0);                                                  \
    } while (0)

static void check_text(void) {
    for (size_t room = 0; room < 64; room++)
        SAME(room, "%s %.2s %.*s %d %04d %u %x %c%% %lld", "a", "bcd", 1, "ef", INT32_MIN, 42, 7U, 255U, 'g', -1LL);
    const double values[] = {0, -0.0, 1, 0.5, 1e-4, 1e-5, 999999.4, 999999.6, 1e6, 1e300, INFINITY, NAN};
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++)
        SAME(64, "%g %g", values[i], -values[i]);
    for (int i = 0; i < 300; i++) {
        double value = (float)(sin(i) * pow(10, i % 75 - 37));
        SAME(64, "%g %.2f %.0f", value, fmod(value, 1e6), fmod(value, 1e6));
    }
    const char *name = "left_hand";
    assert(strstr(name, "hand") == name + 5 && strstr(name, "") == name && !strstr(name, "hands"));
}

static void check_heap(void) {
    enum { SLOTS = 64 };
    unsigned char *held[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    for (int step = 0; step < 5000; step++) {
        int slot = rand() % SLOTS;
        size_t size = (size_t)rand() % (step % 8 ? 200 : 100000);
        if (step % 3 == 0) {
            free(held[slot]);
            held[slot] = NULL;
            sizes[slot] = 0;
        }
        held[slot] = realloc(held[slot], size);
        assert(held[slot] && (uintptr_t)held[slot] % 16 == 0);
        for (size_t i = 0; i < sizes[slot] && i < size; i++)
            assert(held[slot][i] == slot);
        memset(held[slot], slot, sizes[slot] = size);
    }
    assert(!malloc(sizeof pool) && !malloc(SIZE_MAX) && !realloc(held[0], sizeof pool));
    for (int slot = 0; slot < SLOTS; slot++)
        free(held[slot]);
    assert(spare->size == pool_used && !spare->next);
}

int main(void) {
    check_text();
    check_heap();
}
// NOLINTEND
