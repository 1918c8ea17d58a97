// All that the library asks of a file system. Paths are UTF-8, and a failure leaves its cause in errno.
#ifndef LIMBER_UTIL_DISK_H
#define LIMBER_UTIL_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { LONGEST_PATH = 4096 }; // In bytes, with its NUL.

typedef enum disk_entry {
    DISK_ABSENT,
    DISK_FILE,
    DISK_OTHER,   // A folder or a device.
    DISK_UNKNOWN, // It may not be looked at.
} disk_entry;

disk_entry lb_disk_find(const char *path);

// Gives `room`, or `path` itself if there is nothing to follow.
const char *lb_disk_follow_links(const char *path, char room[LONGEST_PATH]);

FILE *lb_disk_open(const char *path);

// In bytes. 0 if that is not known.
uint64_t lb_disk_size(FILE *file);

// The first `size` bytes, which stay after the file is closed. NULL if the system cannot map them.
const char *lb_disk_map(FILE *file, size_t size);
void lb_disk_unmap(const char *bytes, size_t size);

// Of a file that exists. It holds for the superuser too.
bool lb_disk_is_read_only(const char *path);

// An empty file that is to take the place of `replaced`, and is this caller's until it is committed or discarded.
// What a killed process left at `path` is removed. Another writer is waited for, or on Windows makes this fail.
FILE *lb_disk_create_temporary(const char *path, const char *replaced);

// Waits until what has been flushed would outlast a loss of power, renames the file in one step, and closes it.
// On failure it is discarded.
bool lb_disk_commit(FILE *temporary, const char *path, const char *replaced);

// Closes and removes it. Leaves errno as it was.
void lb_disk_discard(FILE *temporary, const char *path);

#endif
