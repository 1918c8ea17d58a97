// The avatar in a capture: the measurements that are all a body knows of it, and a bare skeleton to stand in for it.
#include "io/capture/contents.h"

#include "base/error.h"
#include "io/avatar/avatar.h"
#include "io/gltf/glb_builder.h"
#include "io/gltf/scene.h"
#include "io/gltf/vrm.h"
#include "rig/rig_data.h"

static const field_row body_fields[] = {
    ROW(1, FIELD_SWITCHES, rest_body, has),
    ROW(2, FIELD_MEASURES, rest_body, offset),
    ROW(3, FIELD_MEASURES, rest_body, hips),
    ROW(4, FIELD_MEASURES, rest_body, eye),
    ROW(5, FIELD_MEASURES, rest_body, eye_height),
    ROW(6, FIELD_MEASURES, rest_body, arm_span),
    SIDES_ROW(7, rest_body, arm, upper),
    SIDES_ROW(8, rest_body, arm, lower),
    SIDES_ROW(9, rest_body, arm, bend),
    SIDES_ROW(10, rest_body, arm, splay),
    SIDES_ROW(11, rest_body, leg, upper),
    SIDES_ROW(12, rest_body, leg, lower),
    SIDES_ROW(13, rest_body, leg, bend),
    SIDES_ROW(14, rest_body, leg, splay),
    SIDES_ROW(15, rest_body, foot, ankle),
    SIDES_ROW(16, rest_body, foot, heel),
    SIDES_ROW(17, rest_body, foot, ball),
    SIDES_ROW(18, rest_body, foot, toe),
    ROW(19, FIELD_MEASURES, rest_body, finger[LIMBER_LEFT]),
    ROW(20, FIELD_MEASURES, rest_body, finger[LIMBER_RIGHT]),
    ROW(21, FIELD_SWITCHES, rest_body, spreads_roll),
    ROW(22, FIELD_MEASURES, rest_body, girth),
    {0},
};

// In the same record.
static const field_row rest_pose_fields[] = {
    ROW(100, FIELD_MEASURES, limber_pose, hips),
    ROW(101, FIELD_MEASURES, limber_pose, rotation),
    {0},
};

static const char META[] =
    "{\"name\":\"Captured skeleton\",\"authors\":[\"Limber\"],\"licenseUrl\":\"https://vrm.dev/licenses/1.0/\"}";

void lb_capture_put_rig(buffer *to, const limber_rig *rig) {
    lb_fields_put(to, body_fields, &rig->body);
    lb_fields_put(to, rest_pose_fields, &rig->rest_pose);
}

static bool has_size(const rest_body *body) {
    float least = minf(body->eye_height, body->arm_span);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        least = minf(least, minf(body->arm[side].upper, body->arm[side].lower));
        least = minf(least, minf(body->leg[side].upper, body->leg[side].lower));
    }
    return body->has[LIMBER_BONE_HIPS] && least > 0;
}

// A VRM 1.0 of the bones alone, in a T-pose that faces +Z.
static void write_skeleton(glb_builder *glb, const rest_body *body) {
    limber_node nodes[LIMBER_BONE_COUNT];
    int32_t node_of[LIMBER_BONE_COUNT];
    uint32_t count = 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        node_of[bone] = body->has[bone] ? (int32_t)count : LIMBER_NONE;
        if (!body->has[bone])
            continue;
        limber_node *node = &nodes[count++];
        *node = still_node(limber_bone_name(bone));
        vec3 offset = bone == LIMBER_BONE_HIPS ? body->hips : body->offset[bone];
        node->rest.position = (vec3){-offset.x, offset.y, -offset.z};
        for (limber_bone above = limber_bone_parent(bone); above != LIMBER_NONE && node->parent == LIMBER_NONE;
             above = limber_bone_parent(above))
            node->parent = node_of[above];
    }
    lb_gltf_write_scene(&glb->json, nodes, count, LIMBER_NONE);
    lb_vrm_begin_extension(&glb->json, "VRMC_vrm", node_of);
    lb_json_put_source(&glb->json, "meta", span_of_text(META));
    lb_vrm_end_extension(&glb->json);
}

static int32_t gather(void *file, const void *bytes, size_t count) {
    lb_buffer_append(file, (span){bytes, count});
    return 0;
}

static limber_status load_skeleton(const rest_body *body, const limber_allocator *allocator, limber_avatar **avatar,
                                   limber_error *error) {
    buffer file = {.allocator = allocator};
    glb_builder glb = lb_glb_begin(allocator);
    write_skeleton(&glb, body);
    limber_status status = lb_glb_finish(&glb, &(limber_stream_out){gather, &file}, error);
    lb_glb_free(&glb);
    if (status == LIMBER_OK && file.failed)
        status = FAIL_MEMORY(error);

    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.allocator = allocator;
    if (status == LIMBER_OK)
        status = limber_avatar_load(file.bytes, file.size, NULL, &options, avatar, error);
    lb_buffer_free(&file);
    return status;
}

// These are measured from what a bare skeleton lacks.
static void correct_info(limber_rig_info *info, const rest_body *body) {
    info->eye_offset = body->eye;
    info->eye_height = body->eye_height;
    info->hips_height = body->hips.y;
    info->girth = body->girth;
    info->foot_length = info->ankle_height = 0;
    for (const foot_shape *foot = body->foot; foot < body->foot + SIDE_COUNT; foot++) {
        info->foot_length += vec3_distance(foot->heel, foot->toe) / SIDE_COUNT;
        info->ankle_height += foot->ankle.y / SIDE_COUNT;
    }
}

limber_status lb_capture_get_stand_in(span fields, const limber_allocator *allocator, limber_avatar **avatar,
                                      limber_error *error) {
    rest_body body = {0};
    limber_pose rest_pose;
    if (!lb_fields_get(fields, body_fields, &body) || !lb_fields_get(fields, rest_pose_fields, &rest_pose) ||
        !has_size(&body))
        return REFUSE_FIELDS(error, "the avatar");
    TRY(load_skeleton(&body, allocator, avatar, error));

    // Over the skeleton's own, which supply any measurement that is newer than the capture.
    limber_rig *rig = (*avatar)->rig;
    lb_fields_get(fields, body_fields, &rig->body);
    lb_fields_get(fields, rest_pose_fields, &rig->rest_pose);
    (void)lb_centre_hips(&rig->body,
                         &rig->rest_pose); // As the skeleton's were, if they were captured outside the pelvis.
    correct_info(&rig->info, &rig->body);
    return LIMBER_OK;
}
