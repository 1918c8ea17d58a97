#include "util/text_file.h"

#include "base/error.h"
#include "base/scalar.h"
#include "util/unicode.h"

limber_status lb_check_size(uint64_t size, unsigned most_megabytes, limber_error *error) {
    if (size > (uint64_t)most_megabytes << 20U)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is larger than the limit of %u MB", most_megabytes);
    return LIMBER_OK;
}

limber_status lb_decode_small_file(span *text, buffer *room, limber_error *error) {
    TRY(lb_check_size(text->size, MOST_SMALL_MEGABYTES, error));
    return lb_decode(text, room, error);
}

span lb_trim(span text) {
    while (text.size > 0 && is_space(text.bytes[0]))
        text = span_after(text, 1);
    while (text.size > 0 && is_space(text.bytes[text.size - 1]))
        text.size--;
    return text;
}

span lb_skip_byte_order_mark(span text) {
    return span_starts_with(text, "\xef\xbb\xbf") ? span_after(text, 3) : text;
}

bool lb_begins_with_word(span text, const char *word) {
    char start[SNIFFED_BYTES];
    text_encoding encoding = lb_encoding_of(text);
    if (encoding != TEXT_NARROW) {
        size_t size = 0;
        while (text.size > 0 && size + LONGEST_CHARACTER <= sizeof start)
            size += lb_take_utf16(&text, encoding, start + size);
        text = (span){start, size};
    }
    text = lb_trim(lb_skip_byte_order_mark(text));
    return text.size >= strlen(word) && span_is((span){text.bytes, strlen(word)}, word);
}

limber_status lb_check_not_utf16(span start, limber_error *error) {
    if (lb_encoding_of(start) != TEXT_NARROW && lb_begins_with_word(start, "{"))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is UTF-16 text, which glTF forbids; save it as UTF-8");
    return LIMBER_OK;
}

size_t lb_line_at(span text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text.size; i++)
        line += text.bytes[i] == '\r' || (text.bytes[i] == '\n' && (i == 0 || text.bytes[i - 1] != '\r'));
    return line;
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
            if ((bytes[i] & 0xc0U) != 0x80)
                return 0;
            code = code << 6U | (bytes[i] & 0x3fU);
        }
        bool is_surrogate = code >= 0xd800 && code < 0xe000;
        if (code < forms[extra].least || code > 0x10ffff || is_surrogate)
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

excerpt lb_excerpt(span text) {
    excerpt shown = {{0}};
    size_t length = 0;
    while (length < text.size && length + sizeof "wide..." <= sizeof shown.text) {
        size_t size = lb_utf8_size(span_after(text, length));
        if (size == 0 || lb_control_size(span_after(text, length)) > 0) {
            shown.text[length++] = '?';
        } else {
            memcpy(shown.text + length, text.bytes + length, size);
            length += size;
        }
    }
    if (length < text.size)
        memcpy(shown.text + length, "...", sizeof "...");
    return shown;
}
