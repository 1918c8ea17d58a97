// Finds a hand's fingers: by their names, or else by their order beside the thumb.
#include "rig/map/search.h"

enum { THUMB, INDEX, FINGER_COUNT = 5, FINGER_JOINTS = 3 };

// The next joint of a finger: a child with the same kind of name, or else the main child.
static int32_t next_joint(const bone_search *search, int32_t node) {
    const tree_node *nodes = search->tree->nodes;
    for (int32_t child = nodes[node].first_child; child != LIMBER_NONE; child = nodes[child].next_sibling)
        if (search_part(search, child) == search_part(search, node) && search_is_plain(search, child))
            return child;
    int32_t main_child = search->features[node].main_child;
    return main_child != LIMBER_NONE && search->features[main_child].name.is_helper
               ? search->features[main_child].main_child
               : main_child;
}

// A metacarpal is named as one, or begins at the wrist, or is a fourth bone nearer to the wrist than it is long.
static bool is_metacarpal(const bone_search *search, int32_t hand, int32_t node) {
    const node_features *features = &search->features[node];
    if (features->name.is_in_palm || features->main_child == LIMBER_NONE)
        return features->name.is_in_palm;
    float length = tree_distance(search->tree, node, features->main_child);
    return tree_distance(search->tree, hand, node) < (features->chain_count >= FINGER_JOINTS ? length : length / 4);
}

static void map_finger(bone_search *search, limber_side side, int32_t finger, int32_t root) {
    int32_t hand = search->map->node[limb_bone(LIMBER_BONE_LEFT_HAND, side)];
    limber_bone first = lb_bone_on_side(LIMBER_BONE_LEFT_THUMB_METACARPAL + finger * FINGER_JOINTS, side);
    int32_t at = root;
    if (at != LIMBER_NONE && finger != THUMB && is_metacarpal(search, hand, at))
        at = next_joint(search, at);
    for (limber_bone bone = first; bone < first + FINGER_JOINTS; bone++) {
        if (search->is_overridden[bone])
            at = search->map->node[bone];
        if (at == LIMBER_NONE)
            return;
        lb_search_assign(search, bone, at);
        at = next_joint(search, at);
    }
}

// The first of the nodes that are named as this finger.
static int32_t named_root(const bone_search *search, int32_t hand, body_part part) {
    int32_t root = lb_search_below(search, hand, part, LIMBER_NONE);
    for (int32_t at = root; at != LIMBER_NONE && at != hand; at = search->tree->nodes[at].parent)
        if (search_part(search, at) == part && search_is_plain(search, at))
            root = at;
    return root;
}

// Lists the hand's children that look like fingers but do not say which. Returns 0 if there are too many.
static int32_t list_unnamed(const bone_search *search, int32_t hand, int32_t roots[FINGER_COUNT]) {
    const tree_node *nodes = search->tree->nodes;
    int32_t count = 0;
    for (int32_t child = nodes[hand].first_child; child != LIMBER_NONE; child = nodes[child].next_sibling) {
        body_part part = search_part(search, child);
        if (!search_is_plain(search, child) || search->features[child].chain_count == 0 ||
            (part != PART_FINGER && part != PART_NONE))
            continue;
        if (count == FINGER_COUNT)
            return 0;
        roots[count++] = child;
    }
    return count;
}

// Removes from the list, and returns, the finger that ends (or starts) nearest to a node.
static int32_t take_nearest(const bone_search *search, int32_t *roots, int32_t *count, int32_t to, bool by_end) {
    int32_t best = 0;
    float least = INFINITY;
    for (int32_t i = 0; i < *count; i++) {
        float gap = tree_distance(search->tree, to, by_end ? search_chain_end(search, roots[i]) : roots[i]);
        if (gap < least) {
            best = i;
            least = gap;
        }
    }
    int32_t root = roots[best];
    roots[best] = roots[--*count];
    return root;
}

// The thumb ends nearest to the wrist, and the fingers start ever farther from its end.
static void order_unnamed(const bone_search *search, int32_t hand, int32_t roots[FINGER_COUNT]) {
    int32_t unnamed[FINGER_COUNT];
    int32_t count = list_unnamed(search, hand, unnamed);
    if (roots[THUMB] == LIMBER_NONE && count >= 2)
        roots[THUMB] = take_nearest(search, unnamed, &count, hand, true);
    if (roots[THUMB] == LIMBER_NONE)
        return;
    for (int32_t finger = INDEX; finger < FINGER_COUNT && count > 0; finger++)
        roots[finger] = take_nearest(search, unnamed, &count, search_chain_end(search, roots[THUMB]), false);
}

void lb_find_fingers(bone_search *search, limber_side side) {
    int32_t hand = search->map->node[limb_bone(LIMBER_BONE_LEFT_HAND, side)];
    if (hand == LIMBER_NONE)
        return;
    // A palm that stands for the hand may have the other fingers beside it.
    int32_t top = search->features[hand].name.is_in_palm ? search->tree->nodes[hand].parent : hand;
    int32_t roots[FINGER_COUNT];
    bool any_named = false;
    for (int32_t finger = THUMB; finger < FINGER_COUNT; finger++) {
        roots[finger] = named_root(search, top, (body_part)(PART_THUMB + finger));
        any_named = any_named || (finger != THUMB && roots[finger] != LIMBER_NONE);
    }
    if (!any_named)
        order_unnamed(search, hand, roots);
    for (int32_t finger = THUMB; finger < FINGER_COUNT; finger++)
        map_finger(search, side, finger, roots[finger]);
}
