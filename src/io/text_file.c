#include "io/text_file.h"

#include "base/error.h"
#include "base/scalar.h"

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

limber_status lb_check_not_utf16(span start, limber_error *error) {
    bool is_marked = span_starts_with(start, "\xff\xfe") || span_starts_with(start, "\xfe\xff");
    const char *c = start.bytes;
    bool has_gaps = start.size >= 4 && ((c[0] && !c[1] && c[2] && !c[3]) || (!c[0] && c[1] && !c[2] && c[3]));
    if (is_marked || has_gaps)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is UTF-16 text; save it as UTF-8");
    return LIMBER_OK;
}

size_t lb_line_at(span text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text.size; i++)
        line += text.bytes[i] == '\r' || (text.bytes[i] == '\n' && (i == 0 || text.bytes[i - 1] != '\r'));
    return line;
}

size_t lb_utf8_size(span text) {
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
        return code >= forms[extra].least && code <= 0x10ffff && !is_surrogate ? extra + 1 : 0;
    }
    return 0;
}

excerpt lb_excerpt(span text) {
    excerpt shown = {{0}};
    size_t length = 0;
    while (length < text.size && length + sizeof "wide..." <= sizeof shown.text) {
        size_t size = lb_utf8_size(span_after(text, length));
        if (size == 0 || is_control(text.bytes[length])) {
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
