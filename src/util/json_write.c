#include "util/json_write.h"

#include "util/number.h"
#include "util/text_file.h"

static void write_hex(buffer *to, const char *prefix, uint32_t value, unsigned digits) {
    lb_buffer_append_text(to, prefix);
    while (digits-- > 0)
        lb_buffer_append_byte(to, "0123456789abcdef"[value >> 4 * digits & 15U]);
}

void lb_json_escape(buffer *to, const char *string) {
    for (span rest = span_of_text(string); rest.size > 0;) {
        uint32_t character = 0;
        size_t size = lb_read_utf8(rest, &character);
        if (character == '"' || character == '\\')
            lb_buffer_append_byte(to, '\\');
        if (size == 0)
            write_hex(to, "\\\\x", (uint8_t)rest.bytes[0], 2);
        else if (lb_control_size(rest) > 0)
            write_hex(to, "\\u", character, 4);
        else
            lb_buffer_append(to, (span){rest.bytes, size});
        rest = span_after(rest, size > 0 ? size : 1);
    }
}

static void write_quoted(buffer *to, const char *string) {
    lb_buffer_append_byte(to, '"');
    lb_json_escape(to, string);
    lb_buffer_append_byte(to, '"');
}

static void begin_item(buffer *to, const char *key) {
    if (to->size > 0 && to->bytes[to->size - 1] != '{' && to->bytes[to->size - 1] != '[')
        lb_buffer_append_byte(to, ',');
    if (key) {
        write_quoted(to, key);
        lb_buffer_append_byte(to, ':');
    }
}

void lb_json_begin_object(buffer *to, const char *key) {
    lb_json_put_source(to, key, span_of_text("{"));
}

void lb_json_end_object(buffer *to) {
    lb_buffer_append_byte(to, '}');
}

void lb_json_begin_array(buffer *to, const char *key) {
    lb_json_put_source(to, key, span_of_text("["));
}

void lb_json_end_array(buffer *to) {
    lb_buffer_append_byte(to, ']');
}

void lb_json_put_string(buffer *to, const char *key, const char *string) {
    begin_item(to, key);
    write_quoted(to, string);
}

void lb_json_put_whole(buffer *to, const char *key, size_t number) {
    begin_item(to, key);
    lb_write_decimals(to, (double)number, 0);
}

void lb_json_put_float(buffer *to, const char *key, float number) {
    begin_item(to, key);
    lb_write_float(to, number);
}

void lb_json_put_floats(buffer *to, const char *key, const float *numbers, size_t count) {
    lb_json_begin_array(to, key);
    for (size_t i = 0; i < count; i++)
        lb_json_put_float(to, NULL, numbers[i]);
    lb_json_end_array(to);
}

void lb_json_put_source(buffer *to, const char *key, span source) {
    begin_item(to, key);
    lb_buffer_append(to, source);
}

static bool is_listed(const char *key, const char *const *keys) {
    for (; key && keys && *keys; keys++)
        if (strcmp(key, *keys) == 0)
            return true;
    return false;
}

void lb_json_copy_items(buffer *to, const json *container, const char *const *except) {
    for (uint32_t i = 0; i < lb_json_count(container); i++) {
        const json *item = &container->items[i];
        if (!is_listed(item->key, except))
            lb_json_put_source(to, item->key, item->source);
    }
}
