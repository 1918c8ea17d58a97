#include "io/hardship.h"

#include "util/unicode.h"

#include <stdlib.h>

typedef struct budget {
    size_t calls, refused_call; // Counted from 1.
    int live_blocks;
} budget;

static void *resize_on_budget(void *context, void *block, size_t size) {
    budget *spent = context;
    if (size == 0) {
        spent->live_blocks--;
        free(block);
        return NULL;
    }
    if (++spent->calls == spent->refused_call)
        return NULL;
    spent->live_blocks += !block;
    return realloc(block, size);
}

void starve(job work, span file) {
    for (size_t call = 1;; call++) {
        budget spent = {.refused_call = call};
        limber_error error = {0};
        limber_status status = work(file, &(limber_allocator){resize_on_budget, &spent}, &error);
        cr_assert_eq(spent.live_blocks, 0, "refusing allocation %zu leaks", call);
        cr_assert_eq(status, spent.calls < call ? LIMBER_OK : LIMBER_ERROR_MEMORY, "%zu: %s", call, error.message);
        cr_assert_gt(spent.calls, 0, "the job does not use its allocator");
        if (spent.calls < call)
            return;
        assert_has(error.message, "memory");
    }
}

static int32_t discard(void *context, const void *bytes, size_t count) {
    (void)context;
    return bytes && count > 0 ? 0 : -1;
}

const limber_stream_out nowhere = {discard, NULL};

span in_utf16(const char *text) {
    buffer wide = scratch();
    lb_append_utf16(&wide, span_of_text(text_of("\xEF\xBB\xBF%s", text)), TEXT_UTF16_LE);
    return span_of_buffer(&wide);
}

// From a block of just that size, so that a sanitizer sees any read past the cut.
limber_status run_cut(job work, span file, size_t size) {
    budget spent = {0};
    limber_error error = {0};
    char *copy = memcpy(malloc(size ? size : 1), file.bytes, size);
    limber_status status = work((span){copy, size}, &(limber_allocator){resize_on_budget, &spent}, &error);
    free(copy);
    if (spent.live_blocks != 0 || (status != LIMBER_OK && (status != LIMBER_ERROR_FORMAT || !error.message[0])))
        cr_assert_fail("cut at %zu, it left %d blocks and status %d: %s", size, spent.live_blocks, status,
                       error.message);
    return status;
}
