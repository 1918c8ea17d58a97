// Updates the calibrator's estimate of the user's size, and copies it into the record when it is reliable enough.
#include "track/calibration/anatomy.h"
#include "track/calibration/calibrator.h"

#define COMPARE_PERIOD 0.25f // Seconds.

// Metres. The smallest change that is made to a measure, and the smallest that overrules one from a pose.
#define LEAST_CHANGE 0.003f
#define LEAST_CORRECTION 0.02f

// As a share of the eye height. No way of standing lowers the eyes by more, so a pose that is farther off was not this
// user standing.
#define MOST_SAG 0.07f

#define SAG_RAMP 0.003f, 0.006f // Metres. A smaller sag is within the fit's error, and is ignored.
#define STANDING_SHARE 0.9f     // Of the eye height. A lower head may be seated.

user_facts lb_user_facts(const limber_calibrator *calibrator) {
    const calibrator_state *state = &calibrator->state;
    bool has_estimate = calibrator->attempt == ATTEMPT_NONE && state->has_size;
    user_height height = has_estimate ? lb_user_height(&state->size) : (user_height){0};
    return (user_facts){
        .typed_eye_height = calibrator->typed_height * EYE_HEIGHT_PER_HEIGHT,
        .seen_eye_height = height.is_seen ? height.metres : 0,
        .seated = calibrator->seated || height.is_seated,
        .is_raised = height.is_raised,
    };
}

static user_view view_of(const device_list *devices) {
    user_view view = {.headset = devices->slot[SLOT_HEAD].pose};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        view.has_wrist[side] = devices->slot[SLOT_WRISTS + side].is_tracked;
        view.wrist[side] = devices->slot[SLOT_WRISTS + side].pose.position;
    }
    for (int i = SLOT_TRACKERS; i < devices->count; i++)
        if (lb_device_list_is_near(devices, i))
            lb_view_add_tracker(&view, devices->slot[i].pose.position);
    return view;
}

static void start(user_size *size, const limber_calibration *record, const user_view *view, bool seated) {
    lb_user_size_start(size, view, seated ? SEATED_SHARE : 1);
    if (!(record->eye_height.metres > 0))
        return;
    lb_user_size_set(size, record->eye_height.metres, record->eye_height.source != LIMBER_MEASURE_ESTIMATED);
    size->arm_span = record->arm_span.metres;
    size->span_seen = record->arm_span.source == LIMBER_MEASURE_MEASURED ? 1.0f : 0.0f;
}

// The eye height that is estimated from play, unless the record has a measured one that this cannot overrule.
static limber_measure played_eye_height(const limber_calibration *record, const user_size *size) {
    if (record->eye_height.source == LIMBER_MEASURE_MEASURED &&
        !lb_user_size_overrules(size, record->eye_height.metres))
        return record->eye_height;
    user_height height = lb_user_height(size);
    return (limber_measure){height.metres, height.is_measured ? LIMBER_MEASURE_MEASURED : LIMBER_MEASURE_ESTIMATED};
}

// Bent knees or spread feet lower the eyes in a pose. The fitted leg joints tell by how much, or else the height that
// is seen in play does.
static limber_measure posed_eye_height(const limber_calibration *record, limber_measure played) {
    float held = lb_level_eyes(record->head, record->head.position.y).y;
    float sag = 0;
    if (lb_anatomy_sag(record, &sag) > MEASURED_CERTAINTY)
        return (limber_measure){held + minf(sag * smoothstep(sag, SAG_RAMP), MOST_SAG * held), LIMBER_MEASURE_MEASURED};
    return played.metres > record->eye_height.metres + LEAST_CORRECTION ? played : record->eye_height;
}

static limber_measure best_eye_height(const limber_calibration *record, limber_measure played, float typed) {
    if (record->pose == LIMBER_CALIBRATION_NO_POSE && typed > 0)
        return (limber_measure){typed, LIMBER_MEASURE_TYPED};
    if (record->eye_height.source == LIMBER_MEASURE_TYPED)
        return record->eye_height;
    return record->pose && !record->seated ? posed_eye_height(record, played) : played;
}

static limber_measure best_arm_span(const limber_calibration *record, const user_size *size) {
    bool is_measured = record->arm_span.source == LIMBER_MEASURE_MEASURED;
    if (size->span_seen >= 1 && (!is_measured || size->arm_span > record->arm_span.metres + LEAST_CORRECTION))
        return (limber_measure){size->arm_span, LIMBER_MEASURE_MEASURED};
    limber_measure usual = {SPAN_PER_EYE_HEIGHT * record->eye_height.metres, LIMBER_MEASURE_ESTIMATED};
    return record->pose || is_measured ? record->arm_span : usual;
}

