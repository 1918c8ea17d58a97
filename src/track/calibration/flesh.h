// What flesh and cloth do to a tracker, and so how far its mount must change for that to be a slip. A mount is given as
// the tracker's pose in the stance, and `bone` is its joint there, with the rotation of the bone that carries it.
#ifndef LIMBER_TRACK_CALIBRATION_FLESH_H
#define LIMBER_TRACK_CALIBRATION_FLESH_H

#include "track/calibration/record.h"

// How far two mounts differ, in tolerances: flesh and cloth account for anything up to 1.
float lb_mount_change(transform bone, const recorded_tracker *tracker, transform from, transform to);

// Whether a foot could look so changed by being pointed or turned out, as a dancer's is for seconds on end.
bool lb_mount_change_may_be_posture(const recorded_tracker *tracker, transform from, transform to);

// Changes only what flesh cannot account for. A belt that has gone round the waist is still as far from the spine.
transform lb_mount_mend(transform bone, const recorded_tracker *tracker, transform from, transform to);

#endif
