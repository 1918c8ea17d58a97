// The record with which to replay all that a calibrator has seen, from its first frame.
#ifndef LIMBER_TRACK_CALIBRATION_BEST_H
#define LIMBER_TRACK_CALIBRATION_BEST_H

#include "track/calibration/record.h"

// Zeroed at first.
typedef struct best_record {
    limber_calibration record;
    float seconds;   // For which it has been kept up to date.
    bool is_certain; // Of its eye height.
    bool is_closed;  // The user or their trackers have since changed, so later records do not suit the first frame.
    bool was_closed;
} best_record;

// After each frame. `events` are the frame's.
void lb_best_follow(limber_calibrator *calibrator, uint32_t events, float seconds);

#endif
