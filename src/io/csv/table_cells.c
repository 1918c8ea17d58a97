// Reads the rows of a CSV recording, and the names, times and poses in their cells.
#include "io/csv/device_table.h"

#include "base/error.h"
#include "util/number.h"

limber_status lb_table_refuse_cell(const device_table *table, const device_columns *device, device_field field,
                                   const char *cause, limber_error *error) {
    excerpt shown = lb_excerpt(table_cell(table, device, field));
    bool is_angle = device->has_angles && field >= FIELD_ROTATION && field < FIELD_TRACKED;
    return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu, column %d (%s): \"%s\" %s", table->csv.line,
                device->column[field], lb_field_name(is_angle ? field - FIELD_ROTATION + FIELD_ANGLE : field),
                shown.text, cause);
}

// ---- Rows ----

// A script that appends each take to one file repeats the header.
static bool is_filler(const device_table *table) {
    bool is_comment = span_starts_with(lb_csv_cell(&table->csv, 0), "#") && table->csv.cell_count < FIELD_TRACKED;
    bool is_header = span_is(table_cell(table, &table->devices[table->is_log], FIELD_POSITION), table->heading.text);
    return is_comment || is_header || lb_csv_is_blank_from(&table->csv, 0);
}

// A recorder that was killed as it wrote leaves part of a row. Limber's own files are known by their last column.
static bool is_cut_off(const device_table *table) {
    const uint16_t *column = table->devices->column;
    size_t needed = table->is_log ? table->last_needed_column : column[FIELD_SERIAL] ? column[FIELD_TRACKED] : 0;
    return table->csv.is_unended && table->csv.cell_count < needed;
}

limber_status lb_table_read_row(device_table *table, limber_error *error) {
    do
        TRY(lb_csv_read_row(&table->csv, error));
    while (is_filler(table) || is_cut_off(table));
    if (table->csv.cell_count < table->last_needed_column || !lb_csv_is_blank_from(&table->csv, table->column_count))
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: the row has %zu columns, but the header has %zu",
                    table->csv.line, table->csv.cell_count, table->column_count);
    return LIMBER_OK;
}

// ---- Cells ----

static limber_status read_name(const device_table *table, device_field field, char *name, limber_error *error) {
    span text = lb_csv_text(table_cell(table, table->devices, field));
    if (text.size == 0 || text.size > LONGEST_DEVICE_NAME || !text.bytes[0])
        return lb_table_refuse_cell(table, table->devices, field, "is not a device's name of 1 to 255 bytes", error);
    memcpy(name, text.bytes, text.size);
    name[text.size] = '\0';
    return LIMBER_OK;
}

// A hand with an alias is that device alone, whatever the others are called.
static limber_role role_with_aliases(const device_table *table, const char *label, const char *serial) {
    limber_role role = lb_role_of_label(label);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        const char *alias = table->hands[side].name;
        if (*alias && (span_is(span_of_text(label), alias) || span_is(span_of_text(serial), alias)))
            return LIMBER_ROLE_LEFT_HAND + side;
        if (*alias && role == LIMBER_ROLE_LEFT_HAND + side)
            role = LIMBER_ROLE_UNKNOWN;
    }
    return role;
}

limber_status lb_table_read_identity(const device_table *table, named_device *row, limber_error *error) {
    char label[sizeof row->name];
    bool has_own_name = table_cell(table, table->devices, FIELD_SERIAL).size > 0;
    TRY(read_name(table, FIELD_DEVICE, label, error));
    TRY(read_name(table, has_own_name ? FIELD_SERIAL : FIELD_DEVICE, row->name, error));
    limber_role joint = lb_find_body_joint(span_of_text(label));
    limber_role role = joint ? joint : role_with_aliases(table, label, row->name);
    row->device = (limber_device){.role = role,
                                  .flags = joint ? LIMBER_DEVICE_JOINT : 0,
                                  .name = role && !has_own_name ? limber_role_name(role) : row->name};
    return LIMBER_OK;
}

static bool read_non_finite(span text, double *number) {
    bool is_negative = span_starts_with(text, "-");
    span word = span_after(text, is_negative || span_starts_with(text, "+"));
    bool is_infinite = span_is(word, "inf") || span_is(word, "infinity");
    *number = is_infinite ? INFINITY : NAN;
    *number = is_negative ? -*number : *number;
    return is_infinite || span_is(word, "nan") || span_is(word, "nan(ind)");
}

