// What the readers of text files have in common.
#ifndef LIMBER_IO_TEXT_FILE_H
#define LIMBER_IO_TEXT_FILE_H

#include "base/text.h"
#include "io/bytes.h"

// The start of some text from a file, safe to put in a message.
typedef struct excerpt {
    char text[64];
} excerpt;

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\t' || is_line_end(c);
}

static inline bool is_control(char c) {
    return (uint8_t)c < ' ' || c == '\x7f';
}

// Ignores ASCII case.
static inline bool span_is(span text, const char *word) {
    return lb_text_is(text.bytes, text.size, word);
}

// The value of a hexadecimal digit, or -1.
static inline int hex_digit(char c) {
    char letter = lower_case(c);
    if (letter >= 'a' && letter <= 'f')
        return letter - 'a' + 10;
    return is_digit(c) ? c - '0' : -1;
}

span lb_trim(span text);

// Steps over UTF-8's byte-order mark, if there is one.
span lb_skip_byte_order_mark(span text);

// Refuses a file that starts as UTF-16 does.
limber_status lb_check_not_utf16(span start, limber_error *error);

// The line, from 1, that holds the byte at `offset`. Lines end with LF, CR or both.
size_t lb_line_at(span text, size_t offset);

// The size of the UTF-8 character that `text` starts with, or 0 if it does not start with one.
size_t lb_utf8_size(span text);

excerpt lb_excerpt(span text);

#endif
