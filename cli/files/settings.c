// Settings files, on the command line.
#include "files/settings.h"

#include "common/terminal.h"

const option settings_option = {
    .name = "--settings", .value = "FILE", .help = "Load preferences from a JSON file. Repeatable."};
const option prefix_option = {
    .name = "--prefix", .value = "TEXT", .help = "What goes before each name in a settings file, such as client.vr."};

static void load(limber_prefs *prefs, const char *path, const arguments *arguments, bool reports) {
    limber_error error;
    require(limber_prefs_load_file(prefs, path, option_text(arguments, &prefix_option), &error), NULL, &error);
    for (uint32_t i = 0; reports && limber_prefs_get_note(prefs, i); i++)
        print_note(path, limber_prefs_get_note(prefs, i));
}

void load_settings_file(limber_prefs *prefs, const char *path, const arguments *arguments) {
    load(prefs, path, arguments, true);
}

void load_settings(limber_prefs *prefs, const arguments *arguments) {
    static bool has_reported; // A command may load them again, for each clip or each of a capture's preferences.
    size_t cursor = 0;
    for (const char *path; (path = option_next(arguments, &settings_option, &cursor));)
        load(prefs, path, arguments, !has_reported);
    has_reported = true;
}

void copy_prefs(limber_prefs *to, const limber_prefs *from) {
    limber_pref_info info = {.size = sizeof info};
    float value = 0;
    for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++)
        if (limber_prefs_is_set(from, info.name) && limber_prefs_get(from, info.name, &value, NULL) == LIMBER_OK)
            limber_prefs_set(to, info.name, value, NULL);
}
