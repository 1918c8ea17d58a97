// Reads a CSV recording that has a row for each device at each time.
#include "io/recording.h"

#include "base/error.h"
#include "io/number.h"
#include "io/text_file.h"

#include <math.h>

#define ABSENT SIZE_MAX
#define EXPECTED_HEADER "time,device,px,py,pz,qx,qy,qz,qw"

enum { MOST_TITLE_ROWS = 100, SNIFFED_BYTES = 256 };

static const double LONGEST_CLOCK_SLIP = 0.25; // Seconds. Rows that go further back are out of order.

static const char *const field_names[FIELD_COUNT] = {"time", "device", "px", "py",      "pz",           "qx",
                                                     "qy",   "qz",     "qw", "tracked", "device_serial"};

// ---- The header ----

// What the row that is most like a header lacks.
typedef struct header_guess {
    size_t line, found;
    device_field missing;
    bool has_axis_columns;
} header_guess;

// As in "HeadPosX" or "hmd_pos_x".
static bool is_axis_column(span name) {
    static const char *const endings[] = {"posx", "pos_x", "pos.x", "positionx", "position_x", "position.x"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        size_t length = strlen(endings[i]);
        if (name.size > length && span_is(span_after(name, name.size - length), endings[i]))
            return true;
    }
    return false;
}

static bool names_field(span name, device_field field) {
    return span_is(name, field_names[field]) || (field == FIELD_SERIAL && span_is(name, "device serial"));
}

static limber_status find_columns(device_table *table, header_guess *guess, limber_error *error) {
    *guess = (header_guess){.line = table->csv.line, .missing = FIELD_COUNT};
    for (device_field field = FIELD_COUNT; field-- > 0;) {
        table->column[field] = ABSENT;
        for (size_t i = 0; i < table->csv.cell_count; i++) {
            if (!names_field(lb_csv_cell(&table->csv, i), field))
                continue;
            if (table->column[field] != ABSENT)
                return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: columns %zu and %zu are both named \"%s\"",
                            guess->line, table->column[field] + 1, i + 1, field_names[field]);
            table->column[field] = i;
            guess->found++;
        }
        if (table->column[field] == ABSENT && field < FIELD_TRACKED)
            guess->missing = field;
    }
    for (size_t i = 0; i < table->csv.cell_count && table->column[FIELD_DEVICE] == ABSENT; i++)
        guess->has_axis_columns |= is_axis_column(lb_csv_cell(&table->csv, i));
    return LIMBER_OK;
}

static limber_status refuse_header(const header_guess *guess, limber_error *error) {
    if (guess->has_axis_columns)
        return FAIL(error, LIMBER_ERROR_FORMAT,
                    "line %zu: this log has a column for each device's axis, which Limber does not read; it needs a "
                    "row for each device at each time, under the header " EXPECTED_HEADER,
                    guess->line);
    if (guess->found > 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: the header has no \"%s\" column; it needs " EXPECTED_HEADER,
                    guess->line, field_names[guess->missing]);
    return FAIL(error, LIMBER_ERROR_FORMAT, "line 1: there is no header; a CSV recording begins " EXPECTED_HEADER);
}

static limber_status read_header(device_table *table, limber_error *error) {
    header_guess best = {0};
    for (int row = 0; row <= MOST_TITLE_ROWS; row++) {
        lb_csv_guess_delimiter(&table->csv);
        limber_status status = lb_csv_read_row(&table->csv, error);
        if (status == LIMBER_END)
            break;
        TRY(status);
        header_guess guess;
        TRY(find_columns(table, &guess, error));
        table->column_count = table->csv.cell_count;
        if (guess.missing == FIELD_COUNT)
            return LIMBER_OK;
        if (guess.found > best.found || guess.has_axis_columns)
            best = guess;
    }
    return refuse_header(&best, error);
}

// ---- Cells ----

static span cell(const device_table *table, device_field field) {
    return lb_csv_cell(&table->csv, table->column[field]);
}

static limber_status refuse_cell(const device_table *table, device_field field, const char *cause,
                                 limber_error *error) {
    excerpt shown = lb_excerpt(cell(table, field));
    return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu, column %zu (%s): \"%s\" %s", table->csv.line,
                table->column[field] + 1, field_names[field], shown.text, cause);
}

static bool read_non_finite(span text, double *number) {
    bool is_negative = span_starts_with(text, "-");
    span word = span_after(text, is_negative || span_starts_with(text, "+"));
    bool is_infinite = span_is(word, "inf") || span_is(word, "infinity");
    *number = is_infinite ? INFINITY : NAN;
    *number = is_negative ? -*number : *number;
    return is_infinite || span_is(word, "nan") || span_is(word, "nan(ind)");
}

