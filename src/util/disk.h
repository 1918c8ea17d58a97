// All that Limber asks of a file system. Paths are UTF-8, and a failure leaves its cause in errno.
#ifndef LIMBER_UTIL_DISK_H
#define LIMBER_UTIL_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { LONGEST_PATH = 4096 }; // In bytes, with its NUL.

#ifdef _WIN32
#define PATH_SEPARATORS "/\\:"
#else
#define PATH_SEPARATORS "/"
#endif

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

// Stops counting a mapping's pages as the process's own, until they are next read. `size` may be 0.
void lb_disk_release(const char *bytes, size_t size);

// Of a file that exists. It holds for the superuser too.
bool lb_disk_is_read_only(const char *path);

// Waits until what has been flushed would outlast a loss of power.
bool lb_disk_sync(FILE *file);

// In one step, replacing what is at `to`.
bool lb_disk_rename(const char *from, const char *to);

// A file that is written beside its target, and takes its place only once it is whole.
typedef struct temporary_file {
    FILE *file;
    char path[LONGEST_PATH], target[LONGEST_PATH];
    // For a file that takes long to write. Where the system can, it then has no name until it is whole, and a second
    // writer fails with EBUSY where it would otherwise wait. It needs hard links, which Android's apps may not make.
    bool is_slow;
    volatile int is_named; // A signal's handler reads it.
} temporary_file;

// Opens `file`, given the paths and `is_slow`. What a killed process left at `path` is removed.
bool lb_disk_create_temporary(temporary_file *temporary);

// Syncs what has been flushed, gives the file its target's name, and closes it. On failure it is discarded.
bool lb_disk_commit(temporary_file *temporary);

// Closes and removes it. Leaves errno as it was.
void lb_disk_discard(temporary_file *temporary);

// Sees that it does not outlast the process, unless it was committed. A signal's handler may call this.
void lb_disk_abandon(temporary_file *temporary);

#endif
