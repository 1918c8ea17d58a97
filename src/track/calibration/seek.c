// Decides whether a pose is wanted, and takes the first good one.
#include "track/calibration/calibrator.h"

// Seconds. Standing still is more often an accident than holding the arms out is.
#define ARMS_OUT_HOLD 0.4f
#define ARMS_DOWN_HOLD 1.0f
#define SHORTEST_HOLD 0.1f // A frame with less behind it is not worth reading.

static bool is_recorded(const limber_calibration *record, const sighting *seen) {
    for (uint32_t i = 0; i < record->tracker_count; i++)
        if (record->tracker[i].state == LIMBER_TRACKER_WORN && lb_sighting_is_of(seen, &record->tracker[i]))
            return true;
    return false;
}

// Whether a tracker that may be on the body is not known to be well calibrated.
static bool has_loose_tracker(const limber_calibrator *calibrator) {
    const census *census = &calibrator->census;
    for (int i = SEEN_TRACKERS; i < census->count; i++)
        if (lb_census_is_near(census, i) && !is_recorded(&calibrator->record, &census->device[i]))
            return true;
    return false;
}

bool lb_pose_is_needed(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    return calibrator->attempt != ATTEMPT_NONE || !(record->eye_height.metres > 0) ||
           (record->tracker_count == 0 && has_loose_tracker(calibrator));
}

// The least deliberate pose that would be taken, or none if the record needs no other.
static limber_calibration_pose least_wanted(const limber_calibrator *calibrator) {
    if (calibrator->failure)
        return LIMBER_CALIBRATION_NO_POSE;
    if (lb_pose_is_needed(calibrator))
        return LIMBER_CALIBRATION_ARMS_DOWN;
    bool is_first = calibrator->record.pose == LIMBER_CALIBRATION_NO_POSE && !calibrator->state.is_chosen;
    if (is_first || has_loose_tracker(calibrator))
        return LIMBER_CALIBRATION_A_POSE;
    return calibrator->state.is_provisional ? LIMBER_CALIBRATION_T_POSE : LIMBER_CALIBRATION_NO_POSE;
}

static int count_worn(const limber_calibration *record) {
    int count = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        count += record->tracker[i].state == LIMBER_TRACKER_WORN;
    return count;
}

// A pose that nobody asked for must gain something, since it may be a moment in a dance.
static bool is_improvement(const limber_calibrator *calibrator) {
    const limber_calibration *old = &calibrator->record;
    const limber_calibration *fresh = &calibrator->candidate;
    int gain = count_worn(fresh) - count_worn(old);
    bool is_better_pose = calibrator->state.is_provisional && fresh->pose == LIMBER_CALIBRATION_T_POSE;
    return lb_pose_is_needed(calibrator) || old->pose == LIMBER_CALIBRATION_NO_POSE || gain > 0 ||
           (gain == 0 && is_better_pose);
}

static void take(limber_calibrator *calibrator) {
    limber_calibration *record = &calibrator->record;
    limber_calibration *candidate = &calibrator->candidate;
    bool was_asked = calibrator->attempt != ATTEMPT_NONE;
    bool had_size = !was_asked && calibrator->state.has_size;
    user_size size_before = calibrator->state.size;
    if (!was_asked && record->arm_span.source > candidate->arm_span.source)
        candidate->arm_span = record->arm_span;
    candidate->trim_count = record->trim_count;
    memcpy(candidate->trim, record->trim, sizeof record->trim);
    candidate->unknown = record->unknown;
    *record = *candidate;

    lb_calibrator_adopt(calibrator, was_asked || calibrator->state.is_chosen);
    calibrator->state.has_size =
        had_size; // A pose that nobody asked for does not outweigh all that was seen before it.
    calibrator->state.size = size_before;
    calibrator->state.is_provisional = !was_asked && record->pose == LIMBER_CALIBRATION_ARMS_DOWN;
    for (int i = 0; i < calibrator->census.count; i++)
        calibrator->census.device[i].has_moved = false;
    lb_live_replace(calibrator, had_size ? &size_before : NULL);
    calibrator->events |= LIMBER_CALIBRATOR_EVENT_TOOK_POSE | LIMBER_CALIBRATOR_EVENT_CHANGED;
}

static void take_now(limber_calibrator *calibrator) {
    user_facts facts = lb_user_facts(calibrator);
    const char *fault = lb_hold_read_body(&calibrator->hold, &facts, true, &calibrator->candidate);
    fault = fault ? fault : lb_hold_read_trackers(&calibrator->hold, &calibrator->census, &calibrator->candidate);
    if (!fault)
        take(calibrator);
    calibrator->attempt = ATTEMPT_NONE;
    calibrator->failure = fault;
}

// Returns why the pose will not do, or NULL while it is good.
static const char *take_when_held(limber_calibrator *calibrator, limber_calibration_pose least) {
    const hold *hold = &calibrator->hold;
    limber_calibration *candidate = &calibrator->candidate;
    if (hold->seconds < SHORTEST_HOLD && calibrator->census.device[SEEN_HEAD].is_tracked)
        return "Stand still in a T-pose, or with your arms down.";
    user_facts facts = lb_user_facts(calibrator);
    const char *fault = lb_hold_read_body(hold, &facts, false, candidate);
    if (fault || candidate->pose < least)
        return fault;
    float needed = candidate->pose == LIMBER_CALIBRATION_ARMS_DOWN ? ARMS_DOWN_HOLD : ARMS_OUT_HOLD;
    calibrator->report.progress = minf(hold->seconds / needed, 1);
    if (hold->seconds < needed)
        return NULL;
    calibrator->is_hold_spent = true;
    fault = lb_hold_read_trackers(hold, &calibrator->census, candidate);
    if (!fault && is_improvement(calibrator))
        take(calibrator);
    return fault;
}

void lb_pose_seek(limber_calibrator *calibrator, float seconds) {
    limber_calibration_pose least = least_wanted(calibrator);
    calibrator->report.progress = 0;
    if (least == LIMBER_CALIBRATION_NO_POSE) {
        calibrator->hold.frames = 0;
        return;
    }
    lb_hold_follow(&calibrator->hold, &calibrator->census, seconds);
    calibrator->is_hold_spent = calibrator->is_hold_spent && calibrator->hold.frames > 1;
    if (calibrator->attempt == ATTEMPT_NOW)
        take_now(calibrator);
    else if (!calibrator->is_hold_spent)
        calibrator->advice = take_when_held(calibrator, least);
}
