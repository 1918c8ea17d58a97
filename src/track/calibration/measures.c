// Learns the eye height and arm span from play, where a pose has not given them or has given too little.
#include "track/calibration/anatomy.h"
#include "track/calibration/calibrator.h"

#define COMPARE_PERIOD 0.25f // Seconds.
#define TRUSTED_AFTER 1.0f   // Seconds of standing.

// Metres. A smaller change than the first is not worth making, and one than the second does not overrule a pose.
#define LEAST_CHANGE 0.003f
#define LEAST_CORRECTION 0.02f

// Of the eye height. No stance lowers the eyes by more, so a user who stands taller was not standing.
#define MOST_SAG 0.07f

user_facts lb_user_facts(const limber_calibrator *calibrator) {
    const calibrator_state *state = &calibrator->state;
    bool has_seen = calibrator->attempt == ATTEMPT_NONE && state->has_size && state->size.standing_for > 0;
    return (user_facts){
        .typed_eye_height = calibrator->typed_height * EYE_HEIGHT_PER_HEIGHT,
        .seen_eye_height = has_seen ? state->size.eye_height : 0,
        .seated = calibrator->seated,
    };
}

static void start(user_size *size, const limber_calibration *record, transform headset, bool seated) {
    lb_user_size_start(size, headset, 0, seated ? SEATED_SHARE : 1);
    if (!(record->eye_height.metres > 0))
        return;
    size->eye_height = record->eye_height.metres;
    size->standing_for = record->eye_height.source == LIMBER_MEASURE_ESTIMATED ? 0 : TRUSTED_AFTER;
    size->arm_span = record->arm_span.metres;
    size->span_seen = record->arm_span.source == LIMBER_MEASURE_MEASURED ? 1.0f : 0.0f;
}

static limber_measure seen_eye_height(const user_size *size) {
    bool is_sure = size->standing_for >= TRUSTED_AFTER;
    return (limber_measure){size->eye_height, is_sure ? LIMBER_MEASURE_MEASURED : LIMBER_MEASURE_ESTIMATED};
}

// Soft knees or a wide stance lowered the eyes. The legs' joints tell by how much, or failing them, standing does.
static limber_measure posed_eye_height(const limber_calibration *record, const user_size *size) {
    float held = lb_level_eyes(record->head, record->head.position.y).y;
    float sag = 0;
    if (lb_anatomy_sag(record, &sag) > 0.5f)
        return (limber_measure){held + minf(sag * smoothstep(sag, 0.003f, 0.006f), MOST_SAG * held),
                                LIMBER_MEASURE_MEASURED};
    bool is_taller = size->eye_height > record->eye_height.metres + LEAST_CORRECTION;
    return is_taller && size->standing_for > TRUSTED_AFTER ? seen_eye_height(size) : record->eye_height;
}

static limber_measure best_eye_height(const limber_calibration *record, const user_size *size, user_facts facts) {
    if (record->pose == LIMBER_CALIBRATION_NO_POSE && facts.typed_eye_height > 0)
        return (limber_measure){facts.typed_eye_height, LIMBER_MEASURE_TYPED};
    if (record->eye_height.source == LIMBER_MEASURE_TYPED || (record->seated && record->pose))
        return record->eye_height;
    return lb_record_roles(record) ? posed_eye_height(record, size) : seen_eye_height(size);
}

static limber_measure best_arm_span(const limber_calibration *record, const user_size *size) {
    bool is_measured = record->arm_span.source == LIMBER_MEASURE_MEASURED;
    if (size->span_seen >= 1 && (!is_measured || size->arm_span > record->arm_span.metres + LEAST_CORRECTION))
        return (limber_measure){size->arm_span, LIMBER_MEASURE_MEASURED};
    return record->pose || is_measured ? record->arm_span : (limber_measure){size->arm_span, LIMBER_MEASURE_ESTIMATED};
}

static bool revise(limber_measure *measure, limber_measure best) {
    bool differs = fabsf(best.metres - measure->metres) > LEAST_CHANGE || best.source != measure->source;
    *measure = differs ? best : *measure;
    return differs;
}

