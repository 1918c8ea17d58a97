// The words of a calibration file, which its reader and writer share. Each list ends with NULL.
#ifndef LIMBER_IO_CALIBRATION_FILE_H
#define LIMBER_IO_CALIBRATION_FILE_H

#include "io/json.h"
#include "track/calibration/record.h"

#define CALIBRATION_FORMAT "limber-calibration"
enum { CALIBRATION_VERSION = 1, AVATAR_KEY_DIGITS = 16 };

extern const char *const lb_source_words[];
extern const char *const lb_pose_words[];
extern const char *const lb_state_words[];
extern const char *const lb_joint_words[];
extern const char *const lb_wrist_words[];

limber_status lb_calibration_read(const json *root, limber_calibration *record, limber_error *error);
limber_status lb_calibration_write(const limber_calibration *record, buffer *to, limber_error *error);

#endif
