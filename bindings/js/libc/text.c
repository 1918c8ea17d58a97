// As much of snprintf as the library's messages use: %s, %c, %d, %u, %x, %g and %f, with a precision or leading zeros.
// The numbers in files do not come through here.
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_PRECISION = 6 };

typedef struct output {
    char *text;
    size_t room, length;
} output;

static void put(output *out, char letter) {
    if (++out->length < out->room)
        out->text[out->length - 1] = letter;
}

static void put_text(output *out, const char *text, int most) {
    for (; most != 0 && *text; most--)
        put(out, *text++);
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as the number has digits.
static void put_whole(output *out, uint64_t value, unsigned base, int fewest_digits) {
    if (value >= base || fewest_digits > 1)
        put_whole(out, value / base, base, fewest_digits - 1);
    put(out, "0123456789abcdef"[value % base]);
}

static double power_of_ten(int exponent) {
    double power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

static double shifted(double value, int places) {
    return rint(places < 0 ? value / power_of_ten(-places) : value * power_of_ten(places));
}

static void put_decimal(output *out, uint64_t digits, int places, bool trims_zeros) {
    for (; trims_zeros && places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    uint64_t one = (uint64_t)power_of_ten(places);
    put_whole(out, digits / one, 10, 1);
    if (places > 0) {
        put(out, '.');
        put_whole(out, digits % one, 10, places);
    }
}

static void put_general(output *out, double value, int precision) {
    int exponent = value > 0 ? -300 : 0;
    while (shifted(value, precision - 1 - exponent) >= power_of_ten(precision))
        exponent++;
    bool is_plain = exponent >= -4 && exponent < precision;
    put_decimal(out, (uint64_t)shifted(value, precision - 1 - exponent), precision - 1 - (is_plain ? exponent : 0),
                true);
    if (!is_plain) {
        put_text(out, exponent < 0 ? "e-" : "e+", -1);
        put_whole(out, (uint64_t)(exponent < 0 ? -exponent : exponent), 10, 2);
    }
}

static void put_real(output *out, double value, int precision, bool is_fixed) {
    if (signbit(value))
        put(out, '-');
    value = fabs(value);
    if (!isfinite(value))
        put_text(out, isnan(value) ? "nan" : "inf", -1);
    else if (is_fixed && shifted(value, precision) < 1e18)
        put_decimal(out, (uint64_t)shifted(value, precision), precision, false);
    else
        put_general(out, value, is_fixed ? USUAL_PRECISION : precision);
}

static int take_count(const char **format, va_list *arguments) {
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        count = count * 10 + **format - '0';
    return count;
}

// `format` follows a percent sign. Returns what follows the conversion.
static const char *convert(output *out, const char *format, va_list *arguments) {
    int width = take_count(&format, arguments);
    int precision = -1;
    if (*format == '.') {
        format++;
        precision = take_count(&format, arguments);
    }
    bool is_wide = format[0] == 'l' && format[1] == 'l';
    while (*format == 'l' || *format == 'z')
        format++;
    char kind = *format;
    if (kind == 's') {
        put_text(out, va_arg(*arguments, const char *), precision);
    } else if (kind == 'd') {
        int64_t value = is_wide ? va_arg(*arguments, int64_t) : va_arg(*arguments, int);
        put_text(out, "-", value < 0);
        put_whole(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 10, width - (value < 0));
    } else if (kind == 'u' || kind == 'x') {
        uint64_t value = is_wide ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
        put_whole(out, value, kind == 'u' ? 10 : 16, width);
    } else if (kind == 'g' || kind == 'f') {
        put_real(out, va_arg(*arguments, double), precision < 0 ? USUAL_PRECISION : precision, kind == 'f');
    } else if (kind == 'c' || kind == '%') {
        put(out, (char)(kind == 'c' ? va_arg(*arguments, int) : '%'));
    } else {
        return ""; // The size of its argument is unknown, so the message ends here.
    }
    return format + 1;
}

int vsnprintf(char *text, size_t room, const char *format, va_list given) {
    output out = {text, room, 0};
    va_list arguments;
    va_copy(arguments, given);
    while (*format) {
        if (*format == '%')
            format = convert(&out, format + 1, &arguments);
        else
            put(&out, *format++);
    }
    va_end(arguments);
    if (room > 0)
        text[out.length < room ? out.length : room - 1] = '\0';
    return (int)out.length;
}

int snprintf(char *text, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, room, format, arguments);
    va_end(arguments);
    return length;
}

// Only short names are searched.
char *strstr(const char *text, const char *word) {
    size_t length = strlen(word);
    for (; strncmp(text, word, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}
