// The calibrator object and the steps of its frame. calibrator.c has their order.
#ifndef LIMBER_TRACK_CALIBRATION_CALIBRATOR_H
#define LIMBER_TRACK_CALIBRATION_CALIBRATOR_H

#include "track/calibration/best.h"
#include "track/calibration/hold.h"
#include "track/calibration/watch.h"
#include "track/user_size.h"

// What the host has asked for.
typedef enum attempt { ATTEMPT_NONE, ATTEMPT_WAIT, ATTEMPT_NOW } attempt;

// All that is forgotten when a calibration starts again.
typedef struct calibrator_state {
    bool has_size;
    user_size size;
    float guest_share; // Of the record's size, for a shorter user who is not sure enough to be saved. Otherwise 0.
    float size_due_in; // Seconds until the measures are next compared with it.

    bool is_chosen;       // The host loaded the record or asked for it.
    bool is_replay;       // The record suits the whole take, so no slip is looked for a second time.
    bool is_provisional;  // It was taken unasked with the arms down, so a T-pose will replace it.
    bool has_same_wearer; // The headset has not come off since its pose was taken.
    float glide_left;     // Seconds until the live record has caught up.
    float news_left;      // Seconds for which the user is still told of a slip that has been mended.
    watch watch;
} calibrator_state;

struct limber_calibrator {
    limber_allocator allocator;
    preferences prefs;
    float typed_height;
    bool seated;

    bool has_time;
    double time;
    census census;
    hold hold;
    bool is_hold_spent; // It has been tried, and would give the same again.
    attempt attempt;
    const char *failure; // Why the last attempt failed, or NULL.
    const char *advice;  // Why the pose that is wanted has not been taken, or NULL.

    calibrator_state state;
    uint32_t events; // For the next report.
    limber_calibrator_report report;
    limber_calibration record; // The best guess, which the others follow.
    limber_calibration live, to_save;
    best_record best;
    limber_calibration candidate; // Room in which to build a record.
};

void lb_measures_learn(limber_calibrator *calibrator, float seconds);
void lb_pose_seek(limber_calibrator *calibrator, float seconds);
void lb_live_glide(limber_calibrator *calibrator, float seconds);

// Whether a pose would tell the calibrator something that it needs.
bool lb_pose_is_needed(const limber_calibrator *calibrator);

user_facts lb_user_facts(const limber_calibrator *calibrator);

// Forgets all but the record, and carries on from that.
void lb_calibrator_adopt(limber_calibrator *calibrator, bool is_chosen);

// Announces a change to the record, which the live record then glides to.
void lb_live_follow(limber_calibrator *calibrator);

// Makes the live record glide to another `guest_share`.
void lb_live_resize(limber_calibrator *calibrator, float guest_share);

// Makes the live record the record at once. With `size`, it starts from that size and glides on.
void lb_live_replace(limber_calibrator *calibrator, const user_size *size);

#endif
