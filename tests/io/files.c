#include "io/files.h"

#include <stdlib.h>

enum { SIP_BYTES = 7, JSON_START = 20, ROUND_TRIP_FRAMES = 24 };

static int64_t read_a_little(void *context, void *bytes, size_t capacity) {
    span *rest = context;
    size_t count = rest->size < SIP_BYTES ? rest->size : SIP_BYTES;
    count = count < capacity ? count : capacity;
    memcpy(bytes, rest->bytes, count);
    *rest = span_after(*rest, count);
    return (int64_t)count;
}

limber_stream_in stream_from(span *rest) {
    return (limber_stream_in){read_a_little, rest};
}

static int32_t keep(void *context, const void *bytes, size_t count) {
    lb_buffer_append(context, (span){bytes, count});
    return 0;
}

limber_stream_out stream_into(buffer *to) {
    return (limber_stream_out){keep, to};
}

limber_avatar *load_bytes(span bytes) {
    limber_avatar *avatar = NULL;
    assert_ok(limber_avatar_load(bytes.bytes, bytes.size, NULL, NULL, &avatar, &error));
    return avatar;
}

limber_avatar *load_text(const char *text) {
    return load_bytes(span_of_text(text));
}

limber_clip *last_clip(const limber_avatar *avatar) {
    limber_clip *clip = NULL;
    assert_ok(limber_avatar_read_clip(avatar, limber_avatar_get_clip_count(avatar) - 1, &clip, &error));
    return clip;
}

limber_rig_info info_of(const limber_avatar *avatar) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(limber_avatar_get_rig(avatar), &info);
    return info;
}

const char *refusal_of(const char *text) {
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    limber_error error = {0};
    limber_status status = limber_avatar_load(text, strlen(text), NULL, NULL, &avatar, &error);
    if (status == LIMBER_OK)
        status = limber_avatar_read_clip(avatar, 0, &clip, &error);
    cr_assert_neq(status, LIMBER_OK);
    cr_assert_eq(error.status, status);
    limber_avatar_destroy(avatar);
    return text_of("%s", error.message);
}

vec3 place_of(const limber_avatar *avatar, const limber_pose *pose, limber_bone bone) {
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(limber_avatar_get_rig(avatar), pose, joints);
    return joints[bone];
}

vec3 place_in_clip(const limber_avatar *avatar, double time, limber_bone bone) {
    limber_clip *clip = last_clip(avatar);
    limber_pose pose;
    limber_clip_sample(clip, time, &pose);
    limber_clip_destroy(clip);
    return place_of(avatar, &pose, bone);
}

limber_pose dance(const limber_avatar *avatar, double time) {
    float t = (float)time;
    dice dice = {7};
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.hips = (vec3){t, 0.9f + 0.1f * sinf(t), -2};
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        float angle = bone == LIMBER_BONE_HIPS ? 4 * t : 1.7f * sinf(3 * t + (float)bone);
        vec3 axis = roll_direction(&dice);
        if (limber_rig_get_bone_node(limber_avatar_get_rig(avatar), bone) != LIMBER_NONE)
            pose.rotation[bone] = quat_about(axis, angle);
    }
    return pose;
}

// The dance, unless there is a `still` pose.
static buffer write_frames(const limber_avatar *avatar, limber_format format, const double *times, size_t count,
                           const limber_pose *still) {
    buffer file = scratch();
    limber_stream_out stream = stream_into(&file);
    limber_writer *writer = NULL;
    assert_ok(limber_writer_create(avatar, format, &stream, &writer, &error));
    for (size_t i = 0; i < count; i++) {
        limber_pose pose = still ? *still : dance(avatar, times[i]);
        assert_ok(limber_writer_add(writer, times[i], &pose, &error));
    }
    assert_ok(limber_writer_finish(writer, &error));
    limber_writer_destroy(writer);
    return file;
}

