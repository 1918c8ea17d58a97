// The live record, which follows the record smoothly enough to drive an avatar.
#include "track/calibration/anatomy.h"
#include "track/calibration/calibrator.h"

#define BLEND_SECONDS 1.0f

// Whether the record holds anything that a body needs. A body estimates the user's size by itself, and more smoothly.
static bool is_needed_by_a_body(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    return calibrator->state.is_chosen || calibrator->seated || record->eye_height.source == LIMBER_MEASURE_TYPED ||
           lb_record_roles(record) != 0;
}

// Gives each tracker that `from` follows in the same role its old mount, so that the avatar does not jump.
static void carry_mounts(const limber_calibration *from, limber_calibration *to) {
    for (const recorded_tracker *old = from->tracker; old < from->tracker + from->tracker_count; old++) {
        int index = lb_record_find_same(to, old);
        if (is_followed(old) && index != LIMBER_NONE && to->tracker[index].role == old->role)
            to->tracker[index].pose = lb_anatomy_transfer_mount(from, old, to);
    }
}

void lb_live_replace(limber_calibrator *calibrator, const user_size *size) {
    limber_calibration *live = &calibrator->live, *start = &calibrator->candidate;
    bool was_empty = !(live->eye_height.metres > 0);
    calibrator->state.blend_left = 0;
    if (!is_needed_by_a_body(calibrator)) {
        memset(live, 0, sizeof *live);
        calibrator->events |= was_empty ? 0 : LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED;
        return;
    }
    *start = calibrator->record;
    calibrator->events |= LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED;
    if (size) {
        start->eye_height.metres = was_empty ? size->eye_height : live->eye_height.metres;
        start->arm_span.metres = was_empty ? size->arm_span : live->arm_span.metres;
        carry_mounts(live, start);
        calibrator->state.blend_left = BLEND_SECONDS;
    }
    *live = *start;
}

void lb_live_follow(limber_calibrator *calibrator) {
    calibrator->events |= LIMBER_CALIBRATOR_EVENT_CHANGED;
    if (calibrator->live.eye_height.metres > 0)
        calibrator->state.blend_left = BLEND_SECONDS;
    else
        lb_live_replace(calibrator, NULL);
}

void lb_live_resize(limber_calibrator *calibrator, float guest_share) {
    calibrator->state.guest_share = guest_share;
    if (calibrator->live.eye_height.metres > 0)
        calibrator->state.blend_left = BLEND_SECONDS;
}

static limber_measure for_wearer(const limber_calibrator *calibrator, limber_measure saved) {
    float share = calibrator->state.guest_share;
    return share > 0 ? (limber_measure){share * saved.metres, LIMBER_MEASURE_ESTIMATED} : saved;
}

static void approach(limber_measure *live, limber_measure goal, float share) {
    *live = (limber_measure){lerp(live->metres, goal.metres, share), goal.source};
}

void lb_live_blend(limber_calibrator *calibrator, float seconds) {
    float left = calibrator->state.blend_left;
    if (left == 0)
        return;
    limber_calibration *live = &calibrator->live;
    const limber_calibration *goal = &calibrator->record;
    calibrator->events |= LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED;
    calibrator->state.blend_left = maxf(left - seconds, 0);
    if (seconds >= left) {
        *live = *goal;
        live->eye_height = for_wearer(calibrator, goal->eye_height);
        live->arm_span = for_wearer(calibrator, goal->arm_span);
        return;
    }
    float share = seconds / left;
    approach(&live->eye_height, for_wearer(calibrator, goal->eye_height), share);
    approach(&live->arm_span, for_wearer(calibrator, goal->arm_span), share);
    for (int i = 0; i < JOINT_COUNT; i++) {
        live->joint[i].position = vec3_lerp(live->joint[i].position, goal->joint[i].position, share);
        live->joint[i].sigma = vec3_lerp(live->joint[i].sigma, goal->joint[i].sigma, share);
    }
    if (!goal->pose) { // A made-up calibration pose follows the user's size.
        live->head = transform_blend(live->head, goal->head, share);
        memcpy(live->has_hand, goal->has_hand, sizeof goal->has_hand);
        memcpy(live->wrist, goal->wrist, sizeof goal->wrist);
    }
    for (uint32_t i = 0; i < goal->tracker_count; i++) {
        // A tracker that is not being followed has no mount to blend from.
        float own_share = i < live->tracker_count && is_followed(&live->tracker[i]) ? share : 1;
        transform pose = transform_blend(live->tracker[i].pose, goal->tracker[i].pose, own_share);
        live->tracker[i] = goal->tracker[i];
        live->tracker[i].pose = pose;
    }
    live->tracker_count = goal->tracker_count;
}
