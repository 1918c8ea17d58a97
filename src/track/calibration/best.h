// Keeps the record that best suits the first frame of a recording, for limber_calibrator_get_best.
#ifndef LIMBER_TRACK_CALIBRATION_BEST_H
#define LIMBER_TRACK_CALIBRATION_BEST_H

#include "track/calibration/record.h"

// Zeroed at first.
typedef struct best_record {
    limber_calibration record;
    float seconds;   // Since the calibrator started.
    bool is_certain; // The record's eye height was shown in a way that no seated user could.
    bool is_closed;  // The user or their trackers have since changed, so later records do not suit the first frame.
    bool was_closed; // It has been closed at some time, even if a better record then replaced it.
} best_record;

// Call it at the end of each frame, with that frame's events.
void lb_best_follow(limber_calibrator *calibrator, uint32_t events, float seconds);

#endif
