// Builds Limber's own mannequin as a VRM 1.0 file in memory, and loads it as any other avatar.
#include "base/error.h"
#include "base/memory.h"
#include "io/avatar/mannequin_mesh.h"
#include "io/gltf/glb_builder.h"
#include "io/gltf/node_matrix.h"
#include "io/gltf/scene.h"
#include "io/gltf/vrm.h"

enum { MESH_NODE = LIMBER_BONE_COUNT, NODE_COUNT };

// In the order of the finishes. Colours are linear.
static const char MATERIALS[] =
    "[{\"name\":\"Shell\",\"pbrMetallicRoughness\":"
    "{\"baseColorFactor\":[0.78,0.7,0.58,1],\"metallicFactor\":0,\"roughnessFactor\":0.6}},"
    "{\"name\":\"Joint\",\"pbrMetallicRoughness\":"
    "{\"baseColorFactor\":[0.03,0.13,0.17,1],\"metallicFactor\":0,\"roughnessFactor\":0.4}}]";

// The most permissive terms that VRM has.
static const char META[] =
    "{\"name\":\"Limber mannequin\",\"authors\":[\"Limber\"],\"licenseUrl\":\"https://vrm.dev/licenses/1.0/\","
    "\"avatarPermission\":\"everyone\",\"commercialUsage\":\"corporation\",\"creditNotation\":\"unnecessary\","
    "\"allowRedistribution\":true,\"modification\":\"allowModificationRedistribution\"}";

// Writes the index of a new accessor that holds the data.
static void put_data(glb_builder *glb, const char *key, accessor_plan plan, const buffer *data) {
    glb->binary.failed |= data->failed;
    if (glb->binary.failed)
        return;
    size_t offset = 0;
    plan.count = (uint32_t)(data->size / plan.shape / lb_gltf_component_size(plan.component));
    lb_json_put_whole(&glb->json, key, lb_glb_add_accessor(glb, &plan, &offset));
    if (!glb->binary.failed)
        memcpy(glb->binary.bytes + offset, data->bytes, data->size);
}

static accessor_plan vertices_of(gltf_shape shape, gltf_component component) {
    return (accessor_plan){.shape = shape, .component = component, .target = GLTF_VERTICES};
}

static void write_primitive(glb_builder *glb, finish material, const surface *mesh) {
    accessor_plan indices = {.shape = GLTF_SCALAR, .component = GLTF_UNSIGNED_SHORT, .target = GLTF_INDICES};
    accessor_plan positions = vertices_of(GLTF_VEC3, GLTF_FLOAT);
    positions.least = (const float[]){mesh->least.x, mesh->least.y, mesh->least.z};
    positions.most = (const float[]){mesh->most.x, mesh->most.y, mesh->most.z};
    lb_json_begin_object(&glb->json, NULL);
    lb_json_begin_object(&glb->json, "attributes");
    put_data(glb, "POSITION", positions, &mesh->positions);
    put_data(glb, "NORMAL", vertices_of(GLTF_VEC3, GLTF_FLOAT), &mesh->normals);
    put_data(glb, "JOINTS_0", vertices_of(GLTF_VEC4, GLTF_UNSIGNED_BYTE), &mesh->joints);
    put_data(glb, "WEIGHTS_0", vertices_of(GLTF_VEC4, GLTF_FLOAT), &mesh->weights);
    lb_json_end_object(&glb->json);
    put_data(glb, "indices", indices, &mesh->indices);
    lb_json_put_whole(&glb->json, "material", material);
    lb_json_end_object(&glb->json);
}

static void write_mesh(glb_builder *glb, const vec3 *places) {
    lb_json_put_source(&glb->json, "materials", span_of_text(MATERIALS));
    lb_json_begin_array(&glb->json, "meshes");
    lb_json_begin_object(&glb->json, NULL);
    lb_json_begin_array(&glb->json, "primitives");
    for (finish material = 0; material < FINISH_COUNT; material++) {
        surface mesh = lb_mannequin_surface(material, places, glb->json.allocator);
        write_primitive(glb, material, &mesh);
        lb_surface_free(&mesh);
    }
    lb_json_end_array(&glb->json);
    lb_json_end_object(&glb->json);
    lb_json_end_array(&glb->json);
}

static void write_skin(glb_builder *glb, const vec3 *places) {
    buffer matrices = {.allocator = glb->json.allocator};
    lb_json_begin_array(&glb->json, "skins");
    lb_json_begin_object(&glb->json, NULL);
    lb_json_begin_array(&glb->json, "joints");
    for (size_t bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        vec3 at = places[bone];
        const float inverse_bind[GLTF_MAT4] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1};
        lb_buffer_append_floats(&matrices, inverse_bind, GLTF_MAT4);
        lb_json_put_whole(&glb->json, NULL, bone);
    }
    lb_json_end_array(&glb->json);
    put_data(glb, "inverseBindMatrices", (accessor_plan){.shape = GLTF_MAT4, .component = GLTF_FLOAT}, &matrices);
    lb_json_end_object(&glb->json);
    lb_json_end_array(&glb->json);
    lb_buffer_free(&matrices);
}

static void write_figure(glb_builder *glb) {
    limber_node nodes[NODE_COUNT];
    vec3 places[LIMBER_BONE_COUNT];
    int32_t bone_nodes[LIMBER_BONE_COUNT];
    lb_mannequin_nodes(nodes);
    nodes[MESH_NODE] = still_node("Mannequin");
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        places[bone] = node_world_matrix(nodes, bone).origin;
        bone_nodes[bone] = bone;
    }
    lb_gltf_write_scene(&glb->json, nodes, NODE_COUNT, MESH_NODE);
    write_mesh(glb, places);
    write_skin(glb, places);
    lb_vrm_begin_extension(&glb->json, "VRMC_vrm", bone_nodes);
    lb_json_put_source(&glb->json, "meta", span_of_text(META));
    lb_vrm_end_extension(&glb->json);
}

static int32_t append_to_buffer(void *context, const void *bytes, size_t count) {
    lb_buffer_append(context, (span){bytes, count});
    return 0;
}

limber_status limber_avatar_create_mannequin(const limber_allocator *allocator, limber_avatar **avatar,
                                             limber_error *error) {
    *avatar = NULL;
    limber_allocator memory = lb_allocator_or_default(allocator);
    buffer file = {.allocator = &memory};
    glb_builder glb = lb_glb_begin(&memory);
    write_figure(&glb);
    limber_status status = lb_glb_finish(&glb, &(limber_stream_out){append_to_buffer, &file}, error);
    lb_glb_free(&glb);

    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.allocator = &memory;
    if (status == LIMBER_OK)
        status =
            file.failed ? FAIL_MEMORY(error) : limber_avatar_load(file.bytes, file.size, NULL, &options, avatar, error);
    lb_buffer_free(&file);
    return status;
}
