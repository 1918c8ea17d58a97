// The words of a calibration file, which its reader and writer share. Each list ends with NULL.
#ifndef LIMBER_IO_CALIBRATION_FILE_H
#define LIMBER_IO_CALIBRATION_FILE_H

#include "track/calibration/record.h"
#include "util/json.h"

#define CALIBRATION_FORMAT "limber-calibration"
enum { CALIBRATION_VERSION = 1, AVATAR_KEY_DIGITS = 16 };

extern const char *const lb_source_words[];
extern const char *const lb_pose_words[];
extern const char *const lb_state_words[];
extern const char *const lb_joint_words[];
extern const char *const lb_wrist_words[];

limber_status lb_calibration_read(const json *root, limber_calibration *record, limber_error *error);
limber_status lb_calibration_write(const limber_calibration *record, buffer *to, limber_error *error);

// Parses what this version writes of a record that is not empty. The document points into `text`. Free both even if
// this fails.
limber_status lb_calibration_known_json(const limber_calibration *record, buffer *text, json_document *document,
                                        limber_error *error);

// ---- Keys that this version does not know. Each `known` is the root of such a document. ----

// Adds all that the file has and `known`, which was made from it, lacks. A key that is there already stays as it is.
void lb_unknown_keys_gather(unknown_keys *keys, const json *file, const json *known, buffer *scratch);

// Writes `known` with no white space, and each key in the object that it came from, if that is still there.
void lb_unknown_keys_merge(const unknown_keys *keys, const json *known, buffer *to);

#endif
