// The status line: each device's state, with the source's notes and the calibrator's advice above it.
#ifndef LIMBER_CLI_LIVE_STATUS_H
#define LIMBER_CLI_LIVE_STATUS_H

#include "live/device_monitor.h"
#include "live/feed.h"
#include "os/os.h"

enum { STATUS_SIZE = 1024 };

// Starts as zeros.
typedef struct status_line {
    device_monitor monitor;
    double next_time, next_advice_time; // On the steady clock.
    const char *advice;
    char logged[STATUS_SIZE];
} status_line;

// On a terminal the line is rewritten in place. Elsewhere it is printed when it changes, once a second at most.
// `solver` may be NULL.
void status_show(status_line *status, feed *feed, const limber_input *input, const solver *solver);

// Takes the line away, and says the last notes, such as why the source has ended.
void status_finish(feed *feed);

// A line of its own, above the status.
void say(const char *format, ...) TAKES_FORMAT;

#endif
