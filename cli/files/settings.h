// Settings files, on the command line.
#ifndef LIMBER_CLI_FILES_SETTINGS_H
#define LIMBER_CLI_FILES_SETTINGS_H

#include "common/options.h"
#include "limber/settings.h"

extern const option settings_option, prefix_option;
#define SETTINGS_OPTIONS &settings_option, &prefix_option

// Loads each file that --settings names, in order.
void load_settings(limber_prefs *prefs, const arguments *arguments);

// With the --prefix, if there is one. Prints a note on each unknown name.
void load_settings_file(limber_prefs *prefs, const char *path, const arguments *arguments);

// Copies the preferences that are set in `from`, and leaves the rest as they are.
void copy_prefs(limber_prefs *to, const limber_prefs *from);

#endif
