#include "animate/layer.h"

#define SEAM_TIME 0.2 // Seconds before a loop's end in which it is brought round to its first pose.
// The upper layer keeps its aim while the two clips' hips differ by less than the first, and has none past the second.
#define AIM_KEPT (55 * DEGREES)
#define AIM_LOST (110 * DEGREES)

void lb_layer_clear(layer *layer) {
    memset(layer, 0, sizeof *layer);
    layer->count = 1;
    layer->tracks[0] = (track){.clip = LIMBER_NONE, .progress = 1};
    layer->finished = LIMBER_NONE;
}

// ---- Poses ----

static vec3 loop_travel(const limber_clip *clip) {
    return vec3_sub(clip->keys[clip->key_count - 1].root, clip->keys[0].root);
}

// Adds a growing share of the gap between the last pose and the first, which keeps the motion's own speed.
static void blend_loop_seam(const limber_clip *clip, double time, limber_pose *pose) {
    double width = clip_duration(clip) < 2 * SEAM_TIME ? clip_duration(clip) / 2 : SEAM_TIME;
    double left = clip_duration(clip) - time;
    if (left >= width)
        return;
    float share = smoothstep((float)(left / width), 1, 0);
    limber_pose last;
    lb_clip_get_key(clip, clip->key_count - 1, &last);
    vec3 gap = vec3_sub(clip->first.hips, last.hips);
    if (clip->root_motion == LIMBER_ROOT_MOTION_KEEP)
        gap = vec3_add(gap, loop_travel(clip));
    pose->hips = vec3_add_scaled(pose->hips, gap, share);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        if (!clip->tracks[bone].rotations)
            continue;
        quat turn = quat_relative(last.rotation[bone], clip->first.rotation[bone]);
        pose->rotation[bone] = quat_mul(pose->rotation[bone], quat_blend(QUAT_IDENTITY, turn, share));
    }
}

static void sample_track(const track *track, const limber_clip *clip, limber_pose *pose) {
    double time = clip_start(clip) + track->time;
    limber_clip_sample(clip, time, pose);
    if (track->ending == LIMBER_ENDING_LOOP && clip->key_count > 1)
        blend_loop_seam(clip, track->time, pose);
    if (clip->root_motion == LIMBER_ROOT_MOTION_KEEP && track->is_state)
        pose->hips = vec3_sub(pose->hips, lb_clip_root_at(clip, time));
    else if (clip->root_motion == LIMBER_ROOT_MOTION_KEEP)
        pose->hips = vec3_add_scaled(pose->hips, loop_travel(clip), (float)track->loops);
}

// A spine can make up for only so much difference between the two hips, so the aim is given up as the clip spins round
// or the body lies down.
static void keep_aim(limber_bone first, const limber_pose *under, limber_pose *pose) {
    quat own = QUAT_IDENTITY;
    quat carrier = QUAT_IDENTITY;
    for (limber_bone bone = LIMBER_BONE_HIPS; bone < first; bone++) {
        own = quat_mul(own, pose->rotation[bone]);
        carrier = quat_mul(carrier, under->rotation[bone]);
    }
    float share = smoothstep(quat_angle_between(carrier, own), AIM_LOST, AIM_KEPT);
    quat turn = quat_blend(QUAT_IDENTITY, quat_relative(carrier, own), share);
    pose->rotation[first] = quat_mul(turn, pose->rotation[first]);
}

static void pose_track(const layer *layer, const track *track, const limber_bank *bank, const limber_pose *under,
                       limber_pose *pose) {
    if (track->clip == FROZEN_CLIP)
        *pose = layer->frozen;
    else if (track->clip == LIMBER_NONE)
        *pose = *under;
    else
        sample_track(track, bank->entries[track->clip].clip, pose);
    if (track->bones == ALL_BONES)
        return;
    if (track->aimed_bone != LIMBER_BONE_HIPS)
        keep_aim(track->aimed_bone, under, pose);
    pose->hips = under->hips;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (!(track->bones >> (uint32_t)bone & 1U))
            pose->rotation[bone] = under->rotation[bone];
}

static void fade_in(limber_pose *pose, const limber_pose *over, float weight, quat blend_rotation[LIMBER_BONE_COUNT]) {
    pose->hips = vec3_lerp(pose->hips, over->hips, weight);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        quat from = pose->rotation[bone];
        quat to = over->rotation[bone];
        if (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w)
            continue; // A bone that neither drives stays exact.
        blend_rotation[bone] = quat_align(quat_relative(from, to), blend_rotation[bone]);
        pose->rotation[bone] = quat_mul(from, quat_mix(QUAT_IDENTITY, blend_rotation[bone], weight));
    }
}

