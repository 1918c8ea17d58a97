// Tells from movement whether a tracker is above or below its joint.
#ifndef LIMBER_TRACK_CALIBRATION_SEGMENTS_H
#define LIMBER_TRACK_CALIBRATION_SEGMENTS_H

#include "track/calibration/links.h"

// A sample's vote on a tracker: positive for above, negative for below, or 0 if it shows nothing.
int lb_segment_vote(const sample *sample, const vec3 joint[JOINT_COUNT], const limber_calibration *record,
                    const recorded_tracker *tracker);

#endif
