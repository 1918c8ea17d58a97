// Reads the first rows of a CSV recording ahead of its frames, and sums up the head and hands in them.
#include "io/csv/preview.h"

#include "base/error.h"
#include "base/memory.h"

// A log is judged by its first bytes. Limber's own layout needs more proof that it is not as stated, so there they are
// doubled until they hold enough frames: some 20 s.
enum { FIRST_BYTES = 1 << 16, MOST_BYTES = 1 << 20, ENOUGH_FRAMES = 1500 };

// ---- Sums ----

// The ranges are for 4 to 500 rows a second, less where two units could be confused. A step of 1 may count frames.
static limber_time_unit unit_of_step(double step, double time) {
    static const float ranges[][2] = {{0, 0}, {0.0005f, 0.5f}, {2, 250}, {2e3f, 5e4f}, {2e6f, 2.5e8f}};
    if (time > 6e17 && time < 7e17) // .NET counts from the year 1.
        return LIMBER_TIME_UNIT_TICKS;
    limber_time_unit unit = LIMBER_TIME_UNIT_NANOSECONDS;
    while (unit > 0 && !(step >= ranges[unit][0] && step <= ranges[unit][1]))
        unit--;
    return unit;
}

static void add_time(preview *seen, double time) {
    double step = fabs(time - seen->last_time);
    if (seen->frames > 0 && step > 0) {
        seen->rises++;
        seen->steps[unit_of_step(step, time)]++;
        seen->slow_steps += step <= LONGEST_SLOW_STEP;
    }
    seen->last_time = time;
}

static void add_readings(const device_table *table, preview *seen, const transform *poses, limber_role role) {
    limber_recording_options trial = {.angle_unit = table->options.angle_unit,
                                      .angle_order = table->options.angle_order};
    for (trial.handedness = 1; trial.handedness < HANDEDNESS_COUNT; trial.handedness++) {
        reading *sum = &seen->as[trial.handedness];
        transform head = lb_pose_from_log(poses[LIMBER_ROLE_HEAD], columns_of(table, LIMBER_ROLE_HEAD), &trial);
        vec3 hand = vec3_sub(lb_pose_from_log(poses[role], columns_of(table, role), &trial).position, head.position);
        vec3 right = vec3_normalize(vec3_flat(quat_right(head.rotation)));
        float aside = vec3_dot(hand, right) * (role == LIMBER_ROLE_LEFT_HAND ? -1.0f : 1.0f);
        sum->hands = vec3_add(sum->hands, (vec3){aside, hand.y, vec3_dot(hand, vec3_cross(VEC3_UP, right))});
        sum->eye_height += role == LIMBER_ROLE_HEAD ? head.position.y : 0;
        sum->upright += role == LIMBER_ROLE_HEAD ? quat_up(head.rotation).y : 0;
    }
}

static void add_head_move(preview *seen, vec3 place) {
    vec3 move = vec3_sub(place, seen->last_place[LIMBER_ROLE_HEAD]);
    if (seen->heads > 1) {
        seen->travel += vec3_length(move);
        seen->swerve += vec3_distance(move, seen->last_move);
    }
    seen->last_move = move;
}

// `devices` is by role.
static void add_frame(const device_table *table, preview *seen, double time, const limber_device *devices) {
    add_time(seen, time);
    seen->frames++;
    sample frame = {0};
    for (limber_role role = LIMBER_ROLE_HEAD; role <= LIMBER_ROLE_RIGHT_HAND; role++) {
        transform pose = frame.poses[role] = devices[role].pose;
        quat q = pose.rotation;
        bool is_held = lb_is_held(pose.position, seen->last_place[role]);
        bool has_angles = columns_of(table, role)->has_angles;
        bool is_zeros = role != LIMBER_ROLE_HEAD && vec3_length(pose.position) == 0; // As scripts log a lost hand.
        frame.has[role] = !devices[role].flags && !is_zeros && isfinite(quat_dot(q, q) + vec3_length(pose.position));
        if (role == LIMBER_ROLE_HEAD && frame.has[role])
            add_head_move(seen, pose.position);
        if (frame.has[role] || table->is_log)
            seen->last_place[role] = pose.position;
        if (!frame.has[LIMBER_ROLE_HEAD])
            return;
        if (!frame.has[role])
            continue;
        if (has_angles)
            seen->largest_angle = maxf(seen->largest_angle, maxf(fabsf(q.x), maxf(fabsf(q.y), fabsf(q.z))));
        seen->rotations += !has_angles && quat_dot(q, q) > 0;
        seen->unit_rotations += !has_angles && fabsf(quat_dot(q, q) - 1) < 0.25f;
        seen->holds[role] += is_held;
        if (role != LIMBER_ROLE_HEAD && is_held)
            continue;
        ++*(role == LIMBER_ROLE_HEAD ? &seen->heads : &seen->hands[role - LIMBER_ROLE_LEFT_HAND]);
        seen->reach += vec3_distance(pose.position, frame.poses[LIMBER_ROLE_HEAD].position);
        add_readings(table, seen, frame.poses, role);
    }
    if ((seen->heads - 1) % FRAMES_PER_SAMPLE == 0 && seen->sample_count < MOST_SAMPLES)
        seen->samples[seen->sample_count++] = frame;
}

