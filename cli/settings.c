// Settings files, on the command line.
#include "settings.h"

#include "terminal.h"

const option settings_option = {
    .name = "--settings", .value = "FILE", .help = "Load preferences from a JSON file. Repeatable."};
const option prefix_option = {
    .name = "--prefix", .value = "TEXT", .help = "What goes before each name in a settings file, such as client.vr."};

void load_settings(limber_prefs *prefs, const arguments *arguments) {
    limber_error error;
    size_t cursor = 0;
    for (const char *path; (path = option_next(arguments, &settings_option, &cursor));)
        require(limber_prefs_load_file(prefs, path, option_text(arguments, &prefix_option), &error), NULL, &error);
}
