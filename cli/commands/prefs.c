// limber prefs: the table of preferences, for people, programs and the manual.
#include "commands/commands.h"
#include "common/terminal.h"
#include "files/settings.h"
#include "take/solver.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const option markdown_option = {.name = "--markdown", .help = "Print the manual's page."};
static const option save_option = {
    .name = "--save", .value = "FILE", .help = "Write what is set into a settings file, keeping all else in it."};
static const option unset_option = {
    .name = "--unset", .value = "NAME", .help = "Return a preference to its default, and save it no more. Repeatable."};

static bool describe(uint32_t index, limber_pref_info *info) {
    info->size = sizeof *info;
    return limber_prefs_describe(index, info) == LIMBER_OK;
}

// One of the words of `choices`.
static void print_choice(const limber_pref_info *info, int index) {
    const char *word = info->choices;
    for (; index > 0; index--)
        word += strcspn(word, "|") + 1;
    printf("%.*s", (int)strcspn(word, "|"), word);
}

static void print_choices(const limber_pref_info *info, const char *separator) {
    for (int index = 0; index <= (int)info->maximum; index++) {
        fputs(index ? separator : "", stdout);
        print_choice(info, index);
    }
}

static void print_value(const limber_pref_info *info, float value) {
    if (info->type == LIMBER_PREF_NUMBER)
        printf("%.4g%s%s", value, *info->unit ? " " : "", info->unit);
    else
        print_choice(info, (int)value);
}

static void print_range(const limber_pref_info *info) {
    if (info->type == LIMBER_PREF_NUMBER)
        printf("%g to %g", info->minimum, info->maximum);
    else
        print_choices(info, ", ");
}

static float value_of(const limber_prefs *prefs, const limber_pref_info *info) {
    float value = info->default_value;
    limber_prefs_get(prefs, info->name, &value, NULL);
    return value;
}

static void print_list(const limber_prefs *prefs) {
    limber_pref_info info;
    for (uint32_t i = 0; describe(i, &info); i++) {
        printf("%s = ", info.name);
        print_value(&info, value_of(prefs, &info));
        fputs(" (", stdout);
        print_range(&info);
        printf(")\n    %s\n", info.description);
    }
}

static void print_markdown(void) {
    puts("# Preferences\n\n"
         "Set one with `--set name=value` on the command line, with `limber_prefs_set` from C, or in a\n"
         "[settings file](settings.md).\n"
         "`make docs` writes this page from `src/base/prefs`.\n\n"
         "| Name | Default | Range | Meaning |\n"
         "|---|---|---|---|");
    limber_pref_info info;
    for (uint32_t i = 0; describe(i, &info); i++) {
        printf("| `%s` | ", info.name);
        print_value(&info, info.default_value);
        fputs(" | ", stdout);
        print_range(&info);
        printf(" | %s |\n", info.description);
    }
}

// With the fewest digits that read back as the same float.
static void print_json_number(const char *key, float value) {
    char text[32];
    int digits = 6;
    do
        snprintf(text, sizeof text, "%.*g", digits++, value);
    while (strtof(text, NULL) != value && digits <= 9);
    printf(", \"%s\": %s", key, text);
}

// As a settings file would hold it.
static void print_json_value(const char *key, const limber_pref_info *info, float value) {
    if (info->type == LIMBER_PREF_NUMBER) {
        print_json_number(key, value);
    } else if (info->type == LIMBER_PREF_SWITCH) {
        printf(", \"%s\": %s", key, value > 0 ? "true" : "false");
    } else {
        printf(", \"%s\": \"", key);
        print_choice(info, (int)value);
        putchar('"');
    }
}

static void print_json_range(const limber_pref_info *info) {
    if (info->type == LIMBER_PREF_NUMBER) {
        print_json_number("minimum", info->minimum);
        print_json_number("maximum", info->maximum);
    } else if (info->type == LIMBER_PREF_SWITCH) {
        fputs(", \"choices\": [false, true]", stdout);
    } else {
        fputs(", \"choices\": [\"", stdout);
        print_choices(info, "\", \"");
        fputs("\"]", stdout);
    }
}

static void print_json(const limber_prefs *prefs) {
    static const char *const types[] = {"number", "switch", "choice"};
    limber_pref_info info;
    for (uint32_t i = 0; describe(i, &info); i++) {
        printf("%s\n  {\"name\": \"%s\", \"type\": \"%s\", \"unit\": \"%s\"", i ? "," : "[", info.name,
               types[info.type], info.unit);
        print_json_value("value", &info, value_of(prefs, &info));
        print_json_value("default", &info, info.default_value);
        print_json_range(&info);
        fputs(", \"description\": ", stdout);
        print_json_string(stdout, info.description);
        putchar('}');
    }
    puts("\n]");
}

static void change_prefs(limber_prefs *prefs, const arguments *arguments) {
    limber_error error;
    load_settings(prefs, arguments);
    size_t cursor = 0;
    for (const char *name; (name = option_next(arguments, &unset_option, &cursor));)
        require(limber_prefs_unset(prefs, name, &error), NULL, &error);
    cursor = 0;
    for (const char *pair, *value; (pair = option_next(arguments, &set_option, &cursor));) {
        char *name = split_pair(&set_option, pair, &value);
        require(limber_prefs_set_text(prefs, name, value, &error), NULL, &error);
        free(name);
    }
}

// What the file already sets comes first, so that saving one change undoes no other.
static limber_prefs *start_from(const char *path, const arguments *arguments) {
    limber_prefs *prefs = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &prefs, &error), NULL, &error);
    struct stat found;
    if (path && stat(path, &found) == 0 && S_ISREG(found.st_mode))
        load_settings_file(prefs, path, arguments);
    return prefs;
}

static int run(const arguments *arguments) {
    bool json = option_given(arguments, &json_option), markdown = option_given(arguments, &markdown_option);
    if (json && markdown)
        die("choose one of --json and --markdown");
    const char *path = option_text(arguments, &save_option), *prefix = option_text(arguments, &prefix_option);
    limber_prefs *prefs = start_from(path, arguments);
    change_prefs(prefs, arguments);
    limber_error error;
    if (path) {
        hold_stops();
        require(limber_prefs_save_file(prefs, path, prefix, &error), NULL, &error);
        release_stops();
    }
    if (json)
        print_json(prefs);
    else if (markdown)
        print_markdown();
    else if (!path)
        print_list(prefs);
    limber_prefs_destroy(prefs);
    return EXIT_SUCCESS;
}

const command prefs_command = {
    .name = "prefs",
    .usage = "",
    .summary = "List the preferences, or check and write a settings file.",
    .details = "The commands that solve take any of them as --set NAME=VALUE.",
    .example = "--set body.yaw.rate=5 --save settings.json",
    .options = (const option *const[]){&json_option, &markdown_option, SETTINGS_OPTIONS, &set_option, &unset_option,
                                       &save_option, NULL},
    .run = run,
};
