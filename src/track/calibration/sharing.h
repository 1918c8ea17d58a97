// Shares out the roles among the trackers, at most one to each, for the least cost.
#ifndef LIMBER_TRACK_CALIBRATION_SHARING_H
#define LIMBER_TRACK_CALIBRATION_SHARING_H

#include "track/calibration/record.h"

#define IMPOSSIBLE 1e6f

// Negative log-likelihoods. The unknown role's is for being spare, which must be possible.
typedef struct role_costs {
    float of[MOST_TRACKERS][LIMBER_ROLE_COUNT];
    int count;
    float lone_chest; // For a chest tracker with none on the hips.
} role_costs;

typedef struct role_choice {
    limber_role role; // Unknown for a spare.
    float margin;     // How much more every sharing costs that gives the tracker another.
} role_choice;

role_choice lb_share_roles(const role_costs *costs, int tracker);

#endif
