// Writes motion as BVH.
#include "io/bvh_layout.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/number.h"
#include "io/text_file.h"

#include <float.h>

enum { DEEPEST_INDENT = 32, FLUSH_BYTES = 1 << 16, POSITION_DECIMALS = 6, ANGLE_DECIMALS = 4, FRAME_TIME_DIGITS = 9 };

static const double LONE_FRAME_TIME = 1.0 / 60;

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

// There is a frame for each key. Uneven keys are resampled, so that the motion keeps to its clock.
static limber_status write_motion(buffer *to, bvh_layout *layout, const puppet *figure, const motion *take,
                                  limber_error *error) {
    const limber_clip *clip = take->animations[0].clip;
    uint32_t count = limber_clip_get_key_count(clip);
    double frame_time = count > 1 ? limber_clip_get_key_time(clip, count - 1) / (count - 1) : LONE_FRAME_TIME;
    bool is_even = is_evenly_spaced(clip, frame_time);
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
