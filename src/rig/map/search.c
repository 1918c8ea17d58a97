#include "rig/map/search.h"

#include "base/memory.h"

enum { MOST_WORD_PENALTY = 4, UNSKINNED_PENALTY = 10, HELPER_PENALTY = 12 };

static bool is_limb_part(body_part part) {
    return part >= PART_ARM;
}

// A mesh that hangs among a skin's joints is named for what it shows, and turning it would move nothing else. Rigid
// eyes and jaws are meant to be turned, and a body of rigid parts may have a skin for its cape alone.
static bool is_rigid_mesh(const bone_search *search, const rig_hints *hints, int32_t node) {
    const tree_node *own = &search->tree->nodes[node];
    body_part part = search_part(search, node);
    if (!search->features[node].is_unskinned || !hints->has_mesh || !hints->has_mesh[node] ||
        own->first_child != LIMBER_NONE || part == PART_EYE || part == PART_JAW)
        return false;
    return search_part(search, own->parent) == PART_NONE || !search->features[own->parent].is_unskinned;
}

static void read_names(bone_search *search, const rig_hints *hints) {
    const bool *is_joint = hints->is_joint;
    const node_tree *tree = search->tree;
    for (int32_t rank = 0; rank < tree->count; rank++) {
        int32_t node = tree->order[rank];
        node_features *features = &search->features[node];
        *features = (node_features){.name = lb_read_name(tree->nodes[node].name),
                                    .is_unskinned = is_joint && !is_joint[node],
                                    .main_child = LIMBER_NONE};
        if (is_rigid_mesh(search, hints, node))
            features->name = (name_meaning){.side = LIMBER_NONE, .is_helper = true};
        if (tree->nodes[node].parent == LIMBER_NONE)
            continue;
        const node_features *parent = &search->features[tree->nodes[node].parent];
        uint32_t above = parent->parts_above | (is_limb_part(parent->name.part) ? part_bit(parent->name.part) : 0);
        if (above != 0 && features->name.side == LIMBER_NONE)
            features->name.side = parent->name.side;
        if (features->name.side == parent->name.side)
            features->parts_above = above;
    }
}

static void find_main_children(bone_search *search) {
    const node_tree *tree = search->tree;
    for (int32_t rank = tree->count - 1; rank >= 0; rank--) {
        int32_t node = tree->order[rank];
        int32_t parent = tree->nodes[node].parent;
        node_features *features = &search->features[node];
        bool is_leaf = features->main_child == LIMBER_NONE;
        features->name.is_end = features->name.is_end && is_leaf; // "SpineTop" may well carry a neck.
        if (parent == LIMBER_NONE || features->name.is_end || (is_leaf && features->is_unskinned))
            continue;
        node_features *above = &search->features[parent];
        float reach = features->reach + tree_distance(tree, parent, node);
        if (reach >= above->reach) {
            above->main_child = node;
            above->chain_count = features->chain_count + 1;
            above->reach = reach;
        }
    }
}

// A palm that hangs straight from the forearm stands for the hand. Of several, the one with the longest finger is best.
static void take_palms_for_hands(bone_search *search) {
    for (int32_t node = 0; node < search->tree->count; node++) {
        int32_t parent = search->tree->nodes[node].parent;
        name_meaning *name = &search->features[node].name;
        bool is_in_arm = (search->features[node].parts_above & (part_bit(PART_LOWER_ARM) | part_bit(PART_ARM))) != 0;
        if (name->part != PART_NONE || !name->is_in_palm || !is_in_arm ||
            (search->features[node].parts_above & part_bit(PART_HAND)) || search->features[parent].name.is_in_palm)
            continue;
        name->part = PART_HAND;
        name->other_words += search->features[parent].main_child == node ? 1 : 2;
    }
}

static void find_face(bone_search *search) {
    int32_t head = search->map->node[LIMBER_BONE_HEAD];
    lb_search_assign(search, LIMBER_BONE_JAW, lb_search_below(search, head, PART_JAW, LIMBER_NONE));
    int32_t left = lb_search_below(search, head, PART_EYE, LIMBER_LEFT);
    int32_t right = lb_search_below(search, head, PART_EYE, LIMBER_RIGHT);
    if (left != LIMBER_NONE && right != LIMBER_NONE && tree_distance(search->tree, left, right) == 0)
        return; // Meshes that share an origin.
    lb_search_assign(search, LIMBER_BONE_LEFT_EYE, left);
    lb_search_assign(search, LIMBER_BONE_RIGHT_EYE, right);
}

limber_status lb_search_bones(bone_search *search, const rig_hints *hints, const limber_allocator *allocator,
                              limber_error *error) {
    search->features = lb_allocate(allocator, (size_t)search->tree->count, sizeof *search->features);
    if (!search->features)
        return FAIL_MEMORY(error);
    read_names(search, hints);
    find_main_children(search);
    take_palms_for_hands(search);
    lb_anchor_limbs_by_name(search);
    lb_anchor_limbs_by_symmetry(search);
    lb_find_limbs(search);
    lb_find_trunk(search);
    find_face(search);
    lb_find_fingers(search, LIMBER_LEFT);
    lb_find_fingers(search, LIMBER_RIGHT);
    lb_free(allocator, search->features);
    return LIMBER_OK;
}

void lb_search_assign(bone_search *search, limber_bone bone, int32_t node) {
    if (!search->is_overridden[bone] && map_bone_at(search->map, node) == LIMBER_NONE)
        search->map->node[bone] = node;
}

int32_t lb_search_below(const bone_search *search, int32_t top, body_part part, limber_side side) {
    if (top == LIMBER_NONE)
        return LIMBER_NONE;
    const node_tree *tree = search->tree;
    int32_t best = LIMBER_NONE;
    for (int32_t rank = tree->nodes[top].rank + 1; rank < tree->nodes[top].end; rank++) {
        int32_t node = tree->order[rank];
        const name_meaning *name = &search->features[node].name;
        if (name->part != part || !search_is_plain(search, node) || (side != LIMBER_NONE && name->side != side))
            continue;
        if (best == LIMBER_NONE || lb_search_penalty(search, node) < lb_search_penalty(search, best))
            best = node;
    }
    return best;
}

int32_t lb_search_penalty(const bone_search *search, int32_t node) {
    const node_features *features = &search->features[node];
    int32_t words = features->name.other_words < MOST_WORD_PENALTY ? features->name.other_words : MOST_WORD_PENALTY;
    return words + (features->is_unskinned ? UNSKINNED_PENALTY : 0) + (features->name.is_helper ? HELPER_PENALTY : 0);
}

bool lb_search_contains_limb(const bone_search *search, int32_t node, int32_t except) {
    for (limb_kind kind = 0; kind < LIMB_KIND_COUNT; kind++)
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            if (search->anchor[kind][side] != except && tree_contains(search->tree, node, search->anchor[kind][side]))
                return true;
    return false;
}
