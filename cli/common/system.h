// Memory and files. Each of these dies if it cannot do its job.
#ifndef LIMBER_CLI_COMMON_SYSTEM_H
#define LIMBER_CLI_COMMON_SYSTEM_H

#include "os/os.h"
#include "util/file.h"
#include "util/geometry.h"

#include <stdbool.h>
#include <stdio.h>

// For src/util. It dies where the C library has no memory.
extern const limber_allocator heap;

// Zeroed.
void *allocate(size_t count, size_t size);

// Makes room for one more in an array of `count` elements that has only ever grown through this function.
void *grow(void *array, size_t count, size_t size);

// A new string, which the caller frees.
char *format_text(const char *format, ...) TAKES_FORMAT;

FILE *open_file(const char *path);

// The whole file, decoded if it is UTF-16, and less any byte-order mark. A NUL follows it.
buffer read_text_file(const char *path);

enum { FILE_START_SIZE = 256 };

// The first bytes of an ordinary file. Empty for anything else, since a pipe can be read only once.
span read_file_start(const char *path, char room[FILE_START_SIZE]);

// Of any kind, and through links.
bool file_exists(const char *path);
bool is_folder(const char *path);

// In any letter case.
bool has_extension(const char *path, const char *extension);

#endif
