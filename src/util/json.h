// Reading JSON. Every query accepts NULL, for a value that is absent, so look-ups can be chained.
#ifndef LIMBER_UTIL_JSON_H
#define LIMBER_UTIL_JSON_H

#include "util/bytes.h"

typedef enum json_type { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } json_type;

typedef struct json {
    json_type type;
    uint32_t count;     // Of an array's or object's items, or of a string's bytes.
    struct json *items; // In the file's order.
    const char *key;    // Set on an object's items.
    const char *string; // With its escapes undone.
    span source;        // As it was written.
} json;

typedef struct json_document {
    json *root;
    char *strings;
} json_document;

// The text must outlive the document, which is to be freed even if this fails.
limber_status lb_json_parse(span text, const limber_allocator *allocator, json_document *document, limber_error *error);

// For a long file. The outline has the root's items and theirs, with any deeper array or object left empty. Each of
// those can then be parsed by itself, as a part of the same text.
limber_status lb_json_parse_outline(span text, const limber_allocator *allocator, json_document *document,
                                    limber_error *error);
limber_status lb_json_parse_part(span text, const json *part, const limber_allocator *allocator,
                                 json_document *document, limber_error *error);

void lb_json_free(json_document *document, const limber_allocator *allocator);

// An object's first item with this key.
const json *lb_json_get(const json *object, const char *key);

// The number of an array's or object's items; otherwise 0.
uint32_t lb_json_count(const json *container);
const json *lb_json_at(const json *container, size_t index);

// NULL unless it is a string.
const char *lb_json_string(const json *value);
bool lb_json_is(const json *value, const char *string);
bool lb_json_is_true(const json *value);

// These fail, and leave their result alone, unless the value is of the kind asked for.

// A number. It may be too large to be finite.
bool lb_json_double(const json *value, double *number);

// A finite number.
bool lb_json_float(const json *value, float *number);

// An array of exactly `count` finite numbers.
bool lb_json_floats(const json *array, float *numbers, size_t count);

// A whole number from 0 up to, but not including, `limit`.
bool lb_json_index(const json *value, size_t limit, uint32_t *index);

#endif
