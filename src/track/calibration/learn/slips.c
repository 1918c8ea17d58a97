// Detects and corrects a tracker that has slipped. This is a sequential test: each batch in which a tracker fits much
// better with a free mount adds to its slip score, and the mount is replaced when the score reaches a threshold.
#include "track/calibration/learn/learner.h"

#define LEAST_GAIN 1.5f // How much a free mount must lower a tracker's cost before it adds to the score.
// Above this lb_other_bone_score, the wrong bone explains the misfit, and a slip does not.
#define WRONG_BONE_SCORE 0.5f

// Sizes of a mount's change, in tolerances.
#define SURE_SLIP 1.4f      // The gain in the constraints' cost counts from a size of 1, and in full from here.
#define BEYOND_POSTURE 2.5f // Up to here, one posture may bias the guesses for as long as it is held.
#define GROSS_SLIP 5.0f     // One unverified mount that is this far out shows that the record is stale.

// Slip scores. One batch can add only a part of the threshold, since it may have caught an odd posture, such as a
// dancer on her points or a head turned aside. That cap is lifted for an unverified mount in a stale record.
#define SLIP_THRESHOLD 3.0f
#define STALE_THRESHOLD 2.0f // For such a mount.
#define CLEAR_SCORE 1.0f     // A batch whose score is higher, before the cap, clearly disagrees with the mount.
#define SCORE_PER_GAIN 0.3f
#define MOST_BATCH_SCORE 1.1f
#define MOST_UNVERIFIED_BATCH_SCORE 1.5f
#define POSTURE_SHARE 0.5f     // Scales those caps for a change that a posture could explain.
#define ODD_POSTURE_SHARE 0.2f // Scales them when all the other trackers seem to have slipped too.
#define AGREEMENT_SHARE 0.6f   // Two batches agree if their mounts differ by less than this share of the slip.
#define STEADY_MISFIT 0.5f     // A stale mount's error has never been below this share of its present error.

// What the batch says about one tracker's mount.
typedef struct slip_evidence {
    transform mount;     // The mount that the batch fits.
    float size;          // Its distance from the record's mount, in tolerances.
    float slip_score;    // What a whole batch like this would add to the slip score, before any cap.
    bool may_be_posture; // A posture could explain the change as well as a slip.
    bool shows_stale;    // The mount has always been this wrong, and no posture explains it.
} slip_evidence;

static bool is_suspect(const learner *learner, limber_role role) {
    return (learner->suspects & role_bit(role)) != 0;
}

// Whether a tracker is followed, and in enough of the samples to be judged by them.
static bool is_sampled(const learner *learner, const recorded_tracker *tracker) {
    return is_followed(tracker) && 2 * lb_samples_with(&learner->problem, tracker->role) >= learner->problem.count;
}

static float score_batch(const learner *learner, const tracker_estimate *estimate, const recorded_tracker *tracker) {
    limber_role role = tracker->role;
    if (!is_suspect(learner, role))
        return 0;
    if (!estimate->is_unverified && lb_other_bone_score(&learner->problem, role, estimate->is_posed) > WRONG_BONE_SCORE)
        return 0; // It has not slipped, but is on another bone.
    const fit *no_slip = &learner->fit[HYPOTHESIS_NO_SLIP], *suspects_free = &learner->fit[HYPOTHESIS_SUSPECTS];
    float size = change_between(learner, tracker, learner->problem.belief.mean.device[role],
                                suspects_free->geometry.device[role]);
    float gain = (no_slip->constraint_cost[role] - suspects_free->constraint_cost[role]) * ramp(size, 1, SURE_SLIP) +
                 (no_slip->guess_cost[role] - suspects_free->guess_cost[role]) * (1 - 1 / maxf(size, 1));
    return SCORE_PER_GAIN * maxf(gain - LEAST_GAIN, 0);
}

