// Loads and saves preferences, in memory and through files.
#include "limber/settings.h"

#include "base/error.h"
#include "base/prefs.h"
#include "io/settings/settings.h"
#include "io/stream.h"
#include "util/file.h"
#include "util/number.h"
#include "util/text_file.h"

#include <stdio.h>

enum { MOST_UNKNOWN = 1000 }; // Names in one file. Each takes a search of the table for its nearest.

static size_t line_of(const settings_file *file, const setting *entry) {
    return lb_line_at(file->text, settings_offset(file, entry->value));
}

// A value may be written as its own JSON type, or in quotes as a person would type it.
static limber_status apply(limber_prefs *prefs, const settings_file *file, const setting *entry, limber_error *error) {
    const json *value = entry->value;
    span text = value->type == JSON_STRING ? lb_trim((span){value->string, value->count}) : value->source;
    double number = 0;
    limber_error cause;
    limber_status status = lb_read_number(text, &number)
                               ? limber_prefs_set(prefs, entry->name, (float)number, &cause)
                               : limber_prefs_set_text(prefs, entry->name, lb_excerpt(text).text, &cause);
    if (status != LIMBER_OK)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: %s", line_of(file, entry), cause.message);
    return LIMBER_OK;
}

static limber_status keep_unknown(limber_prefs *prefs, const setting *entry, size_t line, limber_error *error) {
    excerpt shown = lb_excerpt(span_of_text(entry->name));
    if (strlen(entry->name) > LONGEST_SETTING)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: there is no preference \"%s\", and no name is over %d bytes",
                    line, shown.text, LONGEST_SETTING);
    limber_error cause = {0};
    float unused = 0;
    (void)limber_prefs_get(prefs, shown.text, &unused, &cause);
    char note[sizeof cause.message];
    (void)snprintf(note, sizeof note, "Line %zu has no effect: %.400s.", line, cause.message);
    span value = entry->value->source;
    return lb_prefs_add_unknown(prefs, entry->name, value.bytes, value.size, note, error);
}

// A file whose only preferences are under a prefix was meant to be loaded with that prefix.
static limber_status check_prefix(const settings_file *file, limber_error *error) {
    for (size_t i = 0; i < file->count; i++)
        if (lb_prefs_has(file->settings[i].name))
            return LIMBER_OK;
    for (size_t i = 0; i < file->count && i < MOST_UNKNOWN; i++) {
        const char *name = file->settings[i].name;
        for (const char *rest = name; (rest = strpbrk(rest, PREFIX_ENDINGS));)
            if (lb_prefs_has(++rest))
                return FAIL(error, LIMBER_ERROR_FORMAT,
                            "line %zu: there is no preference \"%s\"; this file needs the prefix \"%s%s\"",
                            line_of(file, &file->settings[i]), lb_excerpt(span_of_text(name)).text, file->prefix,
                            lb_excerpt((span){name, (size_t)(rest - name)}).text);
    }
    return LIMBER_OK;
}

static limber_status apply_all(limber_prefs *prefs, const settings_file *file, limber_error *error) {
    TRY(check_prefix(file, error));
    size_t unknown_count = 0, line = 1, counted = 0;
    for (size_t i = 0; i < file->count; i++) {
        const setting *entry = &file->settings[i];
        if (lb_prefs_has(entry->name)) {
            TRY(apply(prefs, file, entry, error));
            continue;
        }
        if (++unknown_count > MOST_UNKNOWN)
            return FAIL(error, LIMBER_ERROR_FORMAT, "over %d names are no preference's; a host's file needs a prefix",
                        MOST_UNKNOWN);
        size_t offset = settings_offset(file, entry->value);
        line += lb_line_at(span_after(file->text, counted), offset - counted) - 1;
        counted = offset;
        TRY(keep_unknown(prefs, entry, line, error));
    }
    return LIMBER_OK;
}

static limber_status check_arguments(const limber_prefs *prefs, const void *bytes, size_t count, limber_error *error) {
    if (!prefs)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "prefs is NULL");
    return !bytes && count > 0 ? FAIL(error, LIMBER_ERROR_ARGUMENT, "count is set, but bytes is NULL") : LIMBER_OK;
}

