// Roles from movement. It also notices trackers that were never worn, that have been taken off or have changed places,
// and whose axes the runtime has changed. Each function returns whether it changed the record.
#ifndef LIMBER_TRACK_CALIBRATION_ROLES_H
#define LIMBER_TRACK_CALIBRATION_ROLES_H

#include "track/calibration/dossier.h"

// For each frame. Finds each tracker's device, and adds new trackers to the record.
bool lb_roles_check(dossier dossiers[MOST_TRACKERS], const census *census, limber_calibration *record);

// For each moment.
void lb_roles_weigh(dossier dossiers[MOST_TRACKERS], const moment *moment, const limber_calibration *record);

// Gives each tracker the role that the evidence clearly favours. Unless `may_overrule`, one that has a role keeps it.
bool lb_roles_decide(dossier dossiers[MOST_TRACKERS], const census *census, bool may_overrule,
                     limber_calibration *record);

#endif
