// Tells a log's units, handedness and floor from its first rows. Each is taken only where a person's size and pose
// leave one reading, and is otherwise asked for.
#include "io/csv/preview.h"

#include "base/error.h"

#include <stdio.h>

enum { LEAST_SLEEP = 45 }; // Rows in which the head moves.

// Metres, as means over the rows.
#define LEAST_AHEAD 0.2f // Hands that hang are up to half of this behind the eyes, which a mirror puts ahead.
#define LEAST_ASIDE 0.03f

#define MOST_RADIANS 20 // An angle that is not wrapped may pass a whole turn.

// ---- Judging ----

limber_time_unit lb_detect_time_unit(const preview *seen) {
    limber_time_unit unit = LIMBER_TIME_UNIT_TICKS;
    while (unit > 0 && 2 * seen->steps[unit] <= seen->rises)
        unit--;
    return unit;
}

float lb_mean_eye_height(const preview *seen, limber_handedness handedness) {
    return seen->as[handedness ? handedness : LIMBER_HANDEDNESS_RIGHT].eye_height / maxf((float)seen->heads, 1);
}

// By the reach, or for a head alone by its height.
limber_length_unit lb_detect_length_unit(const preview *seen, limber_handedness handedness) {
    uint32_t hands = seen->hands[LIMBER_LEFT] + seen->hands[LIMBER_RIGHT];
    float size = hands > 0 ? seen->reach / (float)hands : lb_mean_eye_height(seen, handedness);
    float least = hands > 0 ? LEAST_REACH : LOWEST_EYES, most = hands > 0 ? MOST_REACH : HIGHEST_EYES;
    limber_length_unit unit = LIMBER_LENGTH_UNIT_MILLIMETRES;
    while (unit > 0 && !(size * lb_metres_in(unit) >= least && size * lb_metres_in(unit) <= most))
        unit--;
    return unit;
}

// The one in which the head is upright, and the hands are below it, well ahead of it and each on its own side.
limber_handedness lb_detect_handedness(const preview *seen, limber_length_unit unit) {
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

static void tell_options(const preview *seen, limber_recording_options *options) {
    if (!options->time_unit)
        options->time_unit = lb_detect_time_unit(seen);
    if (!options->length_unit)
        options->length_unit = lb_detect_length_unit(seen, options->handedness);
    if (!options->angle_unit && seen->largest_angle > MOST_RADIANS)
        options->angle_unit = LIMBER_ANGLE_UNIT_DEGREES;
    if (!options->handedness && (options->angle_unit || seen->rotations > 0))
        options->handedness = lb_detect_handedness(seen, options->length_unit);
    float eyes = lb_mean_eye_height(seen, options->handedness) * lb_metres_in(options->length_unit);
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

static limber_status ask_for_the_rest(const device_table *table, const preview *seen, limber_error *error) {
    const limber_recording_options *told = &table->options;
    bool has_angles = false, has_axis_angles = false;
    for (const device_columns *device = table->devices; device < table->devices + LOGGED_DEVICES; device++) {
        has_angles |= device->is_used && device->has_angles;
        has_axis_angles |= device->is_used && device->has_angles && !device->has_named_angles;
    }
    bool is_timed = table->devices->column[FIELD_TIME] && seen->rises >= seen->frames / 8;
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

limber_error *lb_note_the_reading(device_table *table, const char *subject) {
    static const char *const lengths[] = {"m", "m", "cm", "mm", "inches", "feet"};
    static const char *const times[] = {"s", "s", "ms", "us", "ns", "ticks"};
    static const char *const axes[] = {"right-handed", "right-handed", "left-handed as in Unity", "in Unreal's axes"};
    const limber_recording_options *told = &table->options;
    limber_error *note = &table->notes[table->note_count++];
    lb_error_set(note, LIMBER_OK, "%s was read in %s and %s, %s, with the floor at %g m.", subject,
                 lengths[told->length_unit], told->has_frame_rate ? "frames" : times[told->time_unit],
                 axes[told->handedness], told->has_floor ? (double)told->floor : 0);
    return note;
}

static void note_the_log(device_table *table) {
    limber_error *note = lb_note_the_reading(table, "The log");
    for (size_t i = LIMBER_ROLE_HEAD; i < LOGGED_DEVICES; i++)
        if (table->devices[i].is_used)
            append(note, i == LIMBER_ROLE_HEAD ? " Its devices are " : ", ", lb_logged_device_name(i));
    append(note, ".", "");
}

limber_status lb_detect_convention(device_table *table, const preview *seen, limber_error *error) {
    if (2 * seen->unit_rotations < seen->rotations)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the log's rotations have four columns, but are not unit quaternions");
    tell_options(seen, &table->options);
    TRY(ask_for_the_rest(table, seen, error));
    TRY(lb_check_w_last(table, seen, table->options.handedness, error));
    note_the_log(table);
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role <= LIMBER_ROLE_RIGHT_HAND; role++)
        table->devices[role].begins_asleep =
            seen->holds[role] + 1 == seen->frames && seen->frames > LEAST_SLEEP + seen->holds[LIMBER_ROLE_HEAD];
    return LIMBER_OK;
}
