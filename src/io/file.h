// Whole files, through the C library: the library's only use of them.
#ifndef LIMBER_IO_FILE_H
#define LIMBER_IO_FILE_H

#include "io/bytes.h"

limber_status lb_file_read(const char *path, buffer *contents, limber_error *error);

// Writes a file beside `path`, and renames it only once all of it is on the disk.
limber_status lb_file_replace(const char *path, span contents, const limber_allocator *allocator, limber_error *error);

#endif
