// limber prefs: the table of preferences, for people, programs and the manual.
#include "commands/commands.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

static const option markdown_option = {.name = "--markdown", .help = "Print the manual's page."};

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

static void print_default(const limber_pref_info *info) {
    if (info->type == LIMBER_PREF_NUMBER)
        printf("%.4g%s%s", info->default_value, *info->unit ? " " : "", info->unit);
    else
        print_choice(info, (int)info->default_value);
}

static void print_range(const limber_pref_info *info) {
    if (info->type == LIMBER_PREF_NUMBER)
        printf("%g to %g", info->minimum, info->maximum);
    else
        print_choices(info, ", ");
}

static void print_list(void) {
    limber_pref_info info;
    for (uint32_t i = 0; describe(i, &info); i++) {
        printf("%s = ", info.name);
        print_default(&info);
        fputs(" (", stdout);
        print_range(&info);
        printf(")\n    %s\n", info.description);
    }
}

static void print_markdown(void) {
    puts("# Preferences\n\n"
         "Set one with `--set name=value` on the command line, or with `limber_prefs_set` from C.\n"
         "`make docs` writes this page from `src/base/prefs`.\n\n"
         "| Name | Default | Range | Meaning |\n"
         "|---|---|---|---|");
    limber_pref_info info;
    for (uint32_t i = 0; describe(i, &info); i++) {
        printf("| `%s` | ", info.name);
        print_default(&info);
        fputs(" | ", stdout);
        print_range(&info);
        printf(" | %s |\n", info.description);
    }
}

static void print_json_values(const limber_pref_info *info) {
    if (info->type == LIMBER_PREF_NUMBER) {
        printf("\"type\": \"number\", \"unit\": \"%s\", \"default\": %.8g, \"minimum\": %.8g, \"maximum\": %.8g",
               info->unit, info->default_value, info->minimum, info->maximum);
    } else if (info->type == LIMBER_PREF_SWITCH) {
        printf("\"type\": \"switch\", \"default\": %s", info->default_value > 0 ? "true" : "false");
    } else {
        fputs("\"type\": \"choice\", \"default\": \"", stdout);
        print_default(info);
        fputs("\", \"choices\": [\"", stdout);
        print_choices(info, "\", \"");
        fputs("\"]", stdout);
    }
}

static void print_json(void) {
    limber_pref_info info;
    for (uint32_t i = 0; describe(i, &info); i++) {
        printf("%s\n  {\"name\": \"%s\", ", i ? "," : "[", info.name);
        print_json_values(&info);
        fputs(", \"description\": ", stdout);
        print_json_string(stdout, info.description);
        putchar('}');
    }
    puts("\n]");
}

static int run(const arguments *arguments) {
    bool json = option_given(arguments, &json_option), markdown = option_given(arguments, &markdown_option);
    if (json && markdown)
        die("choose one of --json and --markdown");
    if (json)
        print_json();
    else if (markdown)
        print_markdown();
    else
        print_list();
    return EXIT_SUCCESS;
}

const command prefs_command = {
    .name = "prefs",
    .usage = "",
    .summary = "List the preferences that tune the body.",
    .details = "The commands that solve take any of them as --set NAME=VALUE.",
    .example = "--json",
    .options = (const option *const[]){&json_option, &markdown_option, NULL},
    .run = run,
};
