// The readers behind limber_recording, and the frame that they fill.
#ifndef LIMBER_IO_RECORDING_H
#define LIMBER_IO_RECORDING_H

#include "io/csv.h"

enum { MOST_RECORDED_DEVICES = 64, LONGEST_DEVICE_NAME = 255 };

typedef struct recorded_frame {
    limber_input input;
    limber_device devices[MOST_RECORDED_DEVICES];
    char names[MOST_RECORDED_DEVICES][LONGEST_DEVICE_NAME + 1];
    limber_fingers fingers[2];
    limber_transform joints[2][LIMBER_HAND_JOINT_COUNT];
} recorded_frame;

// ---- CSV: a row for each device at each time ----

typedef enum device_field {
    FIELD_TIME,
    FIELD_DEVICE,
    FIELD_POSITION,                      // x, y, z
    FIELD_ROTATION = FIELD_POSITION + 3, // x, y, z, w
    FIELD_TRACKED = FIELD_ROTATION + 4,  // From here on, they may be absent.
    FIELD_SERIAL,
    FIELD_COUNT
} device_field;

typedef struct device_table {
    csv_reader csv;
    size_t column[FIELD_COUNT]; // SIZE_MAX if absent.
    size_t column_count;
    char decimal_mark; // 0 until one has been seen.
    bool has_row;      // The reader holds the first row of the next frame.
    double row_time;
    uint32_t joints_read[2]; // In this frame, by side: a bit for each.
} device_table;

limber_status lb_device_table_open(device_table *table, source *from, limber_error *error);
limber_status lb_device_table_read(device_table *table, recorded_frame *frame, limber_error *error);

typedef struct joint_label {
    char text[32];
} joint_label;

joint_label lb_joint_label(limber_side side, int joint);
bool lb_find_joint(span label, limber_side *side, int *joint);

// Whether the device column would be read as this name, and not as a role or a joint.
bool lb_is_plain_serial(const char *name);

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
