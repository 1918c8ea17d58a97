// Reads a glTF animation as canonical poses.
#include "io/gltf/channel.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"
#include "util/disk.h"

#define MOST_STRAY \
    (0.02f * DEGREES)       // Of a bone's blend from the animation, and of the hips' as a share of their height.
#define SHORTEST_SPLIT 1e-3 // Seconds. A shorter gap is a step.

enum { MOST_PARTS = 32 }; // Into which the gap between two of the channels' samples is split. A power of 2.

typedef struct player {
    const limber_rig *rig;
    uint32_t node_count;
    gltf_channel *channels;
    uint32_t channel_count;
    transform *locals;
    double *work_left;
    double pose_work; // What reading the nodes as a pose costs.
} player;

// VRM's players heed only a VRMA's bones, and move only its hips, whatever else an exporter has animated.
static bool is_heeded(const gltf *file, const limber_rig *rig, const gltf_channel *channel) {
    if (!lb_json_get(gltf_part(file, "extensions"), "VRMC_vrm_animation"))
        return true;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (limber_rig_get_bone_node(rig, bone) == (int32_t)channel->node)
            return bone == LIMBER_BONE_HIPS || channel->values.shape == GLTF_VEC4;
    return false;
}

// Finds the times of the animation's first and last keys. `play`, which may be NULL, is given its channels.
static limber_status open_channels(const gltf *file, const json *animation, const limber_rig *rig, player *play,
                                   limber_time_range *extent, limber_error *error) {
    *extent = (limber_time_range){INFINITY, -INFINITY};
    for (uint32_t i = 0; i < lb_json_count(lb_json_get(animation, "channels")); i++) {
        gltf_channel channel;
        limber_status status = lb_gltf_open_channel(file, animation, i, &channel, error);
        if (status == LIMBER_END || (status == LIMBER_OK && !is_heeded(file, rig, &channel)))
            continue;
        TRY(status);
        extent->from = fmin(extent->from, lb_gltf_key_time(&channel, 0));
        extent->to = fmax(extent->to, lb_gltf_key_time(&channel, channel.times.count - 1));
        if (play)
            play->channels[play->channel_count++] = channel;
    }
    return LIMBER_OK;
}

limber_status lb_gltf_measure_clip(const gltf *file, const json *animation, const limber_rig *rig, double *duration,
                                   limber_error *error) {
    limber_time_range extent;
    TRY(open_channels(file, animation, rig, NULL, &extent, error));
    *duration = fmax(extent.to - extent.from, 0);
    return LIMBER_OK;
}

static double next_time(const player *play, double time) {
    double next = INFINITY;
    for (uint32_t i = 0; i < play->channel_count; i++)
        next = fmin(next, lb_gltf_next_sample_time(&play->channels[i], time));
    return next;
}

static void seek(const player *play, double time) {
    for (gltf_channel *channel = play->channels; channel < play->channels + play->channel_count; channel++)
        lb_gltf_play_channel(channel, time, &play->locals[channel->node]);
}

static void pose_at(const player *play, double time, limber_pose *pose) {
    seek(play, time);
    *play->work_left -= play->channel_count + play->pose_work;
    limber_rig_read_locals(play->rig, play->locals, play->node_count, pose);
}

// Whether a blend from the clip's last key to `next` passes close enough to the animation. Two times are tried,
// because a curve may cross the blend at either.
static bool blend_follows(const player *play, const limber_clip *clip, double time, const limber_pose *next) {
    limber_pose last;
    lb_clip_get_key(clip, clip->key_count - 1, &last);
    double start = clip->keys[clip->key_count - 1].time;
    for (int third = 1; third <= 2; third++) {
        float t = (float)third / 3;
        limber_pose between;
        pose_at(play, start + (time - start) * t, &between);
        float slack = MOST_STRAY * clip->body.hips.y + 1e-6f * vec3_length(between.hips);
        if (vec3_distance(between.hips, vec3_lerp(last.hips, next->hips, t)) > slack)
            return false;
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
            quat blend = lb_slerp(last.rotation[bone], next->rotation[bone], t);
            if (vec3_length(quat_to_turn(quat_relative(blend, between.rotation[bone]))) > MOST_STRAY)
                return false;
        }
    }
    return true;
}