static bool revise(limber_measure *measure, limber_measure best) {
    bool differs = fabsf(best.metres - measure->metres) > LEAST_CHANGE || best.source != measure->source;
    *measure = differs ? best : *measure;
    return differs;
}

// Whether the headset and every strap have stayed on since the pose. A user who then seems shorter is only crouching.
static bool is_still_strapped_in(const limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    bool is_as_posed = calibrator->state.has_same_wearer && lb_record_followed(record) != 0;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        is_as_posed = is_as_posed && (!record->tracker[i].role || is_posed(&calibrator->state.learner, record, i));
    return is_as_posed;
}

// Whether the record is of another user, or has a pose in which this one was not standing as it supposed.
static bool is_refuted(const limber_calibrator *calibrator, limber_measure played) {
    const limber_calibration *record = &calibrator->record;
    if (record->eye_height.source == LIMBER_MEASURE_TYPED)
        return false;
    if (record->pose && record->seated) // A standing pose is better than one that was only guessed to be seated.
        return !calibrator->seated && !calibrator->state.is_chosen && played.source == LIMBER_MEASURE_MEASURED;
    float sag = played.metres - (record->pose ? record->head.position.y : record->eye_height.metres);
    bool is_too_low = record->pose && sag > MOST_SAG * record->head.position.y + LEAST_CORRECTION;
    bool is_too_high = record->eye_height.source == LIMBER_MEASURE_MEASURED && -sag > MOST_SAG * played.metres;
    return is_too_low || (is_too_high && !is_still_strapped_in(calibrator));
}

// Keeps only the trims and the unknown keys.
static void discard_record(limber_calibrator *calibrator) {
    limber_calibration *record = &calibrator->record;
    memset(record, 0, offsetof(limber_calibration, trim_count));
    calibrator->state.learner.is_started = false;
    lb_live_replace(calibrator, NULL);
}

static void compare(limber_calibrator *calibrator) {
    limber_calibration *record = &calibrator->record;
    const user_size *size = &calibrator->state.size;
    limber_measure played = played_eye_height(record, size);
    if (is_refuted(calibrator, played))
        discard_record(calibrator);
    float typed = calibrator->typed_height * EYE_HEIGHT_PER_HEIGHT;
    bool has_changed = revise(&record->eye_height, best_eye_height(record, played, typed));
    has_changed = revise(&record->arm_span, best_arm_span(record, size)) || has_changed;
    if (!has_changed)
        return;
    if (record->pose == LIMBER_CALIBRATION_NO_POSE) { // lb_learner_resize_pose then moves the trackers.
        record->head = (transform){{0, record->eye_height.metres, 0}, QUAT_IDENTITY};
        lb_anatomy_fill_average(record);
    }
    lb_live_follow(calibrator);
}

// A guest is a user who seems shorter than the record's owner, but may be the owner on a seat. The live record takes
// the guest's size, and the record to save does not.
static void follow_guest(limber_calibrator *calibrator) {
    const limber_calibration *record = &calibrator->record;
    user_height height = lb_user_height(&calibrator->state.size);
    float share = height.metres / record->eye_height.metres;
    bool is_guest =
        share < 1 - MOST_SAG && record->eye_height.source == LIMBER_MEASURE_MEASURED && !lb_record_roles(record);
    share = is_guest ? share : 0;
    if (fabsf(share - calibrator->state.guest_share) * record->eye_height.metres > LEAST_CHANGE)
        lb_live_resize(calibrator, share);
}

void lb_measures_learn(limber_calibrator *calibrator, float seconds) {
    calibrator_state *state = &calibrator->state;
    if (!calibrator->devices.slot[SLOT_HEAD].is_tracked) {
        lb_user_size_miss(&state->size, seconds);
        return;
    }
    user_view view = view_of(&calibrator->devices);
    if (!state->has_size)
        start(&state->size, &calibrator->record, &view, calibrator->seated);
    state->has_size = true;
    bool is_typed = calibrator->typed_height > 0 && calibrator->record.pose == LIMBER_CALIBRATION_NO_POSE;
    if (is_typed)
        lb_user_size_set(&state->size, calibrator->typed_height * EYE_HEIGHT_PER_HEIGHT, true);
    lb_user_size_learn(&state->size, &view, calibrator->seated || is_typed, seconds);
    state->has_same_wearer = state->has_same_wearer && !(state->size.selector.same_user_wait > 0);
    calibrator->devices.lowest_standing = STANDING_SHARE * state->size.eye_height;

    state->size_due_in -= seconds;
    if (state->size_due_in > 0)
        return;
    state->size_due_in = COMPARE_PERIOD;
    compare(calibrator);
    follow_guest(calibrator);
}
