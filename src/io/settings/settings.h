// A settings file: which of its values are Limber's, and where in its text they lie.
#ifndef LIMBER_IO_SETTINGS_SETTINGS_H
#define LIMBER_IO_SETTINGS_SETTINGS_H

#include "util/json.h"
#include "util/unicode.h"

enum { SETTINGS_VERSION = 1, LONGEST_PREFIX = 127, LONGEST_SETTING = 126 };
#define PREFIX_ENDINGS "._-:/"

typedef struct setting {
    char name[LONGEST_SETTING + 2]; // Without the prefix. One that fills it has been cut short.
    const json *value;
} setting;

typedef struct settings_file {
    const limber_allocator *allocator;
    char prefix[LONGEST_PREFIX + 2];
    text_encoding encoding;
    span text; // As given, or in `decoded` if that was in UTF-16.
    buffer decoded;
    buffer plain; // The same with spaces for its comments. The document points into this.
    json_document document;

    setting *settings; // All under the prefix but the version, in the file's order.
    size_t count, capacity;
    const json *version; // May be NULL.

    const json *home;   // The innermost object that the prefix leads into, for new settings. NULL for empty text.
    size_t home_length; // How much of the prefix leads there.
} settings_file;

// Refuses damaged JSON, another format and a newer version. Empty text is an empty object. Close the file even if this
// fails.
limber_status lb_settings_open(settings_file *file, span text, const char *prefix, const limber_allocator *allocator,
                               limber_error *error);
void lb_settings_close(settings_file *file);

// Appends the file's text without the preferences that are not set.
void lb_settings_prune(const settings_file *file, const limber_prefs *prefs, buffer *to);

// Appends the text of a file that has been pruned, with every set preference and every unknown name written into it.
void lb_settings_write(const settings_file *file, const limber_prefs *prefs, buffer *to);

// Where in the text a value starts.
static inline size_t settings_offset(const settings_file *file, const json *value) {
    return (size_t)(value->source.bytes - file->plain.bytes);
}

#endif
