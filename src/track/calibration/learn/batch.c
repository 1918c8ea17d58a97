// Collects samples into the learner's batch.
#include "track/calibration/learn/learner.h"

#define MOST_OTHER_BONE_COST 7.0f // A bone on the other side of the joint that costs this much more is not considered.
#define UNRELIABLE_FACTOR 4.0f    // Multiplies the sigmas of a guess that is unreliable.

// Eye heights. A tracker below the first is on the foot, and one above the second is on the shin.
#define LOWEST_SHIN 0.065f
#define HIGHEST_FOOT 0.11f

// Whether a tracker could be on the other side of its joint.
static bool has_other_bone(const tracker_estimate *estimate, const recorded_tracker *tracker, float eye_height) {
    float height = tracker->pose.position.y / eye_height;
    bool is_plain = tracker->is_above ? height > HIGHEST_FOOT : height < LOWEST_SHIN;
    if (left_role(tracker->role) == LIMBER_ROLE_LEFT_FOOT && is_plain)
        return false;
    bool has_two_bones = tracker->role >= LIMBER_ROLE_LEFT_FOOT && tracker->role < LIMBER_ROLE_LEFT_SHOULDER;
    return has_two_bones && is_followed(tracker) && other_bone_cost(estimate, tracker) < MOST_OTHER_BONE_COST;
}

static void widen_sigmas(bone_guess *guess) {
    guess->horizontal_sigma *= UNRELIABLE_FACTOR;
    guess->vertical_sigma *= UNRELIABLE_FACTOR;
    guess->long_sigma *= UNRELIABLE_FACTOR;
    guess->cross_sigma *= UNRELIABLE_FACTOR;
}

static void take_sample(const learner *learner, const limber_calibration *record, fit_sample *taken) {
    const device_sample *sample = &learner->sample;
    float eye_height = record->eye_height.metres;
    int device[LIMBER_ROLE_COUNT];
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        device[role] =
            is_hand_role(role) && record->has_hand[hand_side(role)] ? SLOT_WRISTS + hand_side(role) : LIMBER_NONE;
    device[LIMBER_ROLE_HEAD] = SLOT_HEAD;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        if (learner->estimates[i].is_in_place)
            device[record->tracker[i].role] = learner->estimates[i].device;
    taken->present = taken->has_other_bone = 0;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_present(sample, device[role]))
            continue;
        taken->present |= role_bit(role);
        taken->pose[role] = sample->pose[device[role]];
        if (!is_tracker_role(role))
            continue;
        int index = lb_record_find(record, role);
        const recorded_tracker *tracker = &record->tracker[index];
        const tracker_estimate *estimate = &learner->estimates[index];
        taken->guess[role] = lb_guess_bone(sample, eye_height, device, role, tracker->is_above);
        if (estimate->is_posed && is_on_forearm(tracker))
            taken->guess[role].cross_sigma *= square(UNRELIABLE_FACTOR); // The pose did not show its roll.
        if (ignores_guesses(estimate, sample, eye_height)) {
            widen_sigmas(&taken->guess[role]);
        } else if (has_other_bone(estimate, tracker, eye_height)) {
            taken->has_other_bone |= role_bit(role);
            taken->other[role] = lb_guess_bone(sample, eye_height, device, role, !tracker->is_above);
        }
    }
}

bool lb_learner_needs_data(const learner *learner, const limber_calibration *record) {
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const tracker_estimate *estimate = &learner->estimates[i];
        bool is_new =
            (estimate->is_unverified || !estimate->is_posed) && estimate->agreeing_batches < VALIDATION_BATCHES;
        if (record->tracker[i].role && estimate->is_in_place && (is_new || estimate->slip_score > 0))
            return true;
    }
    return false;
}

void lb_learner_add_sample(learner *learner, const limber_calibration *record) {
    bool is_due =
        learner->sample.is_novel || lb_learner_needs_data(learner, record) || learner->sample_clock % STILL_PERIOD == 0;
    if (!is_due || learner->sample_count == BATCH_SIZE || lb_record_roles(record) == 0)
        return;
    take_sample(learner, record, &learner->problem.batch[learner->sample_count++]);
    learner->novel_count += learner->sample.is_novel;
}
