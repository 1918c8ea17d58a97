// Carries the keys that a newer Limber, or a person, added to a calibration's file. Each is stored as the hash of its
// object's path, the key, and the value as compact JSON. Both texts end with a NUL.
#include "io/calibration/file.h"

#include "util/hash.h"
#include "util/json_write.h"

#define ROOT_PATH FNV64_START

typedef struct unknown_key {
    uint64_t path;
    const char *key, *value;
} unknown_key;

static bool next_key(const unknown_keys *keys, size_t *offset, unknown_key *found) {
    if (!keys || *offset >= keys->size)
        return false;
    memcpy(&found->path, keys->bytes + *offset, sizeof found->path);
    found->key = keys->bytes + *offset + sizeof found->path;
    found->value = found->key + strlen(found->key) + 1;
    *offset = (size_t)(found->value - keys->bytes) + strlen(found->value) + 1;
    return true;
}

static uint64_t extend_path(uint64_t path, const char *step) {
    return fnv64_add(fnv64_add_text(path, step), 0);
}

static const char *text_at(const json *object, const char *key) {
    const char *text = lb_json_string(lb_json_get(object, key));
    return text ? text : "";
}

// Trackers and trims change places in their lists, so each goes by what identifies it.
static uint64_t path_of(uint64_t container, const json *item) {
    if (item->key)
        return extend_path(container, item->key);
    if (*text_at(item, "avatar"))
        return extend_path(extend_path(container, text_at(item, "avatar")), text_at(item, "role"));
    const char *serial = text_at(item, "serial");
    return extend_path(extend_path(container, serial), *serial ? "" : text_at(item, "runtime_role"));
}

// `keys` may be NULL.
// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth.
static void put_value(buffer *to, const char *key, const json *value, const unknown_keys *keys, uint64_t path) {
    bool is_object = value->type == JSON_OBJECT;
    if (!is_object && value->type != JSON_ARRAY) {
        lb_json_put_source(to, key, value->source);
        return;
    }
    (is_object ? lb_json_begin_object : lb_json_begin_array)(to, key);
    for (const json *item = value->items; item < value->items + value->count; item++)
        put_value(to, item->key, item, keys, path_of(path, item));
    unknown_key unknown;
    for (size_t offset = 0; is_object && next_key(keys, &offset, &unknown);)
        if (unknown.path == path && !lb_json_get(value, unknown.key))
            lb_json_put_source(to, unknown.key, span_of_text(unknown.value));
    (is_object ? lb_json_end_object : lb_json_end_array)(to);
}

void lb_unknown_keys_merge(const unknown_keys *keys, const json *known, buffer *to) {
    put_value(to, NULL, known, keys, ROOT_PATH);
}

static void append(unknown_keys *keys, const void *bytes, size_t count) {
    memcpy(keys->bytes + keys->size, bytes, count);
    keys->size += (uint32_t)count;
}

static void add_key(unknown_keys *keys, uint64_t path, const json *item, buffer *value) {
    unknown_key old;
    for (size_t offset = 0; next_key(keys, &offset, &old);)
        if (old.path == path && strcmp(old.key, item->key) == 0)
            return;
    value->size = 0;
    put_value(value, NULL, item, NULL, ROOT_PATH);
    lb_buffer_append_byte(value, '\0');
    size_t key_size = strlen(item->key) + 1;
    keys->has_overflowed = sizeof path + key_size + value->size > sizeof keys->bytes - keys->size;
    if (keys->has_overflowed || value->failed)
        return;
    append(keys, &path, sizeof path);
    append(keys, item->key, key_size);
    append(keys, value->bytes, value->size);
}

// NOLINTNEXTLINE(misc-no-recursion): only as deep as a record is.
static void gather(unknown_keys *keys, const json *given, const json *known, uint64_t path, buffer *scratch) {
    for (uint32_t i = 0; given->type == known->type && i < lb_json_count(given) && !keys->has_overflowed; i++) {
        const json *item = &given->items[i];
        const json *twin = item->key ? lb_json_get(known, item->key) : lb_json_at(known, i);
        if (twin)
            gather(keys, item, twin, path_of(path, twin), scratch);
        else if (item->key)
            add_key(keys, path, item, scratch);
    }
}

void lb_unknown_keys_gather(unknown_keys *keys, const json *file, const json *known, buffer *scratch) {
    gather(keys, file, known, ROOT_PATH, scratch);
}
