#include "io/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/disk.h"
#include "io/text_file.h"

#include <errno.h>

enum { READ_BYTES = 1 << 16, MOST_LEFTOVERS = 1000 };

// A pipe states no size, so what comes from it is counted too.
static limber_status read_up_to(const char *path, unsigned most_megabytes, buffer *contents, limber_error *error) {
    FILE *file = lb_disk_open(path);
    if (!file)
        return FAIL(error, LIMBER_ERROR_IO, "%s", strerror(errno));
    contents->size = 0;
    limber_status status = lb_check_size(lb_disk_size(file), most_megabytes, error);
    for (size_t count = READ_BYTES; count == READ_BYTES && status == LIMBER_OK;) {
        char *room = lb_buffer_extend(contents, READ_BYTES);
        count = room ? fread(room, 1, READ_BYTES, file) : 0;
        contents->size -= room ? READ_BYTES - count : 0;
        status = lb_check_size(contents->size, most_megabytes, error);
    }
    if (ferror(file))
        status = FAIL(error, LIMBER_ERROR_IO, "%s", strerror(errno));
    (void)fclose(file);
    return contents->failed ? FAIL_MEMORY(error) : status;
}

limber_status lb_file_read(const char *path, buffer *contents, limber_error *error) {
    return read_up_to(path, MOST_MEGABYTES, contents, error);
}

limber_status lb_file_read_small(const char *path, buffer *contents, limber_error *error) {
    return read_up_to(path, MOST_SMALL_MEGABYTES, contents, error);
}

bool lb_file_is_absent(const char *path) {
    return lb_disk_find(path) == DISK_ABSENT;
}

limber_status lb_file_finish(limber_status status, const char *path, buffer *contents, limber_error *error) {
    if (status != LIMBER_OK)
        lb_error_prefix(error, "%s: ", path);
    lb_buffer_free(contents);
    return status;
}

// Passes over names that are taken, by another writer or by one that crashed.
static FILE *create_beside(const char *path, char *name, size_t room) {
    for (int number = 0; number < MOST_LEFTOVERS; number++) {
        (void)snprintf(name, room, "%s.%d.tmp", path, number);
        FILE *file = lb_disk_create(name, path);
        if (file || errno != EEXIST)
            return file;
    }
    return NULL;
}

// Returns 0, or the cause as errno has it.
static int write_and_close(FILE *file, span contents) {
    bool is_written =
        fwrite(contents.bytes, 1, contents.size, file) == contents.size && fflush(file) == 0 && lb_disk_sync(file);
    int cause = is_written ? 0 : errno;
    return fclose(file) == 0 || cause ? cause : errno;
}

limber_status lb_file_replace(const char *path, span contents, const limber_allocator *allocator, limber_error *error) {
    if (lb_disk_find(path) == DISK_OTHER)
        return FAIL(error, LIMBER_ERROR_IO, "cannot write: it is not an ordinary file");
    char target[LONGEST_PATH] = "";
    path = lb_disk_follow_links(path, target);
    size_t room = strlen(path) + sizeof ".1000.tmp";
    char *name = lb_allocate(allocator, room, 1);
    if (!name)
        return FAIL_MEMORY(error);
    FILE *file = create_beside(path, name, room);
    int cause = file ? write_and_close(file, contents) : errno;
    if (!cause && !lb_disk_move_over(name, path))
        cause = errno;
    if (file && cause)
        lb_disk_remove(name);
    lb_free(allocator, name);
    return cause ? FAIL(error, LIMBER_ERROR_IO, "cannot write: %s", strerror(cause)) : LIMBER_OK;
}
