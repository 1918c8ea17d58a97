// Which moment of the sender's clock to show. It runs far enough behind for nearly every frame to have come, and
// follows a changing link or a drifting clock by running a little fast or slow.
#ifndef LIMBER_NET_PLAYHEAD_H
#define LIMBER_NET_PLAYHEAD_H

#include "base/prefs/net.h"

#include <stdbool.h>

enum { REMEMBERED_TRANSITS = 64 };

// A transit is the receiver's time of arrival less the sender's time of sending, so it includes the clocks' difference.
typedef struct playhead {
    double transit[REMEMBERED_TRANSITS]; // A ring.
    double sorted[REMEMBERED_TRANSITS];  // The same, from the shortest.
    int count, next;
    double typical, slow; // The median, and what nine in ten are within.
    double newest;        // The latest time of sending.
    float interval;       // Between the frames that arrive.

    bool running;
    double time; // The sender's.
    double now;  // The receiver's, at the last advance.
} playhead;

// Starts again, from one packet.
void lb_playhead_start(playhead *playhead, double sent, double arrived);
void lb_playhead_hear(playhead *playhead, double sent, double arrived);

// Returns whether it jumped.
bool lb_playhead_advance(playhead *playhead, const net_prefs *prefs, double now);

#endif
