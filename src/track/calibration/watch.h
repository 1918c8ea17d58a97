// The watch learns from ordinary movement. It gives out roles, gathers a batch of samples, and explains the batch, a
// step in each frame. The verdict then refines the joints, firms up the mounts that no pose showed, or finds a slip.
#ifndef LIMBER_TRACK_CALIBRATION_WATCH_H
#define LIMBER_TRACK_CALIBRATION_WATCH_H

#include "track/calibration/dossier.h"
#include "track/calibration/fit.h"
#include "track/calibration/flesh.h"

enum { MOMENTS_A_DECISION = 2, MOMENTS_A_STILL_SAMPLE = 3 };

// The explanations of a batch, in the order in which they are tried.
typedef enum hypothesis {
    TRIAL_KEPT,    // No tracker has moved.
    TRIAL_OPEN,    // Any may have.
    TRIAL_ACCUSED, // Only those have that moved far in the open one.
    TRIAL_COUNT
} hypothesis;

typedef struct watch {
    bool is_started; // Clear it when the record is replaced.
    bool is_loaded;  // The record came from the host, and the trackers may since have been put on again.
    bool is_stale;   // And some have been.
    dossier dossier[MOST_TRACKERS];
    moment moment;
    int moments;    // So far, modulo all the periods that are counted in them.
    float arm_span; // For which a stance without a pose was made.

    int casting[LIMBER_ROLE_COUNT]; // Which tracker and bone each role's samples are of, or 0.
    uint32_t followed;              // The roles that were, when they were last looked at.
    evidence evidence;
    int sample_count, novel_count;

    bool is_explaining;
    hypothesis trial;
    int steps;
    fit fit[TRIAL_COUNT];
    uint32_t suspects; // Bit (1 << role).
    normal_equations normal;
    belief learned; // What the kept fit would teach.
    joint_centre learned_joints[JOINT_COUNT];
} watch;

// Returns whether it changed the record. While `is_paused`, it only keeps up with the devices and the user's size.
bool lb_watch_step(watch *watch, const census *census, const preferences *prefs, float seconds, bool is_paused,
                   limber_calibration *record);

// Copies the record, but with nothing doubtful in place of what was settled: a mount from a pose outlasts its
// successor's probation, and a role outlasts doubt about it, unless the record is stale.
void lb_watch_copy_sure(const watch *watch, const limber_calibration *record, limber_calibration *sure);

// ---- Its steps ----

void lb_watch_start(watch *watch, const limber_calibration *record);

// With no pose, the stance is made up from the user's size, and each tracker goes with its joint when that changes.
// Returns whether it has.
bool lb_watch_keep_stance(watch *watch, limber_calibration *record);

// Samples and beliefs are kept by role. This voids them for any role whose tracker or bone has changed.
void lb_watch_recast(watch *watch, const limber_calibration *record);

// Whether a tracker that is being worn has a mount that is new, or in question.
bool lb_watch_is_eager(const watch *watch, const limber_calibration *record);

// Adds this moment to the batch, if it is worth having.
void lb_watch_gather(watch *watch, const limber_calibration *record);

void lb_watch_open_trials(watch *watch, const limber_calibration *record);

// Takes one step. Returns whether the samples have now been tried every way.
bool lb_watch_explain(watch *watch, const preferences *prefs, const limber_calibration *record);

// Acts on a batch, or the first part of one, that has been explained. Returns whether it changed the record.
bool lb_watch_judge(watch *watch, const preferences *prefs, limber_calibration *record);

// The part of that which concerns slips. Sets `is_uneasy` if any mount is under suspicion.
bool lb_watch_find_slips(watch *watch, const preferences *prefs, limber_calibration *record, bool *is_uneasy);

// Follows a tracker with another mount.
void lb_watch_remount(watch *watch, dossier *own, recorded_tracker *tracker, transform pose, bool is_posed);

// In tolerances.
static inline float change_between(const watch *watch, const recorded_tracker *tracker, transform from, transform to) {
    return lb_mount_change(watch->evidence.bone[tracker->role], tracker, from, to);
}

// What the batch counts for, as a share of one that is all movement.
static inline float movement_in(const watch *watch) {
    const float still_share = 0.25f;
    return lerp(still_share, 1, watch->evidence.worth);
}

// Whether a tracker's mount is as a pose showed it.
static inline bool is_posed(const watch *watch, const limber_calibration *record, uint32_t index) {
    limber_tracker_state state = record->tracker[index].state;
    if (watch->is_started)
        return watch->dossier[index].is_posed;
    return record->pose && state != LIMBER_TRACKER_SPARE && state != LIMBER_TRACKER_STALE;
}

#endif
