// Assigns roles to trackers from movement. It also notices trackers that were never worn, that have been taken off or
// have changed places, and whose axes the runtime has changed. A function's result says whether it changed the record.
#ifndef LIMBER_TRACK_CALIBRATION_LEARN_ROLES_H
#define LIMBER_TRACK_CALIBRATION_LEARN_ROLES_H

#include "track/calibration/learn/tracker_estimate.h"

// Call it in each frame. It finds each tracker's slot, and adds new trackers to the record.
bool lb_roles_check(tracker_estimate estimates[MOST_TRACKERS], const device_list *devices, limber_calibration *record);

// Call it for each sample. It adds the site network's costs to each tracker's running mean.
void lb_roles_accumulate(tracker_estimate estimates[MOST_TRACKERS], const device_sample *sample,
                         const limber_calibration *record);

// Gives each tracker the role that the evidence clearly favours. Unless `may_overrule`, one that has a role keeps it.
bool lb_roles_decide(tracker_estimate estimates[MOST_TRACKERS], const device_list *devices, bool may_overrule,
                     limber_calibration *record);

#endif
