// A recording's frames as text, for tests to compare.
#ifndef LIMBER_TESTS_IO_FRAMES_H
#define LIMBER_TESTS_IO_FRAMES_H

#include "io/files.h"

// A line for each frame, and then the message if reading fails.
const char *frames_in(span bytes);
const char *frames_of(const char *text);

// By the C library's iconv, with a name such as "UTF-16LE".
span encoded(const char *text, const char *encoding);

#endif
