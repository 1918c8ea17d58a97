// Fills a bank from files: an avatar's clips, and a state map's JSON.
#include "animate/bank.h"
#include "base/error.h"
#include "limber/io.h"
#include "util/file.h"
#include "util/json.h"
#include "util/text_file.h"

#define REFUSE(error, ...) FAIL(error, LIMBER_ERROR_FORMAT, __VA_ARGS__)

enum { MAP_VERSION = 1 };

// ---- Clips ----

static limber_status add_avatars_clip(limber_bank *bank, const limber_avatar *avatar, uint32_t index, buffer *name,
                                      const limber_retarget_options *options, limber_error *error) {
    lb_buffer_append_text(name, limber_avatar_get_clip_name(avatar, index));
    lb_buffer_append_byte(name, '\0');
    if (name->failed)
        return FAIL_MEMORY(error);
    limber_clip *clip = NULL;
    TRY(limber_avatar_read_clip(avatar, index, &clip, error));
    limber_status status = limber_bank_add_clip(bank, name->bytes, clip, options, error);
    limber_clip_destroy(clip);
    return status;
}

limber_status limber_bank_add_avatar(limber_bank *bank, const limber_avatar *avatar, const char *prefix,
                                     const limber_retarget_options *options, limber_error *error) {
    int32_t before = bank->count;
    buffer name = {.allocator = &bank->allocator};
    limber_status status = LIMBER_OK;
    for (uint32_t i = 0; i < limber_avatar_get_clip_count(avatar) && status == LIMBER_OK; i++) {
        name.size = 0;
        lb_buffer_append_text(&name, prefix ? prefix : "");
        status = add_avatars_clip(bank, avatar, i, &name, options, error);
    }
    lb_buffer_free(&name);
    if (status != LIMBER_OK)
        lb_bank_truncate(bank, before);
    return status;
}

// ---- The map ----

typedef struct state_map {
    bool is_given[LIMBER_MOVEMENT_COUNT];
    const char *names[LIMBER_MOVEMENT_COUNT];
    float speeds[LIMBER_MOVEMENT_COUNT];
} state_map;

static excerpt key_of(const json *item) {
    return lb_excerpt(span_of_text(item->key));
}

static bool has_key(const json *item, const char *key) {
    return span_is(span_of_text(item->key), key);
}

// "fast_run", "fast run" and "fastRun" are all one.
static bool names_state(const char *key, const char *name) {
    for (;; key++, name++) {
        key += strspn(key, " _-");
        name += strspn(name, "_");
        if (lower_case(*key) != *name || !*name)
            return !*key && !*name;
    }
}

static limber_status read_name(const json *value, const char **name, limber_error *error) {
    *name = lb_json_string(value);
    if (value->type != JSON_NULL && !(*name && **name))
        return REFUSE(error, "it must be a clip's name in quotes, or null");
    if (*name && !lb_is_utf8(span_of_text(*name))) // It would match no clip.
        return REFUSE(error, "the clip's name is not UTF-8; save the file as UTF-8");
    return LIMBER_OK;
}

static limber_status read_mapping(const json *value, const char **name, float *speed, limber_error *error) {
    *speed = MEASURED_SPEED;
    if (value->type != JSON_OBJECT)
        return read_name(value, name, error);
    bool has_clip = false;
    for (uint32_t i = 0; i < value->count; i++) {
        const json *item = lb_json_at(value, i);
        has_clip = has_clip || has_key(item, "clip");
        if (has_key(item, "clip"))
            TRY(read_name(item, name, error));
        else if (!has_key(item, "speed"))
            return REFUSE(error, "\"%s\" is not \"clip\" or \"speed\"", key_of(item).text);
        else if (!lb_json_float(item, speed) || *speed < 0)
            return REFUSE(error, "\"speed\" must be a number of metres a second, or 0");
    }
    return has_clip ? LIMBER_OK : REFUSE(error, "it has no \"clip\"");
}

static limber_status read_state(const json *item, state_map *map, limber_error *error) {
    limber_movement movement = 0;
    while (is_movement(movement) && !names_state(item->key, limber_movement_name(movement)))
        movement++;
    if (!is_movement(movement))
        return REFUSE(error, "the states are idle, walk, run, fast_run, airborne, swim, climb, crouch, sneak and dash");
    if (map->is_given[movement])
        return REFUSE(error, "that state is mapped twice");
    map->is_given[movement] = true;
    return read_mapping(item, &map->names[movement], &map->speeds[movement], error);
}

static limber_status read_map(span text, const json *root, state_map *map, limber_error *error) {
    const json *stated = lb_json_get(root, "version");
    uint32_t version = 0;
    if (!lb_json_index(stated, UINT32_MAX, &version) || version == 0)
        return REFUSE(error, "a state map needs \"version\": %d", MAP_VERSION);
    if (version > MAP_VERSION)
        return FAIL_NEWER(error, "this state map is", version, MAP_VERSION);
    const json *states = lb_json_get(root, "states");
    if (!states || states->type != JSON_OBJECT)
        return REFUSE(error, "a state map needs \"states\", an object such as {\"walk\": \"Walk_Loop\"}");
    for (uint32_t i = 0; i < states->count; i++) {
        const json *item = lb_json_at(states, i);
        limber_status status = read_state(item, map, error);
        if (status != LIMBER_OK) {
            lb_error_prefix(error, "line %zu: \"%s\": ", lb_line_at(text, (size_t)(item->source.bytes - text.bytes)),
                            key_of(item).text);
            return status;
        }
    }
    return LIMBER_OK;
}

limber_status limber_bank_load_map(limber_bank *bank, const void *bytes, size_t count, limber_error *error) {
    if (!bytes || count == 0)
        return REFUSE(error, "the state map is empty");
    span text = {bytes, count};
    buffer decoded = {.allocator = &bank->allocator};
    json_document document = {0};
    state_map map = {0};
    limber_status status = lb_decode_small_file(&text, &decoded, error);
    if (status == LIMBER_OK)
        status = lb_json_parse(text, &bank->allocator, &document, error);
    if (status == LIMBER_OK)
        status = read_map(text, document.root, &map, error);
    if (status == LIMBER_OK)
        status = lb_bank_set_map(bank, map.names, map.speeds, error);
    lb_json_free(&document, &bank->allocator);
    lb_buffer_free(&decoded);
    return status;
}

limber_status limber_bank_load_map_file(limber_bank *bank, const char *path, limber_error *error) {
    if (!path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the state map's path is NULL");
    buffer text = {.allocator = &bank->allocator};
    limber_status status = lb_file_read_small(path, &text, error);
    if (status == LIMBER_OK)
        status = limber_bank_load_map(bank, text.bytes, text.size, error);
    return lb_file_finish(status, path, &text, error);
}
