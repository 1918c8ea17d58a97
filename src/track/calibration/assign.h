// Roles from the geometry of a held pose.
#ifndef LIMBER_TRACK_CALIBRATION_ASSIGN_H
#define LIMBER_TRACK_CALIBRATION_ASSIGN_H

#include "track/calibration/record.h"

// Gives each tracker that is not yet known to be spare its role, state and side of its joint.
void lb_assign_roles(limber_calibration *record);

#endif
