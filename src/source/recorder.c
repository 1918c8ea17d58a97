// Writes inputs as the CSV that io/csv/device_table.c reads.
#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "io/stream.h"
#include "source/source.h"
#include "track/grip.h"
#include "track/space.h"
#include "util/number.h"

#include <math.h>

#define OLDEST_ROW 0.2f // Seconds. The reader would take an older row for a file that is out of order.

enum { DECIMALS = 6, USUAL_FRAME_BYTES = 1 << 14 };

struct limber_recorder {
    limber_allocator allocator;
    limber_stream_out stream;
    buffer rows;
    bool has_started;
    double start, last_time;
};

limber_status limber_recorder_create(const limber_stream_out *stream, const limber_allocator *allocator,
                                     limber_recorder **recorder, limber_error *error) {
    *recorder = NULL;
    if (!stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the stream has no write function");
    limber_allocator chosen = lb_allocator_or_default(allocator);
    limber_recorder *made = lb_allocate(&chosen, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (limber_recorder){.allocator = chosen, .stream = *stream, .rows.allocator = &made->allocator};
    if (!lb_buffer_extend(&made->rows, USUAL_FRAME_BYTES)) {
        limber_recorder_destroy(made);
        return FAIL_MEMORY(error);
    }
    *recorder = made;
    return LIMBER_OK;
}

void limber_recorder_destroy(limber_recorder *recorder) {
    if (!recorder)
        return;
    lb_buffer_free(&recorder->rows);
    lb_free(&recorder->allocator, recorder);
}

static void write_numbers(buffer *to, const float *numbers, size_t count, bool are_blank) {
    for (size_t i = 0; i < count; i++) {
        lb_buffer_append_byte(to, ',');
        if (!are_blank && isfinite(numbers[i]))
            lb_write_decimals(to, numbers[i], DECIMALS);
        else if (!are_blank)
            lb_buffer_append_text(to, "nan");
    }
}

static void write_row(buffer *to, double time, const char *label, const limber_device *device, const char *serial) {
    uint32_t lost = device->flags & LIMBER_DEVICE_LOST;
    vec3 p = device->pose.position;
    quat q = device->pose.rotation;
    lb_write_decimals(to, time, DECIMALS);
    lb_buffer_append_byte(to, ',');
    lb_csv_write_text(to, label);
    write_numbers(to, (const float[]){p.x, p.y, p.z}, 3, lost == LIMBER_DEVICE_POSITION_LOST);
    write_numbers(to, (const float[]){q.x, q.y, q.z, q.w}, 4, lost == LIMBER_DEVICE_ROTATION_LOST);
    write_numbers(to, (const float[]){lost == LIMBER_DEVICE_LOST ? 0 : weight_of(device)}, 1, false);
    lb_buffer_append_byte(to, ',');
    lb_csv_write_text(to, serial);
    lb_buffer_append_byte(to, '\n');
}

static transform in_play_space(transform pose, const limber_input *input) {
    space play = space_of(input);
    return pose_from_world(&play, pose);
}

static limber_status write_device(buffer *to, const limber_input *input, uint32_t index, double time,
                                  limber_error *error) {
    limber_device device = device_at(input, index);
    const char *serial = device.name ? device.name : "";
    if (strlen(serial) > LONGEST_DEVICE_NAME)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a device's name may have at most %d bytes", LONGEST_DEVICE_NAME);
    const char *label = limber_role_name(device.role) ? limber_role_name(device.role) : "unknown";
    bool is_roleless = limber_role_find(label) == LIMBER_ROLE_UNKNOWN;
    if (is_roleless && lb_is_plain_serial(serial))
        label = serial;
    device.pose = in_play_space(device.pose, input);
    if (is_hand_role(device.role) && is_wrist(device.flags)) {
        preferences defaults = lb_prefs_values(NULL);
        device.pose = lb_preferred_pose(&defaults, &device, device.pose, 1);
    }
    serial = strcmp(serial, label) == 0 ? "" : serial;
    write_row(to, time, is_body_joint(&device) ? lb_body_joint_label(device.role).text : label, &device, serial);
    return LIMBER_OK;
}

// A frame's time is that of its first row, so the devices with older poses go last.
static limber_status write_devices(buffer *to, const limber_input *input, double time, limber_error *error) {
    bool has_time = false;
    for (int is_older = 0; is_older <= 1; is_older++) {
        for (uint32_t i = 0; i < input->device_count; i++) {
            float age = minf(age_of(sized_element(input->devices, i), input->time), OLDEST_ROW);
            if ((age > 0) != is_older)
                continue;
            TRY(write_device(to, input, i, has_time ? time - age : time, error));
            has_time = true;
        }
    }
    return LIMBER_OK;
}

static void write_joints(buffer *to, const limber_input *input, limber_side side, double time) {
    const transform *joints = input->fingers[side] ? input->fingers[side]->joints : NULL;
    for (int joint = 0; joints && joint < LIMBER_HAND_JOINT_COUNT; joint++) {
        limber_device row = {.pose = in_play_space(joints[joint], input)};
        write_row(to, time, lb_joint_label(side, joint).text, &row, "");
    }
}

limber_status limber_recorder_add(limber_recorder *recorder, const limber_input *input, limber_error *error) {
    TRY(lb_input_check(input, error));
    if (input->device_count == 0)
        return LIMBER_OK;
    if (input->device_count > MOST_RECORDED_DEVICES)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a frame may have at most %d devices", MOST_RECORDED_DEVICES);
    if (!isfinite(input->time) || (recorder->has_started && input->time < recorder->last_time))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a frame's time must be a number, and not before the last frame's");

    buffer *rows = &recorder->rows;
    rows->size = 0;
    if (!recorder->has_started) {
        recorder->start = input->time;
        lb_buffer_append_text(rows, RECORDER_HEADER);
    }
    double time = input->time - recorder->start;
    TRY(write_devices(rows, input, time, error));
    write_joints(rows, input, LIMBER_LEFT, time);
    write_joints(rows, input, LIMBER_RIGHT, time);
    TRY(lb_buffer_flush(rows, &recorder->stream, error));
    recorder->has_started = true;
    recorder->last_time = input->time;
    return LIMBER_OK;
}
