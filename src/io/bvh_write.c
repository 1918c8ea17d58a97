// Writes motion as BVH.
#include "io/bvh_layout.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/number.h"
#include "io/text_file.h"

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

typedef struct timing {
    uint32_t frame_count;
    double frame_time;
} timing;

// The gaps between keys that are no longer than `limit`: how many there are, and in `sum` how many seconds.
static uint32_t count_gaps(const limber_clip *clip, double limit, double *sum) {
    uint32_t count = 0;
    *sum = 0;
    for (uint32_t i = 1; i < limber_clip_get_key_count(clip); i++) {
        double gap = limber_clip_get_key_time(clip, i) - limber_clip_get_key_time(clip, i - 1);
        count += gap <= limit;
        *sum += gap <= limit ? gap : 0;
    }
    return count;
}

// The frame time is the mean gap between keys, leaving out pauses. Without those, there is a frame for each key.
static limber_status choose_timing(const limber_clip *clip, timing *chosen, limber_error *error) {
    uint32_t gaps = limber_clip_get_key_count(clip) - 1;
    double duration = limber_clip_get_key_time(clip, gaps), pause = SHORTEST_PAUSE, running_time = 0;
    *chosen = (timing){gaps + 1, gaps > 0 ? duration / gaps : LONE_FRAME_TIME};
    while (count_gaps(clip, pause / PAUSE_IN_GAPS, &running_time) < gaps - gaps / 2)
        pause *= 2;
    uint32_t running_gaps = count_gaps(clip, pause, &running_time);
    if (running_gaps == gaps)
        return LIMBER_OK;
    chosen->frame_time = running_time / running_gaps;
    double frames = floor(duration / chosen->frame_time + 0.5) + 1;
    if (!(frames - running_gaps <= MOST_FRAMES_IN_PAUSES))
        return FAIL(error, LIMBER_ERROR_FORMAT,
                    "the motion pauses for %.0f s, which BVH would have to fill with over %d frames; write GLB or "
                    "VRMA, which keep the times as they are",
                    duration - running_time, MOST_FRAMES_IN_PAUSES);
    chosen->frame_count = (uint32_t)frames;
    return LIMBER_OK;
}

// Whether every key is nearer to its own frame's time than to any other's.
static bool is_evenly_spaced(const limber_clip *clip, double frame_time) {
    for (uint32_t i = 0; i < limber_clip_get_key_count(clip); i++)
        if (fabs(limber_clip_get_key_time(clip, i) - i * frame_time) >= frame_time / 2)
            return false;
    return true;
}

static void write_three(buffer *to, const double numbers[3], int decimals) {
    for (int i = 0; i < 3; i++) {
        if (to->size > 0 && to->bytes[to->size - 1] != '\n')
            lb_buffer_append_byte(to, ' ');
        lb_write_decimals(to, numbers[i], decimals);
    }
}

static void write_frame(buffer *to, bvh_layout *layout, const transform *locals) {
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
}

// Uneven keys are resampled, so that the motion keeps to its clock.
static limber_status write_motion(buffer *to, bvh_layout *layout, const puppet *figure, const motion *take,
                                  limber_error *error) {
    const limber_clip *clip = take->animations[0].clip;
    timing chosen;
    TRY(choose_timing(clip, &chosen, error));
    uint32_t count = chosen.frame_count;
    double frame_time = chosen.frame_time;
    bool is_even = count == limber_clip_get_key_count(clip) && is_evenly_spaced(clip, frame_time);
    lb_buffer_append_text(to, "\nMOTION\nFrames: ");
    lb_write_decimals(to, count, 0);
    lb_buffer_append_text(to, "\nFrame Time: ");
    lb_write_significant(to, frame_time, FRAME_TIME_DIGITS);
    lb_buffer_append_byte(to, '\n');
    for (uint32_t i = 0; i < count; i++) {
        limber_pose pose;
        limber_clip_sample(clip, is_even ? limber_clip_get_key_time(clip, i) : i * frame_time, &pose);
        lb_puppet_pose(figure, &pose);
        write_frame(to, layout, figure->locals);
        if (to->size >= FLUSH_BYTES)
            TRY(lb_buffer_flush(to, take->stream, error));
    }
    return lb_buffer_flush(to, take->stream, error);
}

static limber_status write_file(buffer *to, bvh_layout *layout, const motion *take, limber_error *error) {
    const limber_avatar *avatar = take->avatar;
    plain_skeleton plain;
    if (avatar->kind == AVATAR_BVH) {
        lb_bvh_lay_out_own(layout, &avatar->bvh, avatar->rig);
    } else {
        limber_pose rest;
        limber_rig_get_rest_pose(avatar->rig, &rest);
        lb_plain_skeleton_build(&plain, avatar->rig, &rest, true);
        TRY(lb_bvh_lay_out_plain(layout, &plain, avatar, error));
    }
    puppet figure = lb_puppet_of(take, avatar->kind == AVATAR_BVH ? NULL : &plain);
    write_hierarchy(to, layout);
    return write_motion(to, layout, &figure, take, error);
}

limber_status lb_write_bvh(const motion *take, limber_error *error) {
    const limber_allocator *allocator = &take->avatar->allocator;
    buffer text = {.allocator = allocator};
    bvh_layout layout = {.names.allocator = allocator};
    layout.joints = lb_allocate(allocator, 2 * (size_t)take->avatar->bones.count, sizeof *layout.joints);
    limber_status status = layout.joints ? write_file(&text, &layout, take, error) : FAIL_MEMORY(error);
    lb_free(allocator, layout.joints);
    lb_buffer_free(&layout.names);
    lb_buffer_free(&text);
    return status;
}
