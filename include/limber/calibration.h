// Calibration: a record of one user and their trackers, and the calibrator that takes it and keeps it true.
// limber_body_set_calibration binds a record to an avatar, and io.h reads and writes its file.
#ifndef LIMBER_CALIBRATION_H
#define LIMBER_CALIBRATION_H

#include "limber/rig.h"
#include "limber/track.h"

// ---- The record ----

// It belongs to the user, and serves any avatar at any scale. Lengths are the user's.
typedef struct limber_calibration limber_calibration;

typedef int32_t limber_measure_source;
enum { LIMBER_MEASURE_ESTIMATED = 0, LIMBER_MEASURE_MEASURED = 1, LIMBER_MEASURE_TYPED = 2 };

typedef struct limber_measure {
    float metres;
    limber_measure_source source;
} limber_measure;

// How the arms were held.
typedef int32_t limber_calibration_pose;
enum {
    LIMBER_CALIBRATION_NO_POSE = 0, // All that the record has was learned from play.
    LIMBER_CALIBRATION_ARMS_DOWN = 1,
    LIMBER_CALIBRATION_A_POSE = 2,
    LIMBER_CALIBRATION_T_POSE = 3,
};

// The measures of an empty record are 0. Limb lengths are the mean of both sides.
typedef struct limber_calibration_info {
    uint32_t size;
    limber_calibration_pose pose;
    uint32_t is_seated; // 0 or 1.
    uint32_t roles;     // Bit (1 << role) for each that a tracker has.
    limber_measure height, eye_height, inseam;
    limber_measure wingspan; // Fingertip to fingertip.
    limber_measure arm_span; // Wrist to wrist.
    limber_measure upper_arm, lower_arm, upper_leg, lower_leg;
} limber_calibration_info;

typedef int32_t limber_tracker_state;
enum {
    LIMBER_TRACKER_WORN = 0,
    LIMBER_TRACKER_SPARE = 1,    // Not on the body. It has no role.
    LIMBER_TRACKER_DOUBTFUL = 2, // More than one role fits, so it has none, until movement or a T-pose settles it.
    LIMBER_TRACKER_SLIPPED = 3,  // It has moved on its strap and has not been corrected. It is still followed.
    LIMBER_TRACKER_STALE = 4,    // It was taken off, or its mount is not yet known. It is not followed.
};

typedef struct limber_tracker_info {
    uint32_t size;
    limber_role role;
    limber_bone bone; // What it is strapped to, or LIMBER_NONE.
    limber_tracker_state state;
    const char *name; // Its serial, which belongs to the record. Empty for one that is known by its role alone.
} limber_tracker_info;

// Starts empty.
LIMBER_API limber_status limber_calibration_create(const limber_allocator *allocator, limber_calibration **calibration,
                                                   limber_error *error);
LIMBER_API void limber_calibration_destroy(limber_calibration *calibration);
LIMBER_API void limber_calibration_copy(limber_calibration *to, const limber_calibration *from);
LIMBER_API void limber_calibration_get_info(const limber_calibration *calibration, limber_calibration_info *info);

// Lists the trackers: counts `index` up from 0 until LIMBER_END.
LIMBER_API limber_status limber_calibration_get_tracker(const limber_calibration *calibration, uint32_t index,
                                                        limber_tracker_info *info);

// A trim moves and turns one tracked joint of one avatar, in the bone's canonical axes and the user's metres. Avatars
// are told apart by their proportions, so a trim survives renaming, rescaling and recalibrating. NULL removes it.
LIMBER_API limber_status limber_calibration_set_trim(limber_calibration *calibration, const limber_rig *rig,
                                                     limber_role role, const limber_transform *trim,
                                                     limber_error *error);

// The identity if there is none.
LIMBER_API limber_transform limber_calibration_get_trim(const limber_calibration *calibration, const limber_rig *rig,
                                                        limber_role role);

// ---- The calibrator ----

// Give it every input that the body gets. Use each from one thread at a time.
typedef struct limber_calibrator limber_calibrator;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_calibrator_options {
    uint32_t size;
    const limber_prefs *prefs; // NULL for the defaults. "hands.pose" must be the body's.
    const limber_allocator *allocator;
} limber_calibrator_options;

