// A CSV recording. Limber's own has a row for each device at each time, and a log has columns for each device.
#ifndef LIMBER_IO_DEVICE_TABLE_H
#define LIMBER_IO_DEVICE_TABLE_H

#include "base/quat.h"
#include "io/recording.h"
#include "io/text_file.h"

// A log's devices are the roles, and then "tracker0" to "tracker9".
enum { LOGGED_DEVICES = LIMBER_ROLE_COUNT + 10, MOST_TABLE_NOTES = 6 };

typedef enum device_field {
    FIELD_TIME,
    FIELD_DEVICE,
    FIELD_POSITION,                      // x, y, z
    FIELD_ROTATION = FIELD_POSITION + 3, // x, y, z, w
    FIELD_TRACKED = FIELD_ROTATION + 4,  // From here on, Limber's own layout may lack them.
    FIELD_SERIAL,
    FIELD_ANGLE, // x, y, z, or pitch, yaw, roll. Only in a log.
    FIELD_COUNT = FIELD_ANGLE + 3
} device_field;

// What a log's column is, by its name.
typedef struct column_meaning {
    device_field field;
    uint8_t device;
    uint8_t unit; // A limber_time_unit, limber_length_unit or limber_angle_unit, as suits the field.
    uint8_t rank; // Of two columns for one field, the higher is read.
    bool is_named_angle;
} column_meaning;

bool lb_read_column_name(span name, column_meaning *meaning);

// Where a device's values are, and what a log keeps of it from row to row.
typedef struct device_columns {
    uint16_t column[FIELD_COUNT]; // From 1. 0 if absent.
    bool is_used, has_angles, has_named_angles, begins_asleep, was_asleep;
    vec3 held; // Its last position, and since when it has been that.
    double held_since;
} device_columns;

typedef struct device_table {
    csv_reader csv;
    limber_recording_options options;
    bool is_log;
    device_columns devices[LOGGED_DEVICES]; // The first has the time, and in Limber's own layout all else.
    size_t column_count, last_needed_column;
    excerpt heading;   // Of the first position, by which a repeat of the header is known.
    char decimal_mark; // 0 until one has been seen.

    bool has_row; // The reader holds the first row of the next frame.
    double row_time;
    uint64_t rows_read;
    uint32_t joints_read[2]; // In this frame, by side: a bit for each.

    // The clock, which may be set back. Times are in seconds.
    double stated_time, shift, shift_before; // The row's time is the sum of the first two.
    double frame_time, interval;
    uint64_t steady_frames; // Since it last was.

    limber_error notes[MOST_TABLE_NOTES]; // For their messages.
    uint32_t note_count;
} device_table;

// `options` must be whole and valid.
limber_status lb_device_table_open(device_table *table, source *from, const limber_recording_options *options,
                                   limber_error *error);
limber_status lb_device_table_read(device_table *table, recorded_frame *frame, limber_error *error);

// Where the next note goes, for lb_error_set. NULL once there is no room.
static inline limber_error *table_note(device_table *table) {
    return table->note_count < MOST_TABLE_NOTES ? &table->notes[table->note_count++] : NULL;
}

// ---- The header ----

limber_status lb_table_read_header(device_table *table, limber_error *error);
const char *lb_field_name(device_field field);
const char *lb_logged_device_name(size_t device);

// ---- Cells ----

static inline span table_cell(const device_table *table, const device_columns *device, device_field field) {
    return lb_csv_cell(&table->csv, (size_t)device->column[field] - 1);
}

limber_status lb_table_refuse_cell(const device_table *table, const device_columns *device, device_field field,
                                   const char *cause, limber_error *error);

// Passes over blank rows, remarks and repeats of the header. Returns LIMBER_END after the last.
limber_status lb_table_read_row(device_table *table, limber_error *error);

// In the file's own unit.
limber_status lb_table_read_time(device_table *table, double *time, limber_error *error);

// Sets the pose as the file has it, with any angles in its rotation's x, y and z, and adds to the flags.
limber_status lb_table_read_pose(device_table *table, const device_columns *columns, limber_device *device,
                                 limber_error *error);

// ---- Units and axes ----

// Settles every option that a log leaves open from the rows ahead, without taking them, or names those it cannot.
limber_status lb_survey_log(device_table *table, limber_error *error);

// An option that is still to be detected counts as metres, seconds, degrees, right-handed and the floor at 0.
transform lb_pose_from_log(transform pose, const device_columns *columns, const limber_recording_options *options);
float lb_metres_in(limber_length_unit unit);
double lb_units_in_a_second(limber_time_unit unit);

// Whether a position repeats the last to a precision at which a device that is being tracked never does.
bool lb_is_held(vec3 position, vec3 last);

#endif
