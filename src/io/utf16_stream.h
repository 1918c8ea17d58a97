// A stream of UTF-16, read as UTF-8.
#ifndef LIMBER_IO_UTF16_STREAM_H
#define LIMBER_IO_UTF16_STREAM_H

#include "io/stream.h"
#include "util/unicode.h"

typedef struct utf16_stream {
    stream_reader *wide;
    text_encoding encoding;
    char character[LONGEST_CHARACTER];
    size_t size, given; // Of the character.
    stream_reader narrow;
} utf16_stream;

// Gives `from` itself, or if that is UTF-16, a reader that is kept in the zeroed `room`.
stream_reader *lb_stream_as_utf8(stream_reader *from, utf16_stream *room);

#endif
