// Reads a BVH file's frames as local transforms: the first for its skeleton, and all of them for its clip.
#include "io/bvh/bvh.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/bvh/euler.h"
#include "util/disk.h"
#include "util/text_file.h"

static vec3 to_vec3(const double v[3]) {
    return (vec3){(float)v[0], (float)v[1], (float)v[2]};
}

// Position channels replace the joint's OFFSET. Scale channels are passed over.
static limber_status read_local(bvh_cursor *cursor, const bvh_joint *joint, transform *local, limber_error *error) {
    double position[3] = {joint->offset[0], joint->offset[1], joint->offset[2]};
    quat rotation = QUAT_IDENTITY;
    for (const bvh_channel *channel = joint->channels; channel < joint->channels + joint->channel_count; channel++) {
        double value = 0;
        TRY(lb_bvh_take_number(cursor, &value, error));
        if (channel->kind == BVH_POSITION)
            position[channel->axis] = value;
        else if (channel->kind == BVH_ROTATION)
            rotation = quat_mul(rotation, lb_turn_about(channel->axis, value));
    }
    *local = (transform){to_vec3(position), quat_normalize(rotation)};
    return LIMBER_OK;
}

// A frame may be wrapped over several lines, but one that ends within a line has too few or too many numbers.
static limber_status check_frame_end(const bvh *file, bvh_cursor start, bvh_cursor end, limber_error *error) {
    size_t at = end.at;
    while (at < end.text.size && is_space(end.text.bytes[at]) && !is_line_end(end.text.bytes[at]))
        at++;
    if (at == end.text.size || is_line_end(end.text.bytes[at]))
        return LIMBER_OK;
    lb_bvh_take_word(&start);
    return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: the frame does not have one number for each of the %zu channels",
                lb_line_at(start.text, start.word_start), file->channel_count);
}

static limber_status read_first_frame(const bvh *file, skeleton *bones, limber_error *error) {
    bvh_cursor cursor = file->frames;
    for (uint32_t i = 0; i < file->joint_count; i++) {
        bones->other_pose[i] = bones->nodes[i];
        TRY(read_local(&cursor, &file->joints[i], &bones->other_pose[i].rest, error));
    }
    bones->has_other_pose = true;
    return check_frame_end(file, file->frames, cursor, error);
}

limber_status lb_bvh_read_skeleton(bvh *file, const limber_allocator *allocator, skeleton *bones, limber_error *error) {
    TRY(lb_skeleton_allocate(bones, file->joint_count, allocator, error));
    for (uint32_t i = 0; i < file->joint_count; i++) {
        lb_buffer_append(&file->names, file->joints[i].name);
        lb_buffer_append_byte(&file->names, '\0');
    }
    if (file->names.failed)
        return FAIL_MEMORY(error);
    const char *name = file->names.bytes;
    for (uint32_t i = 0; i < file->joint_count; i++) {
        const bvh_joint *joint = &file->joints[i];
        bones->is_joint[i] = !joint->is_end_site;
        bones->nodes[i].name = joint->is_end_site ? NULL : name;
        bones->nodes[i].parent = joint->parent;
        bones->nodes[i].rest.position = to_vec3(joint->offset);
        name += joint->name.size + 1;
    }
    return file->has_frames ? read_first_frame(file, bones, error) : LIMBER_OK;
}

// Passes over a frame's words without reading them as numbers.
static limber_status skip_frame(const bvh *file, bvh_cursor *cursor, limber_error *error) {
    bvh_cursor start = *cursor;
    for (size_t i = 0; i < file->channel_count; i++)
        if (lb_bvh_take_word(cursor).size == 0)
            return lb_bvh_expected(cursor, "a number", error);
    return check_frame_end(file, start, *cursor, error);
}

