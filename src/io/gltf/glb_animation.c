#include "io/gltf/glb_animation.h"

#include <stdio.h>

// The first `count` of these times.
static uint32_t add_times(glb_builder *glb, const buffer *times, uint32_t count) {
    float start = float_at(times, 0), end = float_at(times, count - 1);
    accessor_plan plan = {GLTF_SCALAR, GLTF_FLOAT, count, GLTF_NO_TARGET, &start, &end};
    return lb_glb_borrow_accessor(glb, &plan, times->bytes);
}

// Tracks with a key for each frame share their times, and so do those with one key.
static void write_samplers(glb_builder *glb, const track_set *set, const armature *armature) {
    uint32_t every_time = UINT32_MAX, first_time = UINT32_MAX;
    lb_json_begin_array(&glb->json, "samplers");
    for (const node_track *track = set->tracks; track < set->tracks + set->count; track++) {
        if (!lb_track_is_needed(track, armature))
            continue;
        accessor_plan plan = {.shape = track->shape, .component = GLTF_FLOAT, .count = track_key_count(track)};
        uint32_t own_times = UINT32_MAX;
        uint32_t *input = plan.count * sizeof(float) == set->times.size ? &every_time
                          : plan.count == 1                             ? &first_time
                                                                        : &own_times;
        if (*input == UINT32_MAX)
            *input = add_times(glb, input == &own_times ? &track->times : &set->times, plan.count);
        lb_json_begin_object(&glb->json, NULL);
        lb_json_put_whole(&glb->json, "input", *input);
        lb_json_put_whole(&glb->json, "output", lb_glb_borrow_accessor(glb, &plan, track->values.bytes));
        lb_json_put_string(&glb->json, "interpolation", "LINEAR");
        lb_json_end_object(&glb->json);
    }
    lb_json_end_array(&glb->json);
}

static void write_channels(buffer *to, const track_set *set, const armature *armature, bool *is_animated) {
    size_t sampler = 0;
    lb_json_begin_array(to, "channels");
    for (const node_track *track = set->tracks; track < set->tracks + set->count; track++) {
        if (!lb_track_is_needed(track, armature))
            continue;
        lb_json_begin_object(to, NULL);
        lb_json_put_whole(to, "sampler", sampler++);
        lb_json_begin_object(to, "target");
        lb_json_put_whole(to, "node", track->node);
        lb_json_put_string(to, "path", track->shape == GLTF_VEC4 ? "rotation" : "translation");
        lb_json_end_object(to);
        lb_json_end_object(to);
        if (is_animated)
            is_animated[track->node] = true;
    }
    lb_json_end_array(to);
}

static bool has_clip(const limber_avatar *avatar, const char *name) {
    for (char **own = avatar->clip_names; *own; own++)
        if (strcmp(*own, name) == 0)
            return true;
    return false;
}

static void require_track(const track_set *set, const armature *armature, const json *target) {
    const json *path = lb_json_get(target, "path");
    uint32_t node = 0;
    if (lb_json_index(lb_json_get(target, "node"), armature->node_count - armature->adds_root, &node) &&
        (lb_json_is(path, "rotation") || lb_json_is(path, "translation")))
        lb_tracks_find(set, armature, node, lb_json_is(path, "rotation") ? GLTF_VEC4 : GLTF_VEC3)->is_required = true;
}

// Blender leaves a bone as the last animation had it, unless the next has a key for it. So a new animation keys all
// that the avatar's own do.
static void require_animated_nodes(const motion *take) {
    const json *own = take->armature->plain ? NULL : gltf_part(&take->avatar->gltf, "animations");
    for (uint32_t i = 0; take->count > 0 && i < lb_json_count(own); i++) {
        const json *channels = lb_json_get(lb_json_at(own, i), "channels");
        for (uint32_t k = 0; k < lb_json_count(channels); k++)
            require_track(&take->animations[0].keys, take->armature, lb_json_get(lb_json_at(channels, k), "target"));
    }
    for (size_t i = 1; i < take->count; i++)
        for (size_t k = 0; k < take->animations[i].keys.count; k++)
            take->animations[i].keys.tracks[k].is_required = take->animations[0].keys.tracks[k].is_required;
}

void lb_glb_add_animations(glb_builder *glb, const motion *take, bool *is_animated) {
    require_animated_nodes(take);
    // Engines find a clip by its name, and the avatar may itself be an earlier output.
    char usual[32] = "Limber";
    for (unsigned number = 2; !take->armature->plain && has_clip(take->avatar, usual); number++)
        (void)snprintf(usual, sizeof usual, "Limber %u", number);
    for (size_t i = 0; i < take->count; i++) {
        const animation *own = &take->animations[i];
        lb_json_begin_object(&glb->json, NULL);
        lb_json_put_string(&glb->json, "name", own->name ? own->name : usual);
        write_samplers(glb, &own->keys, take->armature);
        write_channels(&glb->json, &own->keys, take->armature, is_animated);
        lb_json_end_object(&glb->json);
    }
}

limber_status lb_glb_finish_with_animation(glb_builder *glb, const motion *take, limber_error *error) {
    lb_json_begin_array(&glb->json, "animations");
    lb_glb_add_animations(glb, take, NULL);
    lb_json_end_array(&glb->json);
    return lb_glb_finish(glb, take->stream, error);
}
