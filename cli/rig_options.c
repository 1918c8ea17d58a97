// The options that say how to read a skeleton.
#include "rig_options.h"

#include "system.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

limber_rig_options read_rig_options(const arguments *arguments) {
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
    return options;
}

void free_rig_options(limber_rig_options *options) {
    free((void *)options->overrides);
}
