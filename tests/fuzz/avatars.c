// Avatar files: their rigs and clips are used, and what is written for them must load again.
#include "fuzz/fuzz.h"

#include "rig/pose.h"

enum { MOST_CLIPS = 3 };

// Any file that a glTF names holds the glTF itself.
static int32_t resolve(void *context, const char *path, const void **bytes, size_t *count) {
    CHECK(path[0] != '/' && !strchr(path, '\\') && !strchr(path, ':'));
    CHECK(strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
    const span *data = context;
    *bytes = data->bytes;
    *count = data->size;
    return path[0] == 'x' ? -1 : 0;
}

static void check_clip(const limber_rig *rig, const limber_clip *clip) {
    uint32_t count = limber_clip_get_key_count(clip);
    CHECK(count > 0);
    double start = limber_clip_get_key_time(clip, 0), end = limber_clip_get_key_time(clip, count - 1);
    CHECK(isfinite(start) && isfinite(end) && (count == 1 || start < end));
    for (int i = 0; i <= 2; i++) {
        limber_pose pose;
        limber_clip_sample(clip, start + (end - start) * i / 2, &pose);
        check_pose(rig, &pose);
    }
}

static bool add_motion(limber_writer *writer, const limber_pose *pose, const limber_clip *clip) {
    if (clip)
        return ACCEPTS(limber_writer_add_clip(writer, "a \"clip\"", clip, &why));
    return ACCEPTS(limber_writer_add(writer, 0, pose, &why)) && ACCEPTS(limber_writer_add(writer, 0.1, pose, &why));
}

// Writes the clip, or if that is NULL the pose.
static void write_and_load(const limber_avatar *avatar, limber_format format, const limber_pose *pose,
                           const limber_clip *clip) {
    buffer file = empty_buffer();
    limber_stream_out stream = stream_into(&file);
    limber_writer *writer = NULL;
    limber_avatar *again = NULL;
    if (ACCEPTS(limber_writer_create(avatar, format, &stream, &writer, &why)) && add_motion(writer, pose, clip) &&
        ACCEPTS(limber_writer_finish(writer, &why)) &&
        !ACCEPTS(limber_avatar_load(file.bytes, file.size, NULL, NULL, &again, &why)) &&
        why.status != LIMBER_ERROR_RIG) // A BVH has no bone table, so a strange skeleton may not be found again.
        fail(__FILE__, __LINE__, why.message);
    limber_avatar_destroy(again);
    limber_writer_destroy(writer);
    lb_buffer_free(&file);
}

static void use_clip(const limber_avatar *avatar, uint32_t index, size_t choice) {
    limber_clip *clip = NULL, *retargeted = NULL;
    CHECK(limber_avatar_get_clip_name(avatar, index)[0] != '\0');
    if (!ACCEPTS(limber_avatar_read_clip(avatar, index, &clip, &why)))
        return;
    check_clip(limber_avatar_get_rig(avatar), clip);
    const limber_rig *rig = choice % 2 ? mannequin() : limber_avatar_get_rig(avatar);
    limber_retarget_options options = {sizeof options, (int32_t)(choice / 2 % 3), (int32_t)(choice / 6 % 2), 1, NULL};
    if (ACCEPTS(limber_clip_retarget(clip, rig, &options, &retargeted, &why))) {
        check_clip(rig, retargeted);
        if (rig != mannequin())
            write_and_load(avatar, (limber_format)(choice / 12 % 3), NULL, retargeted);
    }
    limber_clip_destroy(retargeted);
    limber_clip_destroy(clip);
}

static void use_avatar(span data) {
    limber_avatar *avatar = NULL;
    if (!ACCEPTS(limber_avatar_load(data.bytes, data.size, &(limber_resolver){resolve, &data}, NULL, &avatar, &why)))
        return;
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    for (uint32_t i = 0; i < limber_avatar_get_clip_count(avatar) && i < MOST_CLIPS; i++)
        use_clip(avatar, i, data.size + i);

    limber_body *body = NULL;
    MUST(limber_body_create(rig, NULL, &body, &why));
    for (int frame = 400; frame < 402; frame++) {
        limber_input input = dancer_input(frame, 3);
        MUST(limber_body_update(body, &input, &why));
    }
    check_body(rig, body);
    write_and_load(avatar, (limber_format)(data.size % 3), limber_body_get_pose(body), NULL);
    limber_body_destroy(body);
    limber_avatar_destroy(avatar);
}

static bool is_glb(span data) {
    return span_starts_with(data, "glTF") && data.size >= 12;
}

// A GLB also runs with its stated length put right, since most changes spoil that.
void fuzz_gltf(span data) {
    use_avatar(data);
    if (is_glb(data) && load_unsigned(data.bytes + 8, 4) != data.size) {
        buffer mended = empty_buffer();
        lb_buffer_append(&mended, data);
        store_unsigned(mended.bytes + 8, (uint32_t)data.size, 4);
        use_avatar(span_of_buffer(&mended));
        lb_buffer_free(&mended);
    }
}

// The kind is told from the content, so only the seeds differ.
void fuzz_bvh(span data) {
    use_avatar(data);
}
