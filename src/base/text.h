// Reading text in the same way whatever locale the host has set.
#ifndef LIMBER_BASE_TEXT_H
#define LIMBER_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Whether `length` bytes of `text` spell `word`, ignoring ASCII case.
bool lb_text_is(const char *text, size_t length, const char *word);

// Reads all `length` bytes as a decimal number, with an optional sign, point and exponent. Too large gives infinity.
bool lb_text_to_number(const char *text, size_t length, double *number);

#endif
