// Describes an avatar's clips, and the state map that their names suggest.
#ifndef LIMBER_CLI_CLIP_REPORT_H
#define LIMBER_CLI_CLIP_REPORT_H

#include "limber/io.h"

// A clip that cannot be read is reported and left out: the skeleton may be all that the user wants.
limber_bank *read_clips(const limber_avatar *avatar);

// A line with a retargeted clip's name and measures.
void print_clip(const char *name, const limber_clip *clip);

void print_clips(const limber_bank *bank);
void print_state_map(const limber_bank *bank);

// Members of an object, each followed by a comma.
void print_clips_json(const limber_bank *bank);

#endif
