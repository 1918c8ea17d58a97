// Tracking to solve from: a recording, or the devices that the performer of a motion file would have worn.
#ifndef LIMBER_CLI_FILES_TRACKING_H
#define LIMBER_CLI_FILES_TRACKING_H

#include "files/motion.h"
#include "files/recording_options.h"

#include <stdio.h>

// The head, then the wrists by side.
enum { WORN_HEAD, WORN_WRISTS, WORN_COUNT = WORN_WRISTS + 2 };

typedef struct worn_devices {
    limber_device devices[WORN_COUNT];
    limber_input input;
} worn_devices;

// A pipe cannot be read twice, so what comes from one may be kept in a temporary file.
typedef struct tracking_file {
    FILE *file, *copy;
    bool is_pipe;
} tracking_file;

typedef struct tracking {
    const char *path;
    tracking_file *file;
    limber_recording *recording; // NULL if the devices are derived from `performance`.
    bool is_capture;             // Then `file` is unread, and is for a playback.
    motion performance;
    size_t next_frame;
    worn_devices worn;
} tracking;

// Points `worn->input` at a headset on these eyes and wrist poses on these canonical hands, and returns it.
const limber_input *wear(worn_devices *worn, double time, transform eyes, const transform hands[2]);
const limber_input *wear_on_frame(worn_devices *worn, const motion *performance, size_t index);

// Applies the RECORDING_OPTIONS to a recording, and unless they are for an --avatar, the RIG_OPTIONS to a motion file.
// `arguments` may be NULL.
tracking tracking_open(const char *path, const arguments *arguments);

// The same, with the RIG_OPTIONS from `skeleton`, which may be NULL. If it `rewinds`, a piped recording is kept.
tracking tracking_open_with(const char *path, const arguments *arguments, const struct arguments *skeleton,
                            bool rewinds);

// Goes back to the first frame. A pipe can do so only if it was opened to.
bool tracking_can_rewind(const tracking *tracking);
void tracking_rewind(tracking *tracking, const arguments *arguments);

// Prints the recording's notes on the standard error.
void tracking_close(tracking *tracking);

limber_stream_in tracking_stream(const tracking *tracking);

// The next frame, which is valid until the next call, or NULL after the last. Dies for a capture.
const limber_input *tracking_read(tracking *tracking);

#endif
