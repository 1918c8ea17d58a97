// Tells a log's units, handedness and floor from its first rows. Each is taken only where a person's size and pose
// leave one reading, and is otherwise asked for.
#include "io/device_table.h"

#include "base/error.h"

#include <stdio.h>

enum { LEAST_SLEEP = 45 }; // Rows in which the head moves.
enum { HANDEDNESS_COUNT = LIMBER_HANDEDNESS_UNREAL + 1, TIME_UNIT_COUNT = LIMBER_TIME_UNIT_TICKS + 1 };

// Metres, as means over the rows.
#define LEAST_REACH 0.25f // From the eyes to a hand.
#define MOST_REACH 1.2f
#define LOWEST_EYES 0.9f // Of a seated child.
#define HIGHEST_EYES 2.2f
#define LEAST_AHEAD 0.2f // Hands that hang are up to half of this behind the eyes, which a mirror puts ahead.
#define LEAST_ASIDE 0.03f

#define MOST_RADIANS 20 // An angle that is not wrapped may pass a whole turn.

// Sums over the rows, with the log read in one handedness, and in its own unit.
typedef struct reading {
    float eye_height, upright;
    vec3 hands; // From the eyes, as the head is turned: x to each hand's own side, y up and z ahead.
} reading;

typedef struct survey {
    uint32_t rows, rises, steps[TIME_UNIT_COUNT]; // Rows later than the last, and those that suit each unit.
    uint32_t heads, hands[2], rotations, unit_rotations;
    uint32_t holds[LIMBER_ROLE_RIGHT_HAND + 1];
    double last_time;
    float reach, largest_angle;
    reading as[HANDEDNESS_COUNT];
} survey;

// ---- Gathering ----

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

static limber_status add_time(device_table *table, survey *seen, limber_error *error) {
    double time = 0;
    TRY(lb_table_read_time(table, &time, error));
    if (seen->rows > 0 && time != seen->last_time) {
        seen->rises++;
        seen->steps[unit_of_step(fabs(time - seen->last_time), time)]++;
    }
    seen->last_time = time;
    return LIMBER_OK;
}

static void add_readings(const device_table *table, survey *seen, const transform *poses, limber_role role) {
    limber_recording_options trial = {.angle_unit = table->options.angle_unit,
                                      .angle_order = table->options.angle_order};
    for (trial.handedness = 1; trial.handedness < HANDEDNESS_COUNT; trial.handedness++) {
        reading *sum = &seen->as[trial.handedness];
        transform head = lb_pose_from_log(poses[LIMBER_ROLE_HEAD], &table->devices[LIMBER_ROLE_HEAD], &trial);
        vec3 hand = vec3_sub(lb_pose_from_log(poses[role], &table->devices[role], &trial).position, head.position);
        vec3 right = vec3_normalize(vec3_flat(quat_right(head.rotation)));
        float aside = vec3_dot(hand, right) * (role == LIMBER_ROLE_LEFT_HAND ? -1.0f : 1.0f);
        sum->hands = vec3_add(sum->hands, (vec3){aside, hand.y, vec3_dot(hand, vec3_cross(VEC3_UP, right))});
        sum->eye_height += role == LIMBER_ROLE_HEAD ? head.position.y : 0;
        sum->upright += role == LIMBER_ROLE_HEAD ? quat_up(head.rotation).y : 0;
    }
}

static limber_status add_row(device_table *table, survey *seen, limber_error *error) {
    if (table->devices->column[FIELD_TIME])
        TRY(add_time(table, seen, error));
    seen->rows++;
    transform poses[LIMBER_ROLE_RIGHT_HAND + 1];
    for (limber_role role = LIMBER_ROLE_HEAD; role <= LIMBER_ROLE_RIGHT_HAND; role++) {
        device_columns *columns = &table->devices[role];
        limber_device device = {.flags = columns->is_used ? 0 : LIMBER_DEVICE_LOST};
        if (columns->is_used)
            TRY(lb_table_read_pose(table, columns, &device, error));
        quat q = device.pose.rotation;
        bool is_held = lb_is_held(device.pose.position, columns->held);
        columns->held = device.pose.position;
        poses[role] = device.pose;
        if (device.flags || !isfinite(quat_dot(q, q) + vec3_length(device.pose.position))) {
            if (role == LIMBER_ROLE_HEAD)
                break;
            continue;
        }
        if (columns->has_angles)
            seen->largest_angle = greater(seen->largest_angle, greater(fabsf(q.x), greater(fabsf(q.y), fabsf(q.z))));
        seen->rotations += !columns->has_angles && quat_dot(q, q) > 0;
        seen->unit_rotations += !columns->has_angles && fabsf(quat_dot(q, q) - 1) < 0.25f;
        seen->holds[role] += is_held;
        if (role != LIMBER_ROLE_HEAD && is_held)
            continue;
        ++*(role == LIMBER_ROLE_HEAD ? &seen->heads : &seen->hands[role - LIMBER_ROLE_LEFT_HAND]);
        seen->reach += vec3_distance(device.pose.position, poses[LIMBER_ROLE_HEAD].position);
        add_readings(table, seen, poses, role);
    }
    return LIMBER_OK;
}

