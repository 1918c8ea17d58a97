#include "io/gltf/mesh.h"

#include "io/gltf/node_matrix.h"

enum {
    MOST_SAMPLES = 262144,         // Of one primitive. Below it the result does not depend on the vertices' order.
    MOST_SAMPLES_IN_ALL = 1000000, // Nodes may share a mesh, so a few bytes could ask for any amount of work.
    MOST_WEIGHTS_READ = 4000000    // In vertices and joints, for the same reason.
};

typedef struct sampler {
    const gltf *file;
    vertex_visitor visit;
    void *context;
    int32_t samples_left;
} sampler;

typedef struct skinning {
    const json *joints;
    gltf_accessor indices, weights, inverse_binds;
    bool has_inverse_binds;
} skinning;

// A compressed accessor has no bytes of its own.
static bool find_data(const gltf *file, const json *object, const char *key, gltf_shape shape, gltf_accessor *data) {
    return lb_gltf_find_accessor(file, lb_json_get(object, key), shape, data, NULL) == LIMBER_OK && data->dense.bytes;
}

static const json *referred_to(const gltf *file, const json *node, const char *key, const char *list) {
    uint32_t index = 0;
    bool is_there = lb_json_index(lb_json_get(node, key), lb_json_count(gltf_part(file, list)), &index);
    return is_there ? lb_json_at(gltf_part(file, list), index) : NULL;
}

static bool find_skinning(const gltf *file, const json *skin, const json *attributes, uint32_t count, skinning *found) {
    found->joints = lb_json_get(skin, "joints");
    found->has_inverse_binds = lb_json_get(skin, "inverseBindMatrices") != NULL;
    if (found->has_inverse_binds && !(find_data(file, skin, "inverseBindMatrices", GLTF_MAT4, &found->inverse_binds) &&
                                      found->inverse_binds.count >= lb_json_count(found->joints)))
        return false;
    return find_data(file, attributes, "JOINTS_0", GLTF_VEC4, &found->indices) && found->indices.count >= count &&
           find_data(file, attributes, "WEIGHTS_0", GLTF_VEC4, &found->weights) && found->weights.count >= count;
}

static void visit_skinned(const sampler *job, const skinning *skin, uint32_t vertex, vec3 position) {
    float indices[GLTF_VEC4], weights[GLTF_VEC4];
    lb_gltf_read_element(&skin->indices, vertex, indices);
    lb_gltf_read_element(&skin->weights, vertex, weights);
    int heaviest = 0;
    for (int i = 1; i < GLTF_VEC4; i++)
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    if (!(indices[heaviest] >= 0 && indices[heaviest] < (float)lb_json_count(skin->joints)))
        return;
    uint32_t joint = (uint32_t)indices[heaviest], node = 0;
    if (skin->has_inverse_binds) {
        float columns[GLTF_MAT4];
        lb_gltf_read_element(&skin->inverse_binds, joint, columns);
        affine inverse_bind = affine_from_columns(columns);
        position = affine_point(&inverse_bind, position);
    }
    if (lb_json_index(lb_json_at(skin->joints, joint), lb_json_count(job->file->nodes), &node))
        job->visit(job->context, (int32_t)node, position);
}

static void sample_primitive(sampler *job, uint32_t node, const json *primitive) {
    const json *attributes = lb_json_get(primitive, "attributes");
    const json *skin = referred_to(job->file, lb_json_at(job->file->nodes, node), "skin", "skins");
    gltf_accessor positions;
    skinning skinning = {0};
    if (!find_data(job->file, attributes, "POSITION", GLTF_VEC3, &positions) ||
        (skin && !find_skinning(job->file, skin, attributes, positions.count, &skinning)))
        return;
    for (uint32_t vertex = 0; vertex < positions.count; vertex += 1 + positions.count / MOST_SAMPLES) {
        float v[GLTF_VEC3];
        lb_gltf_read_element(&positions, vertex, v);
        if (skin)
            visit_skinned(job, &skinning, vertex, (vec3){v[0], v[1], v[2]});
        else
            job->visit(job->context, (int32_t)node, (vec3){v[0], v[1], v[2]});
        job->samples_left--;
    }
}

void lb_gltf_sample_mesh(const void *file, vertex_visitor visit, void *context) {
    sampler job = {file, visit, context, MOST_SAMPLES_IN_ALL};
    for (uint32_t node = 0; node < lb_json_count(job.file->nodes); node++) {
        const json *mesh = referred_to(job.file, lb_json_at(job.file->nodes, node), "mesh", "meshes");
        const json *primitives = lb_json_get(mesh, "primitives");
        for (uint32_t i = 0; i < lb_json_count(primitives) && job.samples_left > 0; i++, job.samples_left--)
            sample_primitive(&job, node, lb_json_at(primitives, i));
    }
}

static bool is_weighted_to(const gltf *file, const json *primitive, uint32_t joint, float least, int64_t *work_left) {
    const json *attributes = lb_json_get(primitive, "attributes");
    gltf_accessor indices, weights;
    if (!find_data(file, attributes, "JOINTS_0", GLTF_VEC4, &indices) ||
        !find_data(file, attributes, "WEIGHTS_0", GLTF_VEC4, &weights))
        return lb_json_get(attributes, "JOINTS_0") != NULL;
    for (uint32_t vertex = 0; vertex < indices.count && vertex < weights.count && --*work_left > 0; vertex++) {
        float joints[GLTF_VEC4], shares[GLTF_VEC4];
        lb_gltf_read_element(&indices, vertex, joints);
        lb_gltf_read_element(&weights, vertex, shares);
        for (int i = 0; i < GLTF_VEC4; i++)
            if (joints[i] == (float)joint && shares[i] > least)
                return true;
    }
    return false;
}

bool lb_gltf_has_weights(const void *file, int32_t node, float least) {
    const json *nodes = ((const gltf *)file)->nodes;
    int64_t work_left = MOST_WEIGHTS_READ;
    for (uint32_t owner = 0; owner < lb_json_count(nodes); owner++) {
        const json *joints = lb_json_get(referred_to(file, lb_json_at(nodes, owner), "skin", "skins"), "joints");
        const json *primitives =
            lb_json_get(referred_to(file, lb_json_at(nodes, owner), "mesh", "meshes"), "primitives");
        for (uint32_t joint = 0, index = 0; joint < lb_json_count(joints) && --work_left > 0; joint++) {
            if (!lb_json_index(lb_json_at(joints, joint), lb_json_count(nodes), &index) || index != (uint32_t)node)
                continue;
            for (uint32_t i = 0; i < lb_json_count(primitives) && --work_left > 0; i++)
                if (is_weighted_to(file, lb_json_at(primitives, i), joint, least, &work_left))
                    return true;
        }
    }
    return false;
}