static limber_status read_number(device_table *table, device_field field, double *number, limber_error *error) {
    span text = cell(table, field);
    if (!lb_read_number(text, number))
        return read_non_finite(text, number) ? LIMBER_OK : refuse_cell(table, field, "is not a number", error);
    // Where a file has both marks, one of them groups thousands.
    const char *mark = memchr(text.bytes, '.', text.size);
    mark = mark ? mark : memchr(text.bytes, ',', text.size);
    if (mark && table->decimal_mark && *mark != table->decimal_mark)
        return refuse_cell(table, field, "has another decimal mark than the numbers before it", error);
    if (mark)
        table->decimal_mark = *mark;
    return LIMBER_OK;
}

// A blank cell is a value that the device did not give.
static limber_status read_pose(device_table *table, limber_device *device, limber_error *error) {
    float v[FIELD_TRACKED - FIELD_POSITION];
    for (device_field field = FIELD_POSITION; field < FIELD_TRACKED; field++) {
        double number = NAN;
        if (cell(table, field).size > 0)
            TRY(read_number(table, field, &number, error));
        else
            device->flags |= field < FIELD_ROTATION ? LIMBER_DEVICE_POSITION_LOST : LIMBER_DEVICE_ROTATION_LOST;
        v[field - FIELD_POSITION] = (float)number;
    }
    device->pose = (limber_transform){{v[0], v[1], v[2]}, {v[3], v[4], v[5], v[6]}};
    return LIMBER_OK;
}

static limber_status read_tracked(const device_table *table, limber_device *device, limber_error *error) {
    span text = cell(table, FIELD_TRACKED);
    double number = -1;
    if (text.size == 0 || span_is(text, "true") || span_is(text, "yes"))
        number = 1;
    else if (span_is(text, "false") || span_is(text, "no"))
        number = 0;
    else if (!lb_read_number(text, &number))
        number = -1;
    if (number != 0 && number != 1)
        return refuse_cell(table, FIELD_TRACKED, "is not 0, 1, true or false", error);
    device->flags |= number == 0 ? LIMBER_DEVICE_LOST : 0;
    return LIMBER_OK;
}

// ---- Rows ----

static limber_status check_width(const device_table *table, limber_error *error) {
    bool fits = lb_csv_is_blank_from(&table->csv, table->column_count);
    for (device_field field = 0; field < FIELD_TRACKED; field++)
        fits = fits && table->column[field] < table->csv.cell_count;
    if (!fits)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: the row has %zu columns, but the header has %zu",
                    table->csv.line, table->csv.cell_count, table->column_count);
    return LIMBER_OK;
}

static bool is_filler(const csv_reader *csv) {
    bool is_comment = span_starts_with(lb_csv_cell(csv, 0), "#") && csv->cell_count < FIELD_TRACKED;
    return is_comment || lb_csv_is_blank_from(csv, 0);
}

// A recorder that was killed as it wrote leaves part of a row. Its files are known by their last column.
static bool is_cut_off(const device_table *table) {
    return table->csv.is_unended && table->column[FIELD_SERIAL] != ABSENT &&
           table->csv.cell_count <= table->column[FIELD_TRACKED] && table->column[FIELD_TRACKED] != ABSENT;
}

static limber_status next_row(device_table *table, limber_error *error) {
    do {
        limber_status status = lb_csv_read_row(&table->csv, error);
        table->has_row = status == LIMBER_OK;
        if (!table->has_row)
            return status == LIMBER_END ? LIMBER_OK : status;
    } while (is_filler(&table->csv) || is_cut_off(table));
    TRY(check_width(table, error));
    TRY(read_number(table, FIELD_TIME, &table->row_time, error));
    return isfinite(table->row_time) ? LIMBER_OK : refuse_cell(table, FIELD_TIME, "is not a time", error);
}

static bool has_serial(const limber_device *device) {
    return device->role == LIMBER_ROLE_UNKNOWN || limber_role_find(device->name) != device->role;
}

static bool is_same_device(const limber_device *a, const limber_device *b) {
    return a->role == b->role && (strcmp(a->name, b->name) == 0 || !(has_serial(a) || has_serial(b)));
}

