// A CSV recording. Limber's own has a row for each device at each time, and a log has columns for each device.
#ifndef LIMBER_IO_CSV_DEVICE_TABLE_H
#define LIMBER_IO_CSV_DEVICE_TABLE_H

#include "base/quat.h"
#include "io/csv/lookahead.h"
#include "io/recording.h"
#include "util/text_file.h"
#include "util/unicode.h"

// A log's devices are the roles, then "tracker0" to "tracker9", and then "controller0" to "controller9".
enum {
    FIRST_TRACKER = LIMBER_ROLE_COUNT,
    FIRST_CONTROLLER = FIRST_TRACKER + 10,
    LOGGED_DEVICES = FIRST_CONTROLLER + 10
};
enum { MOST_TABLE_NOTES = 8 };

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

// A hand whose name in the file is not one of the usual ones.
typedef struct hand_alias {
    char name[LONGEST_DEVICE_NAME + 1]; // Empty if there is none.
    bool is_awaited;                    // An option gave the name, and no row has had it yet.
    bool is_vacant;                     // No device has been this hand yet, so one with a hand's name may be.
} hand_alias;

typedef struct device_table {
    csv_reader csv;
    lookahead look;
    limber_recording_options options;
    bool is_log;
    bool is_declared; // The file says that it is Limber's, so its layout's convention is not doubted.
    hand_alias hands[2];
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

// `options` must be whole and valid, with an allocator that outlives the table. The table must be zeroed but for
// `is_declared`, and is to be closed even if this fails.
limber_status lb_device_table_open(device_table *table, stream_reader *from, const limber_recording_options *options,
                                   limber_error *error);
void lb_device_table_close(device_table *table);
limber_status lb_device_table_read(device_table *table, recorded_frame *frame, limber_error *error);

// Where the next note goes, for lb_error_set. NULL once there is no room.
static inline limber_error *table_note(device_table *table) {
    return table->note_count < MOST_TABLE_NOTES ? &table->notes[table->note_count++] : NULL;
}

static inline const device_columns *columns_of(const device_table *table, limber_role role) {
    return &table->devices[table->is_log ? role : 0];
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

// ---- Which device a row is ----

typedef struct named_device {
    limber_device device; // Its role and name.
    char name[LONGEST_DEVICE_NAME + LONGEST_CHARACTER + 1];
} named_device;

// For Limber's own layout.
limber_status lb_table_read_identity(const device_table *table, named_device *row, limber_error *error);

// Takes the names that the options give to the hands.
limber_status lb_take_hand_options(device_table *table, limber_error *error);

// For a row that is being read. Makes it a hand if one is vacant and its name says so, or refuses a name with no side.
limber_status lb_adopt_late_hand(device_table *table, named_device *row, limber_error *error);

// After the last row. Refuses a name from the options that no row had.
limber_status lb_check_hands_came(const device_table *table, limber_error *error);

// ---- Units and axes ----

// Finds the hands, and settles the options that were left open, from the rows ahead. Names those that it cannot.
limber_status lb_preview_table(device_table *table, limber_error *error);

// An option that is still to be detected counts as metres, seconds, degrees, right-handed and the floor at 0.
transform lb_pose_from_log(transform pose, const device_columns *columns, const limber_recording_options *options);
float lb_metres_in(limber_length_unit unit);
double lb_units_in_a_second(limber_time_unit unit);

// Whether a position repeats the last to a precision at which a device that is being tracked never does.
bool lb_is_held(vec3 position, vec3 last);

#endif
