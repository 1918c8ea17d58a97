// Avatar files, and the options that say how to read their skeletons.
#include "avatar.h"

#include "system.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const option avatar_option = {
    .name = "--avatar", .value = "FILE", .help = "A VRM, GLB, glTF or BVH file. Default: the mannequin."};
const option facing_option = { // In the order of limber_facing.
    .name = "--facing",
    .value = "detect|+z|-z|+x|-x",
    .help = "The way that the skeleton faces at rest."};
const option bone_option = {
    .name = "--bone", .value = "BONE=NODE", .help = "Map a bone to a node, or with BONE= to none. Repeatable."};
const option units_option = {
    .name = "--units", .value = "UNIT", .help = "The skeleton's unit: m, cm, mm, in, ft, or its length in metres."};

static float read_unit(const arguments *arguments) {
    static const struct {
        const char *name;
        float metres;
    } units[] = {{"m", 1}, {"cm", 0.01f}, {"mm", 0.001f}, {"in", 0.0254f}, {"ft", 0.3048f}};
    const char *text = option_text(arguments, &units_option);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(text, units[i].name) == 0)
            return units[i].metres;
    if (strspn(text, "0123456789.") == 0)
        die("--units must be m, cm, mm, in, ft or a length in metres, not \"%s\"", text);
    return (float)option_number(arguments, &units_option, 1, 1e-6, 1e6);
}

static limber_bone_override read_override(const char *pair) {
    const char *node = NULL;
    char *name = split_pair(&bone_option, pair, &node);
    limber_bone bone = limber_bone_find(name);
    if (bone == LIMBER_NONE)
        die("--bone: there is no bone \"%s\"; bones have VRM 1.0's names, such as leftUpperArm", name);
    free(name);
    return (limber_bone_override){bone, *node ? node : NULL};
}

limber_avatar *load_avatar(const char *path, const arguments *arguments) {
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    limber_bone_override *overrides = NULL;
    if (arguments) {
        options.facing = option_choice(arguments, &facing_option, LIMBER_FACING_DETECT);
        if (option_given(arguments, &units_option)) {
            options.units = LIMBER_UNITS_GIVEN;
            options.metres_per_unit = read_unit(arguments);
        }
        options.overrides = overrides = allocate(arguments->option_count, sizeof *overrides);
        size_t cursor = 0;
        for (const char *pair; (pair = option_next(arguments, &bone_option, &cursor));)
            overrides[options.override_count++] = read_override(pair);
    }

    limber_avatar *avatar = NULL;
    limber_error error;
    require(limber_avatar_load_file(path, &options, &avatar, &error), NULL, &error);
    free(overrides);
    return avatar;
}

limber_avatar *load_chosen_avatar(const arguments *arguments) {
    if (option_given(arguments, &avatar_option))
        return load_avatar(option_text(arguments, &avatar_option), arguments);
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

    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false; // A pipe can be read only once.
    char start[16] = "";
    FILE *file = open_file(path);
    size_t count = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    return count > 0 && (strncmp(start, "glTF", 4) == 0 || strstr(start, "HIERARCHY"));
}

limber_rig_info rig_info_of(const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    return info;
}
