// The command line: parsing, checking values, and help.
#include "common/options.h"

#include "common/system.h"
#include "common/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const option json_option = {.name = "--json", .help = "Print JSON."};
static const option help_option = {.name = "--help", .alias = "-h", .help = "Print this help."};

static void print_option(const option *option) {
    enum { HELP_COLUMN = 32 };
    int width = printf("  %s%s%s %s", option->alias ? option->alias : "", option->alias ? ", " : "", option->name,
                       option->value ? option->value : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_help(const command *command) {
    printf("Usage: limber %s [OPTIONS]%s%s\n\n%s\n%s\n\nOptions:\n", command->name, *command->usage ? " " : "",
           command->usage, command->summary, command->details);
    for (const option *const *option = command->options; *option; option++)
        print_option(*option);
    print_option(&help_option);
    printf("\nExample:\n  limber %s %s\n", command->name, command->example);
}

static bool is_named(const option *option, const char *name) {
    return strcmp(name, option->name) == 0 || (option->alias && strcmp(name, option->alias) == 0);
}

static const option *find_option(const command *command, const char *name) {
    if (is_named(&help_option, name))
        return &help_option;
    for (const option *const *option = command->options; *option; option++)
        if (is_named(*option, name))
            return *option;
    for (const option *const *option = command->options; *option; option++)
        if (is_slip(name, (*option)->name))
            die("%s has no option %s; did you mean %s?", command->name, name, (*option)->name);
    die("%s has no option %s; `limber %s --help` lists those it has", command->name, name, command->name);
}

// Reads the option at `words[0]`, and returns how many words it took.
static size_t parse_option(const command *command, char **words, given_option *given) {
    const char *equals = strchr(words[0], '=');
    char *name = format_text("%.*s", (int)strcspn(words[0], "="), words[0]);
    const option *option = find_option(command, name);
    free(name);

    *given = (given_option){option, equals ? equals + 1 : ""};
    if (equals && !option->value)
        die("%s takes no value", option->name);
    if (equals || !option->value)
        return 1;
    if (!words[1])
        die("%s needs a value: %s", words[0], option->value);
    given->value = words[1];
    return 2;
}

static arguments parse(const command *command, char **words) {
    arguments parsed = {.command = command};
    bool options_ended = false;
    while (*words) {
        if (!options_ended && strcmp(*words, "--") == 0) {
            options_ended = true;
            words++;
        } else if (!options_ended && **words == '-') {
            parsed.options = grow(parsed.options, parsed.option_count, sizeof *parsed.options);
            words += parse_option(command, words, &parsed.options[parsed.option_count++]);
        } else {
            parsed.operands = grow(parsed.operands, parsed.operand_count, sizeof *parsed.operands);
            parsed.operands[parsed.operand_count++] = *words++;
        }
    }
    return parsed;
}

int run_command(const command *command, char **words) {
    arguments given = parse(command, words);
    int status = EXIT_SUCCESS;
    if (option_given(&given, &help_option))
        print_help(command);
    else if (given.operand_count < command->least_operands)
        die("%s needs %s, as in `limber %s %s`", command->name, command->usage, command->name, command->example);
    else if (given.operand_count > command->most_operands)
        die("%s did not expect \"%s\"; see `limber %s --help`", command->name, given.operands[command->most_operands],
            command->name);
    else
        status = command->run(&given);
    free(given.options);
    free(given.operands);
    return status;
}

const char *option_next(const arguments *arguments, const option *option, size_t *cursor) {
    while (*cursor < arguments->option_count) {
        const given_option *given = &arguments->options[(*cursor)++];
        if (given->option == option)
            return given->value;
    }
    return NULL;
}

const char *option_text(const arguments *arguments, const option *option) {
    for (size_t i = arguments->option_count; i > 0; i--)
        if (arguments->options[i - 1].option == option)
            return arguments->options[i - 1].value;
    return NULL;
}

bool option_given(const arguments *arguments, const option *option) {
    return option_text(arguments, option) != NULL;
}

const option *first_given(const arguments *arguments, const option *const *options) {
    while (*options && !option_given(arguments, *options))
        options++;
    return *options;
}

double option_number(const arguments *arguments, const option *option, double fallback, double least, double most) {
    const char *text = option_text(arguments, option);
    if (!text)
        return fallback;
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most))
        die("%s must be a number from %.10g to %.10g, not \"%s\"", option->name, least, most, text);
    return number;
}

int option_whole(const arguments *arguments, const option *option, int fallback, int least, int most) {
    double number = option_number(arguments, option, fallback, least, most);
    if (number != floor(number))
        die("%s must be a whole number, not %g", option->name, number);
    return (int)number;
}

int option_choice(const arguments *arguments, const option *option, int fallback) {
    const char *text = option_text(arguments, option);
    if (!text)
        return fallback;
    const char *word = option->value;
    for (int index = 0; *word; index++) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(text, word, length) == 0)
            return index;
        word += length + (word[length] == '|');
    }
    die("%s must be one of %s, not \"%s\"", option->name, option->value, text);
}

char *split_pair(const option *option, const char *pair, const char **value) {
    const char *equals = strchr(pair, '=');
    if (!equals)
        die("%s takes %s, not \"%s\"", option->name, option->value, pair);
    *value = equals + 1;
    return format_text("%.*s", (int)(equals - pair), pair);
}

bool is_slip(const char *typed, const char *known) {
    size_t same = 0;
    while (typed[same] && typed[same] == known[same])
        same++;
    typed += same;
    known += same;
    if (!*typed || !*known)
        return same > 2;
    bool swapped = typed[0] == known[1] && typed[1] == known[0] && strcmp(typed + 2, known + 2) == 0;
    return swapped || strcmp(typed + 1, known + 1) == 0 || strcmp(typed + 1, known) == 0 ||
           strcmp(typed, known + 1) == 0;
}
