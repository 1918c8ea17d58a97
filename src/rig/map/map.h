// Decides which node each bone is.
#ifndef LIMBER_RIG_MAP_MAP_H
#define LIMBER_RIG_MAP_MAP_H

#include "rig/notes.h"
#include "rig/rig.h"
#include "rig/tree.h"

typedef struct bone_map {
    int32_t node[LIMBER_BONE_COUNT]; // Or LIMBER_NONE.
} bone_map;

// Overrides come first, then the file's table or else a search. A map that lacks a required bone, or whose bones are
// out of order, is refused. The options' allocator must be set.
limber_status lb_map_bones(const node_tree *tree, const rig_hints *hints, const limber_rig_options *options,
                           bone_map *map, rig_notes *notes, limber_error *error);

// Of nodes that share a name, the first that a skin uses. `is_joint` may be NULL.
int32_t lb_find_node(const node_tree *tree, const bool *is_joint, const char *name);

static inline bool map_has(const bone_map *map, limber_bone bone) {
    return map->node[bone] != LIMBER_NONE;
}

// From one mapped bone to another. `to` may also be a hand that the skeleton lacks: the arm is then taken to go
// straight on, with a forearm in an adult's proportion.
static inline vec3 map_span(const node_tree *tree, const bone_map *map, limber_bone from, limber_bone to) {
    if ((to != LIMBER_BONE_LEFT_HAND && to != LIMBER_BONE_RIGHT_HAND) || map_has(map, to))
        return tree_offset(tree, map->node[from], map->node[to]);
    return vec3_add_scaled(tree_offset(tree, map->node[from], map->node[to - 1]),
                           tree_offset(tree, map->node[to - 2], map->node[to - 1]), 0.88f);
}

// The bone that a node is, or LIMBER_NONE.
static inline limber_bone map_bone_at(const bone_map *map, int32_t node) {
    for (limber_bone bone = 0; node != LIMBER_NONE && bone < LIMBER_BONE_COUNT; bone++)
        if (map->node[bone] == node)
            return bone;
    return LIMBER_NONE;
}

// A bone's nearest canonical ancestor that is mapped, or LIMBER_NONE.
static inline limber_bone map_parent(const bone_map *map, limber_bone bone) {
    limber_bone parent = limber_bone_parent(bone);
    while (parent != LIMBER_NONE && !map_has(map, parent))
        parent = limber_bone_parent(parent);
    return parent;
}

#endif