limber_status limber_prefs_load(limber_prefs *prefs, const void *bytes, size_t count, const char *prefix,
                                limber_error *error) {
    TRY(check_arguments(prefs, bytes, count, error));
    settings_file file;
    limber_prefs *draft = NULL;
    limber_status status = lb_settings_open(&file, (span){bytes, count}, prefix, lb_prefs_allocator(prefs), error);
    if (status == LIMBER_OK)
        status = limber_prefs_create(lb_prefs_allocator(prefs), &draft, error);
    if (status == LIMBER_OK) {
        lb_prefs_copy(draft, prefs);
        status = apply_all(draft, &file, error);
    }
    if (status == LIMBER_OK)
        lb_prefs_take(prefs, draft);
    limber_prefs_destroy(draft);
    lb_settings_close(&file);
    return status;
}

const char *limber_prefs_get_note(const limber_prefs *prefs, uint32_t index) {
    for (const unknown_pref *unknown = lb_prefs_unknown(prefs); unknown; unknown = unknown->next)
        if (unknown->note && index-- == 0)
            return unknown->note;
    return NULL;
}

// A host that could not load a file for one bad value has none of its others, so saving would take them all out.
static limber_status check_loadable(const settings_file *file, const limber_prefs *prefs, limber_error *error) {
    limber_prefs *trial = NULL;
    limber_status status = limber_prefs_create(lb_prefs_allocator(prefs), &trial, error);
    for (size_t i = 0; i < file->count && status == LIMBER_OK; i++)
        if (lb_prefs_has(file->settings[i].name))
            status = apply(trial, file, &file->settings[i], error);
    limber_prefs_destroy(trial);
    return status;
}

// The file may be a host's, so it keeps its encoding.
static limber_status write_pruned(const limber_prefs *prefs, span pruned, const char *prefix, text_encoding encoding,
                                  buffer *to, limber_error *error) {
    settings_file file;
    limber_status status = lb_settings_open(&file, pruned, prefix, to->allocator, error);
    buffer narrow = {.allocator = to->allocator};
    if (status == LIMBER_OK)
        lb_settings_write(&file, prefs, encoding == TEXT_BYTES ? to : &narrow);
    lb_append_utf16(to, span_of_buffer(&narrow), encoding);
    status = to->failed || narrow.failed ? FAIL_MEMORY(error) : status;
    lb_buffer_free(&narrow);
    lb_settings_close(&file);
    return status;
}

static limber_status write_into(const limber_prefs *prefs, span old, const char *prefix, buffer *to,
                                limber_error *error) {
    settings_file file;
    buffer pruned = {.allocator = to->allocator};
    limber_status status = lb_settings_open(&file, old, prefix, to->allocator, error);
    if (status == LIMBER_OK)
        status = check_loadable(&file, prefs, error);
    if (status == LIMBER_OK)
        lb_settings_prune(&file, prefs, &pruned);
    status = pruned.failed ? FAIL_MEMORY(error) : status;
    if (status == LIMBER_OK)
        status = write_pruned(prefs, span_of_buffer(&pruned), prefix, file.encoding, to, error);
    lb_settings_close(&file);
    lb_buffer_free(&pruned);
    return status;
}

limber_status limber_prefs_save(const limber_prefs *prefs, const void *bytes, size_t count, const char *prefix,
                                const limber_stream_out *stream, limber_error *error) {
    TRY(check_arguments(prefs, bytes, count, error));
    if (!stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the stream has no write function");
    buffer text = {.allocator = lb_prefs_allocator(prefs)};
    limber_status status = write_into(prefs, (span){bytes, count}, prefix, &text, error);
    if (status == LIMBER_OK)
        status = lb_buffer_flush(&text, stream, error);
    lb_buffer_free(&text);
    return status;
}

limber_status limber_prefs_load_file(limber_prefs *prefs, const char *path, const char *prefix, limber_error *error) {
    if (!prefs || !path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "prefs or the settings' path is NULL");
    buffer text = {.allocator = lb_prefs_allocator(prefs)};
    limber_status status = lb_file_read_small(path, &text, error);
    if (status == LIMBER_OK)
        status = limber_prefs_load(prefs, text.bytes, text.size, prefix, error);
    return lb_file_finish(status, path, &text, error);
}

limber_status limber_prefs_save_file(const limber_prefs *prefs, const char *path, const char *prefix,
                                     limber_error *error) {
    if (!prefs || !path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "prefs or the settings' path is NULL");
    buffer old = {.allocator = lb_prefs_allocator(prefs)}, text = old;
    limber_status status = lb_file_read_replaced(path, &old, error);
    if (status == LIMBER_OK)
        status = write_into(prefs, span_of_buffer(&old), prefix, &text, error);
    if (status == LIMBER_OK)
        status = lb_file_replace(path, span_of_buffer(&text), error);
    lb_buffer_free(&old);
    return lb_file_finish(status, path, &text, error);
}
