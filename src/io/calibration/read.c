// Reads a calibration from parsed JSON.
#include "io/calibration/file.h"

#include "base/error.h"
#include "track/calibration/anatomy.h"
#include "track/input.h"
#include "util/text_file.h"

#define REFUSE(error, ...) FAIL(error, LIMBER_ERROR_FORMAT, __VA_ARGS__)

// Puts the container's name before the message of a failure inside it.
static limber_status within(const char *name, limber_status status, limber_error *error) {
    if (status != LIMBER_OK)
        lb_error_prefix(error, "%s: ", name);
    return status;
}

static limber_status read_word(const json *object, const char *key, const char *const *words, int32_t *index,
                               limber_error *error) {
    const char *word = lb_json_string(lb_json_get(object, key));
    for (*index = 0; word && words[*index]; ++*index)
        if (span_is(span_of_text(word), words[*index]))
            return LIMBER_OK;
    return REFUSE(error, "\"%s\" must be a word such as \"%s\" or \"%s\"", key, words[0], words[1]);
}

static limber_status read_role(const json *object, const char *key, limber_role *role, limber_error *error) {
    const char *word = lb_json_string(lb_json_get(object, key));
    *role = limber_role_find(word);
    if (!word || !span_is(span_of_text(word), limber_role_name(*role)))
        return REFUSE(error, "\"%s\" must be a role such as \"hips\" or \"left_foot\", or \"unknown\"", key);
    return LIMBER_OK;
}

static limber_status read_switch(const json *object, const char *key, bool *value, limber_error *error) {
    const json *item = lb_json_get(object, key);
    *value = lb_json_is_true(item);
    return item && item->type == JSON_BOOLEAN ? LIMBER_OK : REFUSE(error, "\"%s\" must be true or false", key);
}

static limber_status read_vector(const json *object, const char *key, vec3 *vector, limber_error *error) {
    float v[3];
    if (!lb_json_floats(lb_json_get(object, key), v, 3) || !is_place((vec3){v[0], v[1], v[2]}))
        return REFUSE(error, "\"%s\" must be three numbers, in metres", key);
    *vector = (vec3){v[0], v[1], v[2]};
    return LIMBER_OK;
}

static limber_status read_transform(const json *object, transform *pose, limber_error *error) {
    TRY(read_vector(object, "position", &pose->position, error));
    float q[4];
    if (!lb_json_floats(lb_json_get(object, "rotation"), q, 4) || !is_rotation((quat){q[0], q[1], q[2], q[3]}))
        return REFUSE(error, "\"rotation\" must be a unit quaternion: x, y, z and w");
    quat rotation = {q[0], q[1], q[2], q[3]};
    bool is_unit = fabsf(quat_dot(rotation, rotation) - 1) < 1e-5f; // Then it is kept to the last bit.
    pose->rotation = is_unit ? rotation : quat_normalize(rotation);
    return LIMBER_OK;
}

static limber_status read_measure(const json *object, limber_measure *measure, limber_error *error) {
    if (!lb_json_float(lb_json_get(object, "metres"), &measure->metres) || measure->metres < 0.3f ||
        measure->metres > 4)
        return REFUSE(error, "\"metres\" must be a number from 0.3 to 4");
    return read_word(object, "source", lb_source_words, &measure->source, error);
}

static limber_status read_measures(const json *object, limber_calibration *record, limber_error *error) {
    TRY(within("eye_height", read_measure(lb_json_get(object, "eye_height"), &record->eye_height, error), error));
    return within("arm_span", read_measure(lb_json_get(object, "arm_span"), &record->arm_span, error), error);
}

static limber_status read_stance(const json *object, limber_calibration *record, limber_error *error) {
    TRY(read_word(object, "pose", lb_pose_words, &record->pose, error));
    TRY(read_switch(object, "seated", &record->seated, error));
    TRY(within("head", read_transform(lb_json_get(object, "head"), &record->head, error), error));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const json *wrist = lb_json_get(object, lb_wrist_words[side]);
        record->has_hand[side] = wrist != NULL;
        record->wrist[side] = TRANSFORM_IDENTITY;
        if (wrist)
            TRY(within(lb_wrist_words[side], read_transform(wrist, &record->wrist[side], error), error));
    }
    return LIMBER_OK;
}

static limber_status read_joint(const json *object, joint_centre *joint, limber_error *error) {
    TRY(read_vector(object, "position", &joint->position, error));
    TRY(read_vector(object, "spread", &joint->sigma, error));
    float least = minf(joint->sigma.x, minf(joint->sigma.y, joint->sigma.z));
    return least >= 1e-5f ? LIMBER_OK : REFUSE(error, "\"spread\" must be above 0");
}

// A joint that is left out is guessed.
static limber_status read_joints(const json *object, limber_calibration *record, limber_error *error) {
    lb_anatomy_fill_average(record);
    for (int i = 0; i < JOINT_COUNT; i++) {
        const json *joint = lb_json_get(object, lb_joint_words[i]);
        if (joint)
            TRY(within(lb_joint_words[i], read_joint(joint, &record->joint[i], error), error));
    }
    return LIMBER_OK;
}

