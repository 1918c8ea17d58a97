// The options that say how to read a skeleton.
#include "files/rig_options.h"

#include "common/system.h"
#include "common/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const option facing_option = { // In the order of limber_facing.
    .name = "--facing",
    .value = "detect|+z|-z|+x|-x",
    .help = "The way that the skeleton faces at rest."};
const option bone_option = {
    .name = "--bone", .value = "BONE=NODE", .help = "Map a bone, or \"camera\", to a node; BONE= to none. Repeatable."};
const option units_option = {
    .name = "--units", .value = "UNIT", .help = "The skeleton's unit: m, cm, mm, in, ft, or its length in metres."};
const option avatar_height_option = {
    .name = "--avatar-height", .value = "METRES", .help = "From the floor to the avatar's eyes. Default: as modelled."};
const option eye_offset_option = {
    .name = "--eye-offset", .value = "X,Y,Z", .help = "From the head joint to the eyes, in metres; -Z is ahead."};
const option twist_option = { // In the order of limber_twist.
    .name = "--twist",
    .value = "detect|none|all",
    .help = "Which twist bones to turn. Default: those without VRM constraints."};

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

static limber_vec3 read_eye_offset(const char *text) {
    float parts[3];
    const char *at = text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *end = NULL;
        parts[i] = strtof(at, &end);
        if (end == at || *end != (i + 1 < COUNT_OF(parts) ? ',' : '\0'))
            die("--eye-offset must be three numbers such as 0,0.07,-0.09, not \"%s\"", text);
        at = end + 1;
    }
    return (limber_vec3){parts[0], parts[1], parts[2]};
}

static void read_bones(const arguments *arguments, limber_rig_options *options) {
    limber_bone_override *overrides = allocate(arguments->option_count, sizeof *overrides);
    options->overrides = overrides;
    size_t cursor = 0;
    for (const char *pair, *node; (pair = option_next(arguments, &bone_option, &cursor));) {
        char *name = split_pair(&bone_option, pair, &node);
        limber_bone bone = limber_bone_find(name);
        node = *node ? node : NULL;
        if (bone != LIMBER_NONE)
            overrides[options->override_count++] = (limber_bone_override){bone, node};
        else if (strcasecmp(name, "camera") == 0)
            options->camera_node = node;
        else
            die("--bone: there is no bone \"%s\"; bones have VRM 1.0's names, such as leftUpperArm", name);
        free(name);
    }
}

limber_rig_options read_rig_options(const arguments *arguments) {
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    if (!arguments)
        return options;
    options.facing = option_choice(arguments, &facing_option, LIMBER_FACING_DETECT);
    options.twist = option_choice(arguments, &twist_option, LIMBER_TWIST_DETECT);
    if (option_given(arguments, &units_option)) {
        options.units = LIMBER_UNITS_GIVEN;
        options.metres_per_unit = read_unit(arguments);
    }
    options.has_eye_height = option_given(arguments, &avatar_height_option);
    options.eye_height = (float)option_number(arguments, &avatar_height_option, 0, 0.001, 1000);
    options.has_eye_offset = option_given(arguments, &eye_offset_option);
    if (options.has_eye_offset)
        options.eye_offset = read_eye_offset(option_text(arguments, &eye_offset_option));
    read_bones(arguments, &options);
    return options;
}

void free_rig_options(limber_rig_options *options) {
    free((void *)options->overrides);
}
