// Output files that appear whole or not at all.
#include "output.h"

#include "system.h"
#include "terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *volatile temporary_path;

static void remove_temporary(void) {
    if (temporary_path)
        unlink(temporary_path);
}

static _Noreturn void die_writing(const char *path) {
    die("%s: cannot write: %s", path, strerror(errno));
}

static bool is_input(const char *path, const arguments *arguments, const option *output_option) {
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (is_same_file(path, arguments->operands[i]))
            return true;
    for (size_t i = 0; i < arguments->option_count; i++)
        if (arguments->options[i].option != output_option && is_same_file(path, arguments->options[i].value))
            return true;
    return false;
}

output output_open(const arguments *arguments, const option *option) {
    const command *command = arguments->command;
    const char *path = option_text(arguments, option);
    if (!path)
        die("%s needs an output, as in `limber %s %s`", command->name, command->name, command->example);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        die("%s: is there already, and is not a plain file", path);
    if (exists && is_input(path, arguments, option))
        die("%s: is also an input; choose another name for the output", path);

    output opened = {.path = path, .target = exists ? follow_links(path) : format_text("%s", path)};
    if (!opened.target)
        die_writing(path);
    clean_up_when_stopped(remove_temporary);
    set_clean_up(remove_temporary);
    int folder_length = (int)(file_name(opened.target) - opened.target);
    hold_stops();
    temporary_path = format_text("%.*s.limber-XXXXXX", folder_length, opened.target);
    opened.file = create_temporary(temporary_path, opened.target);
    if (!opened.file)
        die_writing(path);
    release_stops();
    return opened;
}

void output_write(const output *output, const void *bytes, size_t count) {
    if (fwrite(bytes, 1, count, output->file) != count)
        die_writing(output->path);
}

static int32_t write_bytes(void *output, const void *bytes, size_t count) {
    output_write(output, bytes, count);
    return 0;
}

limber_stream_out output_stream(output *output) {
    return (limber_stream_out){write_bytes, output};
}

void output_finish(output *output) {
    if (fflush(output->file) != 0 || ferror(output->file) || !sync_file(output->file) || fclose(output->file) != 0 ||
        !move_over(temporary_path, output->target))
        die_writing(output->path);
    char *renamed = temporary_path;
    temporary_path = NULL;
    free(renamed);
    free(output->target);
}
