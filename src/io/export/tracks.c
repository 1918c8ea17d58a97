#include "io/export/tracks.h"

#include "base/error.h"
#include "base/memory.h"

// Differences below this share of a value's size are rounding.
static const float ROUNDING = 2e-6f;

limber_status lb_tracks_create(track_set *set, const armature *armature, const limber_allocator *allocator,
                               limber_error *error) {
    buffer empty = {.allocator = allocator};
    *set = (track_set){lb_allocate(allocator, 2 * (size_t)armature->node_count, sizeof *set->tracks), 0, empty};
    if (!set->tracks)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < armature->node_count; i++) {
        uint32_t node = (i + (uint32_t)armature->hips) % armature->node_count;
        for (gltf_shape shape = GLTF_VEC3; shape <= GLTF_VEC4; shape++)
            set->tracks[set->count++] = (node_track){.node = node, .shape = shape, .values = empty, .times = empty};
    }
    return LIMBER_OK;
}

node_track *lb_tracks_find(const track_set *set, const armature *armature, uint32_t node, gltf_shape shape) {
    size_t place = (node + armature->node_count - (uint32_t)armature->hips) % armature->node_count;
    return &set->tracks[2 * place + (shape == GLTF_VEC4)];
}

void lb_tracks_free(track_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        lb_buffer_free(&set->tracks[i].values);
        lb_buffer_free(&set->tracks[i].times);
    }
    lb_free(set->times.allocator, set->tracks);
    lb_buffer_free(&set->times);
}

// The track's part of `local`, with a rotation's sign following its last key.
static quat part_of(const node_track *track, transform local) {
    if (track->shape == GLTF_VEC3)
        return (quat){local.position.x, local.position.y, local.position.z, 0};
    quat rotation = quat_normalize(local.rotation);
    return track->values.size > 0 ? quat_align(rotation, track->last) : rotation;
}

static bool differs(quat a, quat b) {
    quat gap = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return quat_dot(gap, gap) > square(ROUNDING) * quat_dot(a, a);
}

// Tracks are most of a long file, so they grow by an eighth where other buffers double.
static void append_key(node_track *track, quat value) {
    buffer *to = &track->values;
    if (to->size + track_key_size(track) > to->capacity)
        lb_buffer_reserve(to, to->size + to->size / 8 + 4 * track_key_size(track));
    lb_buffer_append_floats(to, (const float[]){value.x, value.y, value.z, value.w}, track->shape);
    track->last = value;
}

// The hips have every key, so that the animation lasts as long as the motion.
static void add_key(node_track *track, const armature *armature, size_t frame) {
    quat value = part_of(track, armature->locals[track->node]);
    bool is_still = track->values.size == track_key_size(track) && (int32_t)track->node != armature->hips;
    if (is_still && !differs(track->last, value))
        return;
    for (size_t key = 1; is_still && key < frame; key++)
        append_key(track, track->last);
    append_key(track, value);
}

limber_status lb_tracks_add(track_set *set, const armature *armature, double time, limber_error *error) {
    size_t frame = set->times.size / sizeof(float);
    float stored = (float)time;
    if (frame > 0) // Two times that are one float are moved apart, because glTF's must rise.
        stored = maxf(stored, nextafterf(float_at(&set->times, frame - 1), INFINITY));
    lb_buffer_append_floats(&set->times, &stored, 1);
    for (node_track *track = set->tracks; track < set->tracks + set->count && !set->times.failed; track++) {
        add_key(track, armature, frame);
        set->times.failed = track->values.failed;
    }
    return set->times.failed ? FAIL_MEMORY(error) : LIMBER_OK;
}

bool lb_track_is_needed(const node_track *track, const armature *armature) {
    return track->is_required || (int32_t)track->node == armature->hips || track_key_count(track) > 1 ||
           differs(track->last, part_of(track, armature->nodes[track->node].rest));
}
