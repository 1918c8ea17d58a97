#include "io/gltf/scene.h"

#include "base/memory.h"

// A node's children as a linked list, so that writing them all takes linear time.
typedef struct family {
    int32_t first_child, next_sibling;
} family;

static void write_vec3(buffer *to, const char *key, limber_vec3 v) {
    lb_json_put_floats(to, key, (const float[]){v.x, v.y, v.z}, 3);
}

static bool is_all(limber_vec3 v, float value) {
    return v.x == value && v.y == value && v.z == value;
}

void lb_gltf_write_transform(buffer *to, const limber_node *node) {
    limber_quat q = node->rest.rotation;
    if (!is_all(node->rest.position, 0))
        write_vec3(to, "translation", node->rest.position);
    if (!is_all((limber_vec3){q.x, q.y, q.z}, 0))
        lb_json_put_floats(to, "rotation", (const float[]){q.x, q.y, q.z, q.w}, 4);
    if (!is_all(node->scale, 1))
        write_vec3(to, "scale", node->scale);
}

// Returns the first of the roots, which are siblings too.
static int32_t link_families(const limber_node *nodes, uint32_t count, family *families) {
    int32_t first_root = LIMBER_NONE;
    for (uint32_t i = 0; i < count; i++)
        families[i].first_child = LIMBER_NONE;
    for (int32_t i = (int32_t)count - 1; i >= 0; i--) {
        int32_t *first = nodes[i].parent == LIMBER_NONE ? &first_root : &families[nodes[i].parent].first_child;
        families[i].next_sibling = *first;
        *first = i;
    }
    return first_root;
}

static void write_siblings(buffer *to, const char *key, const family *families, int32_t first) {
    if (first == LIMBER_NONE)
        return;
    lb_json_begin_array(to, key);
    for (int32_t node = first; node != LIMBER_NONE; node = families[node].next_sibling)
        lb_json_put_whole(to, NULL, (size_t)node);
    lb_json_end_array(to);
}

static void write_heading(buffer *to, const family *families, int32_t first_root) {
    lb_json_begin_object(to, "asset");
    lb_json_put_string(to, "version", "2.0");
    lb_json_put_string(to, "generator", "Limber " LIMBER_VERSION);
    lb_json_end_object(to);
    lb_json_put_whole(to, "scene", 0);
    lb_json_begin_array(to, "scenes");
    lb_json_begin_object(to, NULL);
    write_siblings(to, "nodes", families, first_root);
    lb_json_end_object(to);
    lb_json_end_array(to);
}

void lb_gltf_write_scene(buffer *to, const limber_node *nodes, uint32_t count, int32_t skinned) {
    family *families = lb_allocate(to->allocator, count, sizeof *families);
    if (!families) {
        to->failed = true;
        return;
    }
    write_heading(to, families, link_families(nodes, count, families));
    lb_json_begin_array(to, "nodes");
    for (int32_t i = 0; i < (int32_t)count; i++) {
        lb_json_begin_object(to, NULL);
        if (nodes[i].name)
            lb_json_put_string(to, "name", nodes[i].name);
        lb_gltf_write_transform(to, &nodes[i]);
        write_siblings(to, "children", families, families[i].first_child);
        if (i == skinned) {
            lb_json_put_whole(to, "mesh", 0);
            lb_json_put_whole(to, "skin", 0);
        }
        lb_json_end_object(to);
    }
    lb_json_end_array(to);
    lb_free(to->allocator, families);
}
