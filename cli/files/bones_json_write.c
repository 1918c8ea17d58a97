// Writing solved bones as JSON, a frame to a line.
#include "files/bones_json.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/export_options.h"

#include <stdlib.h>

enum { HELD_KEYS = 4 }; // The curve between the middle two needs their neighbours.

// What a frame has besides its bones.
typedef struct extras {
    transform camera;
    vec3 wrist_offset[2];
} extras;

typedef struct held_key {
    double time;
    limber_pose *pose;
    extras extras;
} held_key;

struct bones_json_writer {
    FILE *out;
    const limber_rig *rig;
    limber_writer_options options;
    size_t written;

    // For resampling.
    held_key keys[HELD_KEYS]; // The newest is last.
    size_t key_count;
    limber_pose *sampled;
};

static void write_vector(FILE *out, const char *key, vec3 v) {
    fprintf(out, "\"%s\": [%.5f, %.5f, %.5f]", key, v.x, v.y, v.z);
}

static void write_transform(FILE *out, const char *key, transform pose) {
    quat q = pose.rotation;
    fprintf(out, "\"%s\": {", key);
    write_vector(out, "position", pose.position);
    fprintf(out, ", \"rotation\": [%.6f, %.6f, %.6f, %.6f]}", q.x, q.y, q.z, q.w);
}

static void write_frame(bones_json_writer *writer, const frame *frame, extras extras) {
    FILE *out = writer->out;
    fprintf(out, "%s\n{\"time\": %.6f, \"bones\": {", writer->written++ == 0 ? "" : ",", frame->time);
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        if (limber_rig_get_bone_node(writer->rig, bone) == LIMBER_NONE)
            continue;
        fputs(bone == LIMBER_BONE_HIPS ? "" : ", ", out);
        write_transform(out, limber_bone_name(bone), frame->bones[bone]);
    }
    fputs("}, ", out);
    write_transform(out, "camera", extras.camera);
    fputs(", \"wrist_offset\": {", out);
    write_vector(out, "left", extras.wrist_offset[LIMBER_LEFT]);
    fputs(", ", out);
    write_vector(out, "right", extras.wrist_offset[LIMBER_RIGHT]);
    fputs("}}", out);
}

// ---- Resampling ----

static extras extras_at(const bones_json_writer *writer, double time) {
    const held_key *a = writer->keys + HELD_KEYS - writer->key_count, *last = &writer->keys[HELD_KEYS - 1];
    while (a < last && a[1].time <= time)
        a++;
    if (a == last)
        return a->extras;
    extras from = a->extras, to = a[1].extras;
    float t = (float)((time - a->time) / (a[1].time - a->time));
    return (extras){{vec3_lerp(from.camera.position, to.camera.position, t),
                     limber_quat_slerp(from.camera.rotation, to.camera.rotation, t)},
                    {vec3_lerp(from.wrist_offset[0], to.wrist_offset[0], t),
                     vec3_lerp(from.wrist_offset[1], to.wrist_offset[1], t)}};
}

static limber_clip *clip_of_keys(const bones_json_writer *writer) {
    limber_clip *clip = NULL;
    limber_error error;
    require(limber_clip_create(writer->rig, NULL, &clip, &error), NULL, &error);
    for (size_t i = HELD_KEYS - writer->key_count; i < HELD_KEYS; i++)
        require(limber_clip_add_key(clip, writer->keys[i].time, writer->keys[i].pose, &error), NULL, &error);
    return clip;
}

static void resample_until(bones_json_writer *writer, double end) {
    limber_clip *clip = NULL;
    for (;;) {
        frame made = {.time = writer->options.from + (double)writer->written / writer->options.frame_rate};
        if (made.time > fmin(end, writer->options.to + TIME_SLACK))
            break;
        clip = clip ? clip : clip_of_keys(writer);
        limber_clip_sample_smooth(clip, made.time, writer->sampled);
        limber_rig_locate_bones(writer->rig, writer->sampled, made.bones, BODY_BONES);
        write_frame(writer, &made, extras_at(writer, made.time));
    }
    limber_clip_destroy(clip);
}

// ---- The file ----

bones_json_writer *bones_json_begin(FILE *out, const limber_rig *rig, const limber_writer_options *options) {
    bones_json_writer *writer = allocate(1, sizeof *writer);
    *writer = (bones_json_writer){.out = out, .rig = rig, .options = *options, .sampled = create_pose()};
    for (size_t i = 0; i < HELD_KEYS; i++)
        writer->keys[i].pose = create_pose();
    fprintf(out, "{\"format\": \"%s\", \"version\": %d, \"frames\": [", BONES_JSON_FORMAT, BONES_JSON_VERSION);
    return writer;
}

void bones_json_add(bones_json_writer *writer, const frame *frame, const limber_pose *pose,
                    const limber_body_report *report) {
    extras extras = {report->camera, {report->wrist_offset[LIMBER_LEFT], report->wrist_offset[LIMBER_RIGHT]}};
    if (writer->options.frame_rate == 0) {
        if (frame->time >= writer->options.from - TIME_SLACK && frame->time <= writer->options.to + TIME_SLACK)
            write_frame(writer, frame, extras);
        return;
    }
    limber_pose *reused = writer->keys[0].pose;
    for (size_t i = 1; i < HELD_KEYS; i++)
        writer->keys[i - 1] = writer->keys[i];
    limber_pose_copy(reused, pose);
    writer->keys[HELD_KEYS - 1] = (held_key){frame->time, reused, extras};
    writer->key_count += writer->key_count < HELD_KEYS;
    if (writer->key_count > 1)
        resample_until(writer, writer->keys[HELD_KEYS - 2].time);
}

bool bones_json_finish(bones_json_writer *writer) {
    if (writer->key_count > 0)
        resample_until(writer, writer->keys[HELD_KEYS - 1].time + TIME_SLACK);
    fputs("\n]}\n", writer->out);
    bool has_frames = writer->written > 0;
    for (size_t i = 0; i < HELD_KEYS; i++)
        limber_pose_destroy(writer->keys[i].pose);
    limber_pose_destroy(writer->sampled);
    free(writer);
    return has_frames;
}
