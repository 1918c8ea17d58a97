// The calibrator: it keeps a calibration record (record.h) up to date. limber_calibrator_update runs these steps:
//
// - device_list.c finds each device by its serial.
// - measures.c updates the user's eye height and arm span.
// - learn/ assigns roles, learns mounts and joints, and detects slips, all from ordinary movement. It uses fit/.
// - pose/ waits for a held pose, and makes a new record from it.
// - live.c blends the record that drives an avatar toward the newest one.
#ifndef LIMBER_TRACK_CALIBRATION_CALIBRATOR_H
#define LIMBER_TRACK_CALIBRATION_CALIBRATOR_H

#include "track/calibration/best.h"
#include "track/calibration/learn/learner.h"
#include "track/calibration/pose/hold.h"
#include "track/user_size.h"

// The host's request for a pose: none, the next that is held (restart), or this frame's (trigger).
typedef enum attempt { ATTEMPT_NONE, ATTEMPT_WAIT, ATTEMPT_NOW } attempt;

// All that is forgotten when a calibration starts again.
typedef struct calibrator_state {
    bool has_size;
    user_size size;
    float guest_share; // A shorter user's size divided by the record's, while it is too uncertain to save. Otherwise 0.
    float size_due_in; // Seconds until the record's measures are next compared with `size`.

    bool is_chosen;       // The host loaded the record or asked for it.
    bool is_replay;       // The record suits the whole take, so no slip is looked for a second time.
    bool is_provisional;  // The pose was not requested and had the arms down, so a T-pose will replace it.
    bool has_same_wearer; // The headset has not come off since the record's pose was taken.
    float blend_left;     // Seconds until the live record has caught up.
    float notice_left;    // Seconds for which the report still mentions a corrected slip.
    learner learner;
} calibrator_state;

struct limber_calibrator {
    limber_allocator allocator;
    preferences prefs;
    float typed_height;
    bool seated;

    bool has_time;
    double time;
    device_list devices;
    hold hold;
    bool is_hold_spent; // This hold has been evaluated, and would give the same result again.
    attempt attempt;
    const char *failure; // Why the last attempt failed, or NULL.
    const char *advice;  // Why the pose that is wanted has not been taken, or NULL.

    calibrator_state state;
    uint32_t events; // For the next report.
    limber_calibrator_report report;
    limber_calibration record; // The current estimate. The three records below are derived from it.
    limber_calibration live, to_save;
    best_record best;
    limber_calibration candidate; // Scratch space in which a new record is built.
};

void lb_measures_learn(limber_calibrator *calibrator, float seconds);
void lb_pose_detect(limber_calibrator *calibrator, float seconds);
void lb_live_blend(limber_calibrator *calibrator, float seconds);

// Whether a pose would tell the calibrator something that it needs.
bool lb_pose_is_needed(const limber_calibrator *calibrator);

user_facts lb_user_facts(const limber_calibrator *calibrator);

// Clears the calibrator's state and carries on from its record. `is_chosen` if the host loaded or requested that
// record.
void lb_calibrator_adopt(limber_calibrator *calibrator, bool is_chosen);

// Raises the event for a changed record, and starts to blend the live record toward it.
void lb_live_follow(limber_calibrator *calibrator);

// Starts to blend the live record toward another `guest_share`.
void lb_live_resize(limber_calibrator *calibrator, float guest_share);

// Copies the record into the live record at once. If `size` is not NULL, the user's size and the mounts start from
// their previous values and blend to the new ones.
void lb_live_replace(limber_calibrator *calibrator, const user_size *size);

#endif
