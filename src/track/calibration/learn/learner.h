// The learner improves a record from ordinary movement. It assigns roles (roles.c), collects a batch of samples
// (batch.c), and fits the batch under up to three hypotheses (hypotheses.c). From the results it refines the joints and
// the mounts that no pose gave (update.c), or finds that a tracker has slipped (slips.c).
#ifndef LIMBER_TRACK_CALIBRATION_LEARN_LEARNER_H
#define LIMBER_TRACK_CALIBRATION_LEARN_LEARNER_H

#include "track/calibration/fit/fit.h"
#include "track/calibration/learn/tracker_estimate.h"
#include "track/calibration/soft_tissue.h"

// Periods, in samples: of deciding the roles, and of adding to the batch while the user keeps still.
enum { DECISION_PERIOD = 2, STILL_PERIOD = 3 };

// In the order in which they are fitted.
typedef enum slip_hypothesis {
    HYPOTHESIS_NO_SLIP,  // Only the mounts that no pose gave are free, and the belief constrains them.
    HYPOTHESIS_ALL_FREE, // Any tracker may have slipped.
    HYPOTHESIS_SUSPECTS, // Only those that moved far under the previous hypothesis have slipped.
    HYPOTHESIS_COUNT
} slip_hypothesis;

typedef struct learner {
    bool is_started; // Clear it when the record is replaced.
    bool is_loaded;  // The record came from the host, and the trackers may since have been put on again.
    bool is_stale;   // Movement has shown that some were.
    tracker_estimate estimates[MOST_TRACKERS];
    device_sample sample;
    int sample_clock; // A count of samples, modulo the product of the periods above.
    float arm_span;   // The one that a made-up calibration pose was built for.

    // For each role, 2 * (tracker's index + 1) + is_above, or 0 if it has no tracker.
    int assignment[LIMBER_ROLE_COUNT];
    uint32_t followed; // The set of roles that were followed when last checked.
    fit_problem problem;
    int sample_count, novel_count;

    bool is_fitting;
    slip_hypothesis hypothesis;
    int steps;
    fit fit[HYPOTHESIS_COUNT];
    uint32_t suspects; // The set of roles that may have slipped.
    normal_equations normal;
    belief learned; // The next belief, if nothing has slipped.
    joint_centre learned_joints[JOINT_COUNT];
} learner;

// Call it in each frame. Returns whether it changed the record. While `is_paused` it collects samples, but neither
// decides roles nor fits.
bool lb_learner_step(learner *learner, const device_list *devices, const preferences *prefs, float seconds,
                     bool is_paused, limber_calibration *record);

// Copies the record as it should be saved. A mount from a pose is kept until its successor is validated, and an
// established role is kept while it is in doubt, unless the record is stale.
void lb_learner_copy_to_save(const learner *learner, const limber_calibration *record, limber_calibration *saved);

// ---- Its steps ----

void lb_learner_start(learner *learner, const limber_calibration *record);

// If the record has no pose, rebuilds its made-up one when the user's size changes, and moves each tracker with its
// joint. Returns whether it did.
bool lb_learner_resize_pose(learner *learner, limber_calibration *record);

// Samples and beliefs are kept by role. This discards them for any role whose tracker or bone has changed.
void lb_learner_sync_roles(learner *learner, const limber_calibration *record);

// Whether a tracker that is being worn has a mount that is new, or in question.
bool lb_learner_needs_data(const learner *learner, const limber_calibration *record);

// Adds the current sample to the batch if it is novel, if a mount needs data, or if one is due anyway.
void lb_learner_add_sample(learner *learner, const limber_calibration *record);

void lb_learner_start_fits(learner *learner, const limber_calibration *record);

// Takes one Gauss-Newton step. Returns whether every hypothesis that is needed has now been fitted.
bool lb_learner_step_fits(learner *learner, const preferences *prefs, const limber_calibration *record);

// Acts on a batch, or the first part of one, that has been fitted. Returns whether it changed the record.
bool lb_learner_apply_fits(learner *learner, const preferences *prefs, limber_calibration *record);

// The part of that which concerns slips. Sets `has_suspect` if any mount may have slipped.
bool lb_learner_find_slips(learner *learner, const preferences *prefs, limber_calibration *record, bool *has_suspect);

// Replaces a tracker's mount, and marks the tracker as worn.
void lb_learner_set_mount(learner *learner, tracker_estimate *estimate, recorded_tracker *tracker, transform pose,
                          bool is_posed);

// How far two mounts of a tracker differ, in tolerances (see soft_tissue.h).
static inline float change_between(const learner *learner, const recorded_tracker *tracker, transform from,
                                   transform to) {
    return lb_mount_change(learner->problem.bone[tracker->role], tracker, from, to);
}

// The batch's weight, from 0.25 if the user kept still to 1 if every sample was novel.
static inline float batch_weight(const learner *learner) {
    const float still_share = 0.25f;
    return lerp(still_share, 1, learner->problem.novelty);
}

// Whether a tracker's mount is as a pose showed it.
static inline bool is_posed(const learner *learner, const limber_calibration *record, uint32_t index) {
    limber_tracker_state state = record->tracker[index].state;
    if (learner->is_started)
        return learner->estimates[index].is_posed;
    return record->pose && state != LIMBER_TRACKER_SPARE && state != LIMBER_TRACKER_STALE;
}

#endif
