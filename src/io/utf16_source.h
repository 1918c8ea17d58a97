// A stream of UTF-16, read as UTF-8.
#ifndef LIMBER_IO_UTF16_SOURCE_H
#define LIMBER_IO_UTF16_SOURCE_H

#include "io/encoding.h"
#include "io/source.h"

typedef struct utf16_source {
    source *wide;
    text_encoding encoding;
    char character[LONGEST_CHARACTER];
    size_t size, given; // Of the character.
    source narrow;
} utf16_source;

// Gives `from` itself, or if that is UTF-16, a source that is kept in the zeroed `room`.
source *lb_source_as_utf8(source *from, utf16_source *room);

#endif