buffer write_dance(const limber_avatar *avatar, limber_format format, const double *times, size_t count) {
    return write_frames(avatar, format, times, count, NULL);
}

buffer write_still(const limber_avatar *avatar, limber_format format, const limber_pose *pose) {
    return write_frames(avatar, format, (const double[]){0, 1}, 2, pose);
}

static double worst_joint(const limber_avatar *one, const limber_pose *pose, const limber_avatar *other,
                          const limber_pose *other_pose) {
    vec3 wanted[LIMBER_BONE_COUNT];
    vec3 got[LIMBER_BONE_COUNT];
    place_joints(limber_avatar_get_rig(one), pose, wanted);
    place_joints(limber_avatar_get_rig(other), other_pose, got);
    double worst = 0;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        assert_below(distance(wanted[bone], got[bone]), INFINITY);
        worst = fmax(worst, distance(wanted[bone], got[bone]));
    }
    return worst;
}

double round_trip_error(const limber_avatar *avatar, limber_format format) {
    double times[ROUND_TRIP_FRAMES];
    for (int i = 0; i < ROUND_TRIP_FRAMES; i++)
        times[i] = 3 + i / 10.0;
    buffer file = write_dance(avatar, format, times, ROUND_TRIP_FRAMES);
    limber_avatar *written = load_bytes(span_of_buffer(&file));
    limber_clip *clip = last_clip(written);
    uint32_t own_keys = 0; // The reader adds others between them, to follow a bone that is parented outside its limb.
    for (uint32_t key = 0; key < limber_clip_get_key_count(clip); key++)
        own_keys += fabs(remainder(limber_clip_get_key_time(clip, key), 0.1)) < 1e-5;
    cr_assert_eq(own_keys, ROUND_TRIP_FRAMES);
    double worst = 0;
    for (int i = 0; i < ROUND_TRIP_FRAMES; i++) {
        limber_pose wanted = dance(avatar, times[i]);
        limber_pose got;
        limber_clip_sample(clip, times[i] - times[0], &got);
        worst = fmax(worst, worst_joint(avatar, &wanted, written, &got));
    }
    limber_clip_destroy(clip);
    limber_avatar_destroy(written);
    return worst;
}

const json *json_of_glb(buffer glb) {
    cr_assert_eq(load_unsigned(glb.bytes + 8, 4), glb.size);
    span text = {glb.bytes + JSON_START, load_unsigned(glb.bytes + 12, 4)};
    json_document document;
    assert_ok(lb_json_parse(text, scratch().allocator, &document, &error));
    return document.root;
}

const json *find(const json *from, const char *path) {
    for (const char *step = path; *step; step += strspn(step, "/")) {
        int length = (int)strcspn(step, "/");
        bool is_index = from && from->type == JSON_ARRAY;
        from = is_index ? lb_json_at(from, strtoul(step, NULL, 10)) : lb_json_get(from, text_of("%.*s", length, step));
        step += length;
    }
    return from;
}

uint32_t whole_at(const json *from, const char *path) {
    uint32_t whole = 0;
    cr_assert(lb_json_index(find(from, path), UINT32_MAX, &whole), "there is no %s", path);
    return whole;
}

span view_in_glb(buffer glb, uint32_t view) {
    const json *object = lb_json_at(find(json_of_glb(glb), "bufferViews"), view);
    const char *binary = glb.bytes + JSON_START + load_unsigned(glb.bytes + 12, 4) + 8;
    cr_assert_eq(whole_at(object, "buffer"), 0);
    return (span){binary + whole_at(object, "byteOffset"), whole_at(object, "byteLength")};
}

float float_in_glb(buffer glb, uint32_t accessor, size_t index) {
    span view = view_in_glb(glb, whole_at(json_of_glb(glb), text_of("accessors/%u/bufferView", accessor)));
    cr_assert_lt(index * sizeof(float), view.size);
    return load_float(view.bytes + index * sizeof(float));
}
