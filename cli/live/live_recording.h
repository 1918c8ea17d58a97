// A CSV recording that is being made. Unlike other outputs it grows in place, so that a crash loses none of it.
// If its name is taken it grows under another, and replaces the older file only once it is whole.
#ifndef LIMBER_CLI_LIVE_LIVE_RECORDING_H
#define LIMBER_CLI_LIVE_LIVE_RECORDING_H

#include "common/output.h"
#include "limber/source.h"

// It points into itself, so it must stay where it was opened.
typedef struct live_recording {
    output output; // Holds the first frame, and then becomes `growing`.
    char *growing;
    char *replaced; // NULL if there is no older file.
    FILE *file;     // Takes the rest.
    limber_recorder *recorder;
    size_t frames;
    double start, seconds;
    int failure; // The errno of a write that the disk refused, after which nothing more is written.
} live_recording;

void live_recording_open(live_recording *recording, const arguments *arguments, const option *option);

// Returns false if the disk has refused a frame.
bool live_recording_add(live_recording *recording, const limber_input *input);

// Says what was written. Dies if that was nothing, or not everything.
void live_recording_finish(live_recording *recording);

#endif
