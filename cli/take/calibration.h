// A calibrator set up from the command line, and the record that it makes.
#ifndef LIMBER_CLI_TAKE_CALIBRATION_H
#define LIMBER_CLI_TAKE_CALIBRATION_H

#include "common/options.h"
#include "limber/calibration.h"

extern const option calibration_option, height_option, seated_option, calibrate_at_option;
#define CALIBRATION_OPTIONS &calibration_option, &height_option, &seated_option

typedef struct slip {
    double time;
    limber_role role;
    float distance, angle;
} slip;

// What a calibrator has reported. Times are seconds into the recording.
typedef struct calibration_log {
    limber_calibrator_report report; // The last.
    double posed_at;                 // When the last pose was taken, or 0.
    double trigger_at;               // When to take one. INFINITY if never, or once it is taken.
    slip *slips;                     // For the log's owner to free.
    size_t slip_count;
    size_t slips_in_saved; // How many a first pass found while it followed a saved record.
} calibration_log;

// Applies the CALIBRATION_OPTIONS.
limber_calibrator *calibrator_for(const limber_prefs *prefs, const arguments *arguments);

// Applies --calibrate-at.
calibration_log calibration_log_for(const arguments *arguments);

// Dies if the log's moment has come, and is no good for a pose.
void calibrator_update(limber_calibrator *calibrator, const limber_input *input, double time, calibration_log *log);

// Dies if the log's moment is after the recording's `end`.
void require_triggered(const calibration_log *log, double end);

// A line for each slip, and for anything that the user should put right.
void print_calibration_notes(const calibration_log *log, const limber_calibration *record);

limber_calibration_info calibration_info_of(const limber_calibration *calibration);

#endif
