// Finds the limbs that names do not give, as the two longest pairs of twin branches.
#include "rig/map/search.h"

enum { MOST_BRANCHES = 6 }; // Only a node's longest are compared.

#define MOST_MISMATCH 0.15f // Between twins, as a share of their length.
#define LEAST_ARM_TO_LEG 0.25f

typedef struct branch_pair {
    int32_t fork; // LIMBER_NONE if there are none.
    int32_t branch[SIDE_COUNT];
    float length;
} branch_pair;

static const branch_pair no_pair = {LIMBER_NONE, {LIMBER_NONE, LIMBER_NONE}, 0};

// Fills `branches` with the longest children that have joints enough for a limb, and returns how many.
static int32_t list_branches(const bone_search *search, int32_t fork, int32_t branches[MOST_BRANCHES + 1]) {
    const tree_node *nodes = search->tree->nodes;
    int32_t count = 0;
    for (int32_t child = nodes[fork].first_child; child != LIMBER_NONE; child = nodes[child].next_sibling) {
        const node_features *features = &search->features[child];
        if (features->chain_count < 2 || (features->name.is_helper && !search_is_plain(search, features->main_child)))
            continue;
        int32_t at = count;
        for (; at > 0 && search->features[branches[at - 1]].reach < features->reach; at--)
            branches[at] = branches[at - 1];
        branches[at] = child;
        count += count < MOST_BRANCHES;
    }
    return count;
}

static float mismatch(const bone_search *search, int32_t fork, int32_t a, int32_t b) {
    const node_features *first = &search->features[a];
    const node_features *second = &search->features[b];
    float at_root = fabsf(tree_distance(search->tree, fork, a) - tree_distance(search->tree, fork, b));
    float in_joints = first->chain_count == second->chain_count ? 0 : MOST_MISMATCH / 2;
    return in_joints + (at_root + fabsf(first->reach - second->reach)) / (first->reach + TINY);
}

// The longest twins among a node's children, a better match counting as longer.
static branch_pair pair_at(const bone_search *search, int32_t fork) {
    int32_t branches[MOST_BRANCHES + 1];
    int32_t count = list_branches(search, fork, branches);
    branch_pair best = no_pair;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t j = i + 1; j < count; j++) {
            float off = mismatch(search, fork, branches[i], branches[j]);
            float length = search->features[branches[j]].reach * (1 - 4 * off);
            if (off < MOST_MISMATCH && length > best.length)
                best = (branch_pair){fork, {branches[i], branches[j]}, length};
        }
    }
    return best;
}

static bool pair_contains(const bone_search *search, const branch_pair *pair, int32_t node) {
    return tree_contains(search->tree, pair->branch[0], node) || tree_contains(search->tree, pair->branch[1], node);
}

static branch_pair longest_pair(const bone_search *search, const branch_pair *outside) {
    branch_pair best = no_pair;
    for (int32_t node = 0; node < search->tree->count; node++) {
        branch_pair found = pair_at(search, node);
        bool is_apart = node != outside->fork && !pair_contains(search, outside, node);
        if (is_apart && found.length > maxf(best.length, LEAST_ARM_TO_LEG * outside->length))
            best = found;
    }
    return best;
}

static bool contains_anchor(const bone_search *search, const branch_pair *pair, limb_kind kind) {
    return pair_contains(search, pair, search->anchor[kind][LIMBER_LEFT]) ||
           pair_contains(search, pair, search->anchor[kind][LIMBER_RIGHT]);
}

// Without an anchor to go by, the legs are the pair that forks nearer to the root.
static bool are_legs(const bone_search *search, const branch_pair *pair, const branch_pair *other) {
    if (contains_anchor(search, pair, LIMB_LEG) || contains_anchor(search, other, LIMB_ARM))
        return true;
    if (contains_anchor(search, pair, LIMB_ARM) || contains_anchor(search, other, LIMB_LEG))
        return false;
    int32_t root = lb_tree_common_ancestor(search->tree, pair->fork, other->fork);
    return root == LIMBER_NONE ||
           tree_distance(search->tree, root, pair->fork) < tree_distance(search->tree, root, other->fork);
}

// From the first branch's end to the second's.
static vec3 across(const bone_search *search, const branch_pair *pair) {
    return tree_offset(search->tree, search_chain_end(search, pair->branch[0]),
                       search_chain_end(search, pair->branch[1]));
}

// Toward the body's right by a pair's anchors or side markers, or zero.
static vec3 named_right(const bone_search *search, const branch_pair *pair, limb_kind kind) {
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        for (int32_t i = 0; i < SIDE_COUNT; i++)
            if (tree_contains(search->tree, pair->branch[i], search->anchor[kind][side]) ||
                search->features[pair->branch[i]].name.side == side)
                return vec3_scale(across(search, pair), i == side ? 1.0f : -1.0f);
    return VEC3_ZERO;
}

// Toward the body's right, taking the feet to point forward, or else the body to face +Z.
static vec3 guessed_right(const bone_search *search, const branch_pair pairs[LIMB_KIND_COUNT]) {
    const node_tree *tree = search->tree;
    vec3 up = VEC3_ZERO;
    vec3 forward = VEC3_ZERO;
    for (int32_t i = 0; i < SIDE_COUNT; i++) {
        int32_t end = search_chain_end(search, pairs[LIMB_LEG].branch[i]);
        up = vec3_add(up, tree_offset(tree, end, pairs[LIMB_ARM].fork));
        forward = vec3_add(forward, tree_offset(tree, tree->nodes[end].parent, end));
    }
    vec3 right = vec3_cross(vec3_normalize(forward), vec3_normalize(up));
    return vec3_length(right) > 0.3f ? right : vec3_cross(VEC3_BACK, up);
}

static void anchor_pair(bone_search *search, const branch_pair *pair, limb_kind kind, vec3 right) {
    int32_t *anchor = search->anchor[kind];
    bool is_unknown = anchor[LIMBER_LEFT] == LIMBER_NONE && anchor[LIMBER_RIGHT] == LIMBER_NONE;
    if (!is_unknown && !contains_anchor(search, pair, kind))
        return;
    bool is_in_order = vec3_dot(across(search, pair), right) > 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (anchor[side] == LIMBER_NONE)
            anchor[side] = pair->branch[is_in_order ? side : 1 - side];
}

void lb_anchor_limbs_by_symmetry(bone_search *search) {
    branch_pair first = longest_pair(search, &no_pair);
    branch_pair second = longest_pair(search, &first);
    if (second.fork == LIMBER_NONE)
        return;
    bool legs_first = are_legs(search, &first, &second);
    branch_pair pairs[LIMB_KIND_COUNT] = {
        [LIMB_ARM] = legs_first ? second : first, [LIMB_LEG] = legs_first ? first : second};

    vec3 right =
        vec3_add(named_right(search, &pairs[LIMB_ARM], LIMB_ARM), named_right(search, &pairs[LIMB_LEG], LIMB_LEG));
    if (vec3_length(right) == 0 && search->anchor[LIMB_ARM][LIMBER_LEFT] == LIMBER_NONE) {
        right = guessed_right(search, pairs);
        lb_note(search->notes, "No name tells left from right, so the way that the body faces is a guess.");
    }
    for (limb_kind kind = 0; kind < LIMB_KIND_COUNT; kind++)
        anchor_pair(search, &pairs[kind], kind, right);
}
