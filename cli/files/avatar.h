// Avatar files.
#ifndef LIMBER_CLI_FILES_AVATAR_H
#define LIMBER_CLI_FILES_AVATAR_H

#include "files/rig_options.h"
#include "limber/io.h"

extern const option avatar_option;

// `arguments` gives the RIG_OPTIONS, or is NULL to detect everything.
limber_avatar *load_avatar(const char *path, const arguments *arguments);

// The file that --avatar names, or else the mannequin. Dies on RIG_OPTIONS that then have no skeleton to describe.
limber_avatar *load_chosen_avatar(const arguments *arguments);

// The RIG_OPTIONS describe the --avatar, or without one a motion file that serves as the recording. This gives
// `arguments` in the second case and NULL in the first.
const arguments *performer_options(const arguments *arguments);

// Whether a file is one that holds a skeleton, and so not a recording.
bool is_avatar_file(const char *path);

limber_rig_info rig_info_of(const limber_rig *rig);

#endif
