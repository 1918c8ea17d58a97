// Finds a CSV recording's header under any title, and the columns in it.
#include "io/csv/device_table.h"

#include "base/error.h"

#define EXPECTED_HEADER "time,device,px,py,pz,qx,qy,qz,qw"

enum { MOST_TITLE_ROWS = 100, MOST_TITLE_CELLS = 4 * CSV_MOST_CELLS };

const char *lb_field_name(device_field field) {
    static const char names[FIELD_COUNT][14] = {
        "time",    "device",        "px",      "py",      "pz",     "qx", "qy", "qz", "qw",
        "tracked", "device_serial", "angle x", "angle y", "angle z"};
    return names[field];
}

const char *lb_logged_device_name(size_t device) {
    static const char numbered[][12] = {"tracker0",    "tracker1",    "tracker2",    "tracker3",    "tracker4",
                                        "tracker5",    "tracker6",    "tracker7",    "tracker8",    "tracker9",
                                        "controller0", "controller1", "controller2", "controller3", "controller4",
                                        "controller5", "controller6", "controller7", "controller8", "controller9"};
    return device < FIRST_TRACKER ? limber_role_name((limber_role)device) : numbered[device - FIRST_TRACKER];
}

// The first of these fields that has no column, or 0.
static device_field first_absent(const device_columns *device, device_field from, int count) {
    for (device_field field = from; count-- > 0; field++)
        if (!device->column[field])
            return field;
    return 0;
}

// ---- Limber's own layout ----

// Counts in `found` the columns that it knows, whether or not they are enough.
static limber_status find_own_columns(device_table *table, size_t *found, limber_error *error) {
    uint16_t *column = table->devices->column;
    for (size_t i = 0; i < table->csv.cell_count; i++) {
        span name = lb_csv_cell(&table->csv, i);
        for (device_field field = 0; field <= FIELD_SERIAL; field++) {
            if (!span_is(name, lb_field_name(field)) && !(field == FIELD_SERIAL && span_is(name, "device serial")))
                continue;
            if (column[field]) {
                *found = SIZE_MAX;
                return FAIL(error, LIMBER_ERROR_FORMAT, "columns %d and %zu are both named \"%s\"", column[field],
                            i + 1, lb_field_name(field));
            }
            column[field] = (uint16_t)(i + 1);
            ++*found;
        }
    }
    for (device_field field = 0; field < FIELD_TRACKED; field++)
        if (!column[field])
            return FAIL(error, LIMBER_ERROR_FORMAT,
                        "the header has no \"%s\" column; it needs " EXPECTED_HEADER
                        ", or a log's names such as HeadPosX and LeftHandRotW",
                        lb_field_name(field));
    table->devices->is_used = true;
    return LIMBER_OK;
}

// ---- A log ----

typedef struct log_header {
    column_meaning chosen[LOGGED_DEVICES][FIELD_COUNT];
    uint16_t rival[LOGGED_DEVICES][FIELD_COUNT]; // A later column with as good a claim.
} log_header;

static size_t claim_columns(device_table *table, log_header *header) {
    size_t found = 0;
    for (size_t i = 0; i < table->csv.cell_count; i++) {
        column_meaning meaning;
        if (!lb_read_column_name(lb_csv_cell(&table->csv, i), &meaning))
            continue;
        found += meaning.field != FIELD_TIME;
        column_meaning *chosen = &header->chosen[meaning.device][meaning.field];
        if (meaning.rank >= chosen->rank)
            header->rival[meaning.device][meaning.field] = (uint16_t)(meaning.rank == chosen->rank ? i + 1 : 0);
        if (meaning.rank > chosen->rank) {
            *chosen = meaning;
            table->devices[meaning.device].column[meaning.field] = (uint16_t)(i + 1);
        }
    }
    return found;
}

// A unit in a column's name counts unless the caller gave one.
static limber_status take_unit(int32_t *unit, int32_t given, const column_meaning *named, limber_error *error) {
    if (given || !named->unit)
        return LIMBER_OK;
    if (*unit && *unit != named->unit)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the columns' names give two different units");
    *unit = named->unit;
    return LIMBER_OK;
}

