// The search for bones in a skeleton that has no table of them. Topology and shape give the candidates, and names
// weigh them: first the four limbs, then the trunk that joins them, then the small bones at their ends.
#ifndef LIMBER_RIG_MAP_SEARCH_H
#define LIMBER_RIG_MAP_SEARCH_H

#include "rig/map/map.h"
#include "rig/map/names.h"

typedef enum limb_kind { LIMB_ARM, LIMB_LEG, LIMB_KIND_COUNT } limb_kind;

typedef struct node_features {
    name_meaning name;
    bool is_unskinned;    // The file has skins, and none uses this node.
    uint32_t parts_above; // The parts that its ancestors on the same side are named as.
    int32_t main_child;   // The child that leads farthest, or LIMBER_NONE. End markers do not count.
    int32_t chain_count;  // How many nodes are in the chain of main children below it.
    float reach;          // The length of that chain.
} node_features;

typedef struct bone_search {
    const node_tree *tree;
    node_features *features;
    bone_map *map;
    bool is_overridden[LIMBER_BONE_COUNT];       // The host has chosen its node.
    int32_t anchor[LIMB_KIND_COUNT][SIDE_COUNT]; // Some node of each limb, or LIMBER_NONE.
    rig_notes *notes;
} bone_search;

// Fills the bones that are not overridden, as far as it can.
limber_status lb_search_bones(bone_search *search, const rig_hints *hints, const limber_allocator *allocator,
                              limber_error *error);

// The steps, in order.
void lb_anchor_limbs_by_name(bone_search *search);
void lb_anchor_limbs_by_symmetry(bone_search *search);
void lb_find_limbs(bone_search *search);
void lb_find_trunk(bone_search *search);
void lb_find_fingers(bone_search *search, limber_side side);

// Maps a bone, unless it is overridden or the node is another bone.
void lb_search_assign(bone_search *search, limber_bone bone, int32_t node);

// The node with the least penalty below `top` that is named as this part and is no helper, or LIMBER_NONE.
// `side` may be LIMBER_NONE for any.
int32_t lb_search_below(const bone_search *search, int32_t top, body_part part, limber_side side);

// How much speaks against a node being the bone that it is named as. A word that is not understood counts 1.
int32_t lb_search_penalty(const bone_search *search, int32_t node);

// Whether a node holds the anchor of any limb but the one anchored at `except`.
bool lb_search_contains_limb(const bone_search *search, int32_t node, int32_t except);

static inline body_part search_part(const bone_search *search, int32_t node) {
    return node == LIMBER_NONE ? PART_NONE : search->features[node].name.part;
}

static inline int32_t search_chain_end(const bone_search *search, int32_t node) {
    while (search->features[node].main_child != LIMBER_NONE)
        node = search->features[node].main_child;
    return node;
}

// Neither a helper nor an end marker.
static inline bool search_is_plain(const bone_search *search, int32_t node) {
    return node != LIMBER_NONE && !search->features[node].name.is_helper && !search->features[node].name.is_end;
}

#endif
