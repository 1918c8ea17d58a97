// Gathers the rows of a CSV recording into frames whose times rise.
#include "io/csv/device_table.h"

#include "base/error.h"

enum { STEADY_FRAMES = 8 }; // That must rise before the clock can be taken to have been set back.

// Seconds.
static const double LONGEST_CLOCK_SLIP = 0.25; // Rows that go further back are not merely late.
static const double LONGEST_INTERVAL = 1;      // After a longer one, it may be the jump ahead that was wrong.
static const double LONGEST_HOLD = 0.5;        // Of one exact position by a device that is still being tracked.

// ---- Devices ----

static bool has_serial(const limber_device *device) {
    return device->role == LIMBER_ROLE_UNKNOWN || limber_role_find(device->name) != device->role;
}

static bool is_same_device(const limber_device *a, const limber_device *b) {
    return has_same_job(a, b) && (strcmp(a->name, b->name) == 0 || !(has_serial(a) || has_serial(b)));
}

static uint32_t slot_of(const recorded_frame *frame, const limber_device *device) {
    uint32_t slot = 0;
    while (slot < frame->input.device_count && !is_same_device(&frame->devices[slot], device))
        slot++;
    return slot;
}

static limber_status read_pose(device_table *table, const device_columns *columns, limber_device *device,
                               limber_error *error) {
    TRY(lb_table_read_pose(table, columns, device, error));
    device->pose = lb_pose_from_log(device->pose, columns, &table->options);
    return LIMBER_OK;
}

// Of two rows for one device, the newer counts, or else the later. Counts in `overtaken` each row that was passed over
// because of its time.
static limber_status add_device(const device_table *table, recorded_frame *frame, limber_device device,
                                size_t *overtaken, limber_error *error) {
    device.size = sizeof device;
    device.time = table->row_time;
    device.flags |= device.time < frame->input.time ? LIMBER_DEVICE_TIMED : 0;
    uint32_t slot = slot_of(frame, &device);
    if (slot == MOST_RECORDED_DEVICES)
        return lb_table_refuse_cell(table, table->devices, FIELD_DEVICE,
                                    "is one more than the 64 devices that a frame may have", error);
    if (slot < frame->input.device_count && device.time != frame->devices[slot].time) {
        ++*overtaken;
        if (device.time < frame->devices[slot].time)
            return LIMBER_OK;
    }
    device.name = memcpy(frame->names[slot], device.name, strlen(device.name) + 1);
    frame->devices[slot] = device;
    frame->input.device_count += slot == frame->input.device_count;
    return LIMBER_OK;
}

// A hand has fingers in a frame that gives all its joints.
static limber_status add_joint(device_table *table, recorded_frame *frame, limber_side side, int joint,
                               limber_error *error) {
    limber_device row = {0};
    TRY(read_pose(table, table->devices, &row, error));
    frame->joints[side][joint] = row.pose;
    table->joints_read[side] |= row.flags ? 0 : 1U << (unsigned)joint;
    if (table->joints_read[side] == (1U << LIMBER_HAND_JOINT_COUNT) - 1) {
        frame->fingers[side] = (limber_fingers){.size = sizeof(limber_fingers), .joints = frame->joints[side]};
        frame->input.fingers[side] = &frame->fingers[side];
    }
    return LIMBER_OK;
}

static limber_status add_own_row(device_table *table, recorded_frame *frame, size_t *overtaken, limber_error *error) {
    limber_side side = 0;
    int joint = 0;
    if (lb_find_joint(table_cell(table, table->devices, FIELD_DEVICE), &side, &joint))
        return add_joint(table, frame, side, joint, error);
    named_device row;
    TRY(lb_table_read_identity(table, &row, error));
    TRY(lb_adopt_late_hand(table, &row, error));
    TRY(read_pose(table, table->devices, &row.device, error));
    return add_device(table, frame, row.device, overtaken, error);
}

// Runtimes go on giving the last position of a controller that is asleep or out of sight, and scripts go on logging it.
// A pause, in which the head holds still too, is not that.
static bool is_asleep(device_table *table, device_columns *columns, const limber_device *device) {
    if (table->rows_read == 1)
        columns->held_since = columns->begins_asleep ? -INFINITY : table->row_time;
    else if (!lb_is_held(device->pose.position, columns->held))
        columns->held_since = table->row_time;
    columns->held = device->pose.position;
    if (device->flags || table->devices[LIMBER_ROLE_HEAD].held_since - columns->held_since <= LONGEST_HOLD)
        return false;
    if (!columns->was_asleep)
        lb_error_set(table_note(table), LIMBER_OK,
                     "The %s counts as lost wherever its position is frozen, as it first is at line %zu.", device->name,
                     table->csv.line);
    columns->was_asleep = true;
    return true;
}

