// Queries on parsed JSON.
#include "util/json.h"

#include "base/text.h"

#include <float.h>
#include <math.h>

const json *lb_json_get(const json *object, const char *key) {
    if (!object || object->type != JSON_OBJECT)
        return NULL;
    for (uint32_t i = 0; i < object->count; i++)
        if (strcmp(object->items[i].key, key) == 0)
            return &object->items[i];
    return NULL;
}

uint32_t lb_json_count(const json *container) {
    return container && (container->type == JSON_ARRAY || container->type == JSON_OBJECT) ? container->count : 0;
}

const json *lb_json_at(const json *container, size_t index) {
    return index < lb_json_count(container) ? &container->items[index] : NULL;
}

const char *lb_json_string(const json *value) {
    return value && value->type == JSON_STRING ? value->string : NULL;
}

bool lb_json_is(const json *value, const char *string) {
    const char *own = lb_json_string(value);
    return own && strcmp(own, string) == 0;
}

bool lb_json_is_true(const json *value) {
    return value && value->type == JSON_BOOLEAN && value->source.bytes[0] == 't';
}

bool lb_json_double(const json *value, double *number) {
    return value && value->type == JSON_NUMBER && lb_text_to_number(value->source.bytes, value->source.size, number);
}

bool lb_json_float(const json *value, float *number) {
    double read = 0;
    if (!lb_json_double(value, &read) || fabs(read) > FLT_MAX)
        return false;
    *number = (float)read;
    return true;
}

bool lb_json_floats(const json *array, float *numbers, size_t count) {
    if (!array || array->type != JSON_ARRAY || array->count != count)
        return false;
    float unused = 0;
    for (size_t i = 0; i < count; i++)
        if (!lb_json_float(&array->items[i], &unused))
            return false;
    for (size_t i = 0; i < count; i++)
        lb_json_float(&array->items[i], &numbers[i]);
    return true;
}

bool lb_json_index(const json *value, size_t limit, uint32_t *index) {
    double read = 0;
    if (!lb_json_double(value, &read) || read < 0 || read >= (double)limit || read > UINT32_MAX || read != floor(read))
        return false;
    *index = (uint32_t)read;
    return true;
}
