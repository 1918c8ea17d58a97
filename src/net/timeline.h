// The frames that a receiver has, in order, and the motion through them.
#ifndef LIMBER_NET_TIMELINE_H
#define LIMBER_NET_TIMELINE_H

#include "net/moment.h"

enum { MOST_MOMENTS = 64 };

// For how many seconds a guess carries on. A lift or a car keeps going for longer than a limb.
#define LIMB_COASTING 0.1f
#define SPACE_COASTING 0.3f

// Each of its moments is whole: what its frame did not tell is carried on from before.
typedef struct timeline {
    int count;
    moment moment[MOST_MOMENTS];
    moment setup; // The newest setup's time and blocks.
} timeline;

typedef enum arrival { ARRIVAL_USED, ARRIVAL_REPEATED, ARRIVAL_UNTIMELY } arrival;

// A setup must come first.
void lb_timeline_add_setup(timeline *timeline, const moment *setup);
arrival lb_timeline_add_frame(timeline *timeline, const moment *frame);

// Drops what no time from this on depends on.
void lb_timeline_forget(timeline *timeline, double time);

// The rest need at least one frame.

// The index of the last at or before `time`, or else of the first.
int lb_timeline_find(const timeline *timeline, double time);

// A smooth curve through the frames, which `index` says where to look in. Past the last, or up to a cut, it carries on
// and slows to a stop.
strand lb_timeline_strand(const timeline *timeline, int index, int which, double time);

// Whether one strand follows on from the other.
bool lb_strands_join(const strand *a, const strand *b, int which);

#endif
