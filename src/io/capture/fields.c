#include "io/capture/fields.h"

#include <math.h>

enum { LENGTH_SIZE = 2, HEAD_SIZE = 1 + LENGTH_SIZE, WORD = sizeof(uint32_t) };
#define LARGEST_MEASURE 1e6f

static size_t unit_of(field_kind kind) {
    if (kind == FIELD_SWITCHES)
        return 1;
    return kind == FIELD_WIDE ? sizeof(uint64_t) : WORD;
}

// ---- Writing ----

size_t lb_field_begin(buffer *to, uint8_t number) {
    lb_buffer_append_unsigned(to, number, HEAD_SIZE);
    return to->size;
}

void lb_field_end(buffer *to, size_t begun) {
    if (!to->failed)
        store_unsigned(to->bytes + begun - LENGTH_SIZE, (uint32_t)(to->size - begun), LENGTH_SIZE);
}

static void store_unit(char *to, field_kind kind, const char *from) {
    if (kind == FIELD_SWITCHES) {
        *to = *(const bool *)from ? 1 : 0;
    } else if (kind == FIELD_WIDE) {
        uint64_t wide;
        memcpy(&wide, from, sizeof wide);
        store_unsigned(to, (uint32_t)wide, WORD);
        store_unsigned(to + WORD, (uint32_t)(wide >> 32U), WORD);
    } else {
        uint32_t word;
        memcpy(&word, from, sizeof word);
        store_unsigned(to, word, WORD);
    }
}

static void put_row(buffer *to, const field_row *row, const char *from) {
    size_t begun = lb_field_begin(to, row->number);
    for (size_t i = 0; i < row->count; i++) {
        char *room = lb_buffer_extend(to, row->size);
        for (size_t at = 0; room && at < row->size; at += unit_of(row->kind))
            store_unit(room + at, row->kind, from + row->offset + i * row->stride + at);
    }
    lb_field_end(to, begun);
}

void lb_fields_put(buffer *to, const field_row *table, const void *from) {
    for (const field_row *row = table; row->number; row++)
        put_row(to, row, from);
}

void lb_field_put_group(buffer *to, uint8_t number, const field_row *table, const void *from) {
    size_t begun = lb_field_begin(to, number);
    lb_fields_put(to, table, from);
    lb_field_end(to, begun);
}

void lb_field_put_words(buffer *to, uint8_t number, const void *words, size_t size) {
    put_row(to, &(field_row){.number = number, .kind = FIELD_WORDS, .size = size, .count = 1}, words);
}

void lb_field_put_text(buffer *to, uint8_t number, const char *text) {
    size_t length = 0;
    while (length < LONGEST_FIELD_TEXT && text[length])
        length++;
    size_t begun = lb_field_begin(to, number);
    lb_buffer_append(to, (span){text, length});
    lb_field_end(to, begun);
}

// ---- Reading ----

static bool take_field(span *rest, uint8_t *number, span *value) {
    if (rest->size < HEAD_SIZE)
        return false;
    size_t length = load_unsigned(rest->bytes + 1, LENGTH_SIZE);
    if (length > rest->size - HEAD_SIZE)
        return false;
    *number = (uint8_t)rest->bytes[0];
    *value = (span){rest->bytes + HEAD_SIZE, length};
    *rest = span_after(*rest, HEAD_SIZE + length);
    return true;
}

static bool load_unit(char *to, const field_row *row, const char *from) {
    if (row->kind == FIELD_SWITCHES) {
        *(bool *)to = *from != 0;
        return true;
    }
    uint32_t word = load_unsigned(from, WORD);
    if (row->kind == FIELD_WIDE) {
        uint64_t wide = word | (uint64_t)load_unsigned(from + WORD, WORD) << 32U;
        memcpy(to, &wide, sizeof wide);
        return true;
    }
    memcpy(to, &word, sizeof word);
    if (row->kind == FIELD_MEASURES)
        return fabsf(load_float(from)) < LARGEST_MEASURE;
    return row->kind != FIELD_CHOICES || word < row->limit;
}

// A list, such as one of bones, may be longer or shorter than this version's.
static bool get_row(span value, const field_row *row, char *to) {
    size_t unit = unit_of(row->kind);
    if (value.size % unit != 0)
        return false;
    for (size_t at = 0; at < value.size && at < row->count * row->size; at += unit)
        if (!load_unit(to + row->offset + at / row->size * row->stride + at % row->size, row, value.bytes + at))
            return false;
    return true;
}

bool lb_fields_get(span fields, const field_row *table, void *to) {
    uint8_t number = 0;
    for (span value; take_field(&fields, &number, &value);)
        for (const field_row *row = table; row && row->number; row++)
            if (row->number == number && !get_row(value, row, to))
                return false;
    return fields.size == 0;
}

bool lb_field_next(span *rest, uint8_t number, span *value) {
    for (uint8_t found = 0; take_field(rest, &found, value);)
        if (found == number)
            return true;
    *value = (span){NULL, 0};
    return false;
}

bool lb_field_find(span fields, uint8_t number, span *value) {
    return lb_field_next(&fields, number, value);
}

bool lb_field_get_words(span fields, uint8_t number, void *words, size_t size) {
    span value;
    return lb_field_find(fields, number, &value) && value.size >= size &&
           get_row(value, &(field_row){.kind = FIELD_WORDS, .size = size, .count = 1}, words);
}

bool lb_field_get_text(span fields, uint8_t number, char *text, size_t capacity) {
    span value;
    bool is_there = lb_field_find(fields, number, &value);
    size_t length = value.size < capacity ? value.size : capacity - 1;
    if (is_there)
        memcpy(text, value.bytes, length);
    text[length] = '\0';
    return is_there;
}
