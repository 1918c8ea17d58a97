// Output files that appear whole or not at all.
#include "output.h"

#include "system.h"
#include "terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *volatile temporary_path;

static void remove_temporary(void) {
    if (temporary_path)
        unlink(temporary_path);
}

// The handler is reset on entry, so the signal then ends the program as it would have.
static void stop(int signal_number) {
    remove_temporary();
    raise(signal_number);
}

static void guard_temporary(void) {
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue; // As under nohup.
        action.sa_handler = stop;
        action.sa_flags = (int)SA_RESETHAND;
        sigaction(stops[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // Past a size limit, let the write fail instead.
    set_clean_up(remove_temporary);
}

static _Noreturn void die_writing(const char *path) {
    die("%s: cannot write: %s", path, strerror(errno));
}

static bool is_same_file(const struct stat *file, const char *path) {
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool is_input(const struct stat *file, const arguments *arguments, const option *output_option) {
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (is_same_file(file, arguments->operands[i]))
            return true;
    for (size_t i = 0; i < arguments->option_count; i++)
        if (arguments->options[i].option != output_option && is_same_file(file, arguments->options[i].value))
            return true;
    return false;
}

static mode_t mode_for_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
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
    if (exists && is_input(&old, arguments, option))
        die("%s: is also an input; choose another name for the output", path);

    output opened = {.path = path, .target = exists ? realpath(path, NULL) : format_text("%s", path)};
    if (!opened.target)
        die_writing(path);
    guard_temporary();
    int folder_length = (int)(file_name(opened.target) - opened.target);
    temporary_path = format_text("%.*s.limber-XXXXXX", folder_length, opened.target);
    int descriptor = mkstemp(temporary_path);
    opened.file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!opened.file)
        die_writing(path);
    fchmod(descriptor, exists ? old.st_mode & 0777 : mode_for_new_files()); // Some disks have no modes.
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
    if (fflush(output->file) != 0 || ferror(output->file) || fsync(fileno(output->file)) != 0 ||
        fclose(output->file) != 0 || rename(temporary_path, output->target) != 0)
        die_writing(output->path);
    char *renamed = temporary_path;
    temporary_path = NULL;
    free(renamed);
    free(output->target);
}
