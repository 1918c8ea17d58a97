// Reads the files that a model refers to, from in or under its own folder.
#ifndef LIMBER_UTIL_FOLDER_H
#define LIMBER_UTIL_FOLDER_H

#include "util/bytes.h"

typedef struct folder {
    span path; // Empty, or ending with its separator.
    buffer file_path, contents;
    const char *objection; // To the last file that was asked for, or NULL.
} folder;

// The folder of the file at `path`, which must outlive it.
folder lb_folder_of(const char *path, const limber_allocator *allocator);
void lb_folder_free(folder *beside);

// A limber_resolver's function, whose context is a folder. It follows no link out of the folder.
int32_t lb_folder_read(void *context, const char *path, const void **bytes, size_t *count);

#endif