static slip_evidence gather_evidence(const learner *learner, const tracker_estimate *estimate,
                                     const recorded_tracker *tracker) {
    slip_evidence made = {.mount = learner->fit[HYPOTHESIS_SUSPECTS].geometry.device[tracker->role]};
    made.size = change_between(learner, tracker, tracker->pose, made.mount);
    made.slip_score = score_batch(learner, estimate, tracker);
    made.may_be_posture = lb_mount_change_may_be_posture(tracker, tracker->pose, made.mount);
    bool is_steady = estimate->least_misfit == 0 || estimate->least_misfit > STEADY_MISFIT * made.size;
    made.shows_stale = estimate->is_unverified && made.slip_score > CLEAR_SCORE && is_steady && !made.may_be_posture;
    return made;
}

// A record is stale if one unverified mount is grossly wrong, or most are plainly so for a whole batch.
static bool is_stale(const slip_evidence *all, uint32_t count, int sampled, bool is_whole) {
    int plain = 0;
    for (const slip_evidence *evidence = all; evidence < all + count; evidence++) {
        if (evidence->shows_stale && evidence->size > GROSS_SLIP)
            return true;
        plain += evidence->shows_stale;
    }
    return is_whole && plain > 1 && 2 * plain > sampled;
}

// Scales a tracker's cap, from 1 down to ODD_POSTURE_SHARE. Straps slip one at a time, so the more of the others seem
// to have slipped, the likelier it is that an odd posture is the cause.
static float cap_scale(const learner *learner, const limber_calibration *record, const slip_evidence *all,
                       uint32_t index) {
    float others = 0, misled = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        if (i == index || !is_sampled(learner, &record->tracker[i]))
            continue;
        others++;
        if (is_suspect(learner, record->tracker[i].role) &&
            (!learner->estimates[i].is_unverified || all[i].may_be_posture))
            misled++;
    }
    return 1 / lerp(1, 1 / ODD_POSTURE_SHARE, misled / maxf(others, 1));
}

// The score carried over from earlier batches. A real slip stays as it is, so only batches that fit the same mount add
// up.
static float score_before(const learner *learner, const tracker_estimate *estimate, const recorded_tracker *tracker,
                          const slip_evidence *evidence) {
    bool is_same = estimate->slip_score > 0 && change_between(learner, tracker, estimate->suspected_mount,
                                                              evidence->mount) < AGREEMENT_SHARE * evidence->size;
    return is_same ? estimate->slip_score : 0;
}

// A batch is weighted by its novelty, so a posture that is held for long overturns only an unverified mount that is far
// out.
static float score_added(const learner *learner, const tracker_estimate *estimate, const slip_evidence *evidence,
                         float cap_scale) {
    float most = (estimate->is_unverified ? MOST_UNVERIFIED_BATCH_SCORE : MOST_BATCH_SCORE) * cap_scale;
    float movement =
        estimate->is_unverified && evidence->size > BEYOND_POSTURE ? batch_weight(learner) : learner->problem.novelty;
    if (evidence->may_be_posture)
        return minf(evidence->slip_score, POSTURE_SHARE * most) * movement;
    return minf(evidence->slip_score * movement, most);
}

// Reports a slip, and corrects the mount if the preferences allow. Returns whether the record changed.
static bool confirm_slip(learner *learner, const preferences *prefs, tracker_estimate *estimate,
                         recorded_tracker *tracker, transform mount) {
    bool was_established = is_established(estimate);
    bool must_report = was_established && tracker->state == LIMBER_TRACKER_WORN;
    if (must_report) {
        estimate->has_slipped = true;
        estimate->slip_distance = vec3_distance(mount.position, tracker->pose.position);
        estimate->slip_angle = quat_angle_between(mount.rotation, tracker->pose.rotation);
        estimate->agreeing_batches = 0;
        tracker->state = LIMBER_TRACKER_SLIPPED;
    }
    if (was_established && prefs->slips != SLIPS_CORRECT)
        return must_report;
    remember_role(estimate, tracker);
    estimate->must_requalify = estimate->is_unverified && learner->is_stale;
    forget_mount(estimate, tracker);
    lb_learner_set_mount(learner, estimate, tracker, mount, false);
    return true;
}

