#include "util/bytes.h"

#include "base/memory.h"

char *lb_buffer_extend(buffer *to, size_t count) {
    char *grown = NULL;
    if (!to->failed && count <= SIZE_MAX - to->size)
        grown = lb_grow(to->allocator, to->bytes, &to->capacity, to->size + count, 1);
    if (!grown) {
        to->failed = true;
        return NULL;
    }
    to->bytes = grown;
    to->size += count;
    return memset(grown + to->size - count, 0, count);
}

void lb_buffer_reserve(buffer *to, size_t capacity) {
    if (to->failed || capacity <= to->capacity)
        return;
    char *grown = to->allocator->resize(to->allocator->context, to->bytes, capacity);
    to->failed = !grown;
    if (grown) {
        to->bytes = grown;
        to->capacity = capacity;
    }
}

void lb_buffer_append(buffer *to, span bytes) {
    char *room = lb_buffer_extend(to, bytes.size);
    if (room && bytes.size > 0)
        memcpy(room, bytes.bytes, bytes.size);
}

void lb_buffer_append_text(buffer *to, const char *text) {
    lb_buffer_append(to, span_of_text(text));
}

void lb_buffer_append_byte(buffer *to, char byte) {
    if (!to->failed && to->size < to->capacity)
        to->bytes[to->size++] = byte;
    else
        lb_buffer_append(to, (span){&byte, 1});
}

void lb_buffer_append_unsigned(buffer *to, uint32_t value, size_t size) {
    char *room = lb_buffer_extend(to, size);
    if (room)
        store_unsigned(room, value, size);
}

void lb_buffer_append_floats(buffer *to, const float *values, size_t count) {
    char *room = lb_buffer_extend(to, count * sizeof *values);
    if (room)
        store_floats(room, values, count);
}

void lb_buffer_align(buffer *to, char padding) {
    while (to->size % 4 != 0 && !to->failed)
        lb_buffer_append_byte(to, padding);
}

void lb_buffer_free(buffer *from) {
    lb_free(from->allocator, from->bytes);
    *from = (buffer){.allocator = from->allocator};
}
