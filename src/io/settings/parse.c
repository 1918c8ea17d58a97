// Finds Limber's values in a settings file, whose names may be flat, nested or some of each.
#include "io/settings/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "util/text_file.h"

#include <stdio.h>

// The keys that lead to a value, joined by dots.
typedef struct key_path {
    char text[LONGEST_PREFIX + sizeof((setting *)0)->name + 2];
} key_path;

static limber_status take_prefix(settings_file *file, const char *prefix, limber_error *error) {
    size_t length = prefix ? strlen(prefix) : 0;
    if (length > LONGEST_PREFIX)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the prefix is longer than %d bytes", LONGEST_PREFIX);
    if (length == 0)
        return LIMBER_OK;
    memcpy(file->prefix, prefix, length);
    if (!strchr(PREFIX_ENDINGS, prefix[length - 1]))
        file->prefix[length] = '.';
    return LIMBER_OK;
}

// The size of the comment that `text` starts with: 0 if there is none, or if it never ends.
static size_t comment_size(span text) {
    size_t size = 2;
    if (span_starts_with(text, "//")) {
        while (size < text.size && !is_line_end(text.bytes[size]))
            size++;
        return size;
    }
    if (span_starts_with(text, "/*"))
        for (; size < text.size; size++)
            if (span_starts_with(span_after(text, size), "*/"))
                return size + 2;
    return 0;
}

// Every other byte keeps its place and its line.
static void blank_comments(buffer *text) {
    bool is_in_string = false;
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string) {
            i += text->bytes[i] == '\\';
        } else if (text->bytes[i] == '/') {
            size_t size = comment_size(span_after(span_of_buffer(text), i));
            if (size == 0)
                return; // The parser will refuse it.
            for (char *c = text->bytes + i; c < text->bytes + i + size; c++)
                *c = (char)(is_line_end(*c) ? *c : ' ');
        }
    }
}

static limber_status add_setting(settings_file *file, const char *name, const json *value, limber_error *error) {
    if (strcmp(name, "version") == 0) {
        file->version = value;
        return LIMBER_OK;
    }
    setting *grown = lb_grow(file->allocator, file->settings, &file->capacity, file->count + 1, sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    file->settings = grown;
    setting *added = &grown[file->count++];
    (void)snprintf(added->name, sizeof added->name, "%.*s", (int)sizeof added->name - 1, name);
    added->value = value;
    return LIMBER_OK;
}

// `path` leads to the object in its first `length` bytes.
// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth.
static limber_status gather(settings_file *file, const json *object, key_path *path, size_t length,
                            limber_error *error) {
    size_t prefix_length = strlen(file->prefix);
    if (length <= prefix_length && length >= file->home_length && memcmp(path->text, file->prefix, length) == 0) {
        file->home = object;
        file->home_length = length;
    }
    for (const json *item = object->items; item < object->items + object->count; item++) {
        bool is_group = item->type == JSON_OBJECT;
        (void)snprintf(path->text + length, sizeof path->text - length, "%s%s", item->key, is_group ? "." : "");
        if (is_group)
            TRY(gather(file, item, path, strlen(path->text), error));
        else if (strncmp(path->text, file->prefix, prefix_length) == 0)
            TRY(add_setting(file, path->text + prefix_length, item, error));
    }
    return LIMBER_OK;
}

static limber_status check_version(const settings_file *file, limber_error *error) {
    if (!file->version)
        return LIMBER_OK;
    json stated = *file->version;
    if (stated.type == JSON_STRING) // Like any other value, it may be in quotes.
        stated = (json){.type = JSON_NUMBER, .source = {stated.string, stated.count}};
    uint32_t version = 0;
    if (!lb_json_index(&stated, UINT32_MAX, &version) || version == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: \"%sversion\" must be a whole number, from 1",
                    lb_line_at(file->text, settings_offset(file, file->version)), file->prefix);
    if (version > SETTINGS_VERSION)
        return FAIL_NEWER(error, "these settings are", version, SETTINGS_VERSION);
    return LIMBER_OK;
}

// Unknown names are no fault, so without this a calibration or an avatar would pass for settings.
static limber_status check_format(const settings_file *file, limber_error *error) {
    const json *root = file->document.root;
    if (root->type != JSON_OBJECT)
        return FAIL(error, LIMBER_ERROR_FORMAT, "settings must be a JSON object, such as {\"body.yaw.rate\": 3}");
    const char *format = lb_json_string(lb_json_get(root, "format"));
    if (*file->prefix)
        return LIMBER_OK;
    if (format && span_starts_with(span_of_text(format), "limber-") && strcmp(format, "limber-settings") != 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a settings file: its \"format\" is \"%s\"",
                    lb_excerpt(span_of_text(format)).text);
    if (lb_json_get(lb_json_get(root, "asset"), "version"))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a settings file, but a glTF model");
    return LIMBER_OK;
}

limber_status lb_settings_open(settings_file *file, span text, const char *prefix, const limber_allocator *allocator,
                               limber_error *error) {
    *file = (settings_file){.allocator = allocator, .encoding = lb_encoding_of(text), .text = text};
    file->decoded.allocator = file->plain.allocator = allocator;
    TRY(take_prefix(file, prefix, error));
    TRY(lb_decode_small_file(&file->text, &file->decoded, error));
    lb_buffer_append(&file->plain, file->text);
    blank_comments(&file->plain);
    if (file->plain.failed)
        return FAIL_MEMORY(error);
    span plain = span_of_buffer(&file->plain);
    if (lb_trim(lb_skip_byte_order_mark(plain)).size == 0)
        return LIMBER_OK;

    TRY(lb_json_parse(plain, allocator, &file->document, error));
    TRY(check_format(file, error));
    key_path path = {{0}};
    TRY(gather(file, file->document.root, &path, 0, error));
    return check_version(file, error);
}

void lb_settings_close(settings_file *file) {
    lb_free(file->allocator, file->settings);
    lb_json_free(&file->document, file->allocator);
    lb_buffer_free(&file->plain);
    lb_buffer_free(&file->decoded);
}
