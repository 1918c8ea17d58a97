// Loads and saves preferences, in memory and through files.
#include "limber/settings.h"

#include "base/error.h"
#include "base/prefs.h"
#include "io/file.h"
#include "io/number.h"
#include "io/settings.h"
#include "io/text_file.h"

// A value may be written as its own JSON type, or in quotes as a person would type it.
static limber_status apply(limber_prefs *prefs, const setting *entry, limber_error *error) {
    const json *value = entry->value;
    span text = value->type == JSON_STRING ? lb_trim((span){value->string, value->count}) : value->source;
    excerpt name = lb_excerpt(span_of_text(entry->name));
    double number = 0;
    if (lb_read_number(text, &number))
        return limber_prefs_set(prefs, name.text, (float)number, error);
    return limber_prefs_set_text(prefs, name.text, lb_excerpt(text).text, error);
}

static limber_status apply_all(limber_prefs *prefs, const settings_file *file, limber_error *error) {
    for (size_t i = 0; i < file->count; i++) {
        if (apply(prefs, &file->settings[i], error) == LIMBER_OK)
            continue;
        lb_error_prefix(error, "line %zu: ", lb_line_at(file->text, settings_offset(file, file->settings[i].value)));
        if (error)
            error->status = LIMBER_ERROR_FORMAT;
        return LIMBER_ERROR_FORMAT;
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
        lb_prefs_copy(prefs, draft);
    limber_prefs_destroy(draft);
    lb_settings_close(&file);
    return status;
}

static limber_status write_into(const limber_prefs *prefs, span old, const char *prefix, buffer *to,
                                limber_error *error) {
    settings_file file;
    limber_status status = lb_settings_open(&file, old, prefix, to->allocator, error);
    buffer narrow = {.allocator = to->allocator};
    if (status == LIMBER_OK)
        lb_settings_write(&file, prefs, file.encoding == TEXT_NARROW ? to : &narrow);
    lb_append_utf16(to, span_of_buffer(&narrow), file.encoding); // The file may be a host's, so it stays as it was.
    status = to->failed || narrow.failed ? FAIL_MEMORY(error) : status;
    lb_buffer_free(&narrow);
    lb_settings_close(&file);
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
    limber_status status = lb_file_is_absent(path) ? LIMBER_OK : lb_file_read_small(path, &old, error);
    if (status == LIMBER_OK)
        status = write_into(prefs, span_of_buffer(&old), prefix, &text, error);
    if (status == LIMBER_OK)
        status = lb_file_replace(path, span_of_buffer(&text), text.allocator, error);
    lb_buffer_free(&old);
    return lb_file_finish(status, path, &text, error);
}
