// Describes an avatar's clips, and the state map that their names suggest.
#ifndef LIMBER_CLI_FILES_CLIP_REPORT_H
#define LIMBER_CLI_FILES_CLIP_REPORT_H

#include "limber/io.h"

typedef struct clip_report {
    limber_bank *bank;
    double *durations; // Of the bank's clips, as the file has them.
    size_t count;
} clip_report;

// A clip that cannot be read is reported and left out: the skeleton may be all that the user wants.
clip_report read_clips(const limber_avatar *avatar);
void free_clips(clip_report *report);

// A line with a retargeted clip's name and measures.
void print_clip(const char *name, const limber_clip *clip);

void print_clips(const clip_report *report);
void print_state_map(const limber_bank *bank);

// Members of an object, each followed by a comma.
void print_clips_json(const clip_report *report);

#endif
