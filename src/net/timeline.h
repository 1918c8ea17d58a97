// The frames that a receiver has, in order, and the motion through them.
#ifndef LIMBER_NET_TIMELINE_H
#define LIMBER_NET_TIMELINE_H

#include "net/snapshot.h"

enum { MOST_SNAPSHOTS = 64 };

// For how many seconds a guess carries on. A lift or a car keeps going for longer than a limb.
#define LIMB_COASTING 0.1f
#define SPACE_COASTING 0.3f

// Each of its snapshots is whole: what its frame did not have is carried on from before.
typedef struct timeline {
    int count;
    snapshot snapshot[MOST_SNAPSHOTS];
    snapshot setup; // The newest setup's time and blocks.
} timeline;

typedef enum arrival { ARRIVAL_USED, ARRIVAL_REPEATED, ARRIVAL_UNTIMELY } arrival;

// A setup must come first.
void lb_timeline_add_setup(timeline *timeline, const snapshot *setup);
arrival lb_timeline_add_frame(timeline *timeline, const snapshot *frame);

// Drops what no time from this on depends on.
void lb_timeline_forget(timeline *timeline, double time);

// The rest need at least one frame.

// The index of the last at or before `time`, or else of the first.
int lb_timeline_find(const timeline *timeline, double time);

// Whether a packet of this time could change the curve at `time`. Most come too early for that.
bool lb_timeline_may_change(const timeline *timeline, int64_t ticks, double time);

// Each channel on a smooth curve through the frames. Past the last, or up to a cut, it carries on and slows to a stop.
void lb_timeline_sample(const timeline *timeline, double time, channel sampled[CHANNEL_COUNT]);

// Whether one channel follows on from the other.
bool lb_channels_join(const channel *a, const channel *b, int which);

#endif
