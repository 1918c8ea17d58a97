// An avatar's animations: their names, and reading them as clips.
#include "io/avatar/avatar.h"

#include "animate/bank.h"
#include "animate/clip_space.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/limits.h"
#include "util/number.h"

uint32_t limber_avatar_get_clip_count(const limber_avatar *avatar) {
    return avatar->kind == AVATAR_BVH ? avatar->bvh.has_frames : lb_json_count(gltf_part(&avatar->gltf, "animations"));
}

static const json *animation_at(const limber_avatar *avatar, uint32_t index) {
    return avatar->kind == AVATAR_BVH ? NULL : lb_json_at(gltf_part(&avatar->gltf, "animations"), index);
}

// ---- Names ----

// Sets the clip's key, and says whether an earlier clip has the same.
static bool is_taken(name_key *keys, uint32_t index, const char *name) {
    keys[index] = lb_name_key(name);
    for (uint32_t i = 0; i < index; i++)
        if (keys[i] == keys[index])
            return true;
    return false;
}

static bool name_clip(limber_avatar *avatar, uint32_t index, name_key *keys) {
    const char *given = lb_json_string(lb_json_get(animation_at(avatar, index), "name"));
    bool is_named = given && *given;
    buffer name = {.allocator = &avatar->allocator};
    lb_buffer_append_text(&name, is_named ? given : "Clip");
    lb_buffer_append_byte(&name, '\0');
    for (; !name.failed && (!is_named || is_taken(keys, index, name.bytes)); is_named = true) {
        name.bytes[name.size - 1] = ' ';
        lb_write_decimals(&name, index + 1.0, 0);
        lb_buffer_append_byte(&name, '\0');
    }
    avatar->clip_names[index] = name.bytes;
    return !name.failed;
}

limber_status lb_avatar_name_clips(limber_avatar *avatar, limber_error *error) {
    uint32_t count = limber_avatar_get_clip_count(avatar);
    avatar->clip_names = lb_allocate(&avatar->allocator, (size_t)count + 1, sizeof *avatar->clip_names);
    name_key *keys = lb_allocate(&avatar->allocator, count, sizeof *keys);
    bool has_room = avatar->clip_names && keys;
    for (uint32_t i = 0; i < count && has_room; i++)
        has_room = name_clip(avatar, i, keys);
    lb_free(&avatar->allocator, keys);
    return has_room ? LIMBER_OK : FAIL_MEMORY(error);
}

void lb_avatar_free_clip_names(limber_avatar *avatar) {
    for (char **name = avatar->clip_names; name && *name; name++)
        lb_free(&avatar->allocator, *name);
    lb_free(&avatar->allocator, avatar->clip_names);
}

const char *limber_avatar_get_clip_name(const limber_avatar *avatar, uint32_t index) {
    return index < limber_avatar_get_clip_count(avatar) ? avatar->clip_names[index] : NULL;
}

// ---- Clips ----

static double work_allowed(const limber_avatar *avatar) {
    return FREE_CLIP_WORK + CLIP_WORK_PER_BYTE * ((double)avatar->bytes.size + (double)avatar->gltf.resource_bytes);
}

static limber_status check_index(const limber_avatar *avatar, uint32_t index, limber_error *error) {
    uint32_t count = limber_avatar_get_clip_count(avatar);
    if (count == 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the file has no animation");
    if (index >= count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no animation %u; the file's last is %u", (unsigned)index,
                    (unsigned)count - 1);
    return LIMBER_OK;
}

static limber_status name_animation(limber_status status, uint32_t index, limber_error *error) {
    if (status == LIMBER_ERROR_FORMAT)
        lb_error_prefix(error, "animations[%u].", (unsigned)index);
    return status;
}

limber_status limber_avatar_measure_clip(const limber_avatar *avatar, uint32_t index, double *duration,
                                         limber_error *error) {
    *duration = 0;
    TRY(check_index(avatar, index, error));
    if (avatar->kind == AVATAR_BVH)
        return lb_bvh_measure_clip(&avatar->bvh, duration, error);
    limber_status status =
        lb_gltf_measure_clip(&avatar->gltf, animation_at(avatar, index), avatar->rig, duration, error);
    return name_animation(status, index, error);
}

static limber_status fill_clip(const limber_avatar *avatar, uint32_t index, time_ranges ranges, limber_clip *clip,
                               limber_error *error) {
    if (avatar->kind == AVATAR_BVH)
        return lb_bvh_read_clip(&avatar->bvh, avatar->rig, ranges, clip, error);
    limber_status status = lb_gltf_read_clip(&avatar->gltf, animation_at(avatar, index), &avatar->bones, avatar->rig,
                                             ranges, work_allowed(avatar), clip, error);
    return name_animation(status, index, error);
}

limber_status limber_avatar_read_clip_ranges(const limber_avatar *avatar, uint32_t index,
                                             const limber_time_range *ranges, size_t count, limber_clip **clip,
                                             limber_error *error) {
    *clip = NULL;
    TRY(check_index(avatar, index, error));
    if (!ranges || count == 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there are no ranges to read");
    for (size_t i = 0; i < count; i++)
        if (!(ranges[i].from <= ranges[i].to) || (i > 0 && ranges[i].from < ranges[i - 1].from))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "ranges[%zu] ends before it starts, or is out of order", i);
    limber_clip *made = NULL;
    TRY(limber_clip_create(avatar->rig, &avatar->allocator, &made, error));
    limber_status status = fill_clip(avatar, index, (time_ranges){ranges, count}, made, error);
    if (status == LIMBER_OK)
        status = lb_clip_space_detect(made, avatar->rig, avatar->kind == AVATAR_BVH, error);
    if (status == LIMBER_OK)
        *clip = made;
    else
        limber_clip_destroy(made);
    return status;
}

limber_status limber_avatar_read_clip(const limber_avatar *avatar, uint32_t index, limber_clip **clip,
                                      limber_error *error) {
    return limber_avatar_read_clip_ranges(avatar, index, &(limber_time_range){-INFINITY, INFINITY}, 1, clip, error);
}
