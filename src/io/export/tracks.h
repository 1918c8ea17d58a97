// An animation of an armature's nodes, gathered a frame at a time in the form that a GLB stores.
#ifndef LIMBER_IO_EXPORT_TRACKS_H
#define LIMBER_IO_EXPORT_TRACKS_H

#include "io/export/armature.h"

// A node's translation or rotation. A translation is handled as a quaternion with no w.
typedef struct node_track {
    uint32_t node;
    gltf_shape shape;
    bool is_required; // It is written even if it is the node's own transform.
    quat last;        // Or the first, for as long as it holds still.
    buffer values;    // Little-endian floats. It has one key until it moves, and then one for each frame.
    buffer times;     // Empty, unless keys were dropped.
} node_track;

typedef struct track_set {
    node_track *tracks; // Two for each node, from the hips on.
    size_t count;
    buffer times; // Of the frames, as floats.
} track_set;

// The set is to be freed even if this fails.
limber_status lb_tracks_create(track_set *set, const armature *armature, const limber_allocator *allocator,
                               limber_error *error);
void lb_tracks_free(track_set *set);

// Adds the armature's `locals` as a frame. Once memory has run out, it always fails.
limber_status lb_tracks_add(track_set *set, const armature *armature, double time, limber_error *error);

node_track *lb_tracks_find(const track_set *set, const armature *armature, uint32_t node, gltf_shape shape);

// Whether the node's own transform will not do in place of the track.
bool lb_track_is_needed(const node_track *track, const armature *armature);

// Drops keys, such that no node, nor any point within a hand's length of one, moves by over `tolerance` metres.
limber_status lb_tracks_simplify(track_set *set, const armature *armature, float tolerance, limber_error *error);

static inline size_t track_key_size(const node_track *track) {
    return track->shape * sizeof(float);
}

static inline uint32_t track_key_count(const node_track *track) {
    return (uint32_t)(track->values.size / track_key_size(track));
}

static inline float float_at(const buffer *floats, size_t index) {
    return load_float(floats->bytes + index * sizeof(float));
}

#endif
