// UTF-8, and the UTF-16 that Windows editors and spreadsheets save.
#ifndef LIMBER_UTIL_UNICODE_H
#define LIMBER_UTIL_UNICODE_H

#include "util/bytes.h"

enum { LONGEST_CHARACTER = 4, REPLACEMENT_CHARACTER = 0xfffd };

// ---- UTF-8 ----

// The size of the character that `text` starts with, or 0 if that is not UTF-8.
size_t lb_utf8_size(span text);

// The same, and the character if there is one.
size_t lb_read_utf8(span text, uint32_t *character);

// Returns how many bytes it wrote, up to LONGEST_CHARACTER.
size_t lb_write_utf8(uint32_t character, char *utf8);

bool lb_is_utf8(span text);

// Whether a byte belongs to the character before it, so that text must not be cut there.
static inline bool is_utf8_continuation(char byte) {
    return ((uint8_t)byte & 0xc0U) == 0x80;
}

// The size of the first character if a terminal or an editor would obey it, and else 0: a control, a line separator,
// or a change of the writing's direction.
size_t lb_control_size(span text);

// ---- UTF-16 ----

// A character beyond the first plane is written as two of these, a high one and then a low one.
bool lb_is_surrogate(uint32_t unit);

// The character that two units stand for, or 0 if they are not such a pair.
uint32_t lb_join_surrogates(uint32_t first, uint32_t second);

// ---- Files ----

// Text with no UTF-16 byte-order mark is taken as the bytes that it is.
typedef enum text_encoding { TEXT_BYTES, TEXT_UTF16_LE, TEXT_UTF16_BE } text_encoding;

text_encoding lb_encoding_of(span start);

// Steps over a character of UTF-16, which must not be empty, and returns its size in UTF-8. Damage becomes U+FFFD.
size_t lb_take_utf16(span *text, text_encoding encoding, char utf8[LONGEST_CHARACTER]);
void lb_append_utf16(buffer *to, span utf8, text_encoding encoding);

enum { CHECKED_TEXT_BYTES = 256 };

// False if decoded text has a zero among its first CHECKED_TEXT_BYTES. The hint ends the message that says so.
bool lb_is_text(span start);
#define UNMARKED_UTF16_HINT "; if it is UTF-16 with no byte-order mark, save it as UTF-8"

// If a file's text has a UTF-16 mark, points `text` at its UTF-8, which is put in `room` with the mark. Then checks it.
limber_status lb_decode(span *text, buffer *room, limber_error *error);

#endif
