#include "rig/tree.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "util/unicode.h"

#include <stdio.h>

static limber_status link_children(node_tree *tree, const limber_node *nodes, limber_error *error) {
    for (int32_t i = 0; i < tree->count; i++) {
        const limber_node *given = sized_element(nodes, (size_t)i);
        tree->nodes[i] = (tree_node){.name = given->name ? given->name : "",
                                     .parent = given->parent,
                                     .first_child = LIMBER_NONE,
                                     .next_sibling = LIMBER_NONE,
                                     .rank = LIMBER_NONE};
        if (given->parent < LIMBER_NONE || given->parent >= tree->count)
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the parent of %s is %d, but there are %d nodes",
                        lb_tree_label(tree, i).text, given->parent, tree->count);
    }
    for (int32_t i = tree->count - 1; i >= 0; i--) {
        tree_node *node = &tree->nodes[i];
        if (node->parent != LIMBER_NONE) {
            node->next_sibling = tree->nodes[node->parent].first_child;
            tree->nodes[node->parent].first_child = i;
        }
    }
    return LIMBER_OK;
}

// Ranks a root and all below it, and returns the next free rank.
static int32_t rank_from(node_tree *tree, int32_t root, int32_t rank) {
    for (int32_t at = root; at != LIMBER_NONE;) {
        tree->order[rank] = at;
        tree->nodes[at].rank = rank++;
        int32_t next = tree->nodes[at].first_child;
        for (; next == LIMBER_NONE && at != LIMBER_NONE; at = tree->nodes[at].parent) {
            tree->nodes[at].end = rank;
            next = tree->nodes[at].next_sibling;
        }
        at = next;
    }
    return rank;
}

static limber_status rank_nodes(node_tree *tree, limber_error *error) {
    int32_t rank = 0;
    for (int32_t i = 0; i < tree->count; i++)
        if (tree->nodes[i].parent == LIMBER_NONE)
            rank = rank_from(tree, i, rank);
    for (int32_t i = 0; i < tree->count; i++)
        if (tree->nodes[i].rank == LIMBER_NONE)
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the parents of %s form a cycle", lb_tree_label(tree, i).text);
    return LIMBER_OK;
}

limber_status lb_tree_build(node_tree *tree, const limber_node *nodes, int32_t count, const limber_allocator *allocator,
                            limber_error *error) {
    tree->count = count;
    tree->nodes = lb_allocate(allocator, (size_t)count, sizeof *tree->nodes);
    tree->order = lb_allocate(allocator, (size_t)count, sizeof *tree->order);
    if (!tree->nodes || !tree->order)
        return FAIL_MEMORY(error);
    limber_status status = link_children(tree, nodes, error);
    if (status == LIMBER_OK)
        status = rank_nodes(tree, error);
    return status == LIMBER_OK ? lb_tree_place(tree, nodes, error) : status;
}

void lb_tree_free(node_tree *tree, const limber_allocator *allocator) {
    lb_free(allocator, tree->nodes);
    lb_free(allocator, tree->order);
}

limber_status lb_tree_place(node_tree *tree, const limber_node *pose, limber_error *error) {
    for (int32_t rank = 0; rank < tree->count; rank++) {
        int32_t index = tree->order[rank];
        const limber_node *given = sized_element(pose, (size_t)index);
        tree_node *node = &tree->nodes[index];
        node->world = affine_from(given->rest, given->scale);
        node->rotation = turn_with_scale(given->rest.rotation, given->scale);
        if (node->parent != LIMBER_NONE) {
            const tree_node *parent = &tree->nodes[node->parent];
            node->world = affine_mul(&parent->world, &node->world);
            node->rotation = quat_normalize(quat_mul(parent->rotation, node->rotation));
        }
        if (!affine_is_finite(&node->world))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the transform of %s is not finite",
                        lb_tree_label(tree, index).text);
    }
    return LIMBER_OK;
}

int32_t lb_tree_common_ancestor(const node_tree *tree, int32_t a, int32_t b) {
    if (a == LIMBER_NONE || b == LIMBER_NONE)
        return a == LIMBER_NONE ? b : a;
    while (a != LIMBER_NONE && !tree_contains(tree, a, b))
        a = tree->nodes[a].parent;
    return a;
}

node_label lb_tree_label(const node_tree *tree, int32_t node) {
    node_label label;
    const char *name = tree->nodes[node].name;
    size_t length = 0;
    while (name[length] != '\0' && length < sizeof label.text - sizeof "\"\"")
        length++;
    while (length > 0 && is_utf8_continuation(name[length]))
        length--;
    if (length > 0)
        (void)snprintf(label.text, sizeof label.text, "\"%.*s\"", (int)length, name);
    else
        (void)snprintf(label.text, sizeof label.text, "node %d", node);
    return label;
}