static limber_status read_number(device_table *table, const device_columns *device, device_field field, double *number,
                                 limber_error *error) {
    span text = table_cell(table, device, field);
    if (!lb_read_number(text, number))
        return read_non_finite(text, number) ? LIMBER_OK
                                             : lb_table_refuse_cell(table, device, field, "is not a number", error);
    // Where a file has both marks, one of them groups thousands.
    const char *mark = memchr(text.bytes, '.', text.size);
    mark = mark ? mark : memchr(text.bytes, ',', text.size);
    if (mark && table->decimal_mark && *mark != table->decimal_mark)
        return lb_table_refuse_cell(table, device, field, "has another decimal mark than the numbers before it", error);
    if (mark)
        table->decimal_mark = *mark;
    return LIMBER_OK;
}

// The seconds since midnight in "14:05:09.25", with any date before it and any zone after it.
static bool read_time_of_day(span text, double *seconds) {
    const char *colon = memchr(text.bytes, ':', text.size), *end = text.bytes + text.size;
    if (!colon || colon == text.bytes || end - colon < (int)sizeof ":05:09" - 1 || colon[3] != ':')
        return false;
    const char *hour = colon - (colon - text.bytes > 1 && is_digit(colon[-2]) ? 2 : 1), *stop = colon + 4;
    while (stop < end && (is_digit(*stop) || *stop == '.' || *stop == ','))
        stop++;
    double hours = 0, minutes = 0;
    bool is_read = (stop == end || *stop != ':') && lb_read_number((span){hour, (size_t)(colon - hour)}, &hours) &&
                   lb_read_number((span){colon + 1, 2}, &minutes) &&
                   lb_read_number((span){colon + 4, (size_t)(stop - colon - 4)}, seconds);
    *seconds += 60 * (60 * hours + minutes);
    return is_read;
}

limber_status lb_table_read_time(device_table *table, double *time, limber_error *error) {
    *time = 0;
    if (table->is_log && read_time_of_day(table_cell(table, table->devices, FIELD_TIME), time))
        *time *= lb_units_in_a_second(table->options.time_unit);
    else
        TRY(read_number(table, table->devices, FIELD_TIME, time, error));
    return isfinite(*time) ? LIMBER_OK
                           : lb_table_refuse_cell(table, table->devices, FIELD_TIME, "is not a time", error);
}

static limber_status read_tracked(const device_table *table, const device_columns *columns, limber_device *device,
                                  limber_error *error) {
    span text = table_cell(table, columns, FIELD_TRACKED);
    double number = -1;
    if (text.size == 0 || span_is(text, "true") || span_is(text, "yes"))
        number = 1;
    else if (span_is(text, "false") || span_is(text, "no"))
        number = 0;
    else if (!lb_read_number(text, &number))
        number = -1;
    bool is_joint = device->flags & LIMBER_DEVICE_JOINT;
    if (is_joint ? !(number >= 0 && number <= 1) : number != 0 && number != 1)
        return lb_table_refuse_cell(table, columns, FIELD_TRACKED,
                                    is_joint ? "is not a weight from 0 to 1" : "is not 0, 1, true or false", error);
    device->weight = is_joint ? (float)number : 0;
    device->flags |= number == 0 ? LIMBER_DEVICE_LOST : 0;
    return LIMBER_OK;
}

// As a spreadsheet, R or Python writes it.
static bool is_missing(span text) {
    static const char words[][5] = {"", "na", "n/a", "#n/a", "null", "none"};
    for (size_t i = 0; i < COUNT_OF(words) && text.size < sizeof *words; i++)
        if (span_is(text, words[i]))
            return true;
    return false;
}

// In a log, a position of all zeros is one that the device did not give.
limber_status lb_table_read_pose(device_table *table, const device_columns *columns, limber_device *device,
                                 limber_error *error) {
    float v[FIELD_TRACKED - FIELD_POSITION] = {0};
    for (device_field field = FIELD_POSITION; field < FIELD_TRACKED && columns->column[field]; field++) {
        double number = NAN;
        if (!is_missing(table_cell(table, columns, field)))
            TRY(read_number(table, columns, field, &number, error));
        else
            device->flags |= field < FIELD_ROTATION ? LIMBER_DEVICE_POSITION_LOST : LIMBER_DEVICE_ROTATION_LOST;
        v[field - FIELD_POSITION] = (float)number;
    }
    device->pose = (limber_transform){{v[0], v[1], v[2]}, {v[3], v[4], v[5], v[6]}};
    device->flags |= table->is_log && v[0] == 0 && v[1] == 0 && v[2] == 0 ? LIMBER_DEVICE_LOST : 0;
    return read_tracked(table, columns, device, error);
}
