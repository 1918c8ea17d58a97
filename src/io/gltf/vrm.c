#include "io/gltf/vrm.h"

#include "base/error.h"
#include "io/gltf/node_matrix.h"
#include "util/json_write.h"
#include "util/text_file.h"

// VRM 0.x names each of the thumb's first two joints as VRM 1.0 names the next.
static limber_bone find_old_bone(const char *name) {
    static const struct {
        const char *name;
        limber_bone bone;
    } thumbs[] = {
        {"leftThumbProximal", LIMBER_BONE_LEFT_THUMB_METACARPAL},
        {"leftThumbIntermediate", LIMBER_BONE_LEFT_THUMB_PROXIMAL},
        {"rightThumbProximal", LIMBER_BONE_RIGHT_THUMB_METACARPAL},
        {"rightThumbIntermediate", LIMBER_BONE_RIGHT_THUMB_PROXIMAL},
    };
    for (size_t i = 0; i < COUNT_OF(thumbs); i++)
        if (span_is(span_of_text(name), thumbs[i].name))
            return thumbs[i].bone;
    return limber_bone_find(name);
}

// `table` is VRM 0.x's array, or VRM 1.0's object, whose drafts still had the old thumbs.
static limber_status read_bones(const json *table, uint32_t node_count, vrm_humanoid *humanoid, limber_error *error) {
    bool has_old_names = table->type == JSON_ARRAY || lb_json_get(table, "leftThumbIntermediate") ||
                         lb_json_get(table, "rightThumbIntermediate");
    for (const json *entry = table->items; entry < table->items + table->count; entry++) {
        const char *name = entry->key ? entry->key : lb_json_string(lb_json_get(entry, "bone"));
        float stated = -1; // Exporters list a bone that they lack with no node, or with -1.
        lb_json_float(lb_json_get(entry, "node"), &stated);
        if (!name || stated == -1)
            continue;
        limber_bone bone = has_old_names ? find_old_bone(name) : limber_bone_find(name);
        if (bone == LIMBER_NONE || humanoid->bone_nodes[bone] != LIMBER_NONE)
            continue;
        uint32_t node = 0;
        if (!lb_json_index(lb_json_get(entry, "node"), node_count, &node))
            return FAIL(error, LIMBER_ERROR_FORMAT, "humanBones: the node of %s is not one of the file's %u",
                        limber_bone_name(bone), (unsigned)node_count);
        humanoid->bone_nodes[bone] = (int32_t)node;
    }
    return LIMBER_OK;
}

// VRM 0.x gives it left-handed, and from a bone that need not be the head.
static vec3 read_old_eye_offset(const json *first_person, const skeleton *bones, int32_t head) {
    const json *stated = lb_json_get(first_person, "firstPersonBoneOffset");
    vec3 offset = VEC3_ZERO;
    lb_json_float(lb_json_get(stated, "x"), &offset.x);
    lb_json_float(lb_json_get(stated, "y"), &offset.y);
    lb_json_float(lb_json_get(stated, "z"), &offset.z);
    offset.z = -offset.z;
    uint32_t from = 0;
    if (!lb_json_index(lb_json_get(first_person, "firstPersonBone"), bones->count, &from) || (int32_t)from == head ||
        vec3_length(offset) == 0)
        return offset;
    affine bone_world = node_world_matrix(bones->nodes, (int32_t)from);
    affine head_world = node_world_matrix(bones->nodes, head);
    affine bone_in_head = affine_relative(&head_world, &bone_world);
    return affine_point(&bone_in_head, offset);
}

static vec3 read_eye_offset(const json *extension, const skeleton *bones, int32_t head) {
    float v[3];
    if (lb_json_floats(lb_json_get(lb_json_get(extension, "lookAt"), "offsetFromHeadBone"), v, COUNT_OF(v)))
        return (vec3){v[0], v[1], v[2]};
    vec3 offset = read_old_eye_offset(lb_json_get(extension, "firstPerson"), bones, head);
    return vec3_is_finite(offset) ? offset : VEC3_ZERO;
}

limber_status lb_vrm_read_humanoid(const gltf *file, const skeleton *bones, vrm_humanoid *humanoid,
                                   limber_error *error) {
    static const char *const extension_names[] = {"VRMC_vrm", "VRMC_vrm_animation", "VRM"};
    *humanoid = (vrm_humanoid){0};
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        humanoid->bone_nodes[bone] = LIMBER_NONE;
    for (size_t i = 0; i < COUNT_OF(extension_names) && !humanoid->is_present; i++) {
        const json *extension = lb_json_get(gltf_part(file, "extensions"), extension_names[i]);
        const json *table = lb_json_get(lb_json_get(extension, "humanoid"), "humanBones");
        if (lb_json_count(table) == 0)
            continue;
        TRY(read_bones(table, bones->count, humanoid, error));
        humanoid->eye_offset = read_eye_offset(extension, bones, humanoid->bone_nodes[LIMBER_BONE_HEAD]);
        humanoid->is_present = true;
    }
    return LIMBER_OK;
}

void lb_vrm_begin_extension(buffer *to, const char *name, const int32_t bone_nodes[LIMBER_BONE_COUNT]) {
    lb_json_begin_array(to, "extensionsUsed");
    lb_json_put_string(to, NULL, name);
    lb_json_end_array(to);
    lb_json_begin_object(to, "extensions");
    lb_json_begin_object(to, name);
    lb_json_put_string(to, "specVersion", "1.0");
    lb_json_begin_object(to, "humanoid");
    lb_json_begin_object(to, "humanBones");
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        if (bone_nodes[bone] == LIMBER_NONE)
            continue;
        lb_json_begin_object(to, limber_bone_name(bone));
        lb_json_put_whole(to, "node", (size_t)bone_nodes[bone]);
        lb_json_end_object(to);
    }
    lb_json_end_object(to);
    lb_json_end_object(to);
}

void lb_vrm_end_extension(buffer *to) {
    lb_json_end_object(to);
    lb_json_end_object(to);
}
