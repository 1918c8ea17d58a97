#include "util/file.h"

#include "base/error.h"
#include "util/hash.h"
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
    const char *bytes = (size_t)size == size ? lb_disk_map(file, (size_t)size) : NULL;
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

// The name is the same in each save. If the target's own is too long to add to, its hash stands for it.
static bool name_temporary(temporary_file *temporary) {
    enum { LONGEST_NAME = 255 };
    const char *target = temporary->target, *name = lb_file_name(target);
    int size = strlen(name) + strlen(TEMPORARY_ENDING) <= LONGEST_NAME
                   ? snprintf(temporary->path, LONGEST_PATH, "%s" TEMPORARY_ENDING, target)
                   : snprintf(temporary->path, LONGEST_PATH, "%.*s%08x" TEMPORARY_ENDING, (int)(name - target), target,
                              (unsigned)fnv32_add_bytes(FNV32_START, name, strlen(name)));
    return size < LONGEST_PATH;
}

static limber_status fail_writing(limber_error *error) {
    return FAIL(error, LIMBER_ERROR_IO, "cannot write: %s",
                errno == EBUSY ? "another run is writing it" : strerror(errno));
}

limber_status lb_file_begin_replacing(temporary_file *temporary, const char *path, bool is_slow, limber_error *error) {
    if (lb_disk_find(path) == DISK_OTHER)
        return FAIL(error, LIMBER_ERROR_IO, NOT_ORDINARY);
    if (lb_disk_is_read_only(path)) // A rename asks only for leave to change the folder.
        return FAIL(error, LIMBER_ERROR_IO, "cannot write: it is read-only");
    *temporary = (temporary_file){.is_slow = is_slow};
    bool fits = lb_disk_follow_links(path, temporary->target) != path ||
                snprintf(temporary->target, LONGEST_PATH, "%s", path) < LONGEST_PATH;
    if (!fits || !name_temporary(temporary))
        return FAIL(error, LIMBER_ERROR_IO, "cannot write: %s", strerror(ENAMETOOLONG));
    return lb_disk_create_temporary(temporary) ? LIMBER_OK : fail_writing(error);
}

limber_status lb_file_finish_replacing(temporary_file *temporary, limber_error *error) {
    if (fflush(temporary->file) != 0 || ferror(temporary->file))
        lb_disk_discard(temporary);
    else if (lb_disk_commit(temporary))
        return LIMBER_OK;
    return fail_writing(error);
}

limber_status lb_file_replace(const char *path, span contents, limber_error *error) {
    temporary_file temporary;
    TRY(lb_file_begin_replacing(&temporary, path, false, error));
    if (fwrite(contents.bytes, 1, contents.size, temporary.file) == contents.size)
        return lb_file_finish_replacing(&temporary, error);
    lb_disk_discard(&temporary);
    return fail_writing(error);
}

const char *lb_file_name(const char *path) {
    const char *name = path;
    for (; (path = strpbrk(path, PATH_SEPARATORS)); path++)
        name = path + 1;
    return name;
}
