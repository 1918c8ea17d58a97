// A frame that comes late changes the curve that is already being shown. The difference, in place and in speed, is kept
// as a seam, which a critically damped spring closes, so nothing jumps.
#ifndef LIMBER_NET_SEAM_H
#define LIMBER_NET_SEAM_H

#include "net/timeline.h"

enum { SEAM_VALUES = STRAND_VALUES + 3 }; // A strand's, and then its turn.

typedef struct seam {
    bool open;
    float gap[SEAM_VALUES], speed[SEAM_VALUES];
} seam;

static inline float seam_width(const seam *seam) {
    return vec3_length((vec3){seam->gap[0], seam->gap[1], seam->gap[2]});
}

// Every strand at a time, and an instant before.
typedef struct glimpse {
    strand now[STRAND_COUNT], before[STRAND_COUNT];
} glimpse;

void lb_glimpse(const timeline *timeline, double time, glimpse *glimpse);

// Widens each strand's seam so that the new curve, with it, goes on as the old one did.
void lb_seams_open(seam seams[STRAND_COUNT], const glimpse *old, const glimpse *new);

// Advances a seam, and adds it to its strand.
void lb_seam_close(seam *seam, float seconds, strand *strand);

#endif
