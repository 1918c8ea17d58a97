#include "util/unicode.h"

#include "base/error.h"
#include "base/scalar.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATES = 0x400, PLANE = 0x10000 };

bool lb_is_surrogate(uint32_t unit) {
    return unit >= HIGH_SURROGATE && unit < LOW_SURROGATE + SURROGATES;
}

uint32_t lb_join_surrogates(uint32_t first, uint32_t second) {
    uint32_t high = first - HIGH_SURROGATE, low = second - LOW_SURROGATE;
    return high < SURROGATES && low < SURROGATES ? PLANE + high * SURROGATES + low : 0;
}

size_t lb_read_utf8(span text, uint32_t *character) {
    static const struct {
        uint8_t mask, lead;
        uint32_t least;
    } forms[] = {{0x80, 0x00, 0}, {0xe0, 0xc0, 0x80}, {0xf0, 0xe0, 0x800}, {0xf8, 0xf0, 0x10000}};
    const uint8_t *bytes = (const uint8_t *)text.bytes;
    for (size_t extra = 0; extra < COUNT_OF(forms) && extra < text.size; extra++) {
        if ((bytes[0] & forms[extra].mask) != forms[extra].lead)
            continue;
        uint32_t code = bytes[0] & ~(uint32_t)forms[extra].mask;
        for (size_t i = 1; i <= extra; i++) {
            if (!is_utf8_continuation(text.bytes[i]))
                return 0;
            code = code << 6U | (bytes[i] & 0x3fU);
        }
        if (code < forms[extra].least || code > 0x10ffff || lb_is_surrogate(code))
            return 0;
        *character = code;
        return extra + 1;
    }
    return 0;
}

size_t lb_utf8_size(span text) {
    uint32_t code = 0;
    return lb_read_utf8(text, &code);
}

size_t lb_control_size(span text) {
    uint32_t code = ' ';
    size_t size = lb_read_utf8(text, &code);
    bool is_obeyed = code < ' ' || (code >= 0x7f && code <= 0x9f) || code == 0x61c || code == 0x200e ||
                     code == 0x200f || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return is_obeyed ? size : 0;
}

bool lb_is_utf8(span text) {
    for (size_t size = lb_utf8_size(text); size > 0; size = lb_utf8_size(text))
        text = span_after(text, size);
    return text.size == 0;
}

size_t lb_write_utf8(uint32_t character, char *utf8) {
    uint32_t code = character;
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= PLANE);
    for (size_t i = extra; i > 0; i--, code >>= 6U)
        utf8[i] = (char)(0x80U | (code & 0x3fU));
    utf8[0] = (char)(leads[extra] | code);
    return extra + 1;
}

text_encoding lb_encoding_of(span start) {
    if (span_starts_with(start, "\xff\xfe"))
        return TEXT_UTF16_LE;
    return span_starts_with(start, "\xfe\xff") ? TEXT_UTF16_BE : TEXT_BYTES;
}

static uint32_t first_unit(span text, text_encoding encoding) {
    bool is_big = encoding == TEXT_UTF16_BE;
    return text.size < 2 ? REPLACEMENT_CHARACTER
                         : (uint32_t)(uint8_t)text.bytes[!is_big] << 8U | (uint8_t)text.bytes[is_big];
}

size_t lb_take_utf16(span *text, text_encoding encoding, char utf8[LONGEST_CHARACTER]) {
    uint32_t code = first_unit(*text, encoding);
    *text = span_after(*text, text->size < 2 ? 1 : 2);
    uint32_t joined = lb_join_surrogates(code, first_unit(*text, encoding));
    if (joined) {
        *text = span_after(*text, 2);
        return lb_write_utf8(joined, utf8);
    }
    return lb_write_utf8(lb_is_surrogate(code) ? REPLACEMENT_CHARACTER : code, utf8);
}

bool lb_is_text(span start) {
    return start.size == 0 ||
           !memchr(start.bytes, 0, start.size < CHECKED_TEXT_BYTES ? start.size : CHECKED_TEXT_BYTES);
}

limber_status lb_decode(span *text, buffer *room, limber_error *error) {
    text_encoding encoding = lb_encoding_of(*text);
    if (encoding != TEXT_BYTES) {
        while (text->size > 0 && !room->failed) {
            char utf8[LONGEST_CHARACTER];
            lb_buffer_append(room, (span){utf8, lb_take_utf16(text, encoding, utf8)});
        }
        *text = span_of_buffer(room);
    }
    if (room->failed)
        return FAIL_MEMORY(error);
    return lb_is_text(*text) ? LIMBER_OK : FAIL(error, LIMBER_ERROR_FORMAT, "the file is not text" UNMARKED_UTF16_HINT);
}

static void append_unit(buffer *to, uint32_t unit, text_encoding encoding) {
    lb_buffer_append_unsigned(to, encoding == TEXT_UTF16_BE ? unit >> 8U | unit << 8U : unit, 2);
}

void lb_append_utf16(buffer *to, span utf8, text_encoding encoding) {
    while (utf8.size > 0) {
        uint32_t code = REPLACEMENT_CHARACTER;
        size_t size = lb_read_utf8(utf8, &code);
        if (code >= PLANE)
            append_unit(to, HIGH_SURROGATE + (code - PLANE) / SURROGATES, encoding);
        append_unit(to, code >= PLANE ? LOW_SURROGATE + code % SURROGATES : code, encoding);
        utf8 = span_after(utf8, size > 0 ? size : 1);
    }
}
