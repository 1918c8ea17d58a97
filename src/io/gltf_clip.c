// Reads a glTF animation as canonical poses.
#include "io/gltf_channel.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct player {
    gltf_channel *channels;
    uint32_t channel_count;
    transform *locals;
} player;

static limber_status open_channels(const gltf *file, const json *animation, player *play, limber_error *error) {
    const json *channels = lb_json_get(animation, "channels");
    for (uint32_t i = 0; i < lb_json_count(channels); i++) {
        gltf_channel *channel = &play->channels[play->channel_count];
        limber_status status = lb_gltf_open_channel(file, animation, lb_json_at(channels, i), channel, error);
        if (status != LIMBER_OK && status != LIMBER_END) {
            lb_error_prefix(error, "channels[%u]: ", (unsigned)i);
            return status;
        }
        play->channel_count += status == LIMBER_OK;
    }
    return LIMBER_OK;
}

static double next_time(const player *play, double time) {
    double next = INFINITY;
    for (uint32_t i = 0; i < play->channel_count; i++)
        next = fmin(next, lb_gltf_next_sample_time(&play->channels[i], time));
    return next;
}

// An animation that moves no node is one key of the nodes' own pose.
static limber_status add_keys(player *play, const skeleton *bones, const limber_rig *rig, limber_clip *clip,
                              limber_error *error) {
    for (uint32_t i = 0; i < bones->count; i++)
        play->locals[i] = bones->nodes[i].rest;
    double time = play->channel_count > 0 ? next_time(play, -INFINITY) : 0;
    while (isfinite(time)) {
        for (gltf_channel *channel = play->channels; channel < play->channels + play->channel_count; channel++)
            lb_gltf_play_channel(channel, time, &play->locals[channel->node]);
        limber_pose pose;
        limber_rig_read_locals(rig, play->locals, bones->count, &pose);
        TRY(lb_clip_add_key(clip, time, &pose, error));
        time = next_time(play, time);
    }
    return LIMBER_OK;
}

limber_status lb_gltf_read_clip(const gltf *file, const json *animation, const skeleton *bones, const limber_rig *rig,
                                const limber_allocator *allocator, limber_clip *clip, limber_error *error) {
    player play = {0};
    play.channels = lb_allocate(allocator, lb_json_count(lb_json_get(animation, "channels")), sizeof *play.channels);
    play.locals = lb_allocate(allocator, bones->count, sizeof *play.locals);
    limber_status status =
        play.channels && play.locals ? open_channels(file, animation, &play, error) : FAIL_MEMORY(error);
    if (status == LIMBER_OK)
        status = add_keys(&play, bones, rig, clip, error);
    lb_free(allocator, play.channels);
    lb_free(allocator, play.locals);
    return status;
}
