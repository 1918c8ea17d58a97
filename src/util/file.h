// Whole files, through the C library: the library's only use of them.
#ifndef LIMBER_UTIL_FILE_H
#define LIMBER_UTIL_FILE_H

#include "util/bytes.h"

// These refuse a file of over MOST_MEGABYTES and MOST_SMALL_MEGABYTES.
limber_status lb_file_read(const char *path, buffer *contents, limber_error *error);
limber_status lb_file_read_small(const char *path, buffer *contents, limber_error *error);

// Empty if the file cannot be mapped, or is too large: reading it then says why. Otherwise it needs lb_disk_unmap.
span lb_file_map(const char *path);

// Reads a small file that is about to be replaced. One that is absent counts as empty.
limber_status lb_file_read_replaced(const char *path, buffer *contents, limber_error *error);

// Writes PATH.limber-tmp, and renames it only once all of it is on the disk. That name is fixed, so each save clears
// what a killed one left. A link is followed, the old file's permissions are kept, and a read-only file is refused.
limber_status lb_file_replace(const char *path, span contents, const limber_allocator *allocator, limber_error *error);

// Frees a file's contents, and puts its path before the message of a failure. Returns `status`.
limber_status lb_file_finish(limber_status status, const char *path, buffer *contents, limber_error *error);

#endif
