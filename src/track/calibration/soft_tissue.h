// Soft tissue and clothing let a tracker move on its bone. This decides how far a mount must change to count as a slip.
// A mount is the tracker's pose in calibration space, and `bone` is from lb_anatomy_bone.
#ifndef LIMBER_TRACK_CALIBRATION_SOFT_TISSUE_H
#define LIMBER_TRACK_CALIBRATION_SOFT_TISSUE_H

#include "track/calibration/record.h"

// How far two mounts differ, in tolerances. That unit is the largest change that soft tissue can explain.
float lb_mount_change(transform bone, const recorded_tracker *tracker, transform from, transform to);

// Whether a foot could look so changed by being pointed or turned out, as a dancer's is for seconds on end.
bool lb_mount_change_may_be_posture(const recorded_tracker *tracker, transform from, transform to);

// Moves the mount `from` toward `to`, but only in the ways that soft tissue cannot explain. So a belt that has turned
// round the waist keeps its distance from the spine.
transform lb_mount_correct(transform bone, const recorded_tracker *tracker, transform from, transform to);

#endif
