#define _XOPEN_SOURCE 700 // For fileno, fsync and realpath.

#include "io/file.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

enum { READ_BYTES = 1 << 16, MOST_LEFTOVERS = 1000 };

limber_status lb_file_read(const char *path, buffer *contents, limber_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(error, LIMBER_ERROR_IO, "%s", strerror(errno));
    contents->size = 0;
    for (size_t count = READ_BYTES; count == READ_BYTES;) {
        char *room = lb_buffer_extend(contents, READ_BYTES);
        count = room ? fread(room, 1, READ_BYTES, file) : 0;
        contents->size -= room ? READ_BYTES - count : 0;
    }
    limber_status status = ferror(file) ? FAIL(error, LIMBER_ERROR_IO, "%s", strerror(errno)) : LIMBER_OK;
    (void)fclose(file);
    return contents->failed ? FAIL_MEMORY(error) : status;
}

bool lb_file_is_absent(const char *path) {
    struct stat found;
    return stat(path, &found) != 0 && errno == ENOENT;
}

limber_status lb_file_finish(limber_status status, const char *path, buffer *contents, limber_error *error) {
    if (status != LIMBER_OK)
        lb_error_prefix(error, "%s: ", path);
    lb_buffer_free(contents);
    return status;
}

#ifdef _WIN32
static bool reach_disk(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

// Here rename refuses to replace a file.
static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}
#else
static bool reach_disk(FILE *file) {
    return fsync(fileno(file)) == 0;
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}
#endif

#if defined(__unix__) || defined(__APPLE__)
enum { LONGEST_PATH = PATH_MAX };

static const char *follow_links(const char *path, char room[LONGEST_PATH]) {
    return realpath(path, room) ? room : path;
}

// A host's settings may hold what only its user should read.
static void keep_permissions(const char *path, FILE *file) {
    struct stat old;
    if (stat(path, &old) == 0)
        (void)fchmod(fileno(file), old.st_mode & 0777U);
}
#else
enum { LONGEST_PATH = 1 };

static const char *follow_links(const char *path, const char *room) {
    (void)room;
    return path;
}

static void keep_permissions(const char *path, FILE *file) {
    (void)path, (void)file;
}
#endif

// Passes over names that are taken, by another writer or by one that crashed.
static FILE *create_beside(const char *path, char *name, size_t room) {
    for (int number = 0; number < MOST_LEFTOVERS; number++) {
        (void)snprintf(name, room, "%s.%d.tmp", path, number);
        FILE *file = fopen(name, "wbx");
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

// Returns 0, or the cause as errno has it.
static int write_and_close(FILE *file, span contents) {
    bool is_written =
        fwrite(contents.bytes, 1, contents.size, file) == contents.size && fflush(file) == 0 && reach_disk(file);
    int cause = is_written ? 0 : errno;
    return fclose(file) == 0 || cause ? cause : errno;
}

limber_status lb_file_replace(const char *path, span contents, const limber_allocator *allocator, limber_error *error) {
    struct stat old;
    if (stat(path, &old) == 0 && (old.st_mode & S_IFMT) != S_IFREG)
        return FAIL(error, LIMBER_ERROR_IO, "cannot write: it is not an ordinary file");
    char target[LONGEST_PATH] = "";
    path = follow_links(path, target);
    size_t room = strlen(path) + sizeof ".1000.tmp";
    char *name = lb_allocate(allocator, room, 1);
    if (!name)
        return FAIL_MEMORY(error);
    FILE *file = create_beside(path, name, room);
    if (file)
        keep_permissions(path, file);
    int cause = file ? write_and_close(file, contents) : errno;
    if (!cause && !move_over(name, path))
        cause = errno;
    if (file && cause)
        (void)remove(name);
    lb_free(allocator, name);
    return cause ? FAIL(error, LIMBER_ERROR_IO, "cannot write: %s", strerror(cause)) : LIMBER_OK;
}
