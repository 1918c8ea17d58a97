// Writing solved bones as JSON, a frame to a line.
#include "bones_json.h"

static void write_vector(FILE *out, const char *key, vec3 v) {
    fprintf(out, "\"%s\": [%.5f, %.5f, %.5f]", key, v.x, v.y, v.z);
}

static void write_transform(FILE *out, const char *key, transform pose) {
    quat q = pose.rotation;
    fprintf(out, "\"%s\": {", key);
    write_vector(out, "position", pose.position);
    fprintf(out, ", \"rotation\": [%.6f, %.6f, %.6f, %.6f]}", q.x, q.y, q.z, q.w);
}

void bones_json_write_frame(FILE *out, bool is_first, const limber_rig *rig, const frame *frame,
                            const limber_body_report *report) {
    if (is_first)
        fprintf(out, "{\"format\": \"%s\", \"version\": %d, \"frames\": [", BONES_JSON_FORMAT, BONES_JSON_VERSION);
    fprintf(out, "%s\n{\"time\": %.6f, \"bones\": {", is_first ? "" : ",", frame->time);
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        if (limber_rig_get_bone_node(rig, bone) == LIMBER_NONE)
            continue;
        fputs(bone == LIMBER_BONE_HIPS ? "" : ", ", out);
        write_transform(out, limber_bone_name(bone), frame->bones[bone]);
    }
    fputs("}, ", out);
    write_transform(out, "camera", report->camera);
    fputs(", \"wrist_offset\": {", out);
    write_vector(out, "left", report->wrist_offset[LIMBER_LEFT]);
    fputs(", ", out);
    write_vector(out, "right", report->wrist_offset[LIMBER_RIGHT]);
    fputs("}}", out);
}

void bones_json_write_end(FILE *out) {
    fputs("\n]}\n", out);
}
