#include "base/text.h"

#include <stdint.h>

enum { LARGEST_EXPONENT = 400 }; // Beyond any double.

typedef struct cursor {
    const char *at, *end;
} cursor;

bool lb_text_is(const char *text, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++)
        if (word[i] == '\0' || lower_case(text[i]) != lower_case(word[i]))
            return false;
    return word[length] == '\0';
}

static bool take(cursor *text, char letter) {
    bool found = text->at < text->end && lower_case(*text->at) == letter;
    text->at += found;
    return found;
}

static int take_sign(cursor *text) {
    if (take(text, '-'))
        return -1;
    take(text, '+');
    return 1;
}

// Appends digits to `value` while it has room. Returns how many there were, and counts those that fitted.
static int64_t take_digits(cursor *text, uint64_t *value, int64_t *kept) {
    int64_t count = 0;
    for (*kept = 0; text->at < text->end && is_digit(*text->at); text->at++, count++) {
        if (*value < UINT64_MAX / 100) {
            *value = *value * 10 + (uint64_t)(*text->at - '0');
            ++*kept;
        }
    }
    return count;
}

static double times_power_of_ten(double value, int64_t exponent) {
    int64_t steps = exponent < 0 ? -exponent : exponent;
    double power = 1;
    for (int64_t i = 0; i < steps && i < LARGEST_EXPONENT; i++)
        power *= 10;
    return exponent < 0 || value == 0 ? value / power : value * power;
}

bool lb_text_to_number(const char *text, size_t length, double *number) {
    cursor rest = {text, text + length};
    int sign = take_sign(&rest);
    uint64_t digits = 0;
    int64_t kept = 0;
    int64_t count = take_digits(&rest, &digits, &kept);
    int64_t exponent = count - kept;
    if (take(&rest, '.')) {
        count += take_digits(&rest, &digits, &kept);
        exponent -= kept;
    }
    if (take(&rest, 'e')) {
        int exponent_sign = take_sign(&rest);
        uint64_t written = 0;
        if (take_digits(&rest, &written, &kept) == 0)
            return false;
        exponent += exponent_sign * (int64_t)written;
    }
    *number = sign * times_power_of_ten((double)digits, exponent);
    return count > 0 && rest.at == rest.end;
}
