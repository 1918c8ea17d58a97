// A frame that comes late changes the curve that is already being shown. The difference, in place and in speed, is kept
// as a correction, which a critically damped spring takes away, so nothing jumps. This is inertialization.
#ifndef LIMBER_NET_CORRECTION_H
#define LIMBER_NET_CORRECTION_H

#include "net/timeline.h"

enum { CORRECTION_VALUES = CHANNEL_VALUES + 3 }; // A channel's, and then its turn.

typedef struct correction {
    bool is_active;
    float gap[CORRECTION_VALUES], speed[CORRECTION_VALUES];
} correction;

static inline float correction_size(const correction *correction) {
    return vec3_length((vec3){correction->gap[0], correction->gap[1], correction->gap[2]});
}

// Every channel at a time, and an instant before.
typedef struct curve_sample {
    channel now[CHANNEL_COUNT], before[CHANNEL_COUNT];
} curve_sample;

void lb_curve_sample(const timeline *timeline, double time, curve_sample *sample);

// Adds to each channel's correction so that the new curve, with it, goes on as the old one did.
void lb_corrections_add(correction corrections[CHANNEL_COUNT], const curve_sample *old, const curve_sample *new);

// Advances a correction, and adds it to its channel.
void lb_correction_apply(correction *correction, float seconds, channel *channel);

#endif
