// Writes preferences into a settings file's text. Values are changed where they stand and missing ones are added, so
// that a host's keys, and a person's comments and layout, stay as they were.
#include "io/settings/settings.h"

#include "base/prefs.h"
#include "util/json_write.h"
#include "util/number.h"
#include "util/text_file.h"

typedef struct editor {
    const settings_file *file;
    const limber_prefs *prefs;
    buffer *to;
    size_t copied; // How much of the old text has been dealt with.
    const char *line_end;
    span indent;   // Of the home's items. Empty if they do not start their lines.
    bool is_first; // The home has no item yet, or has a comma after its last.
} editor;

static bool describe(uint32_t index, limber_pref_info *info) {
    info->size = sizeof *info;
    return limber_prefs_describe(index, info) == LIMBER_OK;
}

static void copy_up_to(editor *edit, size_t offset) {
    if (offset > edit->copied)
        lb_buffer_append(edit->to, (span){edit->file->text.bytes + edit->copied, offset - edit->copied});
    edit->copied = offset;
}

static void write_value(const editor *edit, const limber_pref_info *info) {
    float value = 0;
    (void)limber_prefs_get(edit->prefs, info->name, &value, NULL);
    if (info->type == LIMBER_PREF_NUMBER) {
        lb_write_float(edit->to, value);
    } else if (info->type == LIMBER_PREF_SWITCH) {
        lb_buffer_append_text(edit->to, value > 0 ? "true" : "false");
    } else {
        const char *word = info->choices;
        for (int32_t i = 0; i < (int32_t)value; i++)
            word += strcspn(word, "|") + 1;
        lb_buffer_append_byte(edit->to, '"');
        lb_buffer_append(edit->to, (span){word, strcspn(word, "|")});
        lb_buffer_append_byte(edit->to, '"');
    }
}

// Rewrites the values that lie between what is copied and `end`. A name that is no preference's is left as it is.
static void replace_values(editor *edit, size_t end) {
    for (size_t i = 0; i < edit->file->count; i++) {
        const setting *old = &edit->file->settings[i];
        size_t offset = settings_offset(edit->file, old->value);
        limber_pref_info info;
        for (uint32_t index = 0; offset >= edit->copied && offset < end && describe(index, &info); index++) {
            if (strcmp(info.name, old->name) != 0)
                continue;
            copy_up_to(edit, offset);
            write_value(edit, &info);
            edit->copied += old->value->source.size;
        }
    }
    copy_up_to(edit, end);
}

static bool has_setting(const settings_file *file, const char *name) {
    for (size_t i = 0; i < file->count; i++)
        if (strcmp(file->settings[i].name, name) == 0)
            return true;
    return false;
}

static bool is_missing(const editor *edit, const char *name) {
    return limber_prefs_is_set(edit->prefs, name) && !has_setting(edit->file, name);
}

static bool lacks_any(const editor *edit) {
    limber_pref_info info;
    for (uint32_t index = 0; describe(index, &info); index++)
        if (is_missing(edit, info.name))
            return true;
    for (const unknown_pref *unknown = lb_prefs_unknown(edit->prefs); unknown; unknown = unknown->next)
        if (!has_setting(edit->file, unknown->name))
            return true;
    return !edit->file->version;
}

static void add_key(editor *edit, const char *name) {
    lb_buffer_append_text(edit->to, edit->is_first ? "" : ",");
    lb_buffer_append_text(edit->to, edit->line_end);
    lb_buffer_append(edit->to, edit->indent.size > 0 ? edit->indent : span_of_text("  "));
    lb_buffer_append_byte(edit->to, '"');
    lb_json_escape(edit->to, edit->file->prefix + edit->file->home_length);
    lb_json_escape(edit->to, name);
    lb_buffer_append_text(edit->to, "\": ");
    edit->is_first = false;
}

static void add_missing(editor *edit) {
    if (!edit->file->version) {
        add_key(edit, "version");
        lb_write_decimals(edit->to, SETTINGS_VERSION, 0);
    }
    limber_pref_info info;
    for (uint32_t index = 0; describe(index, &info); index++) {
        if (is_missing(edit, info.name)) {
            add_key(edit, info.name);
            write_value(edit, &info);
        }
    }
    for (const unknown_pref *unknown = lb_prefs_unknown(edit->prefs); unknown; unknown = unknown->next) {
        if (!has_setting(edit->file, unknown->name)) {
            add_key(edit, unknown->name);
            lb_buffer_append_text(edit->to, unknown->value);
        }
    }
}

// Steps back from `end` over spaces.
static size_t end_of_words(const char *text, size_t end) {
    while (end > 0 && is_space(text[end - 1]))
        end--;
    return end;
}

// The spaces that start the line which holds `offset`.
static span indent_at(span text, size_t offset) {
    size_t start = offset, size = 0;
    while (start > 0 && !is_line_end(text.bytes[start - 1]))
        start--;
    while (start + size < offset && is_space(text.bytes[start + size]))
        size++;
    return (span){text.bytes + start, size};
}

// The comma goes right after the last item, and the new items after any comment that follows it.
static void add_to_home(editor *edit) {
    const settings_file *file = edit->file;
    size_t brace = settings_offset(file, file->home) + file->home->source.size - 1;
    size_t items_end = end_of_words(file->plain.bytes, brace), comments_end = end_of_words(file->text.bytes, brace);
    edit->indent = indent_at(file->text, items_end);
    replace_values(edit, items_end);
    if (!strchr("{,", file->plain.bytes[items_end - 1]))
        lb_buffer_append_byte(edit->to, ',');
    copy_up_to(edit, comments_end);
    add_missing(edit);
    if (comments_end == brace)
        lb_buffer_append_text(edit->to, edit->line_end);
}

static void add_object(editor *edit) {
    copy_up_to(edit, edit->file->text.size);
    if (lb_trim(lb_skip_byte_order_mark(edit->file->text)).size > 0)
        lb_buffer_append_text(edit->to, edit->line_end); // The text may end within a comment.
    lb_buffer_append_byte(edit->to, '{');
    add_missing(edit);
    lb_buffer_append_text(edit->to, edit->line_end);
    lb_buffer_append_byte(edit->to, '}');
    lb_buffer_append_text(edit->to, edit->line_end);
}

void lb_settings_write(const settings_file *file, const limber_prefs *prefs, buffer *to) {
    bool is_from_windows = file->text.size > 0 && memchr(file->text.bytes, '\r', file->text.size);
    editor edit = {
        .file = file, .prefs = prefs, .to = to, .line_end = is_from_windows ? "\r\n" : "\n", .is_first = true};
    if (!file->home)
        add_object(&edit);
    else if (lacks_any(&edit))
        add_to_home(&edit);
    replace_values(&edit, file->text.size);
}
