// Keyframe reduction with a bound on the error. Each track is first thinned by itself. Errors then add up along a chain
// of nodes, so every frame is posed with and without the dropped keys, and keys are put back wherever a node strays.
#include "io/export/tracks.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"

#define HAND_LENGTH 0.1f // Of the eye height. It stands for the skin round a node, so that a chain's end is held too.
#define FIRST_SHARE 0.5f // Of the tolerance, which one track may use up in the first thinning.

// glTF asks for a slerp between keys, but Blender blends a quaternion's components. The bound holds for both.
typedef enum playback { AS_SOLVED, BY_SLERP, BY_COMPONENTS, PLAYBACK_COUNT } playback;

typedef struct thinned_track {
    const node_track *track;
    bool *is_kept;        // By frame. NULL for a track that holds still.
    float lever;          // The most metres that a unit of change in its value moves anything.
    size_t before, after; // The kept keys round the frame that was last played.
} thinned_track;

typedef struct posed_node {
    thinned_track tracks[2]; // Its translation and rotation. The node above a BVH's may have none.
    float scale;             // Metres in a unit of its own space, at most.
    float offset;            // Metres from its parent, at most.
    float reach;             // Metres along the longest chain below it.
    affine world[PLAYBACK_COUNT];
} posed_node;

typedef struct simplifier {
    const armature *armature;
    const buffer *times;
    size_t frame_count;
    float tolerance, skin; // Metres.
    posed_node *nodes;
    int32_t *order; // Parents before their children.
    uint32_t count;
    bool *is_unchecked; // By frame.
} simplifier;

// ---- One track ----

static quat value_at(const node_track *track, size_t key) {
    const buffer *values = &track->values;
    size_t at = key * track->shape;
    return (quat){float_at(values, at), float_at(values, at + 1), float_at(values, at + 2),
                  track->shape == GLTF_VEC4 ? float_at(values, at + 3) : 0};
}

static float gap_between(quat a, quat b) {
    return sqrtf(square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z) + square(a.w - b.w));
}

// What a player shows at `key`, if it has only `first` and `last`.
static quat blend(const node_track *track, const buffer *times, size_t first, size_t last, size_t key, playback way) {
    quat from = value_at(track, first), to = value_at(track, last);
    float t = (float_at(times, key) - float_at(times, first)) / (float_at(times, last) - float_at(times, first));
    if (track->shape == GLTF_VEC3)
        return (quat){lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t), 0};
    return way == BY_SLERP ? lb_slerp(from, to, t) : quat_mix(from, to, t);
}

static float stray_at(const node_track *track, const buffer *times, size_t first, size_t last, size_t key) {
    quat value = value_at(track, key);
    return maxf(gap_between(value, blend(track, times, first, last, key, BY_SLERP)),
                gap_between(value, blend(track, times, first, last, key, BY_COMPONENTS)));
}

