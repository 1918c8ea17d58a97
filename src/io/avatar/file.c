// Loads an avatar through the C library's files.
#include "io/avatar/avatar.h"

#include "base/error.h"
#include "util/file.h"
#include "util/folder.h"

static limber_status open_in_folder(limber_avatar *avatar, const char *path, const limber_rig_options *options,
                                    limber_error *error) {
    folder beside = lb_folder_of(path, &avatar->allocator);
    limber_status status = lb_avatar_open(avatar, &(limber_resolver){lb_folder_read, &beside}, options, error);
    if (status == LIMBER_ERROR_IO && beside.objection && error) {
        limber_error cause = *error;
        lb_error_set(error, status, "%s%s", cause.message, beside.objection);
    }
    if (beside.file_path.failed || beside.contents.failed) // Which a resolver has no way to say.
        status = FAIL_MEMORY(error);
    lb_folder_free(&beside);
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
