#include "io/utf16_source.h"

static int64_t read_narrow(void *context, void *bytes, size_t capacity) {
    utf16_source *from = context;
    size_t count = 0;
    for (; count < capacity; count++) {
        if (from->given == from->size) {
            span ahead = lb_source_peek(from->wide, LONGEST_CHARACTER), rest = ahead;
            if (ahead.size == 0)
                break;
            from->size = lb_take_utf16(&rest, from->encoding, from->character);
            from->given = 0;
            lb_source_take(from->wide, ahead.size - rest.size);
        }
        ((char *)bytes)[count] = from->character[from->given++];
    }
    return (int64_t)count;
}

source *lb_source_as_utf8(source *from, utf16_source *room) {
    room->encoding = lb_encoding_of(lb_source_peek(from, SNIFFED_BYTES));
    if (room->encoding == TEXT_NARROW)
        return from;
    room->wide = from;
    room->narrow.stream = (limber_stream_in){read_narrow, room};
    return &room->narrow;
}
