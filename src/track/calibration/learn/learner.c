#include "track/calibration/learn/learner.h"

#include "track/calibration/learn/roles.h"

// While a mount is new or in question, a partial batch is fitted each time that it has grown by this many samples.
enum { PARTIAL_BATCH_STEP = 6 };

static bool fit_batch(learner *learner, const preferences *prefs, limber_calibration *record) {
    if (!learner->is_fitting) {
        bool is_partial_due = learner->sample_count >= learner->problem.count + PARTIAL_BATCH_STEP &&
                              lb_learner_needs_data(learner, record);
        learner->is_fitting = is_partial_due || learner->sample_count == BATCH_SIZE;
        if (learner->is_fitting)
            lb_learner_start_fits(learner, record);
        return false;
    }
    if (!lb_learner_step_fits(learner, prefs, record))
        return false;
    bool has_changed = lb_learner_apply_fits(learner, prefs, record);
    learner->followed = lb_record_followed(record);
    learner->is_fitting = false;
    if (learner->problem.count == BATCH_SIZE) {
        learner->sample_count = learner->novel_count = 0;
        lb_learner_sync_roles(learner, record);
    }
    return has_changed;
}

bool lb_learner_step(learner *learner, const device_list *devices, const preferences *prefs, float seconds,
                     bool is_paused, limber_calibration *record) {
    if (!(record->eye_height.metres > 0) || (record->tracker_count == 0 && devices->count == SLOT_TRACKERS))
        return false;
    if (!learner->is_started) {
        lb_learner_start(learner, record);
        lb_learner_sync_roles(learner, record);
    }
    bool is_reassigned = lb_roles_check(learner->estimates, devices, record);
    bool has_changed = lb_learner_resize_pose(learner, record);
    bool has_sample = lb_sample_devices(&learner->sample, devices, seconds);
    if (has_sample) {
        learner->sample_clock = (learner->sample_clock + 1) % (DECISION_PERIOD * STILL_PERIOD);
        lb_roles_accumulate(learner->estimates, &learner->sample, record);
    }
    if (has_sample && !is_paused && learner->sample_clock % DECISION_PERIOD == 0)
        is_reassigned =
            lb_roles_decide(learner->estimates, devices, prefs->slips == SLIPS_CORRECT, record) || is_reassigned;
    if (is_reassigned)
        lb_learner_sync_roles(learner, record);
    if (has_sample)
        lb_learner_add_sample(learner, record);
    if (!is_paused)
        has_changed = fit_batch(learner, prefs, record) || has_changed;
    return has_changed || is_reassigned;
}

void lb_learner_copy_to_save(const learner *learner, const limber_calibration *record, limber_calibration *saved) {
    *saved = *record;
    for (uint32_t i = 0; learner->is_started && i < record->tracker_count; i++) {
        const tracker_estimate *estimate = &learner->estimates[i];
        recorded_tracker *tracker = &saved->tracker[i];
        if (estimate->is_pose_kept)
            tracker->pose = estimate->posed_mount;
        bool has_lost_role =
            tracker->state == LIMBER_TRACKER_DOUBTFUL && estimate->established_role != LIMBER_ROLE_UNKNOWN;
        if (has_lost_role && !learner->is_stale && lb_record_find(saved, estimate->established_role) == LIMBER_NONE) {
            tracker->role = estimate->established_role;
            tracker->is_above = estimate->was_above;
            tracker->state = LIMBER_TRACKER_STALE;
        }
    }
}
