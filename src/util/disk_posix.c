// Files on Linux, Android, macOS and WASI.
#define _XOPEN_SOURCE 700 // For fileno, fsync and realpath.
#define _DARWIN_C_SOURCE  // For flock.

#include "util/disk.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __wasi__
#include <sys/mman.h>
#endif

enum { MOST_TRIES = 1000 }; // For a temporary file's name, which other writers may take first.

disk_entry lb_disk_find(const char *path) {
    struct stat found;
    if (stat(path, &found) != 0)
        return errno == ENOENT ? DISK_ABSENT : DISK_UNKNOWN;
    return S_ISREG(found.st_mode) ? DISK_FILE : DISK_OTHER;
}

#ifdef __wasi__ // It has no mapping, realpath, permissions or locks.
const char *lb_disk_map(FILE *file, size_t size) {
    (void)file, (void)size;
    return NULL;
}

void lb_disk_unmap(const char *bytes, size_t size) {
    (void)bytes, (void)size;
}

const char *lb_disk_follow_links(const char *path, char room[LONGEST_PATH]) {
    (void)room;
    return path;
}

bool lb_disk_is_read_only(const char *path) {
    (void)path;
    return false;
}

static void keep_permissions(const char *path, int descriptor) {
    (void)path, (void)descriptor;
}

static bool lock_as_named(int descriptor, const char *path) {
    (void)descriptor, (void)path;
    return true;
}
#else
_Static_assert(PATH_MAX <= LONGEST_PATH, "realpath may fill PATH_MAX bytes");

const char *lb_disk_map(FILE *file, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void lb_disk_unmap(const char *bytes, size_t size) {
    (void)munmap((void *)bytes, size);
}

const char *lb_disk_follow_links(const char *path, char room[LONGEST_PATH]) {
    return realpath(path, room) ? room : path;
}

bool lb_disk_is_read_only(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 && ((found.st_mode & 0222U) == 0 || access(path, W_OK) != 0);
}

// A host's settings may hold what only its user should read.
static void keep_permissions(const char *path, int descriptor) {
    struct stat old;
    if (stat(path, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & 0777U);
}

// Waits for the file's lock, which dies with its holder. False if by then `path` is no longer this file.
static bool lock_as_named(int descriptor, const char *path) {
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    struct stat own, named;
    return fstat(descriptor, &own) == 0 && stat(path, &named) == 0 && own.st_ino == named.st_ino;
}
#endif

FILE *lb_disk_open(const char *path) {
    return fopen(path, "rb");
}

uint64_t lb_disk_size(FILE *file) {
    struct stat found;
    return fstat(fileno(file), &found) == 0 && S_ISREG(found.st_mode) ? (uint64_t)found.st_size : 0;
}

// A living writer has renamed its file by the time that it gives up the lock.
static bool remove_leftover(const char *path) {
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT || unlink(path) == 0;
    bool is_gone = !lock_as_named(descriptor, path) || unlink(path) == 0;
    (void)close(descriptor);
    return is_gone;
}

FILE *lb_disk_create_temporary(const char *path, const char *replaced) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && !(errno == EEXIST && remove_leftover(path)))
            return NULL;
        if (descriptor < 0)
            continue;
        keep_permissions(replaced, descriptor);
        FILE *file = lock_as_named(descriptor, path) ? fdopen(descriptor, "wb") : NULL;
        if (file)
            return file;
        (void)close(descriptor);
    }
    errno = EBUSY;
    return NULL;
}

bool lb_disk_commit(FILE *temporary, const char *path, const char *replaced) {
    if (fsync(fileno(temporary)) != 0 || rename(path, replaced) != 0) {
        lb_disk_discard(temporary, path);
        return false;
    }
    (void)fclose(temporary);
    return true;
}

void lb_disk_discard(FILE *temporary, const char *path) {
    int cause = errno;
    (void)unlink(path);
    (void)fclose(temporary);
    errno = cause;
}

#endif
