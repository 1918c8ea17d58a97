// The pose source that the command line names, read in real time.
#ifndef LIMBER_CLI_LIVE_FEED_H
#define LIMBER_CLI_LIVE_FEED_H

#include "files/tracking.h"
#include "live/runtimes.h"

extern const option source_option, rate_option, speed_option, seconds_option;
#define SOURCE_OPTIONS &source_option, &openvr_library_option, RECORDING_OPTIONS
#define PACE_OPTIONS &seconds_option, &rate_option, &speed_option

enum { MOST_SOURCES = 2 };

typedef struct feed_part {
    const char *name;
    limber_source *source;
    bool is_file;
    tracking file;
} feed_part;

// It points into itself, so it must stay where it was opened.
typedef struct feed {
    feed_part parts[MOST_SOURCES];
    size_t part_count;
    limber_source *merged; // NULL for one part.
    limber_source_report report;
    double period, speed, seconds; // An infinite speed does not wait.
    double start, time;            // The steady clock at the first frame, and the last frame's time since then.
    size_t frames;
    uint32_t notes_taken;
} feed;

// Whether the head and hands will come from a runtime, and not from a file.
bool feed_is_live(const arguments *arguments);

// Applies the SOURCE_OPTIONS and PACE_OPTIONS. Dies, saying what to start or install, if there is no such source.
void feed_open(feed *feed, const arguments *arguments, const limber_prefs *prefs);
void feed_close(feed *feed);

// Waits for the next frame, which is valid until the next call. NULL at the end, or once the user has asked to stop.
const limber_input *feed_read(feed *feed);

// Each of the source's notes once, then NULL.
const char *feed_next_note(feed *feed);

#endif
