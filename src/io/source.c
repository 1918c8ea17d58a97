#include "io/source.h"

static void refill(source *from, size_t wanted) {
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

span lb_source_peek(source *from, size_t count) {
    if (from->end - from->start < count && !from->has_ended)
        refill(from, count);
    size_t held = from->end - from->start;
    return (span){from->window + from->start, count < held ? count : held};
}

span lb_source_take(source *from, size_t count) {
    span taken = lb_source_peek(from, count);
    from->start += taken.size;
    return taken;
}
