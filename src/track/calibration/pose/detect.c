// Decides whether a calibration pose is wanted, and takes the first good one that the user holds.
#include "track/calibration/anatomy.h"
#include "track/calibration/calibrator.h"
#include "track/calibration/soft_tissue.h"

// Seconds for which a pose must be held. Arms that hang need longer, since people stand like that by accident.
#define ARMS_OUT_HOLD SHORTEST_POSE
#define ARMS_DOWN_HOLD 1.0f
#define SHORTEST_HOLD 0.1f // A shorter hold is not evaluated at all.

#define LOOSE_AGREEMENT 2.0f // Tolerances by which a pose may differ from a mount that no deliberate pose gave.

static int find_tracker(const limber_calibration *record, const device_slot *slot) {
    for (int i = 0; i < (int)record->tracker_count; i++)
        if (lb_slot_is_tracker(slot, &record->tracker[i]))
            return i;
    return LIMBER_NONE;
}

static bool is_well_posed(const limber_calibrator *calibrator, uint32_t index) {
    return calibrator->record.tracker[index].state == LIMBER_TRACKER_WORN &&
           is_posed(&calibrator->state.learner, &calibrator->record, index);
}

static bool is_undecided(const limber_calibrator *calibrator, uint32_t index) {
    return calibrator->record.tracker[index].state != LIMBER_TRACKER_SPARE &&
           !is_posed(&calibrator->state.learner, &calibrator->record, index);
}

// Whether any tracker near the user is either missing from the record, or gives `outcome` for `test`.
static bool has_tracker(const limber_calibrator *calibrator, bool (*test)(const limber_calibrator *, uint32_t),
                        bool outcome) {
    const device_list *devices = &calibrator->devices;
    for (int i = SLOT_TRACKERS; i < devices->count; i++) {
        if (!lb_device_list_is_near(devices, i))
            continue;
        int index = find_tracker(&calibrator->record, &devices->slot[i]);
        if (index == LIMBER_NONE || test(calibrator, (uint32_t)index) == outcome)
            return true;
    }
    return false;
}

bool lb_pose_is_needed(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    return calibrator->attempt != ATTEMPT_NONE || !(record->eye_height.metres > 0) ||
           (lb_record_followed(record) == 0 && has_tracker(calibrator, is_undecided, true));
}

// The least deliberate pose that would be taken, or none if the record needs no other.
static limber_calibration_pose least_wanted(const limber_calibrator *calibrator) {
    if (calibrator->failure)
        return LIMBER_CALIBRATION_NO_POSE;
    if (lb_pose_is_needed(calibrator))
        return LIMBER_CALIBRATION_ARMS_DOWN;
    if (has_tracker(calibrator, is_well_posed, false))
        return LIMBER_CALIBRATION_A_POSE;
    if (calibrator->record.pose == LIMBER_CALIBRATION_NO_POSE && !calibrator->state.is_chosen) {
        // With no tracker to show the legs, hands on a chair's armrests look like a short user's A-pose.
        bool may_sit = calibrator->devices.slot[SLOT_HEAD].pose.position.y < HIGHEST_SEATED_EYES && !calibrator->seated;
        return may_sit ? LIMBER_CALIBRATION_T_POSE : LIMBER_CALIBRATION_A_POSE;
    }
    return calibrator->state.is_provisional ? LIMBER_CALIBRATION_T_POSE : LIMBER_CALIBRATION_NO_POSE;
}

// Whether the candidate agrees with the established mounts. If not, the user's limbs are not where a pose assumes.
static bool agrees(const limber_calibrator *calibrator) {
    const limber_calibration *old = &calibrator->record, *fresh = &calibrator->candidate;
    const learner *learner = &calibrator->state.learner;
    for (uint32_t i = 0; i < old->tracker_count; i++) {
        const recorded_tracker *known = &old->tracker[i];
        int index = lb_record_find_same(fresh, known);
        bool is_sure = is_well_posed(calibrator, i) && !calibrator->state.is_provisional;
        bool is_known =
            known->state == LIMBER_TRACKER_WORN && (!learner->is_started || is_established(&learner->estimates[i]));
        if (!is_known || index == LIMBER_NONE || (is_on_arm(known->role) && !is_sure))
            continue;
        float change = lb_mount_change(lb_anatomy_bone(fresh, known), known,
                                       lb_anatomy_transfer_mount(old, known, fresh), fresh->tracker[index].pose);
        if (change > (is_sure && !is_on_arm(known->role) ? 1 : LOOSE_AGREEMENT))
            return false;
    }
    return true;
}

