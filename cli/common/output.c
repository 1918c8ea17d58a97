// Output files that appear whole or not at all.
#include "common/output.h"

#include "common/system.h"
#include "common/terminal.h"
#include "limber/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static _Noreturn void die_writing(const char *path) {
    die("%s: cannot write: %s", path, strerror(errno));
}

// `spared` is another option that may name the same file, or NULL.
static bool is_input(const char *path, const arguments *arguments, const option *output_option, const option *spared) {
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (is_same_file(path, arguments->operands[i]))
            return true;
    for (const given_option *given = arguments->options; given < arguments->options + arguments->option_count; given++)
        if (given->option != output_option && given->option != spared && given->value &&
            is_same_file(path, given->value))
            return true;
    return false;
}

// One output is open at a time. Its file is here so that a signal's handler can find it.
static temporary_file temporary;

static void abandon_temporary(void) {
    lb_disk_abandon(&temporary);
}

static output open_checked(const arguments *arguments, const option *output_option, const option *spared) {
    const command *command = arguments->command;
    const char *path = option_text(arguments, output_option);
    if (!path)
        die("%s needs an output, as in `limber %s %s`", command->name, command->name, command->example);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        die("%s: is there already, and is not a plain file", path);
    if (exists && is_input(path, arguments, output_option, spared))
        die("%s: is also an input; choose another name for the output", path);

    clean_up_when_stopped(abandon_temporary);
    set_clean_up(abandon_temporary);
    limber_error error;
    hold_stops();
    require(lb_file_begin_replacing(&temporary, path, true, &error), path, &error);
    release_stops();
    return (output){path, temporary.target, temporary.file};
}

static limber_status try_calibration(const char *path, limber_error *error) {
    limber_calibration *record = NULL;
    limber_status status = limber_calibration_load_file(path, NULL, &record, error);
    limber_calibration_destroy(record);
    return status;
}

static bool holds_settings(const char *path) {
    limber_prefs *prefs = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &prefs, &error), NULL, &error);
    bool is_so = limber_prefs_load_file(prefs, path, NULL, NULL) == LIMBER_ERROR_VERSION;
    limber_pref_info info = {.size = sizeof info};
    for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++)
        is_so = is_so || limber_prefs_is_set(prefs, info.name);
    limber_prefs_destroy(prefs);
    return is_so;
}

// Solved bones share their extension with two kinds of file that no run can make again.
static void spare_stored_json(const char *path) {
    limber_status as_calibration = try_calibration(path, NULL);
    if (as_calibration == LIMBER_OK || as_calibration == LIMBER_ERROR_VERSION)
        die("%s: is a calibration; choose another name for the output", path);
    if (holds_settings(path))
        die("%s: holds settings; choose another name for the output", path);
}

output output_open(const arguments *arguments, const option *option) {
    output opened = open_checked(arguments, option, NULL);
    if (has_extension(opened.path, ".json"))
        spare_stored_json(opened.path);
    return opened;
}

void output_check_calibration(const arguments *arguments, const option *output_option, const option *spared) {
    output trial = open_checked(arguments, output_option, spared);
    lb_disk_discard(&temporary);
    struct stat old;
    limber_error error;
    if (stat(trial.path, &old) == 0 && old.st_size > 0 && try_calibration(trial.path, &error) != LIMBER_OK)
        die("%s. It is left as it is; choose another name for the calibration, or remove it", error.message);
}

void output_save_calibration(const limber_calibration *record, const char *path) {
    limber_error error;
    hold_stops();
    require(limber_calibration_save_file(record, path, NULL, &error), NULL, &error);
    release_stops();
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

void output_redirect(output *output, const char *path) {
    if (snprintf(temporary.target, sizeof temporary.target, "%s", path) >= LONGEST_PATH)
        die("%s: cannot write: %s", output->path, strerror(ENAMETOOLONG));
}

void output_finish(output *output) {
    limber_error error;
    hold_stops();
    require(lb_file_finish_replacing(&temporary, &error), output->path, &error);
    release_stops();
}
