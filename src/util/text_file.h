// What the readers of text files have in common.
#ifndef LIMBER_UTIL_TEXT_FILE_H
#define LIMBER_UTIL_TEXT_FILE_H

#include "base/text.h"
#include "util/unicode.h"

// Of any file that is read whole, and of settings, a calibration or a state map.
enum { MOST_MEGABYTES = 2000, MOST_SMALL_MEGABYTES = 16 };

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

// Ignores ASCII case too.
static inline bool span_has_ending(span text, const char *ending) {
    return text.size >= strlen(ending) && span_is(span_after(text, text.size - strlen(ending)), ending);
}

// The value of a hexadecimal digit, or -1.
static inline int hex_digit(char c) {
    char letter = lower_case(c);
    if (letter >= 'a' && letter <= 'f')
        return letter - 'a' + 10;
    return is_digit(c) ? c - '0' : -1;
}

limber_status lb_check_size(uint64_t size, unsigned most_megabytes, limber_error *error);

// Checks its size, and then does as lb_decode.
limber_status lb_decode_small_file(span *text, buffer *room, limber_error *error);

span lb_trim(span text);

// Steps over UTF-8's byte-order mark, if there is one.
span lb_skip_byte_order_mark(span text);

// In any letter case, after any byte-order mark and spaces. The text may be UTF-16.
bool lb_begins_with_word(span text, const char *word);

// The line, from 1, that holds the byte at `offset`. Lines end with LF, CR or both.
size_t lb_line_at(span text, size_t offset);

excerpt lb_excerpt(span text);

#endif