// A pose that was not requested must improve the record, since it may only be a pause in a dance.
static bool is_improvement(const limber_calibrator *calibrator) {
    const limber_calibration *old = &calibrator->record, *fresh = &calibrator->candidate;
    int gain = 0;
    for (uint32_t i = 0; i < fresh->tracker_count; i++)
        gain += fresh->tracker[i].state == LIMBER_TRACKER_WORN;
    for (uint32_t i = 0; i < old->tracker_count; i++)
        gain -= is_well_posed(calibrator, i);
    bool is_better_pose = !old->pose || (calibrator->state.is_provisional && fresh->pose == LIMBER_CALIBRATION_T_POSE);
    return lb_pose_is_needed(calibrator) || ((gain > 0 || (gain == 0 && is_better_pose)) && agrees(calibrator));
}

// A tracker that is known to be worn, but fits no role in the pose, shows that the user is not posing. Returns advice
// for the user, or NULL.
static const char *find_stray(const limber_calibrator *calibrator) {
    const limber_calibration *old = &calibrator->record, *fresh = &calibrator->candidate;
    const learner *learner = &calibrator->state.learner;
    for (uint32_t i = 0; i < old->tracker_count && learner->is_started && calibrator->attempt == ATTEMPT_NONE; i++) {
        int index = lb_record_find_same(fresh, &old->tracker[i]);
        if (index != LIMBER_NONE && fresh->tracker[index].state == LIMBER_TRACKER_SPARE &&
            old->tracker[i].state != LIMBER_TRACKER_SPARE && seems_worn(&learner->estimates[i]))
            return "Stand up straight, with your feet under your hips.";
    }
    return NULL;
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
    // A pose that was not requested keeps the estimate of the user's size that was built up before it.
    calibrator->state.has_size = had_size;
    calibrator->state.size = size_before;
    calibrator->state.has_same_wearer = true;
    calibrator->state.is_provisional = !was_asked && record->pose == LIMBER_CALIBRATION_ARMS_DOWN;
    for (int i = 0; i < calibrator->devices.count; i++)
        calibrator->devices.slot[i].has_moved = false;
    lb_live_replace(calibrator, had_size ? &size_before : NULL);
    calibrator->events |= LIMBER_CALIBRATOR_EVENT_TOOK_POSE | LIMBER_CALIBRATOR_EVENT_CHANGED;
}

static void take_now(limber_calibrator *calibrator) {
    user_facts facts = lb_user_facts(calibrator);
    const char *fault = lb_hold_read_body(&calibrator->hold, &facts, true, &calibrator->candidate);
    fault = fault ? fault : lb_hold_read_trackers(&calibrator->hold, &calibrator->devices, &calibrator->candidate);
    if (!fault)
        take(calibrator);
    calibrator->attempt = ATTEMPT_NONE;
    calibrator->failure = fault;
}

// Returns why the pose is refused, or NULL while it is good.
static const char *take_when_held(limber_calibrator *calibrator, limber_calibration_pose least) {
    const hold *hold = &calibrator->hold;
    limber_calibration *candidate = &calibrator->candidate;
    if (hold->seconds < SHORTEST_HOLD && calibrator->devices.slot[SLOT_HEAD].is_tracked)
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
    fault = lb_hold_read_trackers(hold, &calibrator->devices, candidate);
    fault = fault ? fault : find_stray(calibrator);
    if (!fault && is_improvement(calibrator))
        take(calibrator);
    return fault;
}

void lb_pose_detect(limber_calibrator *calibrator, float seconds) {
    limber_calibration_pose least = least_wanted(calibrator);
    calibrator->report.progress = 0;
    if (least == LIMBER_CALIBRATION_NO_POSE) {
        calibrator->hold.frames = 0;
        return;
    }
    uint64_t members = calibrator->hold.members;
    lb_hold_follow(&calibrator->hold, &calibrator->devices, seconds);
    calibrator->is_hold_spent =
        calibrator->is_hold_spent && calibrator->hold.frames > 1 && calibrator->hold.members == members;
    if (calibrator->attempt == ATTEMPT_NOW)
        take_now(calibrator);
    else if (!calibrator->is_hold_spent)
        calibrator->advice = take_when_held(calibrator, least);
}
