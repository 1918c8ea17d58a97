// Printing text that came from files, and giving up.
#ifndef LIMBER_CLI_COMMON_TERMINAL_H
#define LIMBER_CLI_COMMON_TERMINAL_H

#include "limber/base.h"
#include "os/os.h"

#include <stdio.h>

enum { EXIT_BAD_INPUT = 2 };

// Shows control characters and broken UTF-8 as \xNN, and pads with spaces to `width` characters.
void print_text(FILE *out, const char *text, int width);

// The same into `room` bytes, with no padding. What does not fit is left out.
void copy_text(char *copy, size_t room, const char *text);

// With its quotes. Broken UTF-8 is spelt as \xNN here too.
void print_json_string(FILE *out, const char *text);

// Says that an output file is finished.
void print_written(const char *path);

// On the standard error, so that it is kept out of JSON.
void print_note(const char *path, const char *note);

// A line on the standard error that the next one replaces. Only for a terminal.
void print_progress(const char *format, ...) TAKES_FORMAT;
void clear_progress(void);

// Prints the message, runs the clean-up if there is one, and ends the program with EXIT_BAD_INPUT.
_Noreturn void die(const char *format, ...) TAKES_FORMAT;
void set_clean_up(void (*clean_up)(void));

// Dies with the library's message unless `status` is LIMBER_OK. `place`, which may be NULL, goes before it.
void require(limber_status status, const char *place, const limber_error *error);

#endif
