// Writing JSON to a buffer. Commas are put in as needed. `key` is NULL for an array's items and for the root.
#ifndef LIMBER_UTIL_JSON_WRITE_H
#define LIMBER_UTIL_JSON_WRITE_H

#include "util/json.h"

void lb_json_begin_object(buffer *to, const char *key);
void lb_json_end_object(buffer *to);
void lb_json_begin_array(buffer *to, const char *key);
void lb_json_end_array(buffer *to);

// A byte that is not UTF-8 becomes the four characters \xNN.
void lb_json_put_string(buffer *to, const char *key, const char *string);
void lb_json_put_whole(buffer *to, const char *key, size_t number);
void lb_json_put_float(buffer *to, const char *key, float number);
void lb_json_put_floats(buffer *to, const char *key, const float *numbers, size_t count);

// What goes between a string's quotes.
void lb_json_escape(buffer *to, const char *string);

// Text that is JSON already: a value or, without a key, several with commas between them.
void lb_json_put_source(buffer *to, const char *key, span source);

// Copies an array's or object's items into the one being written. `except` is NULL, or keys that end with NULL.
void lb_json_copy_items(buffer *to, const json *container, const char *const *except);

#endif
