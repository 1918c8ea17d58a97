// An avatar's animations: their names, and reading them as clips.
#include "io/avatar.h"

#include "animate/stage.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/number.h"
#include "io/text_file.h"

uint32_t limber_avatar_get_clip_count(const limber_avatar *avatar) {
    return avatar->kind == AVATAR_BVH ? avatar->bvh.has_frames : lb_json_count(gltf_part(&avatar->gltf, "animations"));
}

static const json *animation_at(const limber_avatar *avatar, uint32_t index) {
    return avatar->kind == AVATAR_BVH ? NULL : lb_json_at(gltf_part(&avatar->gltf, "animations"), index);
}

// ---- Names ----

static bool is_taken(const limber_avatar *avatar, uint32_t count, span name) {
    for (uint32_t i = 0; i < count; i++)
        if (span_is(name, avatar->clip_names[i]))
            return true;
    return false;
}

static bool name_clip(limber_avatar *avatar, uint32_t index) {
    const char *given = lb_json_string(lb_json_get(animation_at(avatar, index), "name"));
    bool is_named = given && *given;
    buffer name = {.allocator = &avatar->allocator};
    lb_buffer_append_text(&name, is_named ? given : "Clip");
    for (; !name.failed && (!is_named || is_taken(avatar, index, span_of_buffer(&name))); is_named = true) {
        lb_buffer_append_byte(&name, ' ');
        lb_write_decimals(&name, index + 1.0, 0);
    }
    lb_buffer_append_byte(&name, '\0');
    avatar->clip_names[index] = name.bytes;
    return !name.failed;
}

limber_status lb_avatar_name_clips(limber_avatar *avatar, limber_error *error) {
    uint32_t count = limber_avatar_get_clip_count(avatar);
    avatar->clip_names = lb_allocate(&avatar->allocator, (size_t)count + 1, sizeof *avatar->clip_names);
    if (!avatar->clip_names)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++)
        if (!name_clip(avatar, i))
            return FAIL_MEMORY(error);
    return LIMBER_OK;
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

static limber_status fill_clip(const limber_avatar *avatar, uint32_t index, limber_clip *clip, limber_error *error) {
    if (avatar->kind == AVATAR_BVH)
        return lb_bvh_read_clip(&avatar->bvh, avatar->rig, &avatar->allocator, clip, error);
    limber_status status = lb_gltf_read_clip(&avatar->gltf, animation_at(avatar, index), &avatar->bones, avatar->rig,
                                             &avatar->allocator, clip, error);
    if (status == LIMBER_ERROR_FORMAT)
        lb_error_prefix(error, "animations[%u].", (unsigned)index);
    return status;
}

limber_status limber_avatar_read_clip(const limber_avatar *avatar, uint32_t index, limber_clip **clip,
                                      limber_error *error) {
    *clip = NULL;
    uint32_t count = limber_avatar_get_clip_count(avatar);
    if (count == 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the file has no animation");
    if (index >= count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no animation %u; the file's last is %u", (unsigned)index,
                    (unsigned)count - 1);
    limber_clip *made = NULL;
    TRY(limber_clip_create(avatar->rig, &avatar->allocator, &made, error));
    limber_status status = fill_clip(avatar, index, made, error);
    if (status == LIMBER_OK)
        status = lb_stage_clip(made, avatar->rig, error);
    if (status == LIMBER_OK)
        *clip = made;
    else
        limber_clip_destroy(made);
    return status;
}
