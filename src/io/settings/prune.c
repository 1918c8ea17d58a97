// Takes out of a settings file's text the preferences that are not set, each with its comma, and with its line if
// nothing else is on that.
#include "io/settings/settings.h"

#include "base/prefs.h"
#include "util/text_file.h"

// A quote within a key has a backslash before it, and the one that opens the key never has.
static size_t key_start(const char *plain, size_t value_start) {
    size_t at = value_start - 1;
    while (plain[at] != '"')
        at--;
    do
        at--;
    while (plain[at] != '"' || plain[at - 1] == '\\');
    return at;
}

// `is_cut` has a byte for each of the text's. An object's last item takes the comma before it, so that strict JSON
// stays strict.
static void cut_item(const settings_file *file, const json *value, char *is_cut) {
    const char *plain = file->plain.bytes;
    size_t start = key_start(plain, settings_offset(file, value));
    size_t end = settings_offset(file, value) + value->source.size, comma = end;
    memset(is_cut + start, true, end - start);
    while (is_space(plain[comma]))
        comma++;
    if (plain[comma] == ',') {
        for (is_cut[comma++] = true; file->text.bytes[comma] == ' '; comma++)
            is_cut[comma] = true;
        return;
    }
    comma = start;
    while (is_cut[comma] || is_space(plain[comma]))
        comma--;
    is_cut[comma] = (char)(plain[comma] == ',');
}

// Returns where the next line starts.
static size_t copy_line(span text, size_t start, const char *is_cut, buffer *to) {
    size_t end = start;
    bool has_cut = false, has_words = false;
    for (; end < text.size && (is_cut[end] || !is_line_end(text.bytes[end])); end++) {
        has_cut = has_cut || is_cut[end];
        has_words = has_words || !(is_cut[end] || is_space(text.bytes[end]));
    }
    end += span_starts_with(span_after(text, end), "\r\n") ? 2 : end < text.size;
    for (size_t i = start; i < end && (has_words || !has_cut); i++)
        if (!is_cut[i])
            lb_buffer_append_byte(to, text.bytes[i]);
    return end;
}

void lb_settings_prune(const settings_file *file, const limber_prefs *prefs, buffer *to) {
    buffer marks = {.allocator = to->allocator};
    char *is_cut = lb_buffer_extend(&marks, file->text.size + 1);
    if (!is_cut) {
        to->failed = true;
        return;
    }
    for (size_t i = 0; i < file->count; i++)
        if (lb_prefs_has(file->settings[i].name) && !limber_prefs_is_set(prefs, file->settings[i].name))
            cut_item(file, file->settings[i].value, is_cut);
    for (size_t start = 0; start < file->text.size;)
        start = copy_line(file->text, start, is_cut, to);
    lb_buffer_free(&marks);
}
