// All that the library asks of a file system. Paths are UTF-8, and a failure leaves its cause in errno.
#ifndef LIMBER_IO_DISK_H
#define LIMBER_IO_DISK_H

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

// A new file to write, which is to take the place of `replaced`. Fails with EEXIST if the path is taken.
FILE *lb_disk_create(const char *path, const char *replaced);

// Waits until what has been flushed would outlast a loss of power.
bool lb_disk_sync(FILE *file);

// In one step.
bool lb_disk_move_over(const char *from, const char *to);
void lb_disk_remove(const char *path);

#endif
