// Loads and saves a calibration, in memory and through files.
#include "io/calibration/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/stream.h"
#include "util/file.h"
#include "util/text_file.h"

const char *const lb_source_words[] = {"estimated", "measured", "typed", NULL};
const char *const lb_pose_words[] = {"none", "arms_down", "a_pose", "t_pose", NULL};
const char *const lb_state_words[] = {"worn", "spare", "doubtful", "slipped", "stale", NULL};
const char *const lb_wrist_words[] = {"left_wrist", "right_wrist", NULL};
const char *const lb_joint_words[] = {"left_hip",       "left_knee",   "left_ankle",  "left_knee_axis",
                                      "left_shoulder",  "left_elbow",  "left_wrist",  "left_elbow_axis",
                                      "right_hip",      "right_knee",  "right_ankle", "right_knee_axis",
                                      "right_shoulder", "right_elbow", "right_wrist", "right_elbow_axis",
                                      "waist",          "neck",        NULL};

static limber_status keep_unknown(const json *file, limber_calibration *record, const limber_allocator *allocator,
                                  limber_error *error) {
    buffer text = {.allocator = allocator}, scratch = text;
    json_document known = {0};
    limber_status status = lb_calibration_known_json(record, &text, &known, error);
    if (status == LIMBER_OK)
        lb_unknown_keys_gather(&record->unknown, file, known.root, &scratch);
    status = scratch.failed ? FAIL_MEMORY(error) : status;
    lb_json_free(&known, allocator);
    lb_buffer_free(&scratch);
    lb_buffer_free(&text);
    return status;
}

// The record must be empty, but for unknown keys, to which the text's are added.
static limber_status read_text(span text, limber_calibration *record, const limber_allocator *allocator,
                               limber_error *error) {
    buffer decoded = {.allocator = allocator};
    json_document document = {0};
    limber_status status = lb_decode_small_file(&text, &decoded, error);
    if (status == LIMBER_ERROR_FORMAT)
        lb_error_prefix(error, "this is not a calibration: ");
    if (status == LIMBER_OK && !span_starts_with(lb_trim(lb_skip_byte_order_mark(text)), "{"))
        status = FAIL(error, LIMBER_ERROR_FORMAT, "this is not a calibration: it does not begin with \"{\"");
    if (status == LIMBER_OK)
        status = lb_json_parse(text, allocator, &document, error);
    if (status == LIMBER_OK)
        status = lb_calibration_read(document.root, record, error);
    if (status == LIMBER_OK)
        status = keep_unknown(document.root, record, allocator, error);
    lb_json_free(&document, allocator);
    lb_buffer_free(&decoded);
    return status;
}

limber_status limber_calibration_load(const void *bytes, size_t count, const limber_allocator *allocator,
                                      limber_calibration **calibration, limber_error *error) {
    *calibration = NULL;
    if (!bytes || count == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the calibration is empty");
    limber_allocator memory = lb_allocator_or_default(allocator);
    TRY(limber_calibration_create(allocator, calibration, error));
    limber_status status = read_text((span){bytes, count}, *calibration, &memory, error);
    if (status != LIMBER_OK) {
        limber_calibration_destroy(*calibration);
        *calibration = NULL;
    }
    return status;
}

limber_status limber_calibration_save(const limber_calibration *calibration, const limber_stream_out *stream,
                                      const limber_allocator *allocator, limber_error *error) {
    if (!stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the stream has no write function");
    limber_allocator memory = lb_allocator_or_default(allocator);
    buffer text = {.allocator = &memory};
    limber_status status = lb_calibration_write(calibration, &text, error);
    if (status == LIMBER_OK)
        status = lb_buffer_flush(&text, stream, error);
    lb_buffer_free(&text);
    return status;
}

limber_status limber_calibration_load_file(const char *path, const limber_allocator *allocator,
                                           limber_calibration **calibration, limber_error *error) {
    *calibration = NULL;
    if (!path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the calibration's path is NULL");
    limber_allocator memory = lb_allocator_or_default(allocator);
    buffer text = {.allocator = &memory};
    limber_status status = lb_file_read_small(path, &text, error);
    if (status == LIMBER_OK)
        status = limber_calibration_load(text.bytes, text.size, allocator, calibration, error);
    return lb_file_finish(status, path, &text, error);
}

// Gives `merged` the calibration, and also the unknown keys of the file that it is to replace. Fails unless that file
// is absent, empty, or a record that this version reads.
static limber_status merge_with_file(const limber_calibration *calibration, const char *path,
                                     const limber_allocator *allocator, limber_calibration *merged,
                                     limber_error *error) {
    buffer old = {.allocator = allocator};
    merged->unknown = calibration->unknown;
    limber_status status = lb_file_read_replaced(path, &old, error);
    if (status == LIMBER_OK && old.size > 0)
        status = read_text(span_of_buffer(&old), merged, allocator, error);
    if (status == LIMBER_ERROR_FORMAT || status == LIMBER_ERROR_VERSION)
        lb_error_prefix(error, "is left as it is, since only a calibration that loads is replaced: ");
    memcpy(merged, calibration, offsetof(limber_calibration, unknown));
    lb_buffer_free(&old);
    return status;
}

limber_status limber_calibration_save_file(const limber_calibration *calibration, const char *path,
                                           const limber_allocator *allocator, limber_error *error) {
    if (!calibration || !path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the calibration or its path is NULL");
    limber_allocator memory = lb_allocator_or_default(allocator);
    buffer text = {.allocator = &memory};
    limber_calibration *merged = NULL;
    limber_status status = limber_calibration_create(allocator, &merged, error);
    if (status == LIMBER_OK)
        status = merge_with_file(calibration, path, &memory, merged, error);
    if (status == LIMBER_OK)
        status = lb_calibration_write(merged, &text, error);
    if (status == LIMBER_OK)
        status = lb_file_replace(path, span_of_buffer(&text), error);
    limber_calibration_destroy(merged);
    return lb_file_finish(status, path, &text, error);
}
