#include "util/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "util/disk.h"
#include "util/text_file.h"

#include <errno.h>

enum { READ_BYTES = 1 << 16 };
#define TEMPORARY_ENDING ".limber-tmp"
#define NOT_ORDINARY "cannot write: it is not an ordinary file"

// A pipe states no size, so what comes from it is counted too.
static limber_status read_up_to(const char *path, unsigned most_megabytes, buffer *contents, limber_error *error) {
    FILE *file = lb_disk_open(path);
    if (!file)
        return FAIL(error, LIMBER_ERROR_IO, "%s", strerror(errno));
    contents->size = 0;
    limber_status status = lb_check_size(lb_disk_size(file), most_megabytes, error);
    if (status == LIMBER_OK)
        lb_buffer_reserve(contents, (size_t)lb_disk_size(file) + READ_BYTES);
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

span lb_file_map(const char *path) {
    FILE *file = lb_disk_find(path) == DISK_FILE ? lb_disk_open(path) : NULL; // A pipe can be opened only once.
    if (!file)
        return (span){0};
    uint64_t size = lb_disk_size(file);
    const char *bytes = lb_check_size(size, MOST_MEGABYTES, NULL) == LIMBER_OK ? lb_disk_map(file, (size_t)size) : NULL;
    (void)fclose(file);
    return (span){bytes, bytes ? (size_t)size : 0};
}

limber_status lb_file_read_replaced(const char *path, buffer *contents, limber_error *error) {
    disk_entry entry = lb_disk_find(path);
    contents->size = 0;
    if (entry == DISK_OTHER)
        return FAIL(error, LIMBER_ERROR_IO, NOT_ORDINARY);
    return entry == DISK_ABSENT ? LIMBER_OK : lb_file_read_small(path, contents, error);
}

limber_status lb_file_finish(limber_status status, const char *path, buffer *contents, limber_error *error) {
    if (status != LIMBER_OK)
        lb_error_prefix(error, "%s: ", path);
    lb_buffer_free(contents);
    return status;
}

static bool write_through(const char *temporary_path, const char *path, span contents) {
    FILE *file = lb_disk_create_temporary(temporary_path, path);
    if (!file)
        return false;
    if (fwrite(contents.bytes, 1, contents.size, file) == contents.size && fflush(file) == 0)
        return lb_disk_commit(file, temporary_path, path);
    lb_disk_discard(file, temporary_path);
    return false;
}

limber_status lb_file_replace(const char *path, span contents, const limber_allocator *allocator, limber_error *error) {
    if (lb_disk_find(path) == DISK_OTHER)
        return FAIL(error, LIMBER_ERROR_IO, NOT_ORDINARY);
    if (lb_disk_is_read_only(path)) // A rename asks only for leave to change the folder.
        return FAIL(error, LIMBER_ERROR_IO, "cannot write: it is read-only");
    char target[LONGEST_PATH] = "";
    path = lb_disk_follow_links(path, target);
    size_t room = strlen(path) + sizeof TEMPORARY_ENDING;
    char *temporary_path = lb_allocate(allocator, room, 1);
    if (!temporary_path)
        return FAIL_MEMORY(error);
    (void)snprintf(temporary_path, room, "%s" TEMPORARY_ENDING, path);
    limber_status status = LIMBER_OK;
    if (!write_through(temporary_path, path, contents))
        status = FAIL(error, LIMBER_ERROR_IO, "cannot write: %s", strerror(errno));
    lb_free(allocator, temporary_path);
    return status;
}
