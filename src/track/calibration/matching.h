// Minimum-cost matching of roles to trackers, in which each role is used at most once.
#ifndef LIMBER_TRACK_CALIBRATION_MATCHING_H
#define LIMBER_TRACK_CALIBRATION_MATCHING_H

#include "track/calibration/record.h"

#define IMPOSSIBLE 1e6f

// Negative log-likelihoods. The unknown role stands for a spare tracker, and its cost must not be IMPOSSIBLE.
typedef struct role_costs {
    float of[MOST_TRACKERS][LIMBER_ROLE_COUNT];
    int count;
    float lone_chest; // Added to a matching that has a chest tracker and none on the hips.
} role_costs;

typedef struct role_choice {
    limber_role role; // Unknown for a spare.
    float margin;     // How much more the cheapest matching costs that gives the tracker another role.
} role_choice;

role_choice lb_match_roles(const role_costs *costs, int tracker);

#endif