static void blend_tracks(layer *layer, int32_t count, const limber_bank *bank, const limber_pose *under,
                         limber_pose *pose) {
    pose_track(layer, &layer->tracks[0], bank, under, pose);
    for (int32_t i = 1; i < count; i++) {
        limber_pose over;
        pose_track(layer, &layer->tracks[i], bank, under, &over);
        fade_in(pose, &over, track_weight(&layer->tracks[i]), layer->blend_rotation[i]);
    }
}

void lb_layer_blend(layer *layer, const limber_bank *bank, limber_pose *pose) {
    if (layer->count == 1 && layer->tracks[0].clip == LIMBER_NONE)
        return;
    limber_pose under = *pose;
    blend_tracks(layer, layer->count, bank, &under, pose);
}

// ---- The stack ----

static layer_content content_of(const layer *layer, int32_t count) {
    layer_content all = {0, 0};
    for (const track *own = layer->tracks; own < layer->tracks + count; own++) {
        layer_content its = {own->clip == LIMBER_NONE ? 0.0f : 1.0f, own->stride_speed > 0 ? 1.0f : 0.0f};
        its = own->clip == FROZEN_CLIP ? layer->frozen_content : its;
        all.clips = lerp(all.clips, its.clips, track_weight(own));
        all.strides = lerp(all.strides, its.strides, track_weight(own));
    }
    return all;
}

float lb_layer_clip_share(const layer *layer) {
    return content_of(layer, layer->count).clips;
}

float lb_layer_stride_share(const layer *layer) {
    return content_of(layer, layer->count).strides;
}

static void drop_lowest(layer *layer, int32_t count) {
    layer->count -= count;
    memmove(layer->tracks, layer->tracks + count, (size_t)layer->count * sizeof *layer->tracks);
    memmove(layer->blend_rotation, layer->blend_rotation + count, (size_t)layer->count * sizeof *layer->blend_rotation);
}

static void freeze_lowest_two(layer *layer, const limber_bank *bank, const limber_pose *under) {
    limber_pose both;
    blend_tracks(layer, 2, bank, under, &both);
    layer->frozen_content = content_of(layer, 2);
    layer->frozen = both;
    bone_mask bones = layer->tracks[0].bones | layer->tracks[1].bones;
    drop_lowest(layer, 1);
    layer->tracks[0] = (track){.clip = FROZEN_CLIP, .bones = bones, .progress = 1};
}

void lb_layer_push(layer *layer, track track, const limber_bank *bank, const limber_pose *under) {
    if (layer->count == MOST_TRACKS)
        freeze_lowest_two(layer, bank, under);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        layer->blend_rotation[layer->count][bone] = QUAT_IDENTITY;
    layer->tracks[layer->count++] = track;
}

void lb_layer_fade(layer *layer, float seconds, float shares[MOST_TRACKS]) {
    int32_t hidden = 0;
    for (int32_t i = 1; i < layer->count; i++) {
        track *own = &layer->tracks[i];
        own->progress = own->fade > 0 ? minf(own->progress + seconds / own->fade, 1) : 1;
        hidden = own->progress == 1 ? i : hidden;
    }
    if (hidden > 0)
        drop_lowest(layer, hidden);
    float left = 1;
    for (int32_t i = layer->count - 1; i >= 0; i--) {
        shares[i] = left * track_weight(&layer->tracks[i]);
        left -= shares[i];
    }
}

// ---- Time ----

vec3 lb_layer_advance(layer *layer, track *track, const limber_bank *bank, double seconds) {
    const limber_clip *clip = bank->entries[track->clip].clip;
    double duration = clip_duration(clip);
    vec3 from = lb_clip_root_at(clip, clip_start(clip) + track->time);
    double loops = 0;
    track->time += seconds;
    if (track->ending == LIMBER_ENDING_LOOP && duration > 0) {
        loops = floor(track->time / duration);
        track->time -= loops * duration;
        track->loops += loops;
    } else if (track->speed < 0 ? track->time <= 0 : track->time >= duration) {
        track->time = track->speed < 0 ? 0 : duration;
        if (!track->has_finished && track->ending != LIMBER_ENDING_LOOP && track == top_track(layer))
            layer->finished = track->clip;
        track->has_finished = true;
    }
    if (clip->root_motion == LIMBER_ROOT_MOTION_KEEP && !track->is_state)
        return VEC3_ZERO;
    vec3 to = lb_clip_root_at(clip, clip_start(clip) + track->time);
    return vec3_add_scaled(vec3_sub(to, from), loop_travel(clip), (float)loops);
}
