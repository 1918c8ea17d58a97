#include "cli/solved.h"

#include <stdlib.h>

limber_vec3 vector_in_frame(const char *path, int frame, const char *const *keys) {
    char *json = read_file(path, NULL), *cursor = json;
    for (int line = 0; line <= frame && cursor; line++)
        cursor = strchr(cursor + 1, '\n');
    for (; *keys && cursor; keys++)
        cursor = strstr(cursor, *keys);
    cursor = cursor ? strchr(cursor, '[') : NULL;
    cr_assert_not_null(cursor, "%s has no such vector in frame %d", path, frame);
    float parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] = strtof(cursor + 1, &cursor);
    free(json);
    return (limber_vec3){parts[0], parts[1], parts[2]};
}

limber_quat solved_rotation(const char *path, double time, limber_bone bone) {
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    limber_pose *pose = NULL;
    cr_assert(limber_avatar_load_file(path, NULL, &avatar, NULL) == LIMBER_OK &&
              limber_avatar_read_clip(avatar, limber_avatar_get_clip_count(avatar) - 1, &clip, NULL) == LIMBER_OK &&
              limber_pose_create(NULL, &pose, NULL) == LIMBER_OK);
    limber_clip_sample(clip, time, pose);
    limber_quat rotation = limber_pose_get_rotation(pose, bone);
    limber_pose_destroy(pose);
    limber_clip_destroy(clip);
    limber_avatar_destroy(avatar);
    return rotation;
}

uint32_t count_keys(const char *path) {
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    limber_error error;
    cr_assert_eq(limber_avatar_load_file(path, NULL, &avatar, &error), LIMBER_OK, "%s", error.message);
    cr_assert_eq(limber_avatar_read_clip(avatar, limber_avatar_get_clip_count(avatar) - 1, &clip, NULL), LIMBER_OK);
    uint32_t count = limber_clip_get_key_count(clip);
    limber_clip_destroy(clip);
    limber_avatar_destroy(avatar);
    return count;
}
