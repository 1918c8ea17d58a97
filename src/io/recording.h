// The readers behind limber_recording, and the frame that they fill.
#ifndef LIMBER_IO_RECORDING_H
#define LIMBER_IO_RECORDING_H

#include "io/csv.h"

enum { MOST_RECORDED_DEVICES = 64, LONGEST_DEVICE_NAME = 255 };

typedef struct recorded_frame {
    limber_input input;
    limber_device devices[MOST_RECORDED_DEVICES];
    char names[MOST_RECORDED_DEVICES][LONGEST_DEVICE_NAME + 1];
} recorded_frame;

// ---- CSV: a row for each device at each time ----

typedef enum device_field {
    FIELD_TIME,
    FIELD_DEVICE,
    FIELD_POSITION,                      // x, y, z
    FIELD_ROTATION = FIELD_POSITION + 3, // x, y, z, w
    FIELD_TRACKED = FIELD_ROTATION + 4,  // The only one that may be absent.
    FIELD_COUNT
} device_field;

typedef struct device_table {
    csv_reader csv;
    size_t column[FIELD_COUNT]; // SIZE_MAX if absent.
    size_t column_count;
    char decimal_mark; // 0 until one has been seen.
    bool has_row;      // The reader holds the first row of the next frame.
    double row_time;
} device_table;

limber_status lb_device_table_open(device_table *table, source *from, limber_error *error);
limber_status lb_device_table_read(device_table *table, recorded_frame *frame, limber_error *error);

// ---- BSOR: a Beat Saber replay ----

typedef struct replay {
    source *from;
    uint32_t frame_count, frames_read;
    float last_time;
} replay;

bool lb_is_replay(source *from);
limber_status lb_replay_open(replay *bsor, source *from, limber_error *error);
limber_status lb_replay_read(replay *bsor, recorded_frame *frame, limber_error *error);

#endif
