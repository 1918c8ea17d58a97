// What the learner has estimated about one tracker's role and mount, beyond what the record holds.
#ifndef LIMBER_TRACK_CALIBRATION_LEARN_TRACKER_ESTIMATE_H
#define LIMBER_TRACK_CALIBRATION_LEARN_TRACKER_ESTIMATE_H

#include "track/calibration/fit/guess.h"

typedef struct tracker_estimate {
    int device; // Its slot in the device list, or LIMBER_NONE.

    // Its role.
    site_costs sites;             // A running mean over recent samples.
    float weight;                 // The total weight of the samples in that mean.
    float effective_samples;      // How many independent samples the mean is worth.
    float switch_cost;            // Hysteresis: the cost of giving up the role that it has.
    float unseen_for;             // Seconds.
    limber_role established_role; // The last role in which it was established, until it is given another.
    bool was_above;               // Its `is_above` in that role.
    bool must_requalify; // Its role is from a stale record, and is kept only if it passes the test for a new role.
    bool is_in_place;    // In the current sample, it is where a tracker with its role could be.

    // Its mount.
    bool is_posed;             // The record's mount came from a pose. Otherwise it is learned from movement.
    bool was_posed;            // `posed_mount` is valid, and is restored if movement confirms it after all.
    transform posed_mount;     // The mount that a pose gave, in calibration space.
    bool is_pose_kept;         // `posed_mount` is still the mount to save, because its successor is not yet validated.
    bool is_unverified;        // It may have been strapped on again, and no batch has yet confirmed its mount.
    float least_misfit;        // The mount's smallest error so far while unverified, in tolerances. 0 before the first.
    float agreeing_batches;    // How many batches of movement have agreed with the mount.
    float slip_score;          // The evidence for a slip, summed over successive batches.
    transform suspected_mount; // The mount that the last batch fitted for it.
    float other_bone_score;    // The log-likelihood ratio, from its rotation, for being on the other side of its joint.

    bool has_slipped;                // A slip has been found and not yet reported.
    float slip_distance, slip_angle; // Metres and radians.
} tracker_estimate;

// The range of `switch_cost`. A role from a pose starts at the top. One from a file, or whose tracker has moved on the
// body, is at the bottom.
#define LEAST_SWITCH_COST 4.0f
#define MOST_SWITCH_COST 40.0f

// The bound on `other_bone_score`, either way. A loaded record starts at the negative bound: its bone may have been
// chosen by movement against the evidence of the tracker's position, which would otherwise reverse the choice at once.
#define MOST_BONE_SCORE 12.0f

// How many batches of movement must agree with a new mount before it is established.
#define VALIDATION_BATCHES 3.0f
#define LONG_VALIDATION_BATCHES 8.0f // Before it is saved over one from a pose, unless the record was stale.

// Whether the user has reason to rely on the tracker's role and mount, and so should be told if they change.
static inline bool is_established(const tracker_estimate *estimate) {
    return estimate->is_posed || estimate->is_unverified || estimate->agreeing_batches >= VALIDATION_BATCHES;
}

// Call it before a tracker's role or mount is given up.
static inline void remember_role(tracker_estimate *estimate, const recorded_tracker *tracker) {
    if (!is_followed(tracker) || !is_established(estimate))
        return;
    estimate->established_role = tracker->role;
    estimate->was_above = tracker->is_above;
}

// Whether this sample's guesses must not overturn the tracker's established role or mount. The networks' training data
// has little of sofas, beds and steps, and no headset on a desk. So they count only while the user stands on the floor,
// or also sits if the mount is unverified.
static inline bool ignores_guesses(const tracker_estimate *estimate, const device_sample *sample, float eye_height) {
    const float sitting = 0.6f, standing = 0.8f, raised = 1.07f; // Where each begins, in eye heights.
    float height = sample->pose[SLOT_HEAD].position.y / eye_height;
    return is_established(estimate) && !(height > (estimate->is_unverified ? sitting : standing) && height < raised);
}

// Whether the tracker is where trackers are worn, in any role.
static inline bool seems_worn(const tracker_estimate *estimate) {
    const float clear_cost = 5;
    return estimate->effective_samples >= 1 && estimate->sites.of[LIMBER_ROLE_UNKNOWN][0] > clear_cost;
}

// How much more the tracker's position costs for the bone on the other side of its joint than for its own.
static inline float other_bone_cost(const tracker_estimate *estimate, const recorded_tracker *tracker) {
    return estimate->sites.of[tracker->role][!tracker->is_above] - estimate->sites.of[tracker->role][tracker->is_above];
}

// Marks the tracker as stale, so that it is not followed until movement has shown its mount again.
static inline void forget_mount(tracker_estimate *estimate, recorded_tracker *tracker) {
    tracker->state = LIMBER_TRACKER_STALE;
    estimate->switch_cost =
        minf(estimate->switch_cost, estimate->is_unverified ? LEAST_SWITCH_COST / 2 : LEAST_SWITCH_COST);
    estimate->is_pose_kept = estimate->is_pose_kept || estimate->is_posed;
    estimate->is_posed = estimate->is_unverified = false;
    estimate->agreeing_batches = estimate->slip_score = estimate->least_misfit = 0;
}

#endif
