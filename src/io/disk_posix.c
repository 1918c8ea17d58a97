// Files on Linux, Android, macOS and WASI.
#define _XOPEN_SOURCE 700 // For fileno, fsync and realpath.

#include "io/disk.h"

#ifndef _WIN32

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

disk_entry lb_disk_find(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0)
        return errno == ENOENT ? DISK_ABSENT : DISK_UNKNOWN;
    return S_ISREG(found.st_mode) ? DISK_FILE : DISK_OTHER;
}

#ifdef __wasi__ // It has neither realpath nor permissions.
const char *lb_disk_follow_links(const char *path, char room[LONGEST_PATH]) {
    (void)room;
    return path;
}

static void keep_permissions(const char *path, FILE *file) {
    (void)path, (void)file;
}
#else
_Static_assert(PATH_MAX <= LONGEST_PATH, "realpath may fill PATH_MAX bytes");

const char *lb_disk_follow_links(const char *path, char room[LONGEST_PATH]) {
    return realpath(path, room) ? room : path;
}

// A host's settings may hold what only its user should read.
static void keep_permissions(const char *path, FILE *file) {
    struct stat old;
    if (stat(path, &old) == 0)
        (void)fchmod(fileno(file), old.st_mode & 0777U);
}
#endif

FILE *lb_disk_open(const char *path) {
    return fopen(path, "rb");
}

uint64_t lb_disk_size(FILE *file) {
    struct stat found;
    return fstat(fileno(file), &found) == 0 && S_ISREG(found.st_mode) ? (uint64_t)found.st_size : 0;
}

FILE *lb_disk_create(const char *path, const char *replaced) {
    FILE *file = fopen(path, "wbx");
    if (file)
        keep_permissions(replaced, file);
    return file;
}

bool lb_disk_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool lb_disk_move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void lb_disk_remove(const char *path) {
    (void)remove(path);
}

#endif
