// Writes a calibration as JSON, laid out for people to read.
#include "io/calibration/file.h"

#include "base/error.h"
#include "util/json_write.h"
#include "util/text_file.h"

enum { DEEPEST_BROKEN = 2 }; // Containers deeper than this stay on one line.

static void put_switch(buffer *to, const char *key, bool value) {
    lb_json_put_source(to, key, span_of_text(value ? "true" : "false"));
}

static void put_vector(buffer *to, const char *key, vec3 v) {
    lb_json_put_floats(to, key, (const float[]){v.x, v.y, v.z}, 3);
}

static void put_transform_fields(buffer *to, transform pose) {
    quat q = pose.rotation;
    put_vector(to, "position", pose.position);
    lb_json_put_floats(to, "rotation", (const float[]){q.x, q.y, q.z, q.w}, 4);
}

static void put_transform(buffer *to, const char *key, transform pose) {
    lb_json_begin_object(to, key);
    put_transform_fields(to, pose);
    lb_json_end_object(to);
}

static void put_measure(buffer *to, const char *key, limber_measure measure) {
    lb_json_begin_object(to, key);
    lb_json_put_float(to, "metres", measure.metres);
    lb_json_put_string(to, "source", lb_source_words[measure.source]);
    lb_json_end_object(to);
}

static void put_measures(buffer *to, const limber_calibration *record) {
    lb_json_begin_object(to, "measures");
    put_measure(to, "eye_height", record->eye_height);
    put_measure(to, "arm_span", record->arm_span);
    lb_json_end_object(to);

    limber_calibration_info info = {.size = sizeof info};
    limber_calibration_get_info(record, &info);
    lb_json_begin_object(to, "derived");
    put_measure(to, "height", info.height);
    put_measure(to, "inseam", info.inseam);
    put_measure(to, "wingspan", info.wingspan);
    lb_json_end_object(to);
}

static void put_stance(buffer *to, const limber_calibration *record) {
    lb_json_begin_object(to, "stance");
    lb_json_put_string(to, "pose", lb_pose_words[record->pose]);
    put_switch(to, "seated", record->seated);
    put_transform(to, "head", record->head);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (record->has_hand[side])
            put_transform(to, lb_wrist_words[side], record->wrist[side]);
    lb_json_end_object(to);

    lb_json_begin_object(to, "joints");
    for (int i = 0; i < JOINT_COUNT; i++) {
        lb_json_begin_object(to, lb_joint_words[i]);
        put_vector(to, "position", record->joint[i].position);
        put_vector(to, "spread", record->joint[i].sigma);
        lb_json_end_object(to);
    }
    lb_json_end_object(to);
}

// JSON cannot spell a name from a code page, which must still match its device when it is read back.
static void put_serial(buffer *to, const char *name) {
    lb_json_put_string(to, "serial", name);
    if (lb_is_utf8(span_of_text(name)))
        return;
    lb_json_begin_array(to, "serial_bytes");
    for (; *name; name++)
        lb_json_put_whole(to, NULL, (uint8_t)*name);
    lb_json_end_array(to);
}

static void put_tracker(buffer *to, const recorded_tracker *tracker) {
    lb_json_begin_object(to, NULL);
    put_serial(to, tracker->name);
    lb_json_put_string(to, "role", limber_role_name(tracker->role));
    lb_json_put_string(to, "runtime_role", limber_role_name(tracker->runtime_role));
    lb_json_put_string(to, "state", lb_state_words[tracker->state]);
    put_switch(to, "above_joint", tracker->is_above);
    put_transform_fields(to, tracker->pose);
    lb_json_end_object(to);
}

static void put_trim(buffer *to, const avatar_trim *trim) {
    char key[AVATAR_KEY_DIGITS + 1] = {0};
    for (unsigned i = 0; i < AVATAR_KEY_DIGITS; i++)
        key[i] = "0123456789abcdef"[trim->avatar >> 4 * (AVATAR_KEY_DIGITS - 1 - i) & 15U];
    lb_json_begin_object(to, NULL);
    lb_json_put_string(to, "avatar", key);
    lb_json_put_string(to, "role", limber_role_name(trim->role));
    put_transform_fields(to, trim->offset);
    lb_json_end_object(to);
}

static void put_record(buffer *to, const limber_calibration *record) {
    lb_json_begin_object(to, NULL);
    lb_json_put_string(to, "format", CALIBRATION_FORMAT);
    lb_json_put_whole(to, "version", CALIBRATION_VERSION);
    put_measures(to, record);
    put_stance(to, record);
    lb_json_begin_array(to, "trackers");
    for (uint32_t i = 0; i < record->tracker_count; i++)
        put_tracker(to, &record->tracker[i]);
    lb_json_end_array(to);
    lb_json_begin_array(to, "trims");
    for (uint32_t i = 0; i < record->trim_count; i++)
        put_trim(to, &record->trim[i]);
    lb_json_end_array(to);
    lb_json_end_object(to);
}

static void break_line(buffer *to, int depth) {
    lb_buffer_append_byte(to, '\n');
    for (int i = 0; i < depth; i++)
        lb_buffer_append_text(to, "  ");
}

// The size of the string, with its quotes, or else of the one character that `text` starts with.
static size_t token_size(const char *text) {
    size_t size = 1;
    while (*text == '"' && text[size] != '"')
        size += text[size] == '\\' ? 2 : 1;
    return size + (*text == '"');
}

// `compact` is valid JSON with no white space.
static void lay_out(buffer *to, span compact) {
    int depth = 0;
    bool has_just_opened = false;
    for (span rest = compact; rest.size > 0; rest = span_after(rest, token_size(rest.bytes))) {
        char first = rest.bytes[0];
        bool closes = first == '}' || first == ']';
        if (depth <= DEEPEST_BROKEN && has_just_opened != closes)
            break_line(to, depth - closes);
        has_just_opened = first == '{' || first == '[';
        depth += has_just_opened - closes;
        lb_buffer_append(to, (span){rest.bytes, token_size(rest.bytes)});
        if (first == ',' && depth <= DEEPEST_BROKEN)
            break_line(to, depth);
        else if (first == ',' || first == ':')
            lb_buffer_append_byte(to, ' ');
    }
    lb_buffer_append_byte(to, '\n');
}

limber_status lb_calibration_known_json(const limber_calibration *record, buffer *text, json_document *document,
                                        limber_error *error) {
    put_record(text, record);
    return text->failed ? FAIL_MEMORY(error) : lb_json_parse(span_of_buffer(text), text->allocator, document, error);
}

limber_status lb_calibration_write(const limber_calibration *record, buffer *to, limber_error *error) {
    if (!record || !(record->eye_height.metres > 0))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the calibration is empty, so there is nothing to save");
    if (record->unknown.has_overflowed)
        return FAIL(error, LIMBER_ERROR_VERSION,
                    "the calibration's file has over %d bytes of keys that this Limber does not know, and saving would "
                    "lose some",
                    UNKNOWN_KEYS_ROOM);
    buffer known = {.allocator = to->allocator}, compact = known;
    json_document document = {0};
    limber_status status = lb_calibration_known_json(record, &known, &document, error);
    if (status == LIMBER_OK)
        lb_unknown_keys_merge(&record->unknown, document.root, &compact);
    if (!compact.failed && status == LIMBER_OK)
        lay_out(to, span_of_buffer(&compact));
    status = compact.failed || to->failed ? FAIL_MEMORY(error) : status;
    lb_json_free(&document, to->allocator);
    lb_buffer_free(&known);
    lb_buffer_free(&compact);
    return status;
}
