// Notices trackers that were never worn, that have been taken off, or whose axes the runtime has changed.
#include "track/calibration/assign.h"
#include "track/calibration/calibrator.h"

// A runtime gives a controller other axes than a tracker.
static bool is_controller(limber_role role) {
    return role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND;
}

// Returns whether it changed the tracker.
static bool check(recorded_tracker *tracker, const census *census) {
    const sighting *seen = lb_census_find(census, tracker);
    if (!seen || !seen->is_tracked || tracker->state == LIMBER_TRACKER_SPARE)
        return false;
    if (seen->is_left_behind && (!seen->has_moved || tracker->state == LIMBER_TRACKER_DOUBTFUL)) {
        tracker->state = LIMBER_TRACKER_SPARE;
        return true;
    }
    bool has_new_axes = is_controller(seen->runtime_role) != is_controller(tracker->runtime_role);
    bool is_taken_off = is_followed(tracker) && seen->is_left_behind && lb_census_is_far(census, seen);
    if (tracker->role == LIMBER_ROLE_UNKNOWN || !(has_new_axes || is_taken_off))
        return false;
    tracker->runtime_role = seen->runtime_role;
    tracker->state = LIMBER_TRACKER_STALE;
    return true;
}

void lb_trackers_check(limber_calibrator *calibrator) {
    limber_calibration *record = &calibrator->record;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        if (!check(&record->tracker[i], &calibrator->census))
            continue;
        if (record->tracker[i].state == LIMBER_TRACKER_SPARE)
            lb_assign_roles(record); // It may have cast doubt on another, or taken its role.
        calibrator->state.watch.is_started = false;
        lb_live_follow(calibrator);
    }
}
