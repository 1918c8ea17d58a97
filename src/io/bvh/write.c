#include "io/bvh/write.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/stream.h"
#include "util/number.h"
#include "util/text_file.h"

#include <float.h>

enum { DEEPEST_INDENT = 32, FLUSH_BYTES = 1 << 16, POSITION_DECIMALS = 6, ANGLE_DECIMALS = 4, FRAME_TIME_DIGITS = 9 };

// A pause is filled with frames, so a time that is far ahead would fill the disk. This is 4.6 hours at 60 Hz.
enum { MOST_FRAMES_IN_PAUSES = 1000000 };

static const double LONE_FRAME_TIME = 1.0 / 60;
static const double SHORTEST_PAUSE = 0.1; // Seconds. Devices on their own clocks give short gaps of any size.
static const double PAUSE_IN_GAPS = 5;    // A pause is also over this many times the median gap between keys.

// ---- The hierarchy ----

static void begin_line(buffer *to, uint32_t depth, const char *text) {
    lb_buffer_append_byte(to, '\n');
    for (uint32_t i = 0; i < depth && i < DEEPEST_INDENT; i++)
        lb_buffer_append_byte(to, '\t');
    lb_buffer_append_text(to, text);
}

static void write_channel_names(buffer *to, bvh_channel_kind kind, const uint8_t axes[3]) {
    for (int i = 0; i < 3; i++) {
        lb_buffer_append_byte(to, ' ');
        lb_buffer_append_text(to, lb_bvh_channel_name((bvh_channel){kind, axes[i]}));
    }
}

static void write_name(buffer *to, span name) {
    while (name.size > 0) {
        size_t control = lb_control_size(name);
        lb_buffer_append_byte(to, (char)(control > 0 ? '_' : name.bytes[0]));
        name = span_after(name, control > 0 ? control : 1);
    }
}

static void open_joint(buffer *to, const written_joint *joint, uint32_t depth) {
    if (joint->node == LIMBER_NONE) {
        begin_line(to, depth, "End Site");
    } else {
        begin_line(to, depth, depth == 0 ? "ROOT " : "JOINT ");
        write_name(to, joint->name);
    }
    begin_line(to, depth, "{");
    begin_line(to, depth + 1, "OFFSET");
    for (int axis = 0; axis < 3; axis++) {
        lb_buffer_append_byte(to, ' ');
        lb_write_significant(to, joint->offset[axis], DBL_DIG);
    }
    if (joint->node == LIMBER_NONE)
        return;
    begin_line(to, depth + 1, joint->has_position ? "CHANNELS 6" : "CHANNELS 3");
    if (joint->has_position)
        write_channel_names(to, BVH_POSITION, (const uint8_t[]){0, 1, 2});
    write_channel_names(to, BVH_ROTATION, joint->angles.axis);
}

static void write_hierarchy(buffer *to, const bvh_layout *layout) {
    lb_buffer_append_text(to, "HIERARCHY");
    uint32_t depth = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        open_joint(to, &layout->joints[i], depth++);
        int32_t next_parent = i + 1 < layout->count ? layout->joints[i + 1].parent : LIMBER_NONE;
        for (int32_t open = (int32_t)i; open != next_parent; open = layout->joints[open].parent)
            begin_line(to, --depth, "}");
    }
}

// ---- The motion ----

// The gaps between times that are no longer than `limit`: how many there are, and in `sum` how many seconds.
static uint32_t count_gaps(const double *times, uint32_t count, double limit, double *sum) {
    uint32_t found = 0;
    *sum = 0;
    for (uint32_t i = 1; i < count; i++) {
        double gap = times[i] - times[i - 1];
        found += gap <= limit;
        *sum += gap <= limit ? gap : 0;
    }
    return found;
}

// Whether every time is nearer to its own frame's than to any other's.
static bool is_evenly_spaced(const double *times, uint32_t count, double frame_time) {
    for (uint32_t i = 0; i < count; i++)
        if (fabs(times[i] - times[0] - i * frame_time) >= frame_time / 2)
            return false;
    return true;
}

