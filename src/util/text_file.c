#include "util/text_file.h"

#include "base/error.h"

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
    char start[256]; // Room for the spaces before the word.
    text_encoding encoding = lb_encoding_of(text);
    if (encoding != TEXT_BYTES) {
        size_t size = 0;
        while (text.size > 0 && size + LONGEST_CHARACTER <= sizeof start)
            size += lb_take_utf16(&text, encoding, start + size);
        text = (span){start, size};
    }
    text = lb_trim(lb_skip_byte_order_mark(text));
    return text.size >= strlen(word) && span_is((span){text.bytes, strlen(word)}, word);
}

size_t lb_line_at(span text, size_t offset) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < text.size; i++)
        line += text.bytes[i] == '\r' || (text.bytes[i] == '\n' && (i == 0 || text.bytes[i - 1] != '\r'));
    return line;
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
