// Runs of bytes: looking at them, and building them.
#ifndef LIMBER_UTIL_BYTES_H
#define LIMBER_UTIL_BYTES_H

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

// Bytes that belong to something else.
typedef struct span {
    const char *bytes;
    size_t size;
} span;

// Bytes that grow. Once an allocation has failed, appending does nothing, so one check at the end is enough.
typedef struct buffer {
    const limber_allocator *allocator;
    char *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

static inline span span_of_text(const char *text) {
    return (span){text, strlen(text)};
}

static inline span span_of_buffer(const buffer *from) {
    return (span){from->bytes, from->size};
}

// All but the first `count` bytes, which must be there.
static inline span span_after(span whole, size_t count) {
    return count > 0 ? (span){whole.bytes + count, whole.size - count} : whole;
}

static inline bool span_starts_with(span whole, const char *start) {
    return whole.size >= strlen(start) && memcmp(whole.bytes, start, strlen(start)) == 0;
}

// An unsigned little-endian number of up to four bytes.
static inline uint32_t load_unsigned(const char *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)(uint8_t)bytes[i] << (8 * i);
    return value;
}

static inline void store_unsigned(char *bytes, uint32_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(uint8_t)(value >> (8 * i));
}

static inline float load_float(const char *bytes) {
    uint32_t bits = load_unsigned(bytes, sizeof bits);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void store_floats(char *bytes, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        store_unsigned(bytes + i * sizeof bits, bits, sizeof bits);
    }
}

// Makes room for just that many bytes in all, where appending would double the room.
void lb_buffer_reserve(buffer *to, size_t capacity);

// Appends `count` zero bytes and points at them. NULL once the buffer has failed.
char *lb_buffer_extend(buffer *to, size_t count);
void lb_buffer_append(buffer *to, span bytes);
void lb_buffer_append_text(buffer *to, const char *text);
void lb_buffer_append_byte(buffer *to, char byte);
void lb_buffer_append_unsigned(buffer *to, uint32_t value, size_t size);
void lb_buffer_append_floats(buffer *to, const float *values, size_t count);

// Pads to a multiple of four bytes.
void lb_buffer_align(buffer *to, char padding);

// Leaves it empty and ready for use.
void lb_buffer_free(buffer *from);

#endif
