// A skeleton's nodes as a tree, placed in the skeleton's own space and units.
#ifndef LIMBER_RIG_TREE_H
#define LIMBER_RIG_TREE_H

#include "rig/affine.h"
#include "rig/pose.h"

typedef struct tree_node {
    const char *name;                          // Never NULL.
    int32_t parent, first_child, next_sibling; // Or LIMBER_NONE.
    int32_t rank, end;                         // In the tree's order, its descendants follow `rank` up to `end`.
    affine world;
    quat rotation; // The turn within `world`.
} tree_node;

typedef struct node_tree {
    tree_node *nodes;
    int32_t *order; // Depth first.
    int32_t count;
} node_tree;

// A node as messages name it.
typedef struct node_label {
    char text[64];
} node_label;

// Refuses a bad parent or a cycle. The tree borrows the names. Free it whether or not this succeeds.
limber_status lb_tree_build(node_tree *tree, const limber_node *nodes, int32_t count, const limber_allocator *allocator,
                            limber_error *error);
void lb_tree_free(node_tree *tree, const limber_allocator *allocator);

// Places the nodes by these local transforms. Refuses numbers that are not finite.
limber_status lb_tree_place(node_tree *tree, const limber_node *pose, limber_error *error);

// The lowest node that holds both, or LIMBER_NONE if none does. A node that is LIMBER_NONE is ignored.
int32_t lb_tree_common_ancestor(const node_tree *tree, int32_t a, int32_t b);

node_label lb_tree_label(const node_tree *tree, int32_t node);

// Whether `node` is `top` or lies below it. False if either is LIMBER_NONE.
static inline bool tree_contains(const node_tree *tree, int32_t top, int32_t node) {
    return top != LIMBER_NONE && node != LIMBER_NONE && tree->nodes[node].rank >= tree->nodes[top].rank &&
           tree->nodes[node].rank < tree->nodes[top].end;
}

static inline vec3 tree_position(const node_tree *tree, int32_t node) {
    return tree->nodes[node].world.origin;
}

static inline quat tree_parent_rotation(const node_tree *tree, int32_t node) {
    int32_t parent = tree->nodes[node].parent;
    return parent == LIMBER_NONE ? QUAT_IDENTITY : tree->nodes[parent].rotation;
}

static inline vec3 tree_offset(const node_tree *tree, int32_t from, int32_t to) {
    return vec3_sub(tree_position(tree, to), tree_position(tree, from));
}

static inline float tree_distance(const node_tree *tree, int32_t from, int32_t to) {
    return vec3_length(tree_offset(tree, from, to));
}

#endif
