// Steers the calibrator, and loads and saves its record.
#include "solver.h"

#include "limber/io.h"

static limber_calibrator *calibrator_of(const solver *own) {
    return own->calibrator;
}

static limber_calibrator_report report_of(const solver *own) {
    limber_calibrator_report report = {.size = sizeof report};
    limber_calibrator_get_report(own->calibrator, &report);
    return report;
}

METHOD(restart_calibration) {
    limber_calibrator_restart(calibrator_of(self));
}

METHOD(trigger_calibration) {
    limber_calibrator_trigger(calibrator_of(self));
}

METHOD(cancel_calibration) {
    limber_calibrator_cancel(calibrator_of(self));
}

METHOD(set_user) {
    limber_error error;
    limber_status status =
        limber_calibrator_set_user(calibrator_of(self), float_at(given, 0), bool_at(given, 1), &error);
    string_report(result, status, &error);
}

METHOD(get_calibration_state) {
    *(int64_t *)result = report_of(self).state;
}

METHOD(get_calibration_events) {
    *(int64_t *)result = report_of(self).events;
}

METHOD(get_calibration_progress) {
    *(double *)result = report_of(self).progress;
}

METHOD(get_calibration_message) {
    string_assign(result, report_of(self).reason);
}

METHOD(get_slipped_role) {
    *(int64_t *)result = report_of(self).slipped_role;
}

// An empty path starts again from nothing.
METHOD(load_calibration) {
    solver *own = self;
    char *path = string_to_text(given[0]);
    limber_calibration *saved = NULL;
    limber_error error;
    string_report(result, *path ? limber_calibration_load_file(path, &godot_allocator, &saved, &error) : LIMBER_OK,
                  &error);
    limber_calibrator_set_calibration(own->calibrator, saved);
    limber_body_set_calibration(own->body, limber_calibrator_get_live(own->calibrator));
    limber_calibration_destroy(saved);
    release(path);
}

static int32_t write_bytes(void *array, const void *bytes, size_t count) {
    bytes_append(array, bytes, count);
    return 0;
}

// The record's JSON, or nothing if the record is empty.
METHOD(copy_calibration) {
    (void)limber_calibration_save(limber_calibrator_get_calibration(calibrator_of(self)),
                                  &(limber_stream_out){write_bytes, result}, &godot_allocator, NULL);
}

// It reads nothing of the solver's, so any thread may call it.
METHOD(save_calibration) {
    size_t count = 0;
    const uint8_t *json = bytes_read(given[0], &count);
    char *path = string_to_text(given[1]);
    limber_calibration *record = NULL;
    limber_error error;
    if (string_report(result, limber_calibration_load(json, count, &godot_allocator, &record, &error), &error))
        string_report(result, limber_calibration_save_file(record, path, &godot_allocator, &error), &error);
    limber_calibration_destroy(record);
    release(path);
}

const method calibration_methods[] = {
    {"restart_calibration", restart_calibration, TYPE(NIL), {{0}}},
    {"trigger_calibration", trigger_calibration, TYPE(NIL), {{0}}},
    {"cancel_calibration", cancel_calibration, TYPE(NIL), {{0}}},
    {"set_user", set_user, TYPE(STRING), {{"height", TYPE(FLOAT)}, {"seated", TYPE(BOOL)}}},
    {"get_calibration_state", get_calibration_state, TYPE(INT), {{0}}},
    {"get_calibration_events", get_calibration_events, TYPE(INT), {{0}}},
    {"get_calibration_progress", get_calibration_progress, TYPE(FLOAT), {{0}}},
    {"get_calibration_message", get_calibration_message, TYPE(STRING), {{0}}},
    {"get_slipped_role", get_slipped_role, TYPE(INT), {{0}}},
    {"load_calibration", load_calibration, TYPE(STRING), {{"path", TYPE(STRING)}}},
    {"copy_calibration", copy_calibration, TYPE(PACKED_BYTE_ARRAY), {{0}}},
    {"save_calibration", save_calibration, TYPE(STRING), {{"json", TYPE(PACKED_BYTE_ARRAY)}, {"path", TYPE(STRING)}}},
    {0},
};
