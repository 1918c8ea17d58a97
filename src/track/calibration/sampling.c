// Gathers the watch's batch.
#include "track/calibration/watch.h"

#define FARTHEST_RIVAL 7.0f   // The cost of a site past which a tracker cannot be there.
#define UNFAMILIAR_SLACK 4.0f // Times a guess's own, where it is not to be believed.

// Of a tracker there, in eye heights.
#define LOWEST_SHIN 0.065f
#define HIGHEST_FOOT 0.11f

// Whether a tracker could be on the other side of its joint.
static bool has_rival(const dossier *own, const recorded_tracker *tracker, float eye_height) {
    float height = tracker->pose.position.y / eye_height;
    bool is_plain = tracker->is_above ? height > HIGHEST_FOOT : height < LOWEST_SHIN;
    if (left_role(tracker->role) == LIMBER_ROLE_LEFT_FOOT && is_plain)
        return false;
    bool has_two_bones = tracker->role >= LIMBER_ROLE_LEFT_FOOT && tracker->role < LIMBER_ROLE_LEFT_SHOULDER;
    return has_two_bones && is_followed(tracker) && rival_cost(own, tracker) < FARTHEST_RIVAL;
}

static void slacken(bone_guess *guess) {
    guess->level_slack *= UNFAMILIAR_SLACK;
    guess->height_slack *= UNFAMILIAR_SLACK;
    guess->long_slack *= UNFAMILIAR_SLACK;
    guess->cross_slack *= UNFAMILIAR_SLACK;
}

static void take_sample(const watch *watch, const limber_calibration *record, sample *taken) {
    const moment *moment = &watch->moment;
    float eye_height = record->eye_height.metres;
    int device[LIMBER_ROLE_COUNT];
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        device[role] =
            is_hand_role(role) && record->has_hand[hand_side(role)] ? SEEN_WRISTS + hand_side(role) : LIMBER_NONE;
    device[LIMBER_ROLE_HEAD] = SEEN_HEAD;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        if (watch->dossier[i].is_in_place)
            device[record->tracker[i].role] = watch->dossier[i].device;
    taken->present = taken->has_rival = 0;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_present(moment, device[role]))
            continue;
        taken->present |= role_bit(role);
        taken->pose[role] = moment->pose[device[role]];
        if (!is_tracker_role(role))
            continue;
        int index = lb_record_find(record, role);
        const recorded_tracker *tracker = &record->tracker[index];
        const dossier *own = &watch->dossier[index];
        taken->guess[role] = lb_guess_bone(moment, eye_height, device, role, tracker->is_above);
        if (own->is_posed && is_on_forearm(tracker))
            taken->guess[role].cross_slack *= square(UNFAMILIAR_SLACK); // The pose did not show its roll.
        if (is_beyond_question(own, moment, eye_height)) {
            slacken(&taken->guess[role]);
        } else if (has_rival(own, tracker, eye_height)) {
            taken->has_rival |= role_bit(role);
            taken->rival[role] = lb_guess_bone(moment, eye_height, device, role, !tracker->is_above);
        }
    }
}

bool lb_watch_is_eager(const watch *watch, const limber_calibration *record) {
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const dossier *own = &watch->dossier[i];
        bool is_new = (own->is_unproven || !own->is_posed) && own->checked < PROBATION;
        if (record->tracker[i].role && own->is_in_place && (is_new || own->suspicion > 0))
            return true;
    }
    return false;
}

void lb_watch_gather(watch *watch, const limber_calibration *record) {
    bool is_due =
        watch->moment.is_novel || lb_watch_is_eager(watch, record) || watch->moments % MOMENTS_A_STILL_SAMPLE == 0;
    if (!is_due || watch->sample_count == BATCH_SIZE || lb_record_roles(record) == 0)
        return;
    take_sample(watch, record, &watch->evidence.batch[watch->sample_count++]);
    watch->novel_count += watch->moment.is_novel;
}
