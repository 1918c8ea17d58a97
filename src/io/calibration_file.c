// Loads and saves a calibration, in memory and through files.
#include "io/calibration_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/text_file.h"

const char *const lb_source_words[] = {"estimated", "measured", "typed", NULL};
const char *const lb_pose_words[] = {"none", "arms_down", "a_pose", "t_pose", NULL};
const char *const lb_state_words[] = {"worn", "spare", "doubtful", "slipped", "stale", NULL};
const char *const lb_wrist_words[] = {"left_wrist", "right_wrist", NULL};
const char *const lb_joint_words[] = {"left_hip",       "left_knee",   "left_ankle",  "left_knee_axis",
                                      "left_shoulder",  "left_elbow",  "left_wrist",  "left_elbow_axis",
                                      "right_hip",      "right_knee",  "right_ankle", "right_knee_axis",
                                      "right_shoulder", "right_elbow", "right_wrist", "right_elbow_axis",
                                      "waist",          "neck",        NULL};

limber_status limber_calibration_load(const void *bytes, size_t count, const limber_allocator *allocator,
                                      limber_calibration **calibration, limber_error *error) {
    *calibration = NULL;
    if (!bytes || count == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the calibration is empty");
    span text = {bytes, count};
    limber_allocator memory = lb_allocator_or_default(allocator);
    buffer decoded = {.allocator = &memory};
    json_document document = {0};
    limber_status status = lb_decode_small_file(&text, &decoded, error);
    if (status == LIMBER_OK)
        status = lb_json_parse(text, &memory, &document, error);
    if (status == LIMBER_OK)
        status = limber_calibration_create(allocator, calibration, error);
    if (status == LIMBER_OK)
        status = lb_calibration_read(document.root, *calibration, error);
    lb_json_free(&document, &memory);
    lb_buffer_free(&decoded);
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

limber_status limber_calibration_save_file(const limber_calibration *calibration, const char *path,
                                           const limber_allocator *allocator, limber_error *error) {
    if (!path)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the calibration's path is NULL");
    limber_allocator memory = lb_allocator_or_default(allocator);
    buffer text = {.allocator = &memory};
    limber_status status = lb_calibration_write(calibration, &text, error);
    if (status == LIMBER_OK)
        status = lb_file_replace(path, span_of_buffer(&text), &memory, error);
    return lb_file_finish(status, path, &text, error);
}
