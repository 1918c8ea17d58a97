// Whole files, through the C library.
#ifndef LIMBER_UTIL_FILE_H
#define LIMBER_UTIL_FILE_H

#include "util/bytes.h"
#include "util/disk.h"

// These refuse a file of over MOST_MEGABYTES and MOST_SMALL_MEGABYTES.
limber_status lb_file_read(const char *path, buffer *contents, limber_error *error);
limber_status lb_file_read_small(const char *path, buffer *contents, limber_error *error);

// Empty if the file cannot be mapped, which leaves it to be read. Otherwise it needs lb_disk_unmap.
span lb_file_map(const char *path);

// Reads a small file that is about to be replaced. One that is absent counts as empty.
limber_status lb_file_read_replaced(const char *path, buffer *contents, limber_error *error);

// Opens PATH.limber-tmp, which finishing renames once all of it is on the disk. That name is fixed, so each save clears
// what a killed one left. A link is followed, the old file's permissions are kept, and a read-only file is refused.
limber_status lb_file_begin_replacing(temporary_file *temporary, const char *path, bool is_slow, limber_error *error);
limber_status lb_file_finish_replacing(temporary_file *temporary, limber_error *error);

// Both, for contents that are at hand.
limber_status lb_file_replace(const char *path, span contents, limber_error *error);

// The part after the last folder.
const char *lb_file_name(const char *path);

// Frees a file's contents, and puts its path before the message of a failure. Returns `status`.
limber_status lb_file_finish(limber_status status, const char *path, buffer *contents, limber_error *error);

#endif
