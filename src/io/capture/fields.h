// Numbered fields, of which a capture's records are made: a byte for the number, two for the length, and the value.
// A reader passes over numbers that it does not know, and leaves alone what is not there, so structs may change freely.
// A number, once released, keeps its meaning for good.
#ifndef LIMBER_IO_CAPTURE_FIELDS_H
#define LIMBER_IO_CAPTURE_FIELDS_H

#include "util/bytes.h"

typedef enum field_kind {
    FIELD_WORDS,    // 32-bit numbers of any type, kept to the bit and never judged.
    FIELD_MEASURES, // Floats, which must be finite and of a sane size.
    FIELD_CHOICES,  // 32-bit numbers, which must be below the row's limit.
    FIELD_WIDE,     // 64-bit numbers of any type.
    FIELD_SWITCHES, // Bools, a byte each.
} field_kind;

// Ties a field's number to a member of a struct, or to one member of each element of an array. A table of these ends
// with a number of 0.
typedef struct field_row {
    uint8_t number;
    field_kind kind;
    size_t offset, size;
    size_t count, stride;
    uint32_t limit;
} field_row;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define MEMBER_SIZE(type, member) sizeof(((type *)0)->member)
#define ROW(number, kind, type, member) \
    { number, kind, offsetof(type, member), MEMBER_SIZE(type, member), 1, 0, 0 }
#define CHOICE_ROW(number, limit, type, member) \
    { number, FIELD_CHOICES, offsetof(type, member), MEMBER_SIZE(type, member), 1, 0, limit }
#define SIDES_ROW(number, type, pair, member)                                                         \
    {                                                                                                 \
        number, FIELD_MEASURES, offsetof(type, pair[0].member), MEMBER_SIZE(type, pair[0].member), 2, \
            MEMBER_SIZE(type, pair[0]), 0                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

// ---- Writing ----

void lb_fields_put(buffer *to, const field_row *table, const void *from);
void lb_field_put_group(buffer *to, uint8_t number, const field_row *table, const void *from); // A field of fields.
void lb_field_put_words(buffer *to, uint8_t number, const void *words, size_t size);

// Text past LONGEST_FIELD_TEXT bytes is left out. No name that a body heeds is so long.
enum { LONGEST_FIELD_TEXT = 255 };
void lb_field_put_text(buffer *to, uint8_t number, const char *text);

// What is put between these is the value of one field.
size_t lb_field_begin(buffer *to, uint8_t number);
void lb_field_end(buffer *to, size_t begun);

// ---- Reading ----

// Fails if the fields are not whole, or if a value is not allowed. `table` may be NULL, only to check.
bool lb_fields_get(span fields, const field_row *table, void *to);

// Steps `rest` over the next field with this number, and gives its value.
bool lb_field_next(span *rest, uint8_t number, span *value);

// These say whether there is such a field. Text is cut to fit, and is empty if there is none.
bool lb_field_find(span fields, uint8_t number, span *value);
bool lb_field_get_words(span fields, uint8_t number, void *words, size_t size);
bool lb_field_get_text(span fields, uint8_t number, char *text, size_t capacity);

#endif
