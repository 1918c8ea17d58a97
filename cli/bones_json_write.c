// Writing solved bones as JSON, a frame to a line.
#include "bones_json.h"

void bones_json_write_frame(FILE *out, bool is_first, double time, const limber_rig *rig, const limber_pose *pose) {
    if (is_first)
        fprintf(out, "{\"format\": \"%s\", \"version\": %d, \"frames\": [", BONES_JSON_FORMAT, BONES_JSON_VERSION);
    fprintf(out, "%s\n{\"time\": %.6f, \"bones\": {", is_first ? "" : ",", time);

    transform bones[BODY_BONES];
    limber_rig_locate_bones(rig, pose, bones, BODY_BONES);
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        if (limber_rig_get_bone_node(rig, bone) == LIMBER_NONE)
            continue;
        vec3 p = bones[bone].position;
        quat q = bones[bone].rotation;
        fprintf(out, "%s\"%s\": {\"position\": [%.5f, %.5f, %.5f], \"rotation\": [%.6f, %.6f, %.6f, %.6f]}",
                bone == LIMBER_BONE_HIPS ? "" : ", ", limber_bone_name(bone), p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    }
    fputs("}}", out);
}

void bones_json_write_end(FILE *out) {
    fputs("\n]}\n", out);
}