static limber_status read_name(const device_table *table, device_field field, char *name, limber_error *error) {
    span text = lb_csv_text(cell(table, field));
    if (text.size == 0 || text.size > LONGEST_DEVICE_NAME)
        return refuse_cell(table, field, "is not a device's name of 1 to 255 bytes", error);
    memcpy(name, text.bytes, text.size);
    name[text.size] = '\0';
    return LIMBER_OK;
}

// A hand has fingers in a frame that gives all its joints.
static limber_status add_joint(device_table *table, recorded_frame *frame, limber_side side, int joint,
                               limber_error *error) {
    limber_device row = {0};
    TRY(read_pose(table, &row, error));
    TRY(read_tracked(table, &row, error));
    frame->joints[side][joint] = row.pose;
    table->joints_read[side] |= row.flags ? 0 : 1U << (unsigned)joint;
    if (table->joints_read[side] == (1U << LIMBER_HAND_JOINT_COUNT) - 1) {
        frame->fingers[side] = (limber_fingers){.size = sizeof(limber_fingers), .joints = frame->joints[side]};
        frame->input.fingers[side] = &frame->fingers[side];
    }
    return LIMBER_OK;
}

// Of two rows for one device, the newer counts, or else the later. Counts in `overtaken` each row that was passed over
// because of its time.
static limber_status add_device(device_table *table, recorded_frame *frame, int *overtaken, limber_error *error) {
    limber_side side = 0;
    int joint = 0;
    if (lb_find_joint(cell(table, FIELD_DEVICE), &side, &joint))
        return add_joint(table, frame, side, joint, error);
    char name[LONGEST_DEVICE_NAME + 1];
    TRY(read_name(table, FIELD_DEVICE, name, error));
    limber_device device = {
        .size = sizeof device, .role = limber_role_find(name), .name = name, .time = table->row_time};
    if (cell(table, FIELD_SERIAL).size > 0)
        TRY(read_name(table, FIELD_SERIAL, name, error));
    device.flags = device.time < frame->input.time ? LIMBER_DEVICE_TIMED : 0;
    TRY(read_pose(table, &device, error));
    TRY(read_tracked(table, &device, error));

    uint32_t slot = 0;
    while (slot < frame->input.device_count && !is_same_device(&frame->devices[slot], &device))
        slot++;
    if (slot == MOST_RECORDED_DEVICES)
        return refuse_cell(table, FIELD_DEVICE, "is one more than the 64 devices that a frame may have", error);
    if (slot < frame->input.device_count && device.time != frame->devices[slot].time) {
        ++*overtaken;
        if (device.time < frame->devices[slot].time)
            return LIMBER_OK;
    }
    device.name = memcpy(frame->names[slot], name, strlen(name) + 1);
    frame->devices[slot] = device;
    frame->input.device_count += slot == frame->input.device_count;
    return LIMBER_OK;
}

limber_status lb_device_table_open(device_table *table, source *from, limber_error *error) {
    span start = lb_source_peek(from, SNIFFED_BYTES);
    if (start.size == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is empty");
    TRY(lb_check_not_utf16(start, error));
    if (memchr(start.bytes, '\0', start.size))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a CSV or BSOR recording");
    lb_source_take(from, start.size - lb_skip_byte_order_mark(start).size);
    table->csv.from = from;
    TRY(read_header(table, error));
    size_t header_line = table->csv.line;
    TRY(next_row(table, error));
    if (!table->has_row)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: there are no rows under the header", header_line);
    return LIMBER_OK;
}

limber_status lb_device_table_read(device_table *table, recorded_frame *frame, limber_error *error) {
    if (!table->has_row)
        return LIMBER_END;
    double time = table->row_time;
    frame->input.time = time;
    frame->input.device_count = 0;
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        frame->input.fingers[side] = NULL;
        table->joints_read[side] = 0;
    }
    // A row that is a little late is of a slower device, or of a clock that slipped. One that is far back, or a clock
    // that never catches up, means a file in another order, of which only a part would be read.

    limber_error first_late = {0};
    int overtaken = 0;
    while (table->has_row && table->row_time <= time) {
        if (table->row_time < time && first_late.status == LIMBER_OK)
            (void)refuse_cell(table, FIELD_TIME, "goes back in time; sort the rows by time", &first_late);
        if (table->row_time < time - LONGEST_CLOCK_SLIP)
            break;
        TRY(add_device(table, frame, &overtaken, error));
        TRY(next_row(table, error));
    }
    bool caught_up = table->has_row ? table->row_time > time : overtaken == 0;
    return caught_up ? LIMBER_OK : FAIL(error, LIMBER_ERROR_FORMAT, "%s", first_late.message);
}
