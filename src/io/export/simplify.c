// Keyframe reduction with a bound on the error. The errors of a chain's tracks add up at its end, so they share the
// tolerance equally, and a rotation's share is an angle at the length of the longest chain below it.
#include "io/export/tracks.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"

#define HAND_LENGTH 0.1f // Of the eye height. It stands for the skin round a node, so that a chain's end is held too.

typedef struct node_budget {
    float scale;     // Metres in a unit of its parent's space, at most.
    float offset;    // Metres from its parent, at most.
    float reach;     // Metres along the longest chain below it.
    uint32_t moving; // How many of its own tracks move,
    uint32_t shares; // and the most that do on any chain through it.
} node_budget;

static quat value_at(const node_track *track, size_t key) {
    const buffer *values = &track->values;
    size_t at = key * track->shape;
    return (quat){float_at(values, at), float_at(values, at + 1), float_at(values, at + 2),
                  track->shape == GLTF_VEC4 ? float_at(values, at + 3) : 0};
}

static float squared_gap(quat a, quat b) {
    return square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z) + square(a.w - b.w);
}

// ---- Sharing out the tolerance ----

static float scale_above(const armature *armature, uint32_t node) {
    float scale = armature->metres_per_unit;
    for (int32_t at = armature->nodes[node].parent; at != LIMBER_NONE; at = armature->nodes[at].parent) {
        vec3 own = armature->nodes[at].scale;
        scale *= maxf(fabsf(own.x), maxf(fabsf(own.y), fabsf(own.z)));
    }
    return scale;
}

static void measure_track(const node_track *track, const armature *armature, node_budget *own) {
    own->moving += track_key_count(track) > 1;
    if (track->shape == GLTF_VEC4)
        return;
    own->scale = scale_above(armature, track->node);
    for (size_t key = 0; key < track_key_count(track); key++)
        own->offset = maxf(own->offset, own->scale * sqrtf(squared_gap(value_at(track, key), (quat){0})));
}

static void measure_chain(const armature *armature, int32_t end, node_budget *budgets) {
    uint32_t shares = 0;
    for (int32_t at = end; at != LIMBER_NONE; at = armature->nodes[at].parent)
        shares += budgets[at].moving;
    float reach = HAND_LENGTH * lb_rig_rest_body(armature->rig)->eye_height;
    for (int32_t at = end; at != LIMBER_NONE; at = armature->nodes[at].parent) {
        budgets[at].shares = shares > budgets[at].shares ? shares : budgets[at].shares;
        budgets[at].reach = maxf(budgets[at].reach, reach);
        reach += budgets[at].offset;
    }
}

// ---- Dropping keys ----

// Whether a blend of two keys passes within `slack` of all those between. glTF asks for a slerp, but Blender blends a
// quaternion's components, so both are tried.
static bool spans(const node_track *track, const buffer *times, size_t first, size_t last, float slack) {
    quat from = value_at(track, first), to = value_at(track, last);
    float start = float_at(times, first), seconds = float_at(times, last) - start;
    for (size_t key = first + 1; key < last; key++) {
        float t = (float_at(times, key) - start) / seconds;
        quat value = value_at(track, key);
        float stray =
            track->shape == GLTF_VEC4
                ? maxf(squared_gap(value, lb_slerp(from, to, t)), squared_gap(value, quat_mix(from, to, t)))
                : squared_gap(value, (quat){lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t), 0});
        if (!(stray <= square(slack)))
            return false;
    }
    return true;
}

// The step doubles until a span fails, and is then halved, so that a long still stretch takes n log n.
static size_t next_kept(const node_track *track, const buffer *times, size_t first, float slack) {
    size_t last = first + 1;
    bool is_growing = true;
    for (size_t step = 1; step > 0; step = is_growing ? 2 * step : step / 2) {
        bool fits = last + step < track_key_count(track) && spans(track, times, first, last + step, slack);
        last += fits ? step : 0;
        is_growing = is_growing && fits;
    }
    return last;
}

// The kept keys move to the front, over ones that are done with.
static void drop_keys(node_track *track, const buffer *times, float slack) {
    size_t size = track_key_size(track), kept = 0;
    for (size_t key = 0; key < track_key_count(track); key = next_kept(track, times, key, slack)) {
        memmove(track->values.bytes + kept++ * size, track->values.bytes + key * size, size);
        lb_buffer_append_floats(&track->times, (const float[]){float_at(times, key)}, 1);
    }
    track->values.size = kept * size;
}

limber_status lb_tracks_simplify(track_set *set, const armature *armature, float tolerance, limber_error *error) {
    // A BVH avatar's nodes have one more above them.
    node_budget *budgets = lb_allocate(set->times.allocator, (size_t)armature->node_count + 1, sizeof *budgets);
    if (!budgets)
        return FAIL_MEMORY(error);
    for (const node_track *track = set->tracks; track < set->tracks + set->count; track++)
        measure_track(track, armature, &budgets[track->node]);
    for (uint32_t node = 0; node < armature->node_count; node++)
        measure_chain(armature, (int32_t)node, budgets);

    bool has_room = true;
    for (node_track *track = set->tracks; track < set->tracks + set->count; track++) {
        const node_budget *own = &budgets[track->node];
        // Two unit quaternions a distance d apart move a point at radius r by at most 2 d r.
        float lever = track->shape == GLTF_VEC4 ? 2 * own->reach : own->scale;
        if (track_key_count(track) > 1)
            drop_keys(track, &set->times, tolerance / ((float)own->shares * lever));
        has_room = has_room && !track->times.failed;
    }
    lb_free(set->times.allocator, budgets);
    return has_room ? LIMBER_OK : FAIL_MEMORY(error);
}
