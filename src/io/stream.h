// A host's streams: reading one through a buffer, so that parsers can look ahead, and writing to one.
#ifndef LIMBER_IO_STREAM_H
#define LIMBER_IO_STREAM_H

#include "limber/io.h"
#include "util/bytes.h"

enum { STREAM_WINDOW = 1 << 16, STREAM_END = -1 };

// A stream that fails looks to readers as if it had ended; their caller checks `failed`.
typedef struct stream_reader {
    limber_stream_in stream;
    bool has_ended, failed;
    size_t start, end; // The bytes of `window` that are yet to be taken.
    char window[STREAM_WINDOW];
} stream_reader;

// The next `count` bytes, at most STREAM_WINDOW, or as many as are left. Valid until the next call.
span lb_stream_peek(stream_reader *from, size_t count);

// As lb_stream_peek, and steps over them.
span lb_stream_take(stream_reader *from, size_t count);

// The next byte, or STREAM_END.
static inline int stream_peek_byte(stream_reader *from) {
    if (from->start == from->end && lb_stream_peek(from, 1).size == 0)
        return STREAM_END;
    return (uint8_t)from->window[from->start];
}

static inline int stream_take_byte(stream_reader *from) {
    int byte = stream_peek_byte(from);
    from->start += byte != STREAM_END;
    return byte;
}

limber_status lb_stream_write(const limber_stream_out *stream, span bytes, limber_error *error);

// Gives the bytes to the stream and empties the buffer.
limber_status lb_buffer_flush(buffer *from, const limber_stream_out *stream, limber_error *error);

#endif
