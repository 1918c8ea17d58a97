// Files on Linux, Android, macOS and WASI.
#define _GNU_SOURCE      // For O_TMPFILE and madvise, and all of POSIX.
#define _DARWIN_C_SOURCE // For flock.

#include "util/disk.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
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

void lb_disk_release(const char *bytes, size_t size) {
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

static bool lock(int descriptor, bool waits) {
    (void)descriptor, (void)waits;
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

void lb_disk_release(const char *bytes, size_t size) {
    if (size > 0)
        (void)madvise((void *)bytes, size, MADV_DONTNEED);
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

// A lock dies with its holder, which tells a living writer's file from one that a killed process left. False if
// another holds it. A file system without locks counts as granting them.
static bool lock(int descriptor, bool waits) {
    int result = 0;
    while ((result = flock(descriptor, LOCK_EX | (waits ? 0 : LOCK_NB))) != 0 && errno == EINTR) {
    }
    return result == 0 || errno != EWOULDBLOCK;
}
#endif

FILE *lb_disk_open(const char *path) {
    return fopen(path, "rb");
}

uint64_t lb_disk_size(FILE *file) {
    struct stat found;
    return fstat(fileno(file), &found) == 0 && S_ISREG(found.st_mode) ? (uint64_t)found.st_size : 0;
}

bool lb_disk_sync(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool lb_disk_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

// ---- Temporary files ----

static bool is_at(int descriptor, const char *path) {
    struct stat own, named;
    return fstat(descriptor, &own) == 0 && stat(path, &named) == 0 && own.st_ino == named.st_ino;
}

// A living writer has renamed its file by the time that it gives up the lock.
static bool remove_leftover(const char *path, bool waits) {
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT || unlink(path) == 0;
    bool is_locked = lock(descriptor, waits);
    bool is_gone = is_locked && (!is_at(descriptor, path) || unlink(path) == 0);
    int cause = is_locked ? errno : EBUSY;
    (void)close(descriptor);
    errno = cause;
    return is_gone;
}

static int open_named(temporary_file *temporary) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        int descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && !(errno == EEXIST && remove_leftover(temporary->path, !temporary->is_slow)))
            return -1;
        if (descriptor < 0)
            continue;
        temporary->is_named = lock(descriptor, true) && is_at(descriptor, temporary->path);
        if (temporary->is_named)
            return descriptor;
        (void)close(descriptor);
    }
    errno = EBUSY;
    return -1;
}

#if defined(O_TMPFILE) && !defined(__wasi__)
// Through this, a file with no name is given one.
typedef struct descriptor_path {
    char text[32];
} descriptor_path;

static descriptor_path path_of(int descriptor) {
    descriptor_path path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

static int open_unnamed(const char *path) {
    char folder[LONGEST_PATH] = ".";
    const char *separator = strrchr(path, '/');
    if (separator)
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(separator + 1 - path), path);
    int descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (descriptor < 0 || (access(path_of(descriptor).text, F_OK) == 0 && lock(descriptor, false)))
        return descriptor;
    (void)close(descriptor);
    return -1;
}

// A link cannot replace a file, so it takes the temporary name for a moment.
static bool link_unnamed(temporary_file *temporary) {
    while (linkat(AT_FDCWD, path_of(fileno(temporary->file)).text, AT_FDCWD, temporary->path, AT_SYMLINK_FOLLOW) != 0)
        if (errno != EEXIST || !remove_leftover(temporary->path, true))
            return false;
    temporary->is_named = true;
    return true;
}
#else
static int open_unnamed(const char *path) {
    (void)path;
    return -1;
}

static bool link_unnamed(temporary_file *temporary) {
    (void)temporary;
    return false;
}
#endif

bool lb_disk_create_temporary(temporary_file *temporary) {
    int descriptor = temporary->is_slow ? open_unnamed(temporary->path) : -1;
    descriptor = descriptor < 0 ? open_named(temporary) : descriptor;
    if (descriptor < 0)
        return false;
    keep_permissions(temporary->target, descriptor);
    temporary->file = fdopen(descriptor, "wb");
    if (!temporary->file) {
        lb_disk_abandon(temporary);
        (void)close(descriptor);
    }
    return temporary->file != NULL;
}

bool lb_disk_commit(temporary_file *temporary) {
    if (!lb_disk_sync(temporary->file) || !(temporary->is_named || link_unnamed(temporary)) ||
        !lb_disk_rename(temporary->path, temporary->target)) {
        lb_disk_discard(temporary);
        return false;
    }
    temporary->is_named = false;
    (void)fclose(temporary->file);
    return true;
}

void lb_disk_discard(temporary_file *temporary) {
    int cause = errno;
    lb_disk_abandon(temporary);
    (void)fclose(temporary->file);
    errno = cause;
}

void lb_disk_abandon(temporary_file *temporary) {
    if (temporary->is_named)
        (void)unlink(temporary->path);
    temporary->is_named = false;
}

#endif
