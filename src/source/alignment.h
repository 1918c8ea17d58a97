// Finds where one upright space lies in another, from a headset that is seen in both.
#ifndef LIMBER_SOURCE_ALIGNMENT_H
#define LIMBER_SOURCE_ALIGNMENT_H

#include "base/quat.h"

typedef struct alignment {
    transform second_in_first;
    float weight; // Of the evidence so far, in seconds of a still head. 0 before any.
    double time;
    transform last_head[2]; // In each space.
} alignment;

void lb_align(alignment *alignment, transform head_in_first, transform head_in_second, double time);

#endif