static void compare(limber_calibrator *calibrator, user_facts facts) {
    limber_calibration *record = &calibrator->record;
    const user_size *size = &calibrator->state.size;
    bool has_changed = revise(&record->eye_height, best_eye_height(record, size, facts));
    has_changed = revise(&record->arm_span, best_arm_span(record, size)) || has_changed;
    if (!has_changed)
        return;
    if (record->pose == LIMBER_CALIBRATION_NO_POSE) {
        record->head = (transform){{0, record->eye_height.metres, 0}, QUAT_IDENTITY};
        lb_anatomy_guess(record);
    }
    lb_live_follow(calibrator);
}

// A user who was taken unasked while seated or crouching has since stood up.
static bool was_taken_too_low(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    const calibrator_state *state = &calibrator->state;
    return record->pose && !record->seated && !state->is_chosen && state->size.standing_for > TRUSTED_AFTER / 2 &&
           state->size.eye_height > (1 + MOST_SAG) * record->head.position.y + LEAST_CORRECTION;
}

static bool has_foot_risen(const limber_calibrator *calibrator, float metres) {
    const limber_calibration *record = &calibrator->record;
    for (const recorded_tracker *tracker = record->tracker; tracker < record->tracker + record->tracker_count;
         tracker++) {
        bool is_foot = tracker->role == LIMBER_ROLE_LEFT_FOOT || tracker->role == LIMBER_ROLE_RIGHT_FOOT;
        const sighting *seen = is_foot ? lb_census_find(&calibrator->census, tracker) : NULL;
        if (seen && seen->is_tracked && seen->pose.position.y > tracker->pose.position.y + metres)
            return true;
    }
    return false;
}

// A head far above the pose's has not stood up if the host chose that pose or the feet rose too. The user is on a step,
// or the headset is being held up.
static bool is_raised(const limber_calibrator *calibrator, transform headset) {
    const limber_calibration *record = &calibrator->record;
    float rise = headset.position.y - record->head.position.y;
    return record->pose && rise > MOST_SAG * record->head.position.y + LEAST_CORRECTION &&
           (calibrator->state.is_chosen || has_foot_risen(calibrator, rise / 2));
}

// Keeps only the trims and what play has shown.
static void discard_pose(limber_calibrator *calibrator) {
    limber_calibration *record = &calibrator->record;
    memset(record, 0, offsetof(limber_calibration, trim_count));
    calibrator->state.watch.is_started = false;
    lb_live_replace(calibrator, NULL);
}

void lb_measures_learn(limber_calibrator *calibrator, float seconds) {
    calibrator_state *state = &calibrator->state;
    const sighting *head = &calibrator->census.device[SEEN_HEAD];
    const sighting *hand = &calibrator->census.device[SEEN_WRISTS];
    if (!head->is_tracked)
        return;
    user_facts facts = lb_user_facts(calibrator);
    if (!state->has_size)
        start(&state->size, &calibrator->record, head->pose, facts.seated);
    state->has_size = true;
    if (facts.typed_eye_height > 0 && calibrator->record.pose == LIMBER_CALIBRATION_NO_POSE)
        state->size.eye_height = facts.typed_eye_height;
    if (!facts.seated && !calibrator->record.seated && !is_raised(calibrator, head->pose))
        lb_user_size_watch_head(&state->size, &head->pose, 0, seconds);
    if (hand[LIMBER_LEFT].is_tracked && hand[LIMBER_RIGHT].is_tracked) {
        vec3 wrists[SIDE_COUNT] = {hand[LIMBER_LEFT].pose.position, hand[LIMBER_RIGHT].pose.position};
        lb_user_size_watch_wrists(&state->size, &head->pose, wrists, seconds);
    }
    calibrator->census.lowest_standing = 0.9f * state->size.eye_height;

    state->size_due_in -= seconds;
    if (state->size_due_in > 0)
        return;
    state->size_due_in = COMPARE_PERIOD;
    if (was_taken_too_low(calibrator))
        discard_pose(calibrator);
    compare(calibrator, facts);
}
