// Reads a clip for the fitting scripts, on the canonical humanoid, so that any BVH that Limber reads will do.
#include "limber/limber.h"
#include "rig/rest_body.h"

// clips.py has its twin.
typedef struct clip_shape {
    vec3 offset[BODY_BONE_COUNT];
    float hips_height, ankle_height, frame_seconds;
} clip_shape;

static limber_status read_upright(const limber_avatar *avatar, limber_clip **upright, limber_error *error) {
    limber_retarget_options options;
    limber_retarget_options_init(&options, sizeof options);
    options.plants_feet = 0;
    limber_clip *clip = NULL;
    limber_status status = limber_avatar_read_clip(avatar, 0, &clip, error);
    if (status == LIMBER_OK)
        status = limber_clip_retarget(clip, limber_avatar_get_rig(avatar), &options, upright, error);
    limber_clip_destroy(clip);
    return status;
}

// Returns the clip's number of frames, or -1 with the cause in `error`.
LIMBER_API int32_t fit_open(const char *path, limber_clip **clip, clip_shape *shape, limber_error *error) {
    limber_avatar *avatar = NULL;
    if (limber_avatar_load_file(path, NULL, &avatar, error) || read_upright(avatar, clip, error)) {
        limber_avatar_destroy(avatar);
        return -1;
    }
    const rest_body *rest = lb_rig_rest_body(limber_avatar_get_rig(avatar));
    memcpy(shape->offset, rest->offset, sizeof shape->offset);
    shape->hips_height = rest->hips.y;
    shape->ankle_height = (rest->foot[LIMBER_LEFT].ankle.y + rest->foot[LIMBER_RIGHT].ankle.y) / 2;
    shape->frame_seconds = (float)(limber_clip_get_key_time(*clip, 1) - limber_clip_get_key_time(*clip, 0));
    limber_avatar_destroy(avatar);
    return (int32_t)limber_clip_get_key_count(*clip);
}

// Fills the hips' position and the body bones' local rotations for each frame, and destroys the clip.
LIMBER_API void fit_take_poses(limber_clip *clip, vec3 *hips, quat (*rotations)[BODY_BONE_COUNT]) {
    for (uint32_t i = 0; i < limber_clip_get_key_count(clip); i++) {
        limber_pose pose;
        limber_clip_sample(clip, limber_clip_get_key_time(clip, i), &pose);
        hips[i] = pose.hips;
        memcpy(rotations[i], pose.rotation, sizeof rotations[i]);
    }
    limber_clip_destroy(clip);
}
