// Loads an avatar through the C library's files.
#include "io/avatar.h"

#include "base/error.h"
#include "io/file.h"

// Gives a .gltf the files beside it.
typedef struct folder {
    span path; // Empty, or ending with its separator.
    buffer file_path, contents;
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

static int32_t read_from_folder(void *context, const char *path, const void **bytes, size_t *count) {
    folder *beside = context;
    beside->file_path.size = 0;
    lb_buffer_append(&beside->file_path, beside->path);
    lb_buffer_append(&beside->file_path, (span){path, strlen(path) + 1});
    if (beside->file_path.failed || lb_file_read(beside->file_path.bytes, &beside->contents, NULL) != LIMBER_OK)
        return -1;
    *bytes = beside->contents.bytes;
    *count = beside->contents.size;
    return 0;
}

limber_status limber_avatar_load_file(const char *path, const limber_rig_options *options, limber_avatar **avatar,
                                      limber_error *error) {
    *avatar = NULL;
    if (!path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the avatar's path is NULL");
    limber_allocator allocator = lb_allocator_of(options);
    buffer contents = {.allocator = &allocator};
    folder beside = {folder_of(path), {.allocator = &allocator}, {.allocator = &allocator}};
    limber_resolver resolver = {read_from_folder, &beside};

    limber_status status = lb_file_read(path, &contents, error);
    if (status == LIMBER_OK)
        status = limber_avatar_load(contents.bytes, contents.size, &resolver, options, avatar, error);
    if (beside.file_path.failed || beside.contents.failed) { // Which a resolver has no way to say.
        limber_avatar_destroy(*avatar);
        *avatar = NULL;
        status = FAIL_MEMORY(error);
    }
    if (status != LIMBER_OK)
        lb_error_prefix(error, "%s: ", path);
    lb_buffer_free(&beside.contents);
    lb_buffer_free(&beside.file_path);
    lb_buffer_free(&contents);
    return status;
}