// So that scanning a mapped file does not bring all of it into memory.
static void release_pages(const bvh *file, size_t frame) {
    enum { FRAMES_KEPT_IN_MEMORY = 10000 };
    if (frame % FRAMES_KEPT_IN_MEMORY == FRAMES_KEPT_IN_MEMORY - 1)
        lb_disk_release(file->mapped.bytes, file->mapped.size);
}

static limber_status begin_frame(const bvh *file, size_t frame, limber_error *error) {
    release_pages(file, frame);
    return frame > 0 && file->frame_time <= 0 ? lb_bvh_expected(&file->frames, "a Frame Time above 0", error)
                                              : LIMBER_OK;
}

limber_status lb_bvh_measure_clip(const bvh *file, double *duration, limber_error *error) {
    bvh_cursor cursor = file->frames;
    for (size_t frame = 0; !lb_bvh_has_ended(cursor); frame++) {
        TRY(begin_frame(file, frame, error));
        TRY(skip_frame(file, &cursor, error));
        *duration = (double)frame * file->frame_time;
    }
    return LIMBER_OK;
}

static limber_status read_frame(const bvh *file, bvh_cursor *cursor, transform *locals, limber_error *error) {
    bvh_cursor start = *cursor;
    for (uint32_t i = 0; i < file->joint_count; i++)
        TRY(read_local(cursor, &file->joints[i], &locals[i], error));
    return check_frame_end(file, start, *cursor, error);
}

// A range needs the last frame that is not after its start, and so on to the first that is not before its end.
static limber_status read_frames(const bvh *file, const limber_rig *rig, time_ranges ranges, transform *locals,
                                 limber_clip *clip, limber_error *error) {
    const limber_time_range *range = ranges.items, *end = range + ranges.count;
    bvh_cursor cursor = file->frames;
    for (uint32_t frame = 0; range < end && !lb_bvh_has_ended(cursor); frame++) {
        TRY(begin_frame(file, frame, error));
        double time = frame * file->frame_time;
        if ((frame + 1) * file->frame_time <= range->from) {
            bvh_cursor start = cursor;
            TRY(skip_frame(file, &cursor, error));
            if (!lb_bvh_has_ended(cursor))
                continue;
            cursor = start;
        }
        limber_pose pose;
        TRY(read_frame(file, &cursor, locals, error));
        limber_rig_read_locals(rig, locals, file->joint_count, &pose);
        TRY(lb_clip_add_key(clip, time, &pose, error));
        while (range < end && time >= range->to)
            range++;
    }
    return LIMBER_OK;
}

// By counting its words, before any memory or time is spent on them.
static limber_status check_length(const bvh *file, limber_error *error) {
    uint32_t most = BVH_MOST_JOINT_FRAMES / file->joint_count;
    most = most < BVH_MOST_FRAMES ? most : BVH_MOST_FRAMES;
    bvh_cursor cursor = file->frames;
    if (cursor.text.size - cursor.at <= 2 * (uint64_t)most * file->channel_count) // A digit and a space for each.
        return LIMBER_OK;
    for (uint32_t frame = 0; frame < most && !lb_bvh_has_ended(cursor); frame++) {
        release_pages(file, frame);
        for (size_t i = 0; i < file->channel_count; i++)
            lb_bvh_take_word(&cursor);
    }
    if (lb_bvh_has_ended(cursor))
        return LIMBER_OK;
    return FAIL(error, LIMBER_ERROR_FORMAT, "a BVH file of %u joints and End Sites may have at most %u frames",
                (unsigned)file->joint_count, (unsigned)most);
}

limber_status lb_bvh_read_clip(const bvh *file, const limber_rig *rig, time_ranges ranges, limber_clip *clip,
                               limber_error *error) {
    const limber_allocator *allocator = &clip->allocator;
    TRY(check_length(file, error));
    transform *locals = lb_allocate(allocator, file->joint_count, sizeof *locals);
    limber_status status = locals ? read_frames(file, rig, ranges, locals, clip, error) : FAIL_MEMORY(error);
    lb_free(allocator, locals);
    return status;
}
