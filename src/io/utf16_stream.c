#include "io/utf16_stream.h"

static int64_t read_narrow(void *context, void *bytes, size_t capacity) {
    utf16_stream *from = context;
    size_t count = 0;
    for (; count < capacity; count++) {
        if (from->given == from->size) {
            span ahead = lb_stream_peek(from->wide, LONGEST_CHARACTER), rest = ahead;
            if (ahead.size == 0)
                break;
            from->size = lb_take_utf16(&rest, from->encoding, from->character);
            from->given = 0;
            lb_stream_take(from->wide, ahead.size - rest.size);
        }
        ((char *)bytes)[count] = from->character[from->given++];
    }
    return (int64_t)count;
}

stream_reader *lb_stream_as_utf8(stream_reader *from, utf16_stream *room) {
    room->encoding = lb_encoding_of(lb_stream_peek(from, 2));
    if (room->encoding == TEXT_BYTES)
        return from;
    room->wide = from;
    room->narrow.stream = (limber_stream_in){read_narrow, room};
    return &room->narrow;
}