static limber_status check_tracker(const recorded_tracker *tracker, const limber_calibration *record,
                                   limber_error *error) {
    bool has_role = tracker->role != LIMBER_ROLE_UNKNOWN;
    bool needs_role = tracker->state != LIMBER_TRACKER_SPARE && tracker->state != LIMBER_TRACKER_DOUBTFUL;
    if (has_role && !is_tracker_role(tracker->role))
        return REFUSE(error, "\"%s\" is not a body tracker's role", limber_role_name(tracker->role));
    if (has_role != needs_role)
        return REFUSE(error, "a tracker that is \"%s\" %s a role", lb_state_words[tracker->state],
                      needs_role ? "needs" : "cannot have");
    if (has_role && lb_record_find(record, tracker->role) != LIMBER_NONE)
        return REFUSE(error, "an earlier tracker has the role \"%s\" too", limber_role_name(tracker->role));
    if (!*tracker->name && !is_tracker_role(tracker->runtime_role))
        return REFUSE(error, "a tracker needs a serial or a runtime role to be known by");
    for (uint32_t i = 0; *tracker->name && i < record->tracker_count; i++)
        if (strcmp(record->tracker[i].name, tracker->name) == 0)
            return REFUSE(error, "tracker %u has the same serial", (unsigned)i + 1);
    return LIMBER_OK;
}

static bool read_serial_bytes(const json *list, char name[DEVICE_NAME_SIZE]) {
    if (list->type != JSON_ARRAY || list->count >= DEVICE_NAME_SIZE)
        return false;
    for (uint32_t i = 0, byte = 0; i < list->count; i++) {
        if (!lb_json_index(&list->items[i], UINT8_MAX + 1, &byte) || byte == 0)
            return false;
        name[i] = (char)byte;
    }
    name[list->count] = '\0';
    return true;
}

static limber_status read_serial(const json *object, char name[DEVICE_NAME_SIZE], limber_error *error) {
    const json *bytes = lb_json_get(object, "serial_bytes");
    if (bytes && !read_serial_bytes(bytes, name))
        return REFUSE(error, "\"serial_bytes\" must be at most %d numbers from 1 to 255", DEVICE_NAME_SIZE - 1);
    if (bytes)
        return LIMBER_OK;
    const char *serial = lb_json_string(lb_json_get(object, "serial"));
    if (!serial || strlen(serial) >= DEVICE_NAME_SIZE)
        return REFUSE(error, "\"serial\" must be text in quotes, of at most %d bytes", DEVICE_NAME_SIZE - 1);
    memcpy(name, serial, strlen(serial) + 1);
    return LIMBER_OK;
}

static limber_status add_tracker(const json *object, limber_calibration *record, limber_error *error) {
    recorded_tracker *tracker = &record->tracker[record->tracker_count];
    TRY(read_serial(object, tracker->name, error));
    TRY(read_role(object, "role", &tracker->role, error));
    TRY(read_role(object, "runtime_role", &tracker->runtime_role, error));
    TRY(read_word(object, "state", lb_state_words, &tracker->state, error));
    TRY(read_switch(object, "above_joint", &tracker->is_above, error));
    TRY(read_transform(object, &tracker->pose, error));
    TRY(check_tracker(tracker, record, error));
    tracker->is_above = tracker->is_above && tracker->role >= LIMBER_ROLE_LEFT_FOOT;
    record->tracker_count++;
    return LIMBER_OK;
}

static limber_status add_trim(const json *object, limber_calibration *record, limber_error *error) {
    avatar_trim *trim = &record->trim[record->trim_count++];
    const char *key = lb_json_string(lb_json_get(object, "avatar"));
    int digits = 0;
    for (; key && hex_digit(key[digits]) >= 0; digits++)
        trim->avatar = trim->avatar << 4U | (uint64_t)hex_digit(key[digits]);
    if (digits != AVATAR_KEY_DIGITS || key[digits])
        return REFUSE(error, "\"avatar\" must be %d hexadecimal digits, in quotes", AVATAR_KEY_DIGITS);
    TRY(read_role(object, "role", &trim->role, error));
    if (!is_tracker_role(trim->role))
        return REFUSE(error, "\"%s\" is not a body tracker's role", limber_role_name(trim->role));
    return read_transform(object, &trim->offset, error);
}

typedef limber_status item_reader(const json *object, limber_calibration *record, limber_error *error);

static limber_status read_list(const json *list, const char *noun, uint32_t most, item_reader *add,
                               limber_calibration *record, limber_error *error) {
    if (!list || list->type != JSON_ARRAY || list->count > most)
        return REFUSE(error, "\"%ss\" must be a list of at most %u", noun, (unsigned)most);
    for (uint32_t i = 0; i < list->count; i++) {
        limber_status status = add(&list->items[i], record, error);
        if (status != LIMBER_OK) {
            lb_error_prefix(error, "%s %u: ", noun, (unsigned)i + 1);
            return status;
        }
    }
    return LIMBER_OK;
}

limber_status lb_calibration_read(const json *root, limber_calibration *record, limber_error *error) {
    if (!lb_json_is(lb_json_get(root, "format"), CALIBRATION_FORMAT))
        return REFUSE(error, "this is not a calibration: its \"format\" is not \"" CALIBRATION_FORMAT "\"");
    uint32_t version = 0;
    if (!lb_json_index(lb_json_get(root, "version"), UINT32_MAX, &version) || version == 0)
        return REFUSE(error, "\"version\" must be a whole number, from 1");
    if (version > CALIBRATION_VERSION)
        return FAIL_NEWER(error, "this calibration is", version, CALIBRATION_VERSION);
    TRY(within("measures", read_measures(lb_json_get(root, "measures"), record, error), error));
    TRY(within("stance", read_stance(lb_json_get(root, "stance"), record, error), error));
    TRY(within("joints", read_joints(lb_json_get(root, "joints"), record, error), error));
    TRY(read_list(lb_json_get(root, "trackers"), "tracker", MOST_TRACKERS, add_tracker, record, error));
    const json *trims = lb_json_get(root, "trims");
    return trims ? read_list(trims, "trim", MOST_TRIMS, add_trim, record, error) : LIMBER_OK;
}