// ---- Rows ----

typedef struct gathering {
    preview *seen;
    limber_device devices[PREVIEWED_ROLES]; // Since the last frame. Lost, unless a row has given them.
    double head_time;
    bool has_head_row;
} gathering;

static void clear_devices(gathering *rows) {
    for (limber_role role = 0; role < PREVIEWED_ROLES; role++)
        rows->devices[role] = (limber_device){.flags = LIMBER_DEVICE_LOST};
    rows->has_head_row = false;
}

static limber_status read_device(device_table *table, limber_role role, gathering *rows, limber_error *error) {
    rows->devices[role].flags = 0;
    return lb_table_read_pose(table, columns_of(table, role), &rows->devices[role], error);
}

static limber_status visit_log_row(device_table *table, void *context, limber_error *error) {
    gathering *rows = context;
    double time = 0;
    if (table->devices->column[FIELD_TIME])
        TRY(lb_table_read_time(table, &time, error));
    for (limber_role role = LIMBER_ROLE_HEAD; role <= LIMBER_ROLE_RIGHT_HAND; role++)
        if (table->devices[role].is_used)
            TRY(read_device(table, role, rows, error));
    add_frame(table, rows->seen, time, rows->devices);
    return LIMBER_OK;
}

// Devices may have their own times, so here a frame is a time of the head's, with the hands since the last.
static limber_status visit_own_row(device_table *table, void *context, limber_error *error) {
    gathering *rows = context;
    double time = 0;
    named_device row;
    TRY(lb_table_read_time(table, &time, error));
    if (rows->has_head_row && time != rows->head_time) {
        add_frame(table, rows->seen, rows->head_time, rows->devices);
        clear_devices(rows);
    }
    TRY(lb_table_read_identity(table, &row, error));
    limber_role role = row.device.role;
    if (role == LIMBER_ROLE_HEAD) {
        rows->has_head_row = true;
        rows->head_time = time;
    }
    return role >= LIMBER_ROLE_HEAD && role < PREVIEWED_ROLES ? read_device(table, role, rows, error) : LIMBER_OK;
}

// The last row may be only a part of one, unless the file ends there.
limber_status lb_visit_held_rows(device_table *table, row_visitor *visit, void *context, limber_error *error) {
    size_t lines_read = table->csv.lines_read;
    table->csv.from = lb_lookahead_rewind(&table->look, false);
    limber_error fault;
    limber_status status = LIMBER_OK;
    while (status == LIMBER_OK) {
        status = lb_table_read_row(table, &fault);
        if (!table->look.is_whole && stream_peek_byte(table->csv.from) == STREAM_END)
            status = LIMBER_END;
        if (status == LIMBER_OK)
            status = visit(table, context, &fault);
    }
    table->csv.from = lb_lookahead_rewind(&table->look, true);
    table->csv.lines_read = lines_read;
    table->decimal_mark = 0;
    return status == LIMBER_END || !table->is_log ? LIMBER_OK : FAIL(error, status, "%s", fault.message);
}

limber_status lb_gather_preview(device_table *table, preview *seen, limber_error *error) {
    memset(seen, 0, offsetof(preview, samples));
    gathering rows = {.seen = seen};
    clear_devices(&rows);
    TRY(lb_visit_held_rows(table, table->is_log ? visit_log_row : visit_own_row, &rows, error));
    if (rows.has_head_row)
        add_frame(table, seen, rows.head_time, rows.devices);
    if (table->is_log && table->look.is_whole && seen->frames == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: there are no rows under the header", table->csv.lines_read);
    return LIMBER_OK;
}

static limber_status hold_first_rows(device_table *table, preview *seen, limber_error *error) {
    stream_reader *from = table->csv.from;
    for (size_t limit = FIRST_BYTES;; limit *= 2) {
        TRY(lb_lookahead_hold(&table->look, from, limit, table->options.allocator, error));
        if (table->is_log || table->look.is_whole || limit == MOST_BYTES)
            return LIMBER_OK;
        TRY(lb_gather_preview(table, seen, error));
        if (seen->frames >= ENOUGH_FRAMES)
            return LIMBER_OK;
    }
}

limber_status lb_preview_table(device_table *table, limber_error *error) {
    const limber_allocator *allocator = table->options.allocator;
    preview *seen = lb_allocate(allocator, 1, sizeof *seen);
    limber_status status = seen ? hold_first_rows(table, seen, error) : FAIL_MEMORY(error);
    if (status == LIMBER_OK)
        status = lb_find_hands(table, seen, error);
    if (status == LIMBER_OK)
        status = (table->is_log ? lb_detect_convention : lb_check_convention)(table, seen, error);
    lb_free(allocator, seen);
    return status;
}
