// The options that say how to read a skeleton.
#ifndef LIMBER_CLI_FILES_RIG_OPTIONS_H
#define LIMBER_CLI_FILES_RIG_OPTIONS_H

#include "common/options.h"
#include "limber/rig.h"

extern const option facing_option, bone_option, units_option, avatar_height_option, eye_offset_option, twist_option;
#define RIG_OPTIONS \
    &facing_option, &bone_option, &units_option, &avatar_height_option, &eye_offset_option, &twist_option

// `arguments` gives the RIG_OPTIONS, or is NULL to detect everything.
limber_rig_options read_rig_options(const arguments *arguments);
void free_rig_options(limber_rig_options *options);

#endif
