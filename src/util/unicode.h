// Text as Windows editors and spreadsheets save it, to and from UTF-8.
#ifndef LIMBER_UTIL_UNICODE_H
#define LIMBER_UTIL_UNICODE_H

#include "util/bytes.h"

enum { SNIFFED_BYTES = 256, LONGEST_CHARACTER = 4 };

typedef enum text_encoding { TEXT_NARROW, TEXT_UTF16_LE, TEXT_UTF16_BE } text_encoding;

// From a byte-order mark, or else from where the zero bytes lie among the first SNIFFED_BYTES.
text_encoding lb_encoding_of(span start);

// Returns how many bytes it wrote, up to LONGEST_CHARACTER.
size_t lb_spell_utf8(uint32_t code, char *utf8);

// Steps over a character of UTF-16, which must not be empty, and returns its size in UTF-8. Damage becomes U+FFFD.
size_t lb_take_utf16(span *text, text_encoding encoding, char utf8[LONGEST_CHARACTER]);

// The same for a byte of Windows-1252.
size_t lb_take_western(span *text, char utf8[LONGEST_CHARACTER]);

// Whether text is not UTF-8, and has its other bytes one or two at a time, as Windows-1252 has. A code page for
// Japanese, Chinese or Russian has long runs of them, and its names are better left as they are.
bool lb_is_western(span text);

// Points `text` at UTF-8, which is in `room` if it was UTF-16 or Windows-1252. A byte-order mark is kept.
limber_status lb_decode(span *text, buffer *room, limber_error *error);

void lb_append_utf16(buffer *to, span utf8, text_encoding encoding);

#endif