// Three rotation columns with no fourth are angles. Only the head and hands must be whole; other devices are left out.
static limber_status settle_device(device_table *table, log_header *header, size_t index,
                                   const limber_recording_options *given, limber_error *error) {
    device_columns *device = &table->devices[index];
    device_field rotation = FIELD_ROTATION;
    device->has_angles = !device->column[FIELD_ROTATION + 3];
    if (device->has_angles && !first_absent(device, FIELD_ANGLE, 3))
        rotation = FIELD_ANGLE;
    device->has_named_angles = header->chosen[index][rotation].is_named_angle;
    device_field absent = first_absent(device, FIELD_POSITION, 3);
    absent = absent ? absent : first_absent(device, rotation, 3);
    bool is_begun = device->column[FIELD_POSITION] || device->column[FIELD_POSITION + 2] || device->column[rotation];
    if (absent && (index == LIMBER_ROLE_HEAD || (index <= LIMBER_ROLE_RIGHT_HAND && is_begun)))
        return FAIL(error, LIMBER_ERROR_FORMAT,
                    "the log has no column for the %s's %s %c; names such as HeadPosX and LeftHandRotW are understood",
                    lb_logged_device_name(index), absent < FIELD_ROTATION ? "position" : "rotation",
                    lb_field_name(absent)[1]);
    device->is_used = !absent;
    for (device_field field = FIELD_POSITION; field < FIELD_TRACKED && device->is_used; field++) {
        bool is_position = field < FIELD_ROTATION;
        device_field from = is_position || field == FIELD_ROTATION + 3 ? field : rotation + field - FIELD_ROTATION;
        if (header->rival[index][from])
            return FAIL(error, LIMBER_ERROR_FORMAT, "columns %d and %d both give the %s's pose; rename one set",
                        device->column[from], header->rival[index][from], lb_logged_device_name(index));
        device->column[field] = device->column[from];
        TRY(take_unit(is_position ? &table->options.length_unit : &table->options.angle_unit,
                      is_position ? given->length_unit : given->angle_unit, &header->chosen[index][from], error));
    }
    return LIMBER_OK;
}

static limber_status find_log_columns(device_table *table, size_t *found, limber_error *error) {
    log_header header = {0};
    const limber_recording_options given = table->options;
    *found = claim_columns(table, &header);
    limber_status status = take_unit(&table->options.time_unit, given.time_unit, header.chosen[0], error);
    for (size_t i = LIMBER_ROLE_HEAD; i < LOGGED_DEVICES && status == LIMBER_OK; i++)
        status = settle_device(table, &header, i, &given, error);
    if (status != LIMBER_OK)
        table->options = given;
    return status;
}

// ---- Either ----

static void measure_header(device_table *table) {
    table->column_count = table->csv.cell_count;
    table->heading = lb_excerpt(table_cell(table, &table->devices[table->is_log], FIELD_POSITION));
    if (table->options.has_frame_rate && table->is_log)
        table->devices->column[FIELD_TIME] = 0;
    for (const device_columns *device = table->devices; device < table->devices + LOGGED_DEVICES; device++)
        for (device_field field = 0; field < FIELD_TRACKED && (device->is_used || field == FIELD_TIME); field++)
            if (device->column[field] > table->last_needed_column)
                table->last_needed_column = device->column[field];
}

// If no row will do, the fault is that of the row that is most like a header.
limber_status lb_table_read_header(device_table *table, limber_error *error) {
    size_t most_found = 0;
    lb_error_set(error, LIMBER_ERROR_FORMAT,
                 "line 1: there is no header; a CSV recording begins " EXPECTED_HEADER
                 ", or has a log's names such as HeadPosX and LeftHandRotW");
    for (size_t row = 0, cells = 0; row <= MOST_TITLE_ROWS && cells <= MOST_TITLE_CELLS; row++) {
        lb_csv_guess_delimiter(&table->csv);
        limber_status status = lb_csv_read_row(&table->csv, error);
        if (status == LIMBER_END)
            break;
        TRY(status);
        cells += table->csv.cell_count;
        for (int is_log = 0; is_log <= 1; is_log++) {
            size_t found = 0;
            limber_error fault;
            memset(table->devices, 0, sizeof table->devices);
            table->is_log = is_log;
            if ((is_log ? find_log_columns : find_own_columns)(table, &found, &fault) == LIMBER_OK) {
                measure_header(table);
                return LIMBER_OK;
            }
            if (found > most_found) {
                most_found = found;
                lb_error_set(error, LIMBER_ERROR_FORMAT, "line %zu: %s", table->csv.line, fault.message);
            }
        }
    }
    return LIMBER_ERROR_FORMAT;
}
