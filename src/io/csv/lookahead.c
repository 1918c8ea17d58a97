#include "io/csv/lookahead.h"

#include "base/error.h"

// As many bytes as one read of the stream gives, so that a slow stream is not waited for.
static span take_some(stream_reader *from, size_t most) {
    lb_stream_peek(from, 1);
    return lb_stream_take(from, from->end - from->start < most ? from->end - from->start : most);
}

static int64_t read_ahead(void *context, void *bytes, size_t capacity) {
    lookahead *look = context;
    span piece = span_after(span_of_buffer(&look->held), look->given);
    piece.size = piece.size < capacity ? piece.size : capacity;
    look->given += piece.size;
    if (piece.size == 0 && look->is_last_pass)
        piece = take_some(look->rest, capacity);
    if (piece.size > 0)
        memcpy(bytes, piece.bytes, piece.size);
    return (int64_t)piece.size;
}

limber_status lb_lookahead_hold(lookahead *look, stream_reader *from, size_t limit, const limber_allocator *allocator,
                                limber_error *error) {
    look->rest = from;
    look->held.allocator = allocator;
    look->ahead.stream = (limber_stream_in){read_ahead, look};
    while (look->held.size < limit && !look->is_whole && !look->held.failed) {
        span piece = take_some(from, limit - look->held.size);
        look->is_whole = piece.size == 0;
        lb_buffer_append(&look->held, piece);
    }
    return look->held.failed ? FAIL_MEMORY(error) : LIMBER_OK;
}

stream_reader *lb_lookahead_rewind(lookahead *look, bool is_last_pass) {
    look->ahead.start = look->ahead.end = look->given = 0;
    look->ahead.has_ended = false;
    look->is_last_pass = is_last_pass;
    return &look->ahead;
}
