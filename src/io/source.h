// A host's stream, buffered so that readers can look ahead.
#ifndef LIMBER_IO_SOURCE_H
#define LIMBER_IO_SOURCE_H

#include "io/bytes.h"

enum { SOURCE_WINDOW = 1 << 16, SOURCE_END = -1 };

// A stream that fails looks to readers as if it had ended; their caller checks `failed`.
typedef struct source {
    limber_stream_in stream;
    bool has_ended, failed;
    size_t start, end; // The bytes of `window` that are yet to be taken.
    char window[SOURCE_WINDOW];
} source;

// The next `count` bytes, at most SOURCE_WINDOW, or as many as are left. Valid until the next call.
span lb_source_peek(source *from, size_t count);

// As lb_source_peek, and steps over them.
span lb_source_take(source *from, size_t count);

// The next byte, or SOURCE_END.
static inline int source_peek_byte(source *from) {
    if (from->start == from->end && lb_source_peek(from, 1).size == 0)
        return SOURCE_END;
    return (uint8_t)from->window[from->start];
}

static inline int source_take_byte(source *from) {
    int byte = source_peek_byte(from);
    from->start += byte != SOURCE_END;
    return byte;
}

#endif