// Whether a mount that was corrected now fits much better as it was in the pose.
static bool was_mistake(const learner *learner, const tracker_estimate *estimate, const recorded_tracker *tracker,
                        const slip_evidence *evidence) {
    if (estimate->is_posed || !estimate->was_posed || !is_suspect(learner, tracker->role))
        return false;
    float change = change_between(learner, tracker, estimate->posed_mount, evidence->mount);
    return change < 1 && 2 * change < evidence->size;
}

// Counts a batch that agrees with the mount. Returns whether the record, or the one to save, changed.
static bool validate_mount(const learner *learner, tracker_estimate *estimate, recorded_tracker *tracker) {
    estimate->agreeing_batches += learner->problem.count == BATCH_SIZE ? batch_weight(learner) : 0;
    if (estimate->is_pose_kept &&
        estimate->agreeing_batches >= (learner->is_stale ? VALIDATION_BATCHES : LONG_VALIDATION_BATCHES)) {
        estimate->is_pose_kept = false;
        return true;
    }
    if (tracker->state != LIMBER_TRACKER_SLIPPED || estimate->agreeing_batches < VALIDATION_BATCHES)
        return false;
    tracker->state = LIMBER_TRACKER_WORN;
    return true;
}

static bool test_tracker(learner *learner, const preferences *prefs, tracker_estimate *estimate,
                         recorded_tracker *tracker, const slip_evidence *evidence, float cap_scale) {
    bool is_urgent = estimate->is_unverified && learner->is_stale;
    float added = is_urgent ? evidence->slip_score : score_added(learner, estimate, evidence, cap_scale);
    float share = (float)learner->problem.count / BATCH_SIZE;
    float slip_score =
        evidence->slip_score > 0 ? score_before(learner, estimate, tracker, evidence) + added * share : 0;

    estimate->is_unverified = estimate->is_unverified && is_suspect(learner, tracker->role) &&
                              estimate->agreeing_batches < VALIDATION_BATCHES;
    float least = estimate->least_misfit > 0 ? minf(estimate->least_misfit, evidence->size) : evidence->size;
    estimate->least_misfit = estimate->is_unverified ? least : 0;
    if (learner->problem.count == BATCH_SIZE) {
        estimate->suspected_mount = evidence->mount;
        estimate->slip_score = minf(slip_score, SLIP_THRESHOLD);
    }
    if (evidence->slip_score == 0)
        return validate_mount(learner, estimate, tracker);
    if (slip_score >= (is_urgent ? STALE_THRESHOLD : SLIP_THRESHOLD))
        return is_explained(&learner->fit[HYPOTHESIS_SUSPECTS], tracker->role) &&
               confirm_slip(learner, prefs, estimate, tracker, evidence->mount);
    estimate->agreeing_batches = tracker->state == LIMBER_TRACKER_SLIPPED ? 0 : estimate->agreeing_batches;
    return false;
}

bool lb_learner_find_slips(learner *learner, const preferences *prefs, limber_calibration *record, bool *has_suspect) {
    slip_evidence all[MOST_TRACKERS] = {0};
    int sampled = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        if (!is_sampled(learner, &record->tracker[i]))
            continue;
        all[i] = gather_evidence(learner, &learner->estimates[i], &record->tracker[i]);
        sampled++;
    }
    bool is_whole = learner->problem.count == BATCH_SIZE;
    learner->is_stale = learner->is_stale || is_stale(all, record->tracker_count, sampled, is_whole);
    bool has_changed = false;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        tracker_estimate *estimate = &learner->estimates[i];
        if (!is_sampled(learner, tracker))
            continue;
        bool is_undone = was_mistake(learner, estimate, tracker, &all[i]);
        *has_suspect = *has_suspect || is_undone || all[i].slip_score > 0;
        if (is_undone)
            lb_learner_set_mount(learner, estimate, tracker, estimate->posed_mount, true);
        has_changed |=
            is_undone || test_tracker(learner, prefs, estimate, tracker, &all[i], cap_scale(learner, record, all, i));
    }
    return has_changed;
}