// Reads the rows that the source can hold, and puts them back. The last of them may be only a part of a row.
static limber_status look_ahead(device_table *table, survey *seen, limber_error *error) {
    source *from = table->csv.from;
    lb_source_peek(from, SOURCE_WINDOW);
    size_t start = from->start, lines_read = table->csv.lines_read;
    bool is_whole = from->has_ended;
    from->has_ended = true;
    limber_status status = LIMBER_OK;
    while (status == LIMBER_OK) {
        status = lb_table_read_row(table, error);
        if (!is_whole && from->start == from->end)
            status = LIMBER_END;
        if (status == LIMBER_OK)
            status = add_row(table, seen, error);
    }
    from->start = start;
    from->has_ended = is_whole;
    table->csv.lines_read = lines_read;
    if (status == LIMBER_END && is_whole && seen->rows == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: there are no rows under the header", lines_read);
    return status == LIMBER_END ? LIMBER_OK : status;
}

// ---- Judging ----

static limber_time_unit tell_time_unit(const survey *seen) {
    limber_time_unit unit = LIMBER_TIME_UNIT_TICKS;
    while (unit > 0 && 2 * seen->steps[unit] <= seen->rises)
        unit--;
    return unit;
}

// By the reach, or for a head alone by its height.
static limber_length_unit tell_length_unit(const survey *seen, float eye_height) {
    uint32_t hands = seen->hands[LIMBER_LEFT] + seen->hands[LIMBER_RIGHT];
    float size = hands > 0 ? seen->reach / (float)hands : eye_height;
    float least = hands > 0 ? LEAST_REACH : LOWEST_EYES, most = hands > 0 ? MOST_REACH : HIGHEST_EYES;
    limber_length_unit unit = LIMBER_LENGTH_UNIT_MILLIMETRES;
    while (unit > 0 && !(size * lb_metres_in(unit) >= least && size * lb_metres_in(unit) <= most))
        unit--;
    return unit;
}

// The one in which the head is upright, and the hands are below it, well ahead of it and each on its own side.
static limber_handedness tell_handedness(const survey *seen, limber_length_unit unit) {
    uint32_t left = seen->hands[LIMBER_LEFT], right = seen->hands[LIMBER_RIGHT], fits = 0;
    limber_handedness found = LIMBER_HANDEDNESS_DETECT;
    for (limber_handedness each = 1; each < HANDEDNESS_COUNT && left > right / 2 && right > left / 2; each++) {
        vec3 hands = vec3_scale(seen->as[each].hands, lb_metres_in(unit) / (float)(left + right));
        if (hands.x > LEAST_ASIDE && hands.y < 0 && hands.z > LEAST_AHEAD &&
            seen->as[each].upright > 0.7f * (float)seen->heads) {
            found = each;
            fits++;
        }
    }
    return fits == 1 && unit ? found : LIMBER_HANDEDNESS_DETECT;
}

static float mean_eye_height(const survey *seen, limber_handedness handedness) {
    return seen->as[handedness ? handedness : LIMBER_HANDEDNESS_RIGHT].eye_height / greater((float)seen->heads, 1);
}

static void tell_options(const survey *seen, limber_recording_options *options) {
    if (!options->time_unit)
        options->time_unit = tell_time_unit(seen);
    if (!options->length_unit)
        options->length_unit = tell_length_unit(seen, mean_eye_height(seen, options->handedness));
    if (!options->angle_unit && seen->largest_angle > MOST_RADIANS)
        options->angle_unit = LIMBER_ANGLE_UNIT_DEGREES;
    if (!options->handedness && (options->angle_unit || seen->rotations > 0))
        options->handedness = tell_handedness(seen, options->length_unit);
    float eyes = mean_eye_height(seen, options->handedness) * lb_metres_in(options->length_unit);
    if (!options->has_floor && eyes >= LOWEST_EYES && eyes <= HIGHEST_EYES) {
        options->has_floor = 1;
        options->floor = 0;
    }
}

// ---- Saying ----

static void append(limber_error *to, const char *first, const char *second) {
    size_t length = strlen(to->message);
    (void)snprintf(to->message + length, sizeof to->message - length, "%s%s", first, second);
}

static limber_status ask_for_the_rest(const device_table *table, const survey *seen, limber_error *error) {
    const limber_recording_options *told = &table->options;
    bool has_angles = false, has_axis_angles = false;
    for (const device_columns *device = table->devices; device < table->devices + LOGGED_DEVICES; device++) {
        has_angles |= device->is_used && device->has_angles;
        has_axis_angles |= device->is_used && device->has_angles && !device->has_named_angles;
    }
    bool is_timed = table->devices->column[FIELD_TIME] && seen->rises >= seen->rows / 8;
    const struct {
        bool is_open;
        const char *question;
    } questions[] = {
        {!is_timed && !told->has_frame_rate, "frame_rate (the rows have no times of their own)"},
        {is_timed && !told->time_unit, "time_unit (s, ms, us, ns or ticks)"},
        {!told->length_unit, "length_unit (m, cm, mm, in or ft)"},
        {!told->handedness, "handedness (right for OpenXR, OpenVR and the Oculus SDK, left for Unity, or unreal)"},
        {has_angles && !told->angle_unit, "angle_unit (degrees or radians)"},
        {has_axis_angles && !told->angle_order && told->handedness == LIMBER_HANDEDNESS_RIGHT,
         "angle_order (such as xyz or yxz)"},
        {!told->has_floor, "floor (its height in metres, such as -1.6 if the log's origin is at the eyes)"},
    };
    limber_error asked = {LIMBER_OK, "this log does not show all that is needed to read it"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (!questions[i].is_open)
            continue;
        append(&asked, asked.status ? ", and the option " : ": give the option ", questions[i].question);
        asked.status = LIMBER_ERROR_FORMAT;
    }
    return asked.status ? FAIL(error, LIMBER_ERROR_FORMAT, "%s", asked.message) : LIMBER_OK;
}

static void note_the_reading(device_table *table) {
    static const char *const lengths[] = {"", "m", "cm", "mm", "inches", "feet"};
    static const char *const times[] = {"frames", "s", "ms", "us", "ns", "ticks"};
    static const char *const axes[] = {"", "right-handed", "left-handed as in Unity", "in Unreal's axes"};
    const limber_recording_options *told = &table->options;
    limber_error *note = &table->notes[table->note_count++];
    lb_error_set(note, LIMBER_OK, "The log was read in %s and %s, %s, with the floor at %g m. Its devices are",
                 lengths[told->length_unit], times[told->has_frame_rate ? 0 : told->time_unit], axes[told->handedness],
                 (double)told->floor);
    for (size_t i = LIMBER_ROLE_HEAD; i < LOGGED_DEVICES; i++)
        if (table->devices[i].is_used)
            append(note, i == LIMBER_ROLE_HEAD ? " " : ", ", lb_logged_device_name(i));
    append(note, ".", "");
}

limber_status lb_survey_log(device_table *table, limber_error *error) {
    survey seen = {0};
    TRY(look_ahead(table, &seen, error));
    if (2 * seen.unit_rotations < seen.rotations)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the log's rotations have four columns, but are not unit quaternions");
    tell_options(&seen, &table->options);
    TRY(ask_for_the_rest(table, &seen, error));
    note_the_reading(table);
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role <= LIMBER_ROLE_RIGHT_HAND; role++)
        table->devices[role].begins_asleep =
            seen.holds[role] + 1 == seen.rows && seen.rows > LEAST_SLEEP + seen.holds[LIMBER_ROLE_HEAD];
    return LIMBER_OK;
}
