#include "util/folder.h"

#include "util/file.h"

static bool is_separator(char c) {
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

folder lb_folder_of(const char *path, const limber_allocator *allocator) {
    span start = {path, (size_t)(lb_file_name(path) - path)};
    return (folder){start, {.allocator = allocator}, {.allocator = allocator}, NULL};
}

static bool name_file(folder *beside, const char *name) {
    beside->file_path.size = 0;
    lb_buffer_append(&beside->file_path, beside->path);
    lb_buffer_append(&beside->file_path, (span){name, strlen(name) + 1});
    return !beside->file_path.failed;
}

// An archive may have brought links, and a pipe or a device might never end. `real_folder` has had its own links
// followed, and is NULL on a system that cannot follow any.
static const char *find_objection(const char *path, const char *real_folder) {
    disk_entry entry = lb_disk_find(path);
    if (entry != DISK_FILE)
        return entry == DISK_OTHER ? ": it is not an ordinary file" : "";
    if (!real_folder)
        return NULL;
    char room[LONGEST_PATH];
    size_t length = strlen(real_folder);
    length -= is_separator(real_folder[length - 1]);
    bool is_inside = lb_disk_follow_links(path, room) == room && strncmp(room, real_folder, length) == 0 &&
                     is_separator(room[length]);
    return is_inside ? NULL : ": a link leads outside the avatar's folder";
}

int32_t lb_folder_read(void *context, const char *path, const void **bytes, size_t *count) {
    folder *beside = context;
    char real_folder[LONGEST_PATH];
    bool is_real = name_file(beside, ".") && lb_disk_follow_links(beside->file_path.bytes, real_folder) == real_folder;
    if (!name_file(beside, path))
        return -1;
    beside->objection = find_objection(beside->file_path.bytes, is_real ? real_folder : NULL);
    if (beside->objection || lb_file_read(beside->file_path.bytes, &beside->contents, NULL) != LIMBER_OK)
        return -1;
    *bytes = beside->contents.bytes;
    *count = beside->contents.size;
    return 0;
}

void lb_folder_free(folder *beside) {
    lb_buffer_free(&beside->contents);
    lb_buffer_free(&beside->file_path);
}
