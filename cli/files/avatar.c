// Avatar files.
#include "files/avatar.h"

#include "common/system.h"
#include "common/terminal.h"
#include "fbx/fbx.h"
#include "util/text_file.h"

#include <string.h>

const option avatar_option = {
    .name = "--avatar", .value = "FILE", .help = "A VRM, GLB, glTF, FBX or BVH file. Default: the mannequin."};

limber_avatar *load_avatar(const char *path, const arguments *arguments) {
    limber_rig_options options = read_rig_options(arguments);
    limber_avatar *avatar = NULL;
    limber_error error;
    if (is_fbx_file(path))
        avatar = load_fbx(path, options);
    else
        require(limber_avatar_map_file(path, &options, &avatar, &error), NULL, &error);
    free_rig_options(&options);
    const char *note = NULL;
    for (uint32_t i = 0; (note = limber_avatar_get_note(avatar, i)); i++)
        print_note(path, note);
    return avatar;
}

// Whether the command's operand, or the --source of one that runs live, is a motion file.
static bool has_performer(const arguments *arguments) {
    for (const given_option *given = arguments->options; given < arguments->options + arguments->option_count; given++)
        if (strcmp(given->option->name, "--source") == 0 && is_avatar_file(given->value))
            return true;
    return arguments->operand_count > 0 && is_avatar_file(arguments->operands[0]);
}

static void refuse_idle_rig_options(const arguments *arguments) {
    const option *const options[] = {RIG_OPTIONS, NULL};
    for (const option *const *own = options; *own; own++)
        if (option_given(arguments, *own) && !has_performer(arguments))
            die("%s describes a skeleton in a file, and does not change the mannequin; give --avatar FILE",
                (*own)->name);
}

limber_avatar *load_chosen_avatar(const arguments *arguments) {
    if (option_given(arguments, &avatar_option))
        return load_avatar(option_text(arguments, &avatar_option), arguments);
    refuse_idle_rig_options(arguments);
    limber_avatar *avatar = NULL;
    limber_error error;
    require(limber_avatar_create_mannequin(NULL, &avatar, &error), "the mannequin", &error);
    return avatar;
}

const arguments *performer_options(const arguments *arguments) {
    return option_given(arguments, &avatar_option) ? NULL : arguments;
}

bool is_avatar_file(const char *path) {
    static const char *const extensions[] = {".bvh", ".glb", ".gltf", ".vrm", ".vrma"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    char room[FILE_START_SIZE];
    span start = read_file_start(path, room);
    return is_fbx_file(path) || span_starts_with(start, "glTF") || lb_begins_with_word(start, "HIERARCHY");
}

limber_rig_info rig_info_of(const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    return info;
}
