// Output files that appear whole or not at all. One may be open at a time.
#ifndef LIMBER_CLI_COMMON_OUTPUT_H
#define LIMBER_CLI_COMMON_OUTPUT_H

#include "common/options.h"
#include "limber/io.h"

#include <stdio.h>

typedef struct output {
    const char *path;   // As the user gave it.
    const char *target; // With links followed.
    FILE *file;         // A temporary file in the target's folder, which does not outlast the program.
} output;

// Opens the file that `option` names. Dies if that was not given, is read-only, is also an input on the command line,
// or is a calibration or a settings file.
output output_open(const arguments *arguments, const option *option);

// Dies if the disk refuses.
void output_write(const output *output, const void *bytes, size_t count);

// The same, for the library to write through.
limber_stream_out output_stream(output *output);

// Has it finish under another name in the same folder.
void output_redirect(output *output, const char *path);

// Gives the file its name.
void output_finish(output *output);

// Dies now, and not after the work, if a calibration could not be saved where `output_option` says. `spared` is NULL,
// or an option that may name the same file.
void output_check_calibration(const arguments *arguments, const option *output_option, const option *spared);
void output_save_calibration(const limber_calibration *record, const char *path);

#endif