static bool spans(const node_track *track, const buffer *times, size_t first, size_t last, float slack) {
    for (size_t key = first + 1; key < last; key++)
        if (!(stray_at(track, times, first, last, key) <= slack))
            return false;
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

// Finds the kept keys round a frame that is not one itself.
static void seek(thinned_track *own, size_t frame) {
    if (own->before < frame && frame < own->after)
        return;
    for (own->before = frame; !own->is_kept[own->before];)
        own->before--;
    for (own->after = frame; !own->is_kept[own->after];)
        own->after++;
}

static quat play(thinned_track *own, const buffer *times, size_t frame, playback way) {
    if (!own->is_kept || own->is_kept[frame] || way == AS_SOLVED)
        return value_at(own->track, own->is_kept ? frame : 0);
    seek(own, frame);
    return blend(own->track, times, own->before, own->after, frame, way);
}

// ---- The skeleton ----

static int32_t parent_of(const simplifier *job, int32_t node) {
    return job->armature->nodes[node].parent;
}

// Lists each node after its ancestors, and gives it its scale.
static void order_nodes(simplifier *job) {
    for (int32_t end = 0; end < (int32_t)job->armature->node_count; end++) {
        uint32_t depth = 0;
        for (int32_t at = end; at != LIMBER_NONE && job->nodes[at].scale == 0; at = parent_of(job, at))
            depth++;
        int32_t at = end;
        for (uint32_t i = depth; i > 0; i--, at = parent_of(job, at))
            job->order[job->count + i - 1] = at;
        for (; depth > 0; depth--) {
            int32_t node = job->order[job->count++], parent = parent_of(job, node);
            vec3 own = job->armature->nodes[node].scale;
            float above = parent == LIMBER_NONE ? job->armature->metres_per_unit : job->nodes[parent].scale;
            job->nodes[node].scale = maxf(above * maxf(fabsf(own.x), maxf(fabsf(own.y), fabsf(own.z))), TINY);
        }
    }
}

static void measure_levers(const simplifier *job) {
    for (uint32_t i = job->count; i-- > 0;) {
        int32_t parent = parent_of(job, job->order[i]);
        posed_node *node = &job->nodes[job->order[i]];
        const node_track *moves = node->tracks[0].track;
        node->tracks[0].lever = parent == LIMBER_NONE ? job->armature->metres_per_unit : job->nodes[parent].scale;
        for (size_t key = 0; moves && key < track_key_count(moves); key++)
            node->offset = maxf(node->offset, node->tracks[0].lever * gap_between(value_at(moves, key), (quat){0}));
        node->reach = maxf(node->reach, job->skin);
        // Two unit quaternions a distance d apart move a point at radius r by at most 2 d r.
        node->tracks[1].lever = 2 * node->reach;
        if (parent != LIMBER_NONE)
            job->nodes[parent].reach = maxf(job->nodes[parent].reach, node->reach + node->offset);
    }
}

static void pose_node(const simplifier *job, int32_t index, size_t frame, playback way) {
    posed_node *node = &job->nodes[index];
    const limber_node *rest = &job->armature->nodes[index];
    transform local = rest->rest;
    if (node->tracks[0].track) {
        quat place = play(&node->tracks[0], job->times, frame, way);
        local = (transform){{place.x, place.y, place.z}, play(&node->tracks[1], job->times, frame, way)};
    }
    affine own = affine_from(local, rest->scale);
    node->world[way] = rest->parent == LIMBER_NONE ? own : affine_mul(&job->nodes[rest->parent].world[way], &own);
}

// The most metres that the node's skin is from where it should be.
static float error_of(const simplifier *job, const posed_node *node, playback way) {
    const affine *wanted = &node->world[AS_SOLVED], *got = &node->world[way];
    const vec3 axes[] = {VEC3_RIGHT, VEC3_UP, VEC3_BACK};
    float squares = 0; // For a rotation, they sum to twice the square of the farthest move of a unit vector.
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        squares += square(vec3_distance(affine_vector(wanted, axes[i]), affine_vector(got, axes[i])));
    float shift = vec3_distance(affine_point(wanted, VEC3_ZERO), affine_point(got, VEC3_ZERO));
    return job->armature->metres_per_unit * (shift + sqrtf(squares / 2) * job->skin / node->scale);
}

// The first node that strays too far at this frame, or LIMBER_NONE.
static int32_t find_stray_node(const simplifier *job, size_t frame) {
    for (const int32_t *index = job->order; index < job->order + job->count; index++) {
        for (playback way = AS_SOLVED; way < PLAYBACK_COUNT; way++)
            pose_node(job, *index, frame, way);
        const posed_node *node = &job->nodes[*index];
        if (maxf(error_of(job, node, BY_SLERP), error_of(job, node, BY_COMPONENTS)) > job->tolerance)
            return *index;
    }
    return LIMBER_NONE;
}

// Puts back the frame's key in the track that does most to move this node. False if they all have it.
static bool restore_key(const simplifier *job, int32_t node, size_t frame) {
    thinned_track *culprit = NULL;
    float worst = -1;
    for (; node != LIMBER_NONE; node = parent_of(job, node)) {
        for (thinned_track *own = job->nodes[node].tracks; own < job->nodes[node].tracks + 2; own++) {
            if (!own->is_kept || own->is_kept[frame])
                continue;
            float error = own->lever * stray_at(own->track, job->times, own->before, own->after, frame);
            culprit = error > worst ? own : culprit;
            worst = maxf(worst, error);
        }
    }
    if (!culprit)
        return false;
    memset(job->is_unchecked + culprit->before, true, culprit->after - culprit->before);
    culprit->is_kept[frame] = true;
    culprit->before = frame;
    return true;
}

// A restored key changes the frames round it, so those are checked again.
static void restore_keys(const simplifier *job) {
    memset(job->is_unchecked, true, job->frame_count);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t frame = 0; frame < job->frame_count; frame++) {
            int32_t node = LIMBER_NONE;
            while (job->is_unchecked[frame] && (node = find_stray_node(job, frame)) != LIMBER_NONE &&
                   restore_key(job, node, frame))
                has_changed = true;
            job->is_unchecked[frame] = false;
        }
    }
}