// Adds the key at `end`, after as many others as a curve needs, or the joint turn of several nodes that are one bone.
static limber_status add_keys_until(const player *play, double end, bool follows_on, limber_clip *clip,
                                    limber_error *error) {
    double start = limber_clip_get_key_time(clip, UINT32_MAX);
    bool may_split = follows_on && end - start > SHORTEST_SPLIT;
    for (uint32_t done = 0, step = MOST_PARTS; done < MOST_PARTS;) {
        double time = done + step == MOST_PARTS ? end : start + (end - start) * (done + step) / MOST_PARTS;
        limber_pose pose;
        pose_at(play, time, &pose);
        if (may_split && step > 1 && !blend_follows(play, clip, time, &pose)) {
            step /= 2;
            continue;
        }
        if (*play->work_left < 0)
            return FAIL_WORK(error);
        if (!(fabs(time) < LONGEST_CLIP) || !lb_pose_is_usable(&pose))
            return FAIL(error, LIMBER_ERROR_FORMAT, "channels: a time or a pose is too large to work with");
        TRY(lb_clip_add_key(clip, time, &pose, error));
        done += step;
        step = done & (0U - done); // The longest that keeps to the halves.
    }
    return LIMBER_OK;
}

// Takes each channel to `range`, and checks its keys there. `start` is the latest key that is not after the range's
// start, or else the first.
static limber_status enter_range(const player *play, limber_time_range range, double *start, limber_error *error) {
    for (gltf_channel *channel = play->channels; channel < play->channels + play->channel_count; channel++) {
        uint32_t first = lb_gltf_find_key(channel, range.from), last = lb_gltf_find_key(channel, range.to);
        last += last + 1 < channel->times.count;
        if ((*play->work_left -= (double)last - first + 1) < 0)
            return FAIL_WORK(error);
        TRY(lb_gltf_check_keys(channel, first, last, error));
        channel->next_key = first;
        double time = lb_gltf_key_time(channel, first);
        *start = time <= range.from ? fmax(*start, time) : *start;
    }
    return LIMBER_OK;
}

// The range is on the file's clock, as is `first_time`, that of the animation's first key.
static limber_status add_range(const player *play, limber_time_range range, double first_time, limber_clip *clip,
                               limber_error *error) {
    double time = first_time;
    TRY(enter_range(play, range, &time, error));
    if (clip->key_count == 0 || time > limber_clip_get_key_time(clip, UINT32_MAX))
        TRY(add_keys_until(play, time, false, clip, error));
    while ((time = limber_clip_get_key_time(clip, UINT32_MAX)) < range.to) {
        seek(play, time); // The next time follows from the one last played.
        time = next_time(play, time);
        if (!isfinite(time))
            break;
        TRY(add_keys_until(play, time, true, clip, error));
    }
    return LIMBER_OK;
}

// A bone may have to be found by a climb from its node to the root.
static double work_of_pose(const skeleton *bones, const limber_rig *rig) {
    double work = LIMBER_BONE_COUNT;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        for (int32_t at = limber_rig_get_bone_node(rig, bone); at != LIMBER_NONE; at = bones->nodes[at].parent)
            work += 0.125;
    return work;
}

// An animation that moves no node is one key of the nodes' own pose.
static limber_status add_keys(const gltf *file, const json *animation, player *play, time_ranges ranges,
                              limber_clip *clip, limber_error *error) {
    limber_time_range extent;
    TRY(open_channels(file, animation, play->rig, play, &extent, error));
    double start = play->channel_count > 0 ? extent.from : 0;
    for (const limber_time_range *range = ranges.items; range < ranges.items + ranges.count; range++) {
        TRY(add_range(play, (limber_time_range){start + range->from, start + range->to}, start, clip, error));
        lb_disk_release(file->mapped.bytes, file->mapped.size);
    }
    return LIMBER_OK;
}

limber_status lb_gltf_read_clip(const gltf *file, const json *animation, const skeleton *bones, const limber_rig *rig,
                                time_ranges ranges, double work_allowed, limber_clip *clip, limber_error *error) {
    const limber_allocator *allocator = &clip->allocator;
    double work_left = work_allowed - bones->count;
    player play = {
        .rig = rig, .node_count = bones->count, .work_left = &work_left, .pose_work = work_of_pose(bones, rig)};
    play.channels = lb_allocate(allocator, lb_json_count(lb_json_get(animation, "channels")), sizeof *play.channels);
    play.locals = lb_allocate(allocator, bones->count, sizeof *play.locals);
    for (uint32_t i = 0; play.locals && i < bones->count; i++)
        play.locals[i] = bones->nodes[i].rest;
    limber_status status =
        play.channels && play.locals ? add_keys(file, animation, &play, ranges, clip, error) : FAIL_MEMORY(error);
    lb_free(allocator, play.channels);
    lb_free(allocator, play.locals);
    return status;
}
