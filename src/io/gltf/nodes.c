// Reads a glTF's nodes, and checks that they form trees.
#include "io/gltf/gltf.h"

#include "base/error.h"
#include "io/gltf/node_matrix.h"

// Leaves the numbers as they are if the node does not have them.
static limber_status read_numbers(const json *node, const char *key, float *numbers, size_t count,
                                  limber_error *error) {
    const json *array = lb_json_get(node, key);
    if (array && !lb_json_floats(array, numbers, count))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its %s should be %zu numbers", key, count);
    return LIMBER_OK;
}

static limber_status read_transform(const json *object, limber_node *node, limber_error *error) {
    if (lb_json_get(object, "matrix")) {
        float columns[16] = {0};
        TRY(read_numbers(object, "matrix", columns, COUNT_OF(columns), error));
        set_node_matrix(node, affine_from_columns(columns));
        return LIMBER_OK;
    }
    float t[3] = {0, 0, 0};
    float r[4] = {0, 0, 0, 1};
    float s[3] = {1, 1, 1};
    TRY(read_numbers(object, "translation", t, COUNT_OF(t), error));
    TRY(read_numbers(object, "rotation", r, COUNT_OF(r), error));
    TRY(read_numbers(object, "scale", s, COUNT_OF(s), error));
    node->rest = (transform){{t[0], t[1], t[2]}, quat_normalize((quat){r[0], r[1], r[2], r[3]})};
    node->scale = (vec3){s[0], s[1], s[2]};
    return LIMBER_OK;
}

// Every kind of constraint has a source: roll, aim and rotation.
static void mark_constrained(const json *object, uint32_t index, skeleton *bones) {
    const json *kinds =
        lb_json_get(lb_json_get(lb_json_get(object, "extensions"), "VRMC_node_constraint"), "constraint");
    for (uint32_t i = 0; i < lb_json_count(kinds); i++) {
        uint32_t source = 0;
        if (lb_json_index(lb_json_get(lb_json_at(kinds, i), "source"), bones->count, &source))
            bones->is_constrained[index] = bones->is_constrained[source] = true;
    }
}

static limber_status read_node(const json *object, uint32_t index, skeleton *bones, limber_error *error) {
    const json *children = lb_json_get(object, "children");
    for (uint32_t i = 0; i < lb_json_count(children); i++) {
        uint32_t child = 0;
        if (!lb_json_index(lb_json_at(children, i), bones->count, &child))
            return FAIL(error, LIMBER_ERROR_FORMAT, "children[%u] is not one of the file's %u nodes", (unsigned)i,
                        (unsigned)bones->count);
        if (bones->nodes[child].parent != LIMBER_NONE)
            return FAIL(error, LIMBER_ERROR_FORMAT, "nodes[%u] is a child of nodes[%d] already", (unsigned)child,
                        (int)bones->nodes[child].parent);
        bones->nodes[child].parent = (int32_t)index;
    }
    bones->nodes[index].name = lb_json_string(lb_json_get(object, "name"));
    bones->has_mesh[index] = lb_json_get(object, "mesh") != NULL;
    mark_constrained(object, index, bones);
    return read_transform(object, &bones->nodes[index], error);
}

// The nodes that no root reaches are on a cycle or under one, so a long enough climb from any of them ends on it.
static limber_status refuse_cycle(skeleton *bones, uint32_t reached, limber_error *error) {
    for (uint32_t i = 0; i < reached; i++)
        bones->nodes[bones->order[i]].parent = LIMBER_NONE;
    int32_t node = 0;
    while (bones->nodes[node].parent == LIMBER_NONE)
        node++;
    for (uint32_t i = 0; i < bones->count; i++)
        node = bones->nodes[node].parent;
    return FAIL(error, LIMBER_ERROR_FORMAT, "nodes[%d]: it is its own ancestor; the nodes form a cycle", (int)node);
}

static limber_status order_nodes(const gltf *file, skeleton *bones, limber_error *error) {
    uint32_t reached = 0;
    for (uint32_t i = 0; i < bones->count; i++)
        if (bones->nodes[i].parent == LIMBER_NONE)
            bones->order[reached++] = i;
    for (uint32_t next = 0; next < reached; next++) {
        const json *children = lb_json_get(lb_json_at(file->nodes, bones->order[next]), "children");
        for (uint32_t i = 0; i < lb_json_count(children); i++)
            lb_json_index(lb_json_at(children, i), bones->count, &bones->order[reached++]);
    }
    return reached == bones->count ? LIMBER_OK : refuse_cycle(bones, reached, error);
}

static limber_status mark_joints(const json *skins, skeleton *bones, limber_error *error) {
    for (uint32_t skin = 0; skin < lb_json_count(skins); skin++) {
        const json *joints = lb_json_get(lb_json_at(skins, skin), "joints");
        for (uint32_t i = 0; i < lb_json_count(joints); i++) {
            uint32_t node = 0;
            if (!lb_json_index(lb_json_at(joints, i), bones->count, &node))
                return FAIL(error, LIMBER_ERROR_FORMAT, "skins[%u]: joints[%u] is not one of the file's %u nodes",
                            (unsigned)skin, (unsigned)i, (unsigned)bones->count);
            bones->is_joint[node] = true;
        }
    }
    return LIMBER_OK;
}

limber_status lb_gltf_read_skeleton(const gltf *file, const limber_allocator *allocator, skeleton *bones,
                                    limber_error *error) {
    if (lb_json_count(file->nodes) == 0)
        return FAIL(error, LIMBER_ERROR_RIG, "the file has no nodes, and so no skeleton");
    TRY(lb_skeleton_allocate(bones, lb_json_count(file->nodes), allocator, error));
    for (uint32_t i = 0; i < bones->count; i++) {
        if (read_node(lb_json_at(file->nodes, i), i, bones, error) != LIMBER_OK) {
            lb_error_prefix(error, "nodes[%u]: ", (unsigned)i);
            return LIMBER_ERROR_FORMAT;
        }
    }
    TRY(order_nodes(file, bones, error));
    return mark_joints(gltf_part(file, "skins"), bones, error);
}