typedef int32_t limber_calibrator_state;
enum {
    LIMBER_CALIBRATOR_WAITING = 0, // For a good moment.
    LIMBER_CALIBRATOR_HOLDING = 1, // The pose is good, and must be held a little longer.
    LIMBER_CALIBRATOR_READY = 2,   // It has a record, and keeps watch.
    LIMBER_CALIBRATOR_FAILED = 3,  // The last attempt failed or was cancelled. The record is as it was.
};

// What the last update did.
enum {
    LIMBER_CALIBRATOR_EVENT_TOOK_POSE = 1 << 0,
    LIMBER_CALIBRATOR_EVENT_CHANGED = 1 << 1,      // The record is worth saving.
    LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED = 1 << 2, // Give limber_calibrator_get_live to the body.
    LIMBER_CALIBRATOR_EVENT_SLIPPED = 1 << 3,      // A tracker has slipped or been re-strapped.
};

typedef struct limber_calibrator_report {
    uint32_t size;
    limber_calibrator_state state;
    uint32_t events;    // LIMBER_CALIBRATOR_EVENT_ flags.
    float progress;     // Of the hold, 0 to 1.
    const char *reason; // The state, in words for the user. It lasts as long as the library.

    // The last slip: which tracker, how far it moved, and by how many radians it turned. Both are 0 for one that has
    // taken another role.
    limber_role slipped_role;
    float slip_distance, slip_angle;
} limber_calibrator_report;

LIMBER_API void limber_calibrator_options_init(limber_calibrator_options *options, size_t size);

// This is the calibrator's only allocation.
LIMBER_API limber_status limber_calibrator_create(const limber_calibrator_options *options,
                                                  limber_calibrator **calibrator, limber_error *error);
LIMBER_API void limber_calibrator_destroy(limber_calibrator *calibrator);
LIMBER_API void limber_calibrator_set_prefs(limber_calibrator *calibrator, const limber_prefs *prefs);

// What the user has said of themselves, for the next pose: their standing height, or 0, and whether they are seated.
LIMBER_API limber_status limber_calibrator_set_user(limber_calibrator *calibrator, float height, uint32_t seated,
                                                    limber_error *error);

// Carries on from a copy of a saved record, with no need for a pose. NULL starts again from nothing.
LIMBER_API void limber_calibrator_set_calibration(limber_calibrator *calibrator, const limber_calibration *calibration);

// Fails, changing nothing, only if the input's sizes or pointers are wrong.
LIMBER_API limber_status limber_calibrator_update(limber_calibrator *calibrator, const limber_input *input,
                                                  limber_error *error);

// An attempt starts clean, and replaces the record, all but its trims, only if it succeeds. A restart waits for a good
// moment. A trigger takes the next update's pose, however the arms are held, or fails.
LIMBER_API void limber_calibrator_restart(limber_calibrator *calibrator);
LIMBER_API void limber_calibrator_trigger(limber_calibrator *calibrator);
LIMBER_API void limber_calibrator_cancel(limber_calibrator *calibrator);

LIMBER_API void limber_calibrator_get_report(const limber_calibrator *calibrator, limber_calibrator_report *report);

// The record to save. It belongs to the calibrator, and its address never changes.
LIMBER_API const limber_calibration *limber_calibrator_get_calibration(const limber_calibrator *calibrator);

// The record for a running body, likewise. It glides to each refinement, so that the avatar does not jump, and is
// empty while it would tell a body no more than the body learns by itself.
LIMBER_API const limber_calibration *limber_calibrator_get_live(const limber_calibrator *calibrator);

// For a recording: the record that best suits the first of the frames that the calibrator has been given, likewise.
// Give a calibrator the whole take, start another from this record, and play that same take with it. If the first found
// a slip or a change of user, the second deals with it when it comes to it. Otherwise it looks for no slips.
LIMBER_API const limber_calibration *limber_calibrator_get_best(const limber_calibrator *calibrator);

#endif