// ---- The whole ----

static bool thin_track(const simplifier *job, const node_track *track) {
    thinned_track *own = &job->nodes[track->node].tracks[track->shape == GLTF_VEC4];
    if (track_key_count(track) <= 1)
        return true;
    own->is_kept = lb_allocate(job->times->allocator, job->frame_count, sizeof *own->is_kept);
    size_t kept = 0;
    float slack = FIRST_SHARE * job->tolerance / own->lever;
    for (size_t key = 0; own->is_kept && key < job->frame_count; key = next_kept(track, job->times, key, slack)) {
        own->is_kept[key] = true;
        kept++;
    }
    // A thinned track needs times of its own, so one that would not be smaller is left whole.
    if (own->is_kept && kept * (track_key_size(track) + sizeof(float)) >= track->values.size)
        memset(own->is_kept, true, job->frame_count);
    return own->is_kept != NULL;
}

// The kept keys move to the front, over ones that are done with.
static bool drop_keys(const simplifier *job, node_track *track) {
    const bool *is_kept = job->nodes[track->node].tracks[track->shape == GLTF_VEC4].is_kept;
    size_t size = track_key_size(track), kept = 0;
    for (size_t key = 0; is_kept && key < job->frame_count; key++) {
        if (is_kept[key]) {
            memmove(track->values.bytes + kept++ * size, track->values.bytes + key * size, size);
            lb_buffer_append_floats(&track->times, (const float[]){float_at(job->times, key)}, 1);
        }
    }
    track->values.size = is_kept ? kept * size : track->values.size;
    return !track->times.failed;
}

static bool simplify(simplifier *job, const track_set *set) {
    node_track *end = set->tracks + set->count;
    for (const node_track *track = set->tracks; track < end; track++)
        job->nodes[track->node].tracks[track->shape == GLTF_VEC4].track = track;
    order_nodes(job);
    measure_levers(job);
    for (const node_track *track = set->tracks; track < end; track++)
        if (!thin_track(job, track))
            return false;
    restore_keys(job);
    for (node_track *track = set->tracks; track < end; track++)
        if (!drop_keys(job, track))
            return false;
    return true;
}

limber_status lb_tracks_simplify(track_set *set, const armature *armature, float tolerance, limber_error *error) {
    const limber_allocator *allocator = set->times.allocator;
    size_t most_nodes = (size_t)armature->node_count + 1; // A BVH avatar's nodes have one more above them.
    simplifier job = {.armature = armature,
                      .times = &set->times,
                      .frame_count = set->times.size / sizeof(float),
                      .tolerance = tolerance,
                      .skin = HAND_LENGTH * lb_rig_rest_body(armature->rig)->eye_height,
                      .nodes = lb_allocate(allocator, most_nodes, sizeof *job.nodes),
                      .order = lb_allocate(allocator, most_nodes, sizeof *job.order)};
    job.is_unchecked = lb_allocate(allocator, job.frame_count, sizeof *job.is_unchecked);
    bool has_room = job.nodes && job.order && job.is_unchecked && simplify(&job, set);
    for (size_t i = 0; job.nodes && i < 2 * most_nodes; i++)
        lb_free(allocator, job.nodes[i / 2].tracks[i % 2].is_kept);
    lb_free(allocator, job.nodes);
    lb_free(allocator, job.order);
    lb_free(allocator, job.is_unchecked);
    return has_room ? LIMBER_OK : FAIL_MEMORY(error);
}
