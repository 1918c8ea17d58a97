// A record only improves until something changes: a tracker slips or comes off, or another user takes over. The best
// record for the first frame is therefore the last one before such a change, unless a later one knows more.
#include "track/calibration/calibrator.h"

// Seconds. A record that is found to be wrong this soon is taken to have been wrong from the start.
#define NOTICED_WITHIN 8.0f

static bool is_measured(const limber_calibration *record) {
    return record->eye_height.source != LIMBER_MEASURE_ESTIMATED;
}

static int count_in_state(const limber_calibration *record, limber_tracker_state state) {
    int count = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        count += record->tracker[i].state == state;
    return count;
}

// Only a record from a pose counts. In any other, a tracker that is no longer followed may just have been misjudged.
static bool has_lost_tracker(const limber_calibration *record, const limber_calibration *since) {
    return since->pose && (lb_record_followed(since) & ~lb_record_followed(record)) != 0;
}

static bool knows_more(const limber_calibration *record, const limber_calibration *than) {
    int gain = count_in_state(record, LIMBER_TRACKER_WORN) - count_in_state(than, LIMBER_TRACKER_WORN);
    return gain != 0 ? gain > 0 : is_measured(record) && !is_measured(than);
}

// A user who turns out to be taller may only have been sitting, unless the earlier height was certain.
static bool is_other_user(const best_record *best, const limber_calibration *record) {
    float share = record->eye_height.metres / best->record.eye_height.metres;
    return is_measured(&best->record) &&
           (share < 1 - HEIGHT_TOLERANCE || (share > 1 + HEIGHT_TOLERANCE && best->is_certain));
}

// When the host forces a low posture, the body's own estimate of the user's height is better than the calibrator's.
static bool is_worth_giving(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    return calibrator->prefs.posture <= POSTURE_STANDING || calibrator->state.is_chosen || calibrator->seated ||
           record->eye_height.source == LIMBER_MEASURE_TYPED || lb_record_roles(record) != 0;
}

void lb_best_follow(limber_calibrator *calibrator, uint32_t events, float seconds) {
    best_record *best = &calibrator->best;
    const limber_calibration *record = &calibrator->record;
    best->seconds += seconds;
    bool has_slipped = (events & LIMBER_CALIBRATOR_EVENT_SLIPPED) != 0;
    if ((has_slipped || events & LIMBER_CALIBRATOR_EVENT_CHANGED) && is_worth_giving(calibrator)) {
        bool has_lasted = best->seconds > NOTICED_WITHIN;
        has_slipped = has_slipped || has_lost_tracker(record, &best->record);
        best->is_closed = best->is_closed || (has_slipped && (has_lasted || !calibrator->state.is_chosen)) ||
                          (has_lasted && !calibrator->state.size.selector.is_restored && is_other_user(best, record));
        best->was_closed = best->was_closed || best->is_closed;
        if (!best->is_closed || knows_more(record, &best->record))
            *best = (best_record){.record = *record, .seconds = best->seconds, .was_closed = best->was_closed};
        best->record.suits_whole_take = !best->was_closed;
    }
    if (!best->is_closed && calibrator->state.has_size) {
        user_height height = lb_user_height(&calibrator->state.size);
        bool is_same = fabsf(height.metres - best->record.eye_height.metres) < HEIGHT_TOLERANCE * height.metres;
        best->is_certain = best->is_certain || (is_same && height.is_certain);
    }
}

const limber_calibration *limber_calibrator_get_best(const limber_calibrator *calibrator) {
    return &calibrator->best.record;
}
