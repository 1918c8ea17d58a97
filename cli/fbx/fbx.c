#include "fbx/fbx.h"

#include "common/system.h"
#include "common/terminal.h"
#include "fbx/convert.h"
#include "util/folder.h"
#include "util/text_file.h"

bool is_fbx_file(const char *path) {
    char room[FILE_START_SIZE];
    span start = read_file_start(path, room);
    return lb_begins_with_word(start, "Kaydara FBX") || lb_begins_with_word(start, "; FBX") ||
           (has_extension(path, ".fbx") && !span_starts_with(start, "glTF"));
}

#ifdef HAS_ASSIMP

limber_avatar *load_fbx(const char *path, limber_rig_options options) {
    // A given unit is that of the FBX, and the GLB is in metres.
    bool is_unit_given = options.units == LIMBER_UNITS_GIVEN;
    buffer glb = convert_fbx(path, is_unit_given ? options.metres_per_unit : 0);
    options.metres_per_unit = is_unit_given ? 1 : options.metres_per_unit;
    folder beside = lb_folder_of(path, &heap);
    limber_avatar *avatar = NULL;
    limber_error error;
    require(
        limber_avatar_load(glb.bytes, glb.size, &(limber_resolver){lb_folder_read, &beside}, &options, &avatar, &error),
        path, &error);
    lb_folder_free(&beside);
    lb_buffer_free(&glb);
    return avatar;
}

#else

limber_avatar *load_fbx(const char *path, limber_rig_options options) {
    (void)options;
    die("%s: is FBX, and this copy of limber was built without Assimp; convert the file to GLB, or build limber with "
        "libassimp-dev installed",
        path);
}

#endif
