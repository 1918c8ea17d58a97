#include "util/number.h"

#include "base/text.h"

#include <float.h>
#include <math.h>

enum {
    LONGEST_NUMBER = 64,
    MOST_PLAIN_DECIMALS = 20, // A number that needs more is written with an exponent.
    FLOAT_DIGITS = 9,         // Enough for any float.
};

static const char MINUS_SIGN[] = "\xe2\x88\x92"; // U+2212

// digits * 10^-places
typedef struct decimal {
    bool is_negative;
    uint64_t digits;
    int places;
} decimal;

// Text is built from its last character to its first.
typedef struct numeral {
    char text[LONGEST_NUMBER];
    size_t start;
} numeral;

static decimal round_to_places(double value, int places) {
    double size = fabs(value);
    for (int i = 0; i < places; i++)
        size *= 10;
    for (int i = 0; i > places; i--)
        size /= 10;
    decimal rounded = {value < 0, (uint64_t)(size + 0.5), places};
    for (; rounded.places > 0 && rounded.digits % 10 == 0; rounded.places--)
        rounded.digits /= 10;
    return rounded;
}

static decimal round_to_digits(double value, int digits) {
    if (value == 0 || !isfinite(value))
        return (decimal){0};
    int places = digits - 1;
    double size = fabs(value);
    for (; size >= 10; places--)
        size /= 10;
    for (; size < 1; places++)
        size *= 10;
    return round_to_places(value, places);
}

static void prepend_digits(numeral *to, uint64_t digits, int places) {
    for (int i = 0; digits > 0 || i <= places; i++, digits /= 10) {
        if (i == places && i > 0)
            to->text[--to->start] = '.';
        to->text[--to->start] = (char)('0' + digits % 10);
    }
}

static span spell(decimal number, numeral *to) {
    to->start = sizeof to->text;
    if (number.places < 0 || number.places > MOST_PLAIN_DECIMALS) {
        prepend_digits(to, (uint64_t)(number.places < 0 ? -number.places : number.places), 0);
        to->text[--to->start] = number.places < 0 ? '+' : '-';
        to->text[--to->start] = 'e';
        number.places = 0;
    }
    prepend_digits(to, number.digits, number.places);
    if (number.is_negative && number.digits > 0)
        to->text[--to->start] = '-';
    return (span){to->text + to->start, sizeof to->text - to->start};
}

void lb_write_significant(buffer *to, double value, int digits) {
    numeral room;
    lb_buffer_append(to, spell(round_to_digits(value, digits), &room));
}

void lb_write_decimals(buffer *to, double value, int decimals) {
    numeral room;
    bool fits = fabs(value) < 1e9; // With its decimals, in 64 bits.
    lb_buffer_append(to, spell(fits ? round_to_places(value, decimals) : round_to_digits(value, DBL_DIG), &room));
}

void lb_write_float(buffer *to, float value) {
    int digits = FLT_DIG;
    for (; digits < FLOAT_DIGITS; digits++) {
        numeral room;
        span text = spell(round_to_digits(value, digits), &room);
        double read = 0;
        if (lb_text_to_number(text.bytes, text.size, &read) && (float)read == value)
            break;
    }
    lb_write_significant(to, value, digits);
}

bool lb_read_number(span text, double *number) {
    if (text.size == 0)
        return false;
    if (lb_text_to_number(text.bytes, text.size, number))
        return true;
    char plain[LONGEST_NUMBER];
    size_t length = 0;
    while (text.size > 0 && length < sizeof plain) {
        bool is_minus = span_starts_with(text, MINUS_SIGN);
        char c = (char)(is_minus ? '-' : text.bytes[0]);
        plain[length++] = (char)(c == ',' ? '.' : c);
        text = span_after(text, is_minus ? strlen(MINUS_SIGN) : 1);
    }
    return text.size == 0 && lb_text_to_number(plain, length, number);
}
