// Assigns roles to trackers from their positions in a held pose.
#ifndef LIMBER_TRACK_CALIBRATION_POSE_ASSIGN_H
#define LIMBER_TRACK_CALIBRATION_POSE_ASSIGN_H

#include "track/calibration/record.h"

// Sets the `role`, `state` and `is_above` of each tracker. One that is already marked as spare stays so.
void lb_assign_roles(limber_calibration *record);

#endif
