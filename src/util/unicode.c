#include "util/unicode.h"

#include "base/error.h"
#include "util/text_file.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATES = 0x400, PLANE = 0x10000, REPLACEMENT = 0xfffd };

// Where Windows-1252 differs from Unicode: 0x80 to 0x9f. It does not use the five that are 0.
static const uint16_t western[32] = {0x20ac, 0,      0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                     0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0,      0x17d,  0,
                                     0,      0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                     0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0,      0x17e,  0x178};

static uint32_t western_code(char byte) {
    uint32_t code = (uint8_t)byte;
    return code >= 0x80 && code < 0xa0 ? western[code - 0x80] : code;
}

size_t lb_spell_utf8(uint32_t code, char *utf8) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= PLANE);
    for (size_t i = extra; i > 0; i--, code >>= 6U)
        utf8[i] = (char)(0x80U | (code & 0x3fU));
    utf8[0] = (char)(leads[extra] | code);
    return extra + 1;
}

text_encoding lb_encoding_of(span start) {
    if (span_starts_with(start, "\xff\xfe") || span_starts_with(start, "\xfe\xff"))
        return start.bytes[0] == '\xff' ? TEXT_UTF16_LE : TEXT_UTF16_BE;
    size_t units = 0, zeros[2] = {0, 0};
    for (; units < start.size / 2 && units < SNIFFED_BYTES / 2; units++) {
        const char *unit = start.bytes + 2 * units;
        if (!unit[0] && !unit[1])
            return TEXT_NARROW; // It is not text at all.
        zeros[0] += !unit[0];
        zeros[1] += !unit[1];
    }
    bool is_little = zeros[1] > zeros[0];
    if (4 * zeros[is_little] <= units)
        return TEXT_NARROW;
    return is_little ? TEXT_UTF16_LE : TEXT_UTF16_BE;
}

static uint32_t first_unit(span text, text_encoding encoding) {
    bool is_big = encoding == TEXT_UTF16_BE;
    return text.size < 2 ? REPLACEMENT : (uint32_t)(uint8_t)text.bytes[!is_big] << 8U | (uint8_t)text.bytes[is_big];
}

size_t lb_take_utf16(span *text, text_encoding encoding, char utf8[LONGEST_CHARACTER]) {
    uint32_t code = first_unit(*text, encoding);
    *text = span_after(*text, text->size < 2 ? 1 : 2);
    uint32_t high = code - HIGH_SURROGATE, low = first_unit(*text, encoding) - LOW_SURROGATE;
    if (high < SURROGATES && low < SURROGATES) {
        *text = span_after(*text, 2);
        return lb_spell_utf8(PLANE + high * SURROGATES + low, utf8);
    }
    return lb_spell_utf8(high < 2 * SURROGATES ? REPLACEMENT : code, utf8);
}

size_t lb_take_western(span *text, char utf8[LONGEST_CHARACTER]) {
    uint32_t code = western_code(text->bytes[0]);
    *text = span_after(*text, 1);
    return lb_spell_utf8(code, utf8);
}

bool lb_is_western(span text) {
    bool is_utf8 = true;
    for (size_t i = 0, run = 0, next_character = 0; i < text.size; i++) {
        run = (uint8_t)text.bytes[i] < 0x80 ? 0 : run + 1;
        if (run == 0)
            continue;
        if (run > 2 || western_code(text.bytes[i]) == 0)
            return false;
        if (i >= next_character) {
            next_character = i + lb_utf8_size(span_after(text, i));
            is_utf8 = is_utf8 && next_character > i;
        }
    }
    return !is_utf8;
}

limber_status lb_decode(span *text, buffer *room, limber_error *error) {
    text_encoding encoding = lb_encoding_of(*text);
    if (encoding == TEXT_NARROW && !lb_is_western(*text))
        return LIMBER_OK;
    while (text->size > 0 && !room->failed) {
        char utf8[LONGEST_CHARACTER];
        size_t size = encoding == TEXT_NARROW ? lb_take_western(text, utf8) : lb_take_utf16(text, encoding, utf8);
        for (size_t i = 0; i < size; i++)
            lb_buffer_append_byte(room, utf8[i]);
    }
    *text = span_of_buffer(room);
    return room->failed ? FAIL_MEMORY(error) : LIMBER_OK;
}

static void append_unit(buffer *to, uint32_t unit, text_encoding encoding) {
    lb_buffer_append_unsigned(to, encoding == TEXT_UTF16_BE ? unit >> 8U | unit << 8U : unit, 2);
}

void lb_append_utf16(buffer *to, span utf8, text_encoding encoding) {
    while (utf8.size > 0) {
        uint32_t code = REPLACEMENT;
        size_t size = lb_read_utf8(utf8, &code);
        if (code >= PLANE)
            append_unit(to, HIGH_SURROGATE + (code - PLANE) / SURROGATES, encoding);
        append_unit(to, code >= PLANE ? LOW_SURROGATE + code % SURROGATES : code, encoding);
        utf8 = span_after(utf8, size > 0 ? size : 1);
    }
}
