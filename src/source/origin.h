// Follows the space that a source began in through its recentres.
#ifndef LIMBER_SOURCE_ORIGIN_H
#define LIMBER_SOURCE_ORIGIN_H

#include "base/quat.h"

typedef struct head_sample {
    double time;
    transform pose; // In the first space.
} head_sample;

typedef struct origin {
    transform first_space; // In the present one. It only ever turns about Y and slides along the floor.
    bool has_moved;
    bool is_unknown; // The space has changed, and the head has yet to show how.
    int head_count;
    head_sample head[2]; // The newest first.
} origin;

// Radians about Y of the upright rotation that is nearest to this one.
float lb_yaw_of(quat rotation);

void lb_origin_move(origin *origin, transform new_in_old);

// Takes the head's pose in the present space, and settles an unknown change by it.
void lb_origin_see_head(origin *origin, transform head, double time);

#endif
