// The options that cut, resample and thin an animation as it is written.
#ifndef LIMBER_CLI_FILES_EXPORT_OPTIONS_H
#define LIMBER_CLI_FILES_EXPORT_OPTIONS_H

#include "common/options.h"
#include "limber/io.h"

extern const option start_option, end_option, fps_option, max_error_option;
#define EXPORT_OPTIONS &start_option, &end_option, &fps_option, &max_error_option

// Seconds by which a frame may lie outside --from and --to and still be kept, since files round their times.
#define TIME_SLACK 1e-4

// By the extension. False if the library writes no such file.
bool find_format(const char *path, limber_format *format);

// For the output at `path`. Dies on an option that its format cannot honour.
limber_writer_options read_export_options(const arguments *arguments, const char *path);

#endif
