// The program's reader of solved bones. It reads a path, and ends the program on bad input, so here `die` jumps back
// and what the reader had allocated is freed for it.
#include "common/terminal.h"
#include "files/bones_json.h"
#include "util/bytes.h"

#include <sanitizer/allocator_interface.h>
#include <setjmp.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_BLOCKS = 16 };

static jmp_buf way_out;
static _Thread_local bool is_reading;
static void *blocks[MOST_BLOCKS];

static void swap_block(const volatile void *from, const volatile void *to) {
    for (int i = 0; i < MOST_BLOCKS && is_reading; i++) {
        if (blocks[i] == from) {
            blocks[i] = (void *)to;
            return;
        }
    }
}

static void note_allocated(const volatile void *block, size_t size) {
    (void)size;
    swap_block(NULL, block);
}

static void note_freed(const volatile void *block) {
    swap_block(block, NULL);
}

void die(const char *format, ...) {
    (void)format;
    longjmp(way_out, 1);
}

void require(limber_status status, const char *place, const limber_error *error) {
    if (status != LIMBER_OK)
        die("%s: %s", place, error->message);
}

static void check_motion(motion read) {
    bool is_sound = read.count > 0;
    for (size_t i = 0; i < read.count; i++) {
        is_sound =
            is_sound && isfinite(read.frames[i].time) && (i == 0 || read.frames[i].time > read.frames[i - 1].time);
        for (int bone = 0; bone < BODY_BONES; bone++)
            is_sound =
                is_sound && isfinite(read.frames[i].bones[bone].position.y + read.frames[i].bones[bone].rotation.w);
    }
    if (!is_sound)
        abort();
}

void fuzz_bones(span data) {
    static FILE *file;
    static char path[32];
    if (!file) {
        file = tmpfile();
        (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
        __sanitizer_install_malloc_and_free_hooks(note_allocated, note_freed);
    }
    if (pwrite(fileno(file), data.bytes, data.size, 0) < 0 || ftruncate(fileno(file), (off_t)data.size) != 0)
        abort();
    is_reading = true;
    if (setjmp(way_out) == 0)
        check_motion(bones_json_read(path));
    is_reading = false;
    for (int i = 0; i < MOST_BLOCKS; i++) {
        free(blocks[i]);
        blocks[i] = NULL;
    }
}
