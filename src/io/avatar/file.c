// Loads an avatar through the C library's files.
#include "io/avatar/avatar.h"

#include "base/error.h"
#include "util/disk.h"
#include "util/file.h"

// Gives a .gltf the files beside it.
typedef struct folder {
    span path; // Empty, or ending with its separator.
    buffer file_path, contents;
    const char *objection; // To the last file that was asked for, or NULL.
} folder;

static bool is_separator(char c) {
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

static span folder_of(const char *path) {
    span start = span_of_text(path);
    while (start.size > 0 && !is_separator(path[start.size - 1]))
        start.size--;
    return start;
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

static int32_t read_from_folder(void *context, const char *path, const void **bytes, size_t *count) {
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

static limber_status open_in_folder(limber_avatar *avatar, const char *path, const limber_rig_options *options,
                                    limber_error *error) {
    buffer empty = {.allocator = &avatar->allocator};
    folder beside = {folder_of(path), empty, empty, NULL};
    limber_status status = lb_avatar_open(avatar, &(limber_resolver){read_from_folder, &beside}, options, error);
    if (status == LIMBER_ERROR_IO && beside.objection && error) {
        limber_error cause = *error;
        lb_error_set(error, status, "%s%s", cause.message, beside.objection);
    }
    if (beside.file_path.failed || beside.contents.failed) // Which a resolver has no way to say.
        status = FAIL_MEMORY(error);
    lb_buffer_free(&beside.contents);
    lb_buffer_free(&beside.file_path);
    return status;
}

static limber_status get_bytes(limber_avatar *avatar, const char *path, bool maps, limber_error *error) {
    avatar->bytes = maps ? lb_file_map(path) : (span){0};
    avatar->is_mapped = avatar->bytes.size > 0;
    if (!avatar->is_mapped) {
        TRY(lb_file_read(path, &avatar->storage, error));
        avatar->bytes = span_of_buffer(&avatar->storage);
    }
    return LIMBER_OK;
}

static limber_status load_file(const char *path, bool maps, const limber_rig_options *options, limber_avatar **avatar,
                               limber_error *error) {
    *avatar = NULL;
    if (!path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the avatar's path is NULL");
    limber_avatar *made = lb_avatar_allocate(options);
    limber_status status = made ? get_bytes(made, path, maps, error) : FAIL_MEMORY(error);
    if (status == LIMBER_OK)
        status = open_in_folder(made, path, options, error);
    if (status == LIMBER_OK) {
        *avatar = made;
    } else {
        limber_avatar_destroy(made);
        lb_error_prefix(error, "%s: ", path);
    }
    return status;
}

limber_status limber_avatar_load_file(const char *path, const limber_rig_options *options, limber_avatar **avatar,
                                      limber_error *error) {
    return load_file(path, false, options, avatar, error);
}

limber_status limber_avatar_map_file(const char *path, const limber_rig_options *options, limber_avatar **avatar,
                                     limber_error *error) {
    return load_file(path, true, options, avatar, error);
}
