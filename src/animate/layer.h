// A layer is a stack of tracks, each fading in over all those under it. A new track therefore changes nothing at
// first, however many fades it interrupts, and the ones under it are dropped once it is whole.
#ifndef LIMBER_ANIMATE_LAYER_H
#define LIMBER_ANIMATE_LAYER_H

#include "animate/bank.h"

enum { MOST_TRACKS = 4 };

// A track with LIMBER_NONE for its clip shows what lies under the layer, and one with this the layer's `frozen` pose.
#define FROZEN_CLIP (-2)

// Bit `bone` is set for each bone that a track drives.
typedef uint64_t bone_mask;
#define ALL_BONES (~(bone_mask)0)
_Static_assert(LIMBER_BONE_COUNT <= 64, "a bone_mask has a bit for each bone");

typedef struct track {
    int32_t clip;
    bone_mask bones;
    limber_bone aimed_bone; // It faces as in the clip, whatever lies under it. The hips for none.
    limber_ending ending;
    bool is_state; // It plays for the movement state, and so in place.
    bool has_finished;
    float speed;
    float stride_speed; // Metres a second at a speed of 1. Above 0, the track keeps step with the other such.
    double time;        // Since the clip's start.
    double loops;       // How many times a loop has come round, less the times backward.
    float fade;         // Seconds.
    float progress;     // Of the fade, from 0 to 1.
} track;

// How much of a pose is clips, and how much is those that keep step.
typedef struct layer_content {
    float clips, strides;
} layer_content;

typedef struct layer {
    int32_t count; // At least 1.
    track tracks[MOST_TRACKS];
    // Each track's turn from the pose under it, in the last update. A fade keeps to that way round when the two pass
    // half a turn apart.
    quat blend_rotation[MOST_TRACKS][LIMBER_BONE_COUNT];
    limber_pose frozen; // The oldest tracks of a stack that overflowed.
    layer_content frozen_content;
    int32_t finished; // In the last update.
} layer;

static inline track *top_track(layer *layer) {
    return &layer->tracks[layer->count - 1];
}

static inline float track_weight(const track *track) {
    return smoothstep(track->progress, 0, 1);
}

void lb_layer_clear(layer *layer);

// `under` is the pose that lies under the layer.
void lb_layer_push(layer *layer, track track, const limber_bank *bank, const limber_pose *under);

// Runs the fades on, and gives each remaining track's share of the layer.
void lb_layer_fade(layer *layer, float seconds, float shares[MOST_TRACKS]);

// Moves a track by `seconds` of its clip, and returns the root motion that this passes.
vec3 lb_layer_advance(layer *layer, track *track, const limber_bank *bank, double seconds);

// Lays the layer over `pose`.
void lb_layer_blend(layer *layer, const limber_bank *bank, limber_pose *pose);

// How much of the layer is clips, and how much is those that keep step. Both count what was frozen.
float lb_layer_clip_share(const layer *layer);
float lb_layer_stride_share(const layer *layer);

#endif
