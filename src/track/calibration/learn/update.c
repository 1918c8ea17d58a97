// Updates the record from a batch that has been fitted: the mounts, the joints, and which bone carries each tracker.
#include "track/calibration/learn/learner.h"

#define NEW_MOUNT_SIGMA 0.25f // Radians. The sigma of a mount that has just been replaced.

// In tolerances.
#define CONFIRMING_CHANGE 0.7f   // A fitted mount this close to the one from a pose confirms that one.
#define LEAST_MOUNT_CHANGE 0.08f // A smaller change is not written to the record.

#define LEAST_JOINT_CHANGE 0.005f // Likewise for a joint, in metres, or in radians for a hinge's axis.

// Log-likelihood ratios for the bone on the other side of a joint.
#define INDEPENDENT_SAMPLES 4.0f // What a batch is worth.
#define MOST_BATCH_SCORE 5.0f
#define CLEAR_SCORE 3.0f // The margin at which a tracker changes bones. It is half as much without a pose.

enum { LEAST_SAMPLES = 4 };

void lb_learner_set_mount(learner *learner, tracker_estimate *estimate, recorded_tracker *tracker, transform pose,
                          bool is_posed) {
    tracker->pose = pose;
    tracker->state = LIMBER_TRACKER_WORN;
    estimate->is_posed = is_posed;
    estimate->is_pose_kept = estimate->is_pose_kept && !is_posed;
    estimate->slip_score = 0;
    lb_belief_set_mount(&learner->problem.belief, tracker->role, pose, NEW_MOUNT_SIGMA);
}

// Returns whether it changed the record.
static bool learn_mount(learner *learner, tracker_estimate *estimate, recorded_tracker *tracker) {
    limber_role role = tracker->role;
    const fit *no_slip = &learner->fit[HYPOTHESIS_NO_SLIP];
    transform fitted = no_slip->geometry.device[role];
    if (lb_samples_with(&learner->problem, role) < LEAST_SAMPLES || !is_explained(no_slip, role))
        return false;
    // Constraints to another tracker resolve a small change well. Guesses alone do not, so then only a large one
    // counts.
    bool is_guessed = estimate->was_posed && !lb_constraints_join_tracker(&learner->problem.constraints, role);
    transform corrected =
        is_guessed ? lb_mount_correct(learner->problem.bone[role], tracker, estimate->posed_mount, fitted) : fitted;
    if (estimate->was_posed && change_between(learner, tracker, estimate->posed_mount, fitted) < CONFIRMING_CHANGE)
        lb_learner_set_mount(learner, estimate, tracker, estimate->posed_mount, true);
    else if (!is_followed(tracker))
        lb_learner_set_mount(learner, estimate, tracker, fitted, false);
    else if (change_between(learner, tracker, tracker->pose, corrected) > LEAST_MOUNT_CHANGE)
        tracker->pose = corrected;
    else
        return false;
    return true;
}

// Returns whether a tracker was moved to the other side of its joint. The evidence of its position is the same in every
// batch, so that counts once. The evidence of its rotation is summed over the batches.
static bool review_bones(learner *learner, limber_calibration *record) {
    bool is_overruled = false;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        tracker_estimate *estimate = &learner->estimates[i];
        if (!(learner->problem.batch[BATCH_SIZE - 1].has_other_bone & role_bit(tracker->role)))
            continue;
        float score = INDEPENDENT_SAMPLES * batch_weight(learner) *
                      lb_other_bone_score(&learner->problem, tracker->role, estimate->is_posed);
        estimate->other_bone_score =
            clamp(estimate->other_bone_score + clamp(score, -MOST_BATCH_SCORE, MOST_BATCH_SCORE), -MOST_BONE_SCORE,
                  MOST_BONE_SCORE);
        if (estimate->other_bone_score <
            other_bone_cost(estimate, tracker) + (estimate->is_posed ? CLEAR_SCORE : CLEAR_SCORE / 2))
            continue;
        estimate->other_bone_score = -estimate->other_bone_score;
        estimate->slip_score = 0;
        tracker->is_above = !tracker->is_above;
        is_overruled = true;
        if (!estimate->is_posed)
            estimate->agreeing_batches = 0;
    }
    return is_overruled;
}

static bool learn_joints(const learner *learner, limber_calibration *record) {
    float change = 0;
    for (int i = 0; i < JOINT_COUNT; i++) {
        change = maxf(change, vec3_distance(record->joint[i].position, learner->learned_joints[i].position));
        change = maxf(change, vec3_distance(record->joint[i].sigma, learner->learned_joints[i].sigma));
    }
    if (!(change > LEAST_JOINT_CHANGE))
        return false;
    memcpy(record->joint, learner->learned_joints, sizeof record->joint);
    return true;
}

bool lb_learner_apply_fits(learner *learner, const preferences *prefs, limber_calibration *record) {
    if (!isfinite(learner->fit[HYPOTHESIS_NO_SLIP].predicted_gain))
        return false;
    bool is_whole = learner->problem.count == BATCH_SIZE;
    if (is_whole && prefs->refine && review_bones(learner, record)) {
        lb_belief_set_joints(&learner->problem.belief, record);
        return true;
    }
    bool has_suspect = false;
    bool has_changed = lb_learner_find_slips(learner, prefs, record, &has_suspect);
    if (is_whole && !has_suspect) {
        learner->problem.belief = learner->learned;
        has_changed |= prefs->refine && learn_joints(learner, record);
    }
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        if (learner->fit[HYPOTHESIS_NO_SLIP].free & role_bit(tracker->role) && !(has_suspect && is_followed(tracker)))
            has_changed |= learn_mount(learner, &learner->estimates[i], tracker);
    }
    return has_changed;
}