// The frame time is the mean gap, leaving out pauses. Without those, there is a frame for each time.
limber_status lb_bvh_choose_timing(const double *times, uint32_t count, bvh_timing *chosen, limber_error *error) {
    uint32_t gaps = count - 1;
    double duration = times[gaps] - times[0], pause = SHORTEST_PAUSE, running_time = 0;
    while (count_gaps(times, count, pause / PAUSE_IN_GAPS, &running_time) < gaps - gaps / 2)
        pause *= 2;
    uint32_t running_gaps = count_gaps(times, count, pause, &running_time);
    if (running_gaps == gaps) {
        double frame_time = gaps > 0 ? duration / gaps : LONE_FRAME_TIME;
        *chosen = (bvh_timing){count, frame_time, is_evenly_spaced(times, count, frame_time)};
        return LIMBER_OK;
    }
    double frame_time = running_time / running_gaps, frames = floor(duration / frame_time + 0.5) + 1;
    if (!(frames - running_gaps <= MOST_FRAMES_IN_PAUSES))
        return FAIL(error, LIMBER_ERROR_FORMAT,
                    "the motion pauses for %.0f s, which BVH would have to fill with over %d frames; write GLB or "
                    "VRMA, which keep the times as they are",
                    duration - running_time, MOST_FRAMES_IN_PAUSES);
    *chosen = (bvh_timing){(uint32_t)frames, frame_time, false};
    return LIMBER_OK;
}

static void write_three(buffer *to, const double numbers[3], int decimals) {
    for (int i = 0; i < 3; i++) {
        if (to->size > 0 && to->bytes[to->size - 1] != '\n')
            lb_buffer_append_byte(to, ' ');
        lb_write_decimals(to, numbers[i], decimals);
    }
}

limber_status lb_bvh_add_frame(bvh_writer *file, const transform *locals, const limber_stream_out *stream,
                               limber_error *error) {
    buffer *to = &file->text;
    bvh_layout *layout = &file->layout;
    for (written_joint *joint = layout->joints; joint < layout->joints + layout->count; joint++) {
        if (joint->node == LIMBER_NONE)
            continue;
        vec3 position = locals[joint->node].position;
        if (joint->has_position)
            write_three(to, (const double[]){position.x, position.y, position.z}, POSITION_DECIMALS);
        lb_euler_follow(&joint->angles, locals[joint->node].rotation);
        write_three(to, joint->angles.degrees, ANGLE_DECIMALS);
    }
    lb_buffer_append_byte(to, '\n');
    return to->size >= FLUSH_BYTES || to->failed ? lb_buffer_flush(to, stream, error) : LIMBER_OK;
}

// ---- The file ----

limber_status lb_bvh_begin(bvh_writer *file, const limber_avatar *avatar, const armature *armature, bvh_timing timing,
                           limber_error *error) {
    lb_bvh_writer_free(file);
    *file = (bvh_writer){.layout.names.allocator = &avatar->allocator, .text.allocator = &avatar->allocator};
    bvh_layout *layout = &file->layout;
    layout->joints = lb_allocate(&avatar->allocator, 2 * (size_t)avatar->bones.count, sizeof *layout->joints);
    if (!layout->joints)
        return FAIL_MEMORY(error);
    if (armature->plain)
        TRY(lb_bvh_lay_out_plain(layout, armature->plain, avatar, error));
    else
        lb_bvh_lay_out_own(layout, &avatar->bvh, avatar->rig);

    buffer *to = &file->text;
    write_hierarchy(to, layout);
    lb_buffer_append_text(to, "\nMOTION\nFrames: ");
    lb_write_decimals(to, timing.frame_count, 0);
    lb_buffer_append_text(to, "\nFrame Time: ");
    lb_write_significant(to, timing.frame_time, FRAME_TIME_DIGITS);
    lb_buffer_append_byte(to, '\n');
    return to->failed ? FAIL_MEMORY(error) : LIMBER_OK;
}

void lb_bvh_writer_free(bvh_writer *file) {
    lb_free(file->text.allocator, file->layout.joints);
    lb_buffer_free(&file->layout.names);
    lb_buffer_free(&file->text);
}
