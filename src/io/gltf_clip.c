// Reads a glTF animation as canonical poses.
#include "io/gltf_channel.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"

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

static limber_status open_channels(const gltf *file, const json *animation, player *play, limber_error *error) {
    const json *channels = lb_json_get(animation, "channels");
    for (uint32_t i = 0; i < lb_json_count(channels); i++) {
        gltf_channel *channel = &play->channels[play->channel_count];
        limber_status status = lb_gltf_open_channel(file, animation, lb_json_at(channels, i), channel, error);
        if (status != LIMBER_OK && status != LIMBER_END) {
            lb_error_prefix(error, "channels[%u]: ", (unsigned)i);
            return status;
        }
        if (status == LIMBER_OK && (*play->work_left -= channel->values.count) < 0)
            return FAIL_WORK(error);
        play->channel_count += status == LIMBER_OK && is_heeded(file, play->rig, channel);
    }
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
static limber_status add_keys_until(const player *play, double end, limber_clip *clip, limber_error *error) {
    double start = limber_clip_get_key_time(clip, UINT32_MAX);
    bool may_split = clip->key_count > 0 && end - start > SHORTEST_SPLIT;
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

// An animation that moves no node is one key of the nodes' own pose.
static limber_status add_keys(const player *play, const skeleton *bones, limber_clip *clip, limber_error *error) {
    for (uint32_t i = 0; i < bones->count; i++)
        play->locals[i] = bones->nodes[i].rest;
    double time = play->channel_count > 0 ? next_time(play, -INFINITY) : 0;
    while (isfinite(time)) {
        TRY(add_keys_until(play, time, clip, error));
        seek(play, time); // The next time follows from the one last played.
        time = next_time(play, time);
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

limber_status lb_gltf_read_clip(const gltf *file, const json *animation, const skeleton *bones, const limber_rig *rig,
                                double *work_left, limber_clip *clip, limber_error *error) {
    const limber_allocator *allocator = &clip->allocator;
    *work_left -= bones->count;
    player play = {
        .rig = rig, .node_count = bones->count, .work_left = work_left, .pose_work = work_of_pose(bones, rig)};
    play.channels = lb_allocate(allocator, lb_json_count(lb_json_get(animation, "channels")), sizeof *play.channels);
    play.locals = lb_allocate(allocator, bones->count, sizeof *play.locals);
    limber_status status =
        play.channels && play.locals ? open_channels(file, animation, &play, error) : FAIL_MEMORY(error);
    if (status == LIMBER_OK)
        status = add_keys(&play, bones, clip, error);
    lb_free(allocator, play.channels);
    lb_free(allocator, play.locals);
    return status;
}
