// The file that an output is written into, on Linux and macOS. On most of Linux's file systems it has no name until it
// is whole. A named one is locked while its writer lives, which tells it from one that a killed run left.
#define _GNU_SOURCE      // For O_TMPFILE.
#define _DARWIN_C_SOURCE // For flock.

#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static char temporary_path[PATH_MAX];
static char descriptor_path[32]; // Through which a file with no name is given one.
static volatile sig_atomic_t is_named;

static bool is_at_path(int descriptor) {
    struct stat own, named;
    return fstat(descriptor, &own) == 0 && stat(temporary_path, &named) == 0 && own.st_ino == named.st_ino;
}

// False if another run holds it. A file system without locks counts as granting them.
static bool lock(int descriptor, bool waits) {
    return flock(descriptor, LOCK_EX | (waits ? 0 : LOCK_NB)) == 0 || (errno != EWOULDBLOCK && errno != EINTR);
}

static bool remove_leftover(bool waits) {
    int descriptor = open(temporary_path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT || unlink(temporary_path) == 0;
    bool is_locked = lock(descriptor, waits);
    bool is_gone = is_locked && (!is_at_path(descriptor) || unlink(temporary_path) == 0);
    errno = is_locked ? errno : EBUSY;
    close(descriptor);
    return is_gone;
}

static int open_unnamed(void) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    int descriptor = open(dirname(memcpy(folder, temporary_path, sizeof folder)), O_WRONLY | O_TMPFILE, 0666);
    if (descriptor < 0)
        return -1;
    (void)snprintf(descriptor_path, sizeof descriptor_path, "/proc/self/fd/%d", descriptor);
    if (access(descriptor_path, F_OK) == 0 && lock(descriptor, false))
        return descriptor;
    close(descriptor);
#endif
    return -1;
}

static int open_named(void) {
    if (!remove_leftover(false))
        return -1;
    int descriptor = open(temporary_path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0)
        return -1;
    is_named = lock(descriptor, false) && is_at_path(descriptor);
    if (is_named)
        return descriptor;
    close(descriptor);
    errno = EBUSY;
    return -1;
}

FILE *create_temporary(const char *path, const char *replaced) {
    if (snprintf(temporary_path, sizeof temporary_path, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    int descriptor = open_unnamed();
    descriptor = descriptor < 0 ? open_named() : descriptor;
    if (descriptor < 0)
        return NULL;
    struct stat old;
    if (stat(replaced, &old) == 0)
        fchmod(descriptor, old.st_mode & 0777); // Some disks have no modes.
    return fdopen(descriptor, "wb");
}

// A link cannot replace a file, so it takes the temporary name for a moment.
static bool link_unnamed(void) {
    while (linkat(AT_FDCWD, descriptor_path, AT_FDCWD, temporary_path, AT_SYMLINK_FOLLOW) != 0)
        if (errno != EEXIST || !remove_leftover(true))
            return false;
    is_named = true;
    return true;
}

bool commit_temporary(FILE *file, const char *name) {
    if (fsync(fileno(file)) != 0 || !(is_named || link_unnamed()) || rename(temporary_path, name) != 0)
        return false;
    is_named = false;
    return fclose(file) == 0;
}

void remove_temporary(void) {
    if (is_named)
        unlink(temporary_path);
    is_named = false;
}