static limber_status add_log_row(device_table *table, recorded_frame *frame, size_t *overtaken, limber_error *error) {
    for (size_t i = LIMBER_ROLE_HEAD; i < LOGGED_DEVICES; i++) {
        if (!table->devices[i].is_used)
            continue;
        limber_device device = {.role = i < LIMBER_ROLE_COUNT ? (limber_role)i : LIMBER_ROLE_UNKNOWN,
                                .name = lb_logged_device_name(i)};
        TRY(read_pose(table, &table->devices[i], &device, error));
        device.flags |= is_asleep(table, &table->devices[i], &device) ? LIMBER_DEVICE_POSITION_LOST : 0;
        TRY(add_device(table, frame, device, overtaken, error));
    }
    return LIMBER_OK;
}

// ---- The clock ----

static limber_status next_row(device_table *table, limber_error *error) {
    limber_status status = lb_table_read_row(table, error);
    table->has_row = status == LIMBER_OK;
    if (!table->has_row)
        return status == LIMBER_END ? LIMBER_OK : status;
    double time = (double)table->rows_read++, units = table->options.frame_rate;
    if (table->devices->column[FIELD_TIME]) {
        TRY(lb_table_read_time(table, &time, error));
        units = lb_units_in_a_second(table->options.time_unit);
    }
    time /= units;
    table->stated_time = time;
    // A clock that is soon back where it was had only given a stray time.
    if (table->steady_frames < STEADY_FRAMES && time + table->shift > table->frame_time + LONGEST_CLOCK_SLIP &&
        fabs(time + table->shift_before - table->frame_time) < LONGEST_CLOCK_SLIP)
        table->shift = table->shift_before;
    table->row_time = time + table->shift;
    return LIMBER_OK;
}

// A clock that was running steadily and then jumps back, for a device that the frame has already, was set back, as it
// is by a new scene or a second take. The recording carries on from where it was. Any other jump is a file in another
// order, such as by device.
static bool carry_on(device_table *table, const recorded_frame *frame) {
    named_device row;
    double resumed = table->frame_time + table->interval, shift = resumed - table->stated_time;
    bool is_known = table->is_log || (lb_table_read_identity(table, &row, NULL) == LIMBER_OK &&
                                      slot_of(frame, &row.device) < frame->input.device_count);
    if (!is_known || table->steady_frames < STEADY_FRAMES || table->interval > LONGEST_INTERVAL ||
        !(resumed > table->frame_time && shift < 1e12))
        return false;
    table->shift_before = table->shift;
    table->shift = shift;
    table->row_time = table->stated_time + shift;
    table->steady_frames = 0;
    lb_error_set(table_note(table), LIMBER_OK,
                 "The clock goes back at line %zu. The rows from there follow straight on.", table->csv.line);
    return true;
}

// ---- Frames ----

limber_status lb_device_table_open(device_table *table, stream_reader *from, const limber_recording_options *options,
                                   limber_error *error) {
    span start = lb_stream_peek(from, CHECKED_TEXT_BYTES);
    if (start.size == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is empty");
    if (!lb_is_text(start))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a CSV or BSOR recording" UNMARKED_UTF16_HINT);
    lb_stream_take(from, start.size - lb_skip_byte_order_mark(start).size);
    table->csv.from = from;
    table->options = *options;
    TRY(lb_table_read_header(table, error));
    size_t header_line = table->csv.line;
    if (!table->is_log && options->has_frame_rate)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the option frame_rate is for a log with a row for each frame");
    TRY(lb_take_hand_options(table, error));
    if (table->is_log || !table->is_declared)
        TRY(lb_preview_table(table, error));
    TRY(next_row(table, error));
    if (!table->has_row)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: there are no rows under the header", header_line);
    return LIMBER_OK;
}

void lb_device_table_close(device_table *table) {
    lb_buffer_free(&table->look.held);
}

limber_status lb_device_table_read(device_table *table, recorded_frame *frame, limber_error *error) {
    if (!table->has_row) {
        TRY(lb_check_hands_came(table, error));
        return LIMBER_END;
    }
    double time = table->row_time;
    table->interval = time - table->frame_time;
    table->frame_time = frame->input.time = time;
    table->steady_frames++;
    frame->input.device_count = 0;
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        frame->input.fingers[side] = NULL;
        table->joints_read[side] = 0;
    }

    // A row that is a little late is of a slower device, or of a clock that slipped. A clock that never catches up
    // means a file in another order, of which only a part would be read.
    limber_error first_late;
    first_late.status = LIMBER_OK;
    size_t overtaken = 0;
    while (table->has_row && table->row_time <= time) {
        if (table->row_time < time && first_late.status == LIMBER_OK)
            (void)lb_table_refuse_cell(table, table->devices, FIELD_TIME, "goes back in time; sort the rows by time",
                                       &first_late);
        if (table->row_time < time - LONGEST_CLOCK_SLIP) {
            if (overtaken == 0 && carry_on(table, frame))
                continue;
            break;
        }
        TRY((table->is_log ? add_log_row : add_own_row)(table, frame, &overtaken, error));
        TRY(next_row(table, error));
    }
    bool is_last_slip = overtaken <= frame->input.device_count && table->steady_frames >= STEADY_FRAMES;
    bool caught_up = table->has_row ? table->row_time > time : overtaken == 0 || is_last_slip;
    return caught_up ? LIMBER_OK : FAIL(error, LIMBER_ERROR_FORMAT, "%s", first_late.message);
}
