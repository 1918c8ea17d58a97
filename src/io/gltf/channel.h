// Plays one channel of a glTF animation.
#ifndef LIMBER_IO_GLTF_CHANNEL_H
#define LIMBER_IO_GLTF_CHANNEL_H

#include "io/gltf/gltf.h"

typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC } gltf_interpolation;

// A node's translation or rotation, as the shape of its values tells.
typedef struct gltf_channel {
    uint32_t index; // Among its animation's.
    uint32_t node;
    gltf_interpolation interpolation;
    gltf_accessor times, values;
    uint32_t next_key; // The first that is later than the time last played.
} gltf_channel;

// Returns LIMBER_END for a channel that drives something else, such as a scale or a morph. Of its keys, only the first
// and the last are checked.
limber_status lb_gltf_open_channel(const gltf *file, const json *animation, uint32_t index, gltf_channel *channel,
                                   limber_error *error);

double lb_gltf_key_time(const gltf_channel *channel, uint32_t key);

// The last key that is not after `time`, or else the first.
uint32_t lb_gltf_find_key(const gltf_channel *channel, double time);

// That the keys from `first` to `last` are finite, and that their times rise.
limber_status lb_gltf_check_keys(const gltf_channel *channel, uint32_t first, uint32_t last, limber_error *error);

// Sets the channel's part of `local`. It is quickest near the time last played.
void lb_gltf_play_channel(gltf_channel *channel, double time, transform *local);

// The first time after `time`, the last one played, at which the channel must be sampled for blends between the
// samples to follow it. Infinite after its last key.
double lb_gltf_next_sample_time(const gltf_channel *channel, double time);

#endif
