// The command line: what a command takes, what the user gave, and the help that derives from both.
#ifndef LIMBER_CLI_COMMON_OPTIONS_H
#define LIMBER_CLI_COMMON_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct option {
    const char *name;  // With its dashes.
    const char *value; // What it takes, such as "FILE" or "a|b|c". NULL for a flag.
    const char *help;
    const char *alias; // May be NULL.
} option;

typedef struct arguments arguments;

typedef struct command {
    const char *name;
    const char *usage; // What follows the name and the options.
    size_t least_operands, most_operands;
    const char *summary;
    const char *details;
    const char *example;
    const option *const *options; // Ended by NULL.
    int (*run)(const arguments *arguments);
} command;

typedef struct given_option {
    const option *option;
    const char *value;
} given_option;

struct arguments {
    const command *command;
    given_option *options;
    size_t option_count;
    const char **operands;
    size_t operand_count;
};

extern const option json_option;

// Runs a command on the words that follow its name, or prints its help. Returns the exit status.
int run_command(const command *command, char **words);

// Where an option is repeated, these give its last value. They die on a value that is not allowed.
bool option_given(const arguments *arguments, const option *option);
const char *option_text(const arguments *arguments, const option *option); // NULL if it was not given.
double option_number(const arguments *arguments, const option *option, double fallback, double least, double most);
int option_whole(const arguments *arguments, const option *option, int fallback, int least, int most);
int option_choice(const arguments *arguments, const option *option, int fallback); // An index into "a|b|c".

// The first of these options, which end with NULL, that was given. NULL if none was.
const option *first_given(const arguments *arguments, const option *const *options);

// Each value of a repeatable option in turn, then NULL. Start `cursor` at 0.
const char *option_next(const arguments *arguments, const option *option, size_t *cursor);

// Splits an option's NAME=VALUE into the name, which the caller frees, and the value.
char *split_pair(const option *option, const char *pair, const char **value);

// Whether `typed` is a likely slip for `known`: cut short, or off by a letter or a swap.
bool is_slip(const char *typed, const char *known);

#endif
