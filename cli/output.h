// Output files that appear whole or not at all. One may be open at a time.
#ifndef LIMBER_CLI_OUTPUT_H
#define LIMBER_CLI_OUTPUT_H

#include "limber/io.h"
#include "options.h"

#include <stdio.h>

typedef struct output {
    const char *path; // As the user gave it.
    char *target;     // With links followed.
    FILE *file;       // A temporary file beside the target, which is removed if the program dies or is stopped.
} output;

// Opens the file that `option` names. Dies if that was not given, or is also an input on the command line.
output output_open(const arguments *arguments, const option *option);

// Dies if the disk refuses.
void output_write(const output *output, const void *bytes, size_t count);

// The same, for the library to write through.
limber_stream_out output_stream(output *output);

// Gives the file its name.
void output_finish(output *output);

#endif
