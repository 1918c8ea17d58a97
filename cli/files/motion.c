// Motion as the program measures and draws it.
#include "files/motion.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"

#include <stdlib.h>
#include <string.h>

enum { FLOOR_SAMPLE_SECONDS = 60 }; // Of a long clip, spread over all of it, which show where its floor is.

limber_pose *create_pose(void) {
    limber_pose *pose = NULL;
    limber_error error;
    require(limber_pose_create(NULL, &pose, &error), NULL, &error);
    return pose;
}

limber_bone bone_on(limber_side side, limber_bone left_bone) {
    bool is_arm = left_bone <= LIMBER_BONE_LEFT_HAND;
    return left_bone + side * (is_arm ? LIMBER_BONE_RIGHT_HAND - LIMBER_BONE_LEFT_HAND
                                      : LIMBER_BONE_RIGHT_FOOT - LIMBER_BONE_LEFT_FOOT);
}

motion motion_for(const limber_rig *rig) {
    motion empty = {.body = rig_info_of(rig)};
    for (limber_bone bone = 0; bone < BODY_BONES; bone++)
        empty.has_position[bone] = empty.has_rotation[bone] = limber_rig_get_bone_node(rig, bone) != LIMBER_NONE;
    limber_pose *pose = create_pose();
    limber_rig_get_rest_pose(rig, pose);
    limber_rig_locate_bones(rig, pose, empty.rest.bones, BODY_BONES);
    limber_pose_destroy(pose);
    return empty;
}

frame *motion_add(motion *motion, double time) {
    motion->frames = grow(motion->frames, motion->count, sizeof *motion->frames);
    frame *added = &motion->frames[motion->count++];
    *added = (frame){.time = time};
    return added;
}

frame *motion_add_pose(motion *motion, double time, const limber_rig *rig, const limber_pose *pose) {
    frame *added = motion_add(motion, time);
    limber_rig_locate_bones(rig, pose, added->bones, BODY_BONES);
    return added;
}

void motion_add_mark(motion *motion, limber_mark mark) {
    frame *last = &motion->frames[motion->count - 1];
    if (last->mark_count++ == 0)
        last->first_mark = motion->mark_count;
    motion->marks = grow(motion->marks, motion->mark_count, sizeof *motion->marks);
    motion->marks[motion->mark_count++] = mark;
}

void time_ranges_add(time_ranges *ranges, double from, double to) {
    ranges->items = grow(ranges->items, ranges->count, sizeof *ranges->items);
    size_t first = ranges->count;
    while (first > 0 && ranges->items[first - 1].to >= from)
        first--;
    size_t end = first;
    for (; end < ranges->count && ranges->items[end].from <= to; end++) {
        from = fmin(from, ranges->items[end].from);
        to = fmax(to, ranges->items[end].to);
    }
    memmove(ranges->items + first + 1, ranges->items + end, (ranges->count - end) * sizeof *ranges->items);
    ranges->items[first] = (limber_time_range){from, to};
    ranges->count += first + 1 - end;
}

static uint32_t last_clip_of(const limber_avatar *avatar, const char *path) {
    if (limber_avatar_get_clip_count(avatar) == 0)
        die("%s: has a skeleton but no motion", path);
    return limber_avatar_get_clip_count(avatar) - 1;
}

limber_clip *read_last_clip(const limber_avatar *avatar, const char *path) {
    limber_clip *clip = NULL;
    limber_error error;
    require(limber_avatar_read_clip(avatar, last_clip_of(avatar, path), &clip, &error), path, &error);
    return clip;
}

double measure_last_clip(const limber_avatar *avatar, const char *path) {
    double duration = 0;
    limber_error error;
    require(limber_avatar_measure_clip(avatar, last_clip_of(avatar, path), &duration, &error), path, &error);
    return duration;
}

static limber_clip *read_parts(const limber_avatar *avatar, const char *path, const time_ranges *wanted) {
    time_ranges ranges = {0};
    double duration = measure_last_clip(avatar, path);
    for (int i = 0; i < FLOOR_SAMPLE_SECONDS; i++)
        time_ranges_add(&ranges, duration * i / FLOOR_SAMPLE_SECONDS, duration * i / FLOOR_SAMPLE_SECONDS + 1);
    for (size_t i = 0; i < wanted->count; i++)
        time_ranges_add(&ranges, wanted->items[i].from, wanted->items[i].to);
    limber_clip *clip = NULL;
    limber_error error;
    require(
        limber_avatar_read_clip_ranges(avatar, last_clip_of(avatar, path), ranges.items, ranges.count, &clip, &error),
        path, &error);
    free(ranges.items);
    return clip;
}

void sample_upright(const limber_clip *clip, double time, limber_pose *pose) {
    limber_clip_info info = {.size = sizeof info};
    limber_clip_get_info(clip, &info);
    limber_clip_sample(clip, time, pose);
    limber_pose_set_hips(pose, transform_point(info.to_upright, limber_pose_get_hips(pose)));
    limber_pose_set_rotation(pose, LIMBER_BONE_HIPS,
                             quat_mul(info.to_upright.rotation, limber_pose_get_rotation(pose, LIMBER_BONE_HIPS)));
}

static motion read_motion(const limber_avatar *avatar, const char *path, const time_ranges *wanted,
                          void (*sample)(const limber_clip *clip, double time, limber_pose *pose)) {
    limber_clip *clip = wanted ? read_parts(avatar, path, wanted) : read_last_clip(avatar, path);
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    motion read = motion_for(rig);
    limber_pose *pose = create_pose();
    for (uint32_t key = 0; key < limber_clip_get_key_count(clip); key++) {
        double time = limber_clip_get_key_time(clip, key);
        sample(clip, time, pose);
        motion_add_pose(&read, time - limber_clip_get_key_time(clip, 0), rig, pose);
    }
    limber_pose_destroy(pose);
    limber_clip_destroy(clip);
    return read;
}

motion motion_from_clip(const limber_avatar *avatar, const char *path, const time_ranges *wanted) {
    return read_motion(avatar, path, wanted, sample_upright);
}

motion motion_as_solved(const limber_avatar *avatar, const char *path, const time_ranges *wanted) {
    return read_motion(avatar, path, wanted, limber_clip_sample);
}

void motion_free(motion *motion) {
    free(motion->frames);
    free(motion->marks);
    motion->frames = NULL;
    motion->marks = NULL;
    motion->count = motion->mark_count = 0;
}

double motion_end(const motion *motion) {
    return motion->frames[motion->count - 1].time;
}

// The frames on each side of `time`, and how far it is from the first to the second, from 0 to 1.
static float bracket(const motion *motion, double time, const frame **before, const frame **after) {
    *before = motion->frames;
    *after = motion->frames + motion->count - 1;
    while (*after - *before > 1) {
        const frame *middle = *before + (*after - *before) / 2;
        *(middle->time <= time ? before : after) = middle;
    }
    double span = (*after)->time - (*before)->time;
    return span > 0 ? (float)fmin(fmax((time - (*before)->time) / span, 0), 1) : 0;
}

const frame *motion_nearest(const motion *motion, double time) {
    const frame *before = NULL, *after = NULL;
    return bracket(motion, time, &before, &after) < 0.5f ? before : after;
}

frame motion_between(const motion *motion, double time) {
    const frame *before = NULL, *after = NULL;
    float t = bracket(motion, time, &before, &after);
    frame between = {.time = time};
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        transform a = before->bones[bone], b = after->bones[bone];
        between.bones[bone] =
            (transform){vec3_lerp(a.position, b.position, t), limber_quat_slerp(a.rotation, b.rotation, t)};
    }
    return between;
}
