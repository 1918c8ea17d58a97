#include "io/stream.h"

#include "base/error.h"

static void refill(stream_reader *from, size_t wanted) {
    memmove(from->window, from->window + from->start, from->end - from->start);
    from->end -= from->start;
    from->start = 0;
    while (from->end < wanted && !from->has_ended) {
        size_t room = sizeof from->window - from->end;
        int64_t count = from->stream.read(from->stream.context, from->window + from->end, room);
        from->failed = count < 0 || count > (int64_t)room;
        from->has_ended = count == 0 || from->failed;
        from->end += from->has_ended ? 0 : (size_t)count;
    }
}

span lb_stream_peek(stream_reader *from, size_t count) {
    if (from->end - from->start < count && !from->has_ended)
        refill(from, count);
    size_t held = from->end - from->start;
    return (span){from->window + from->start, count < held ? count : held};
}

span lb_stream_take(stream_reader *from, size_t count) {
    span taken = lb_stream_peek(from, count);
    from->start += taken.size;
    return taken;
}

limber_status lb_stream_write(const limber_stream_out *stream, span bytes, limber_error *error) {
    if (bytes.size > 0 && stream->write(stream->context, bytes.bytes, bytes.size) != 0)
        return FAIL(error, LIMBER_ERROR_IO, "the output could not be written");
    return LIMBER_OK;
}

limber_status lb_buffer_flush(buffer *from, const limber_stream_out *stream, limber_error *error) {
    if (from->failed)
        return FAIL_MEMORY(error);
    TRY(lb_stream_write(stream, span_of_buffer(from), error));
    from->size = 0;
    return LIMBER_OK;
}
