// The limber program: chooses a command and runs it.
#include "commands/commands.h"
#include "common/terminal.h"

#include <stdlib.h>
#include <string.h>

#define LIST_COMMAND(name) &name##_command,
static const command *const commands[] = {COMMANDS(LIST_COMMAND) NULL};

static void print_overview(FILE *out) {
    fputs("Limber gives a humanoid avatar a body.\n\nUsage: limber COMMAND [OPTIONS]\n\nCommands:\n", out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    fprintf(out, "\nExample:\n  limber %s %s\n", solve_command.name, solve_command.example);
    fputs("\n`limber COMMAND --help` explains a command, and `limber --version` prints the version.\n", out);
}

static const command *find_command(const char *name) {
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    for (size_t i = 0; commands[i]; i++)
        if (is_slip(name, commands[i]->name))
            die("there is no command \"%s\"; did you mean \"%s\"?", name, commands[i]->name);
    die("there is no command \"%s\"; `limber --help` lists them", name);
}

static int run(char **words) {
    bool wants_help = strcmp(*words, "help") == 0 || strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0;
    if (wants_help && words[1])
        return run_command(find_command(words[1]), (char *[]){"--help", NULL});
    if (wants_help)
        print_overview(stdout);
    else if (strcmp(*words, "--version") == 0)
        printf("limber %s\n", limber_version());
    else
        return run_command(find_command(*words), words + 1);
    return EXIT_SUCCESS;
}

int main(int count, char **words) {
    prepare_terminal();
    atexit(restore_terminal);
    if (count < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    int status = run(words + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        die("cannot write to the standard output");
    return status;
}
