// A calibration in a capture. Unlike its own file, this keeps a gliding record to the bit, and takes no memory.
#include "io/capture/contents.h"

#include "base/error.h"
#include "io/calibration/file.h"
#include "track/calibration/anatomy.h"

enum { CALIBRATION_JOINT = 10, CALIBRATION_TRACKER = 11, CALIBRATION_TRIM = 12 };
static const field_row record_fields[] = {
    ROW(1, FIELD_MEASURES, limber_calibration, eye_height.metres),
    CHOICE_ROW(2, LIMBER_MEASURE_TYPED + 1, limber_calibration, eye_height.source),
    ROW(3, FIELD_MEASURES, limber_calibration, arm_span.metres),
    CHOICE_ROW(4, LIMBER_MEASURE_TYPED + 1, limber_calibration, arm_span.source),
    CHOICE_ROW(5, LIMBER_CALIBRATION_T_POSE + 1, limber_calibration, pose),
    ROW(6, FIELD_SWITCHES, limber_calibration, seated),
    ROW(7, FIELD_SWITCHES, limber_calibration, has_hand),
    ROW(8, FIELD_MEASURES, limber_calibration, head),
    ROW(9, FIELD_MEASURES, limber_calibration, wrist),
    {0},
};

enum { ITEM_NAME = 1 }; // A joint's, as in a calibration's file, or a tracker's alias.
static const field_row joint_fields[] = {
    ROW(2, FIELD_MEASURES, joint_centre, position),
    ROW(3, FIELD_MEASURES, joint_centre, sigma),
    {0},
};

static const field_row tracker_fields[] = {
    ROW(2, FIELD_WORDS, recorded_tracker, runtime_role),
    CHOICE_ROW(3, LIMBER_ROLE_COUNT, recorded_tracker, role),
    CHOICE_ROW(4, LIMBER_TRACKER_STALE + 1, recorded_tracker, state),
    ROW(5, FIELD_SWITCHES, recorded_tracker, is_above),
    ROW(6, FIELD_MEASURES, recorded_tracker, pose),
    {0},
};

static const field_row trim_fields[] = {
    ROW(1, FIELD_WIDE, avatar_trim, avatar),
    CHOICE_ROW(2, LIMBER_ROLE_COUNT, avatar_trim, role),
    ROW(3, FIELD_MEASURES, avatar_trim, offset),
    {0},
};

static void put_named(buffer *to, uint8_t number, const char *name, const field_row *table, const void *item) {
    size_t begun = lb_field_begin(to, number);
    lb_field_put_text(to, ITEM_NAME, name);
    lb_fields_put(to, table, item);
    lb_field_end(to, begun);
}

// An empty record has no fields.
void lb_capture_put_calibration(buffer *to, const limber_calibration *record, aliases *aliases) {
    if (!(record->eye_height.metres > 0))
        return;
    lb_fields_put(to, record_fields, record);
    for (int i = 0; i < JOINT_COUNT; i++)
        put_named(to, CALIBRATION_JOINT, lb_joint_words[i], joint_fields, &record->joint[i]);
    for (uint32_t i = 0; i < record->tracker_count; i++)
        put_named(to, CALIBRATION_TRACKER, lb_alias_of(aliases, record->tracker[i].name).text, tracker_fields,
                  &record->tracker[i]);
    for (uint32_t i = 0; i < record->trim_count; i++)
        lb_field_put_group(to, CALIBRATION_TRIM, trim_fields, &record->trim[i]);
}

// A joint that is left out is guessed.
static bool get_joints(span fields, limber_calibration *record) {
    lb_anatomy_fill_average(record);
    for (span joint; lb_field_next(&fields, CALIBRATION_JOINT, &joint);) {
        char name[LONGEST_FIELD_TEXT + 1];
        lb_field_get_text(joint, ITEM_NAME, name, sizeof name);
        for (int i = 0; i < JOINT_COUNT; i++)
            if (strcmp(name, lb_joint_words[i]) == 0 && !lb_fields_get(joint, joint_fields, &record->joint[i]))
                return false;
    }
    return true;
}

static bool get_trackers(span fields, limber_calibration *record) {
    for (span value; lb_field_next(&fields, CALIBRATION_TRACKER, &value);) {
        if (record->tracker_count == MOST_TRACKERS)
            return false;
        recorded_tracker *tracker = &record->tracker[record->tracker_count++];
        lb_field_get_text(value, ITEM_NAME, tracker->name, sizeof tracker->name);
        if (!lb_fields_get(value, tracker_fields, tracker))
            return false;
        bool can_be_above = tracker->role == LIMBER_ROLE_UNKNOWN || tracker->role >= LIMBER_ROLE_LEFT_FOOT;
        tracker->is_above = tracker->is_above && can_be_above;
        if (tracker->role != LIMBER_ROLE_UNKNOWN && !is_tracker_role(tracker->role))
            return false;
    }
    return true;
}

static bool get_trims(span fields, limber_calibration *record) {
    for (span trim; lb_field_next(&fields, CALIBRATION_TRIM, &trim);)
        if (record->trim_count == MOST_TRIMS || !lb_fields_get(trim, trim_fields, &record->trim[record->trim_count++]))
            return false;
    return true;
}

limber_status lb_capture_get_calibration(span fields, limber_calibration *record, limber_error *error) {
    memset(record, 0, sizeof *record);
    if (fields.size == 0)
        return LIMBER_OK;
    bool is_valid = lb_fields_get(fields, record_fields, record) && record->eye_height.metres > 0 &&
                    record->arm_span.metres > 0 && get_joints(fields, record) && get_trackers(fields, record) &&
                    get_trims(fields, record);
    return is_valid ? LIMBER_OK : REFUSE_FIELDS(error, "the calibration");
}
