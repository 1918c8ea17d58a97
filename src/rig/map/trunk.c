// Finds the hips, spine, neck and head on the way from where the legs fork, past where the arms do.
#include "rig/map/search.h"

enum { LONGEST_TRUNK = 64 };

#define SAME_PLACE 0.01f // Of the neck's length.

// Nodes from the bottom up.
typedef struct trunk_line {
    int32_t node[LONGEST_TRUNK];
    int32_t count;
} trunk_line;

// The nodes after `bottom` as far as `top`. Empty unless `bottom` holds `top`.
static trunk_line line_between(const node_tree *tree, int32_t bottom, int32_t top) {
    trunk_line line = {0};
    if (!tree_contains(tree, bottom, top))
        return line;
    for (int32_t at = top; at != bottom && line.count < LONGEST_TRUNK; at = tree->nodes[at].parent) {
        memmove(line.node + 1, line.node, (size_t)line.count++ * sizeof *line.node);
        line.node[0] = at;
    }
    return line;
}

static int32_t limb_fork(const bone_search *search, limb_kind kind) {
    const int32_t *anchor = search->anchor[kind];
    if (anchor[LIMBER_LEFT] == LIMBER_NONE || anchor[LIMBER_RIGHT] == LIMBER_NONE)
        return LIMBER_NONE;
    return lb_tree_common_ancestor(search->tree, anchor[LIMBER_LEFT], anchor[LIMBER_RIGHT]);
}

// ---- Head ----

// The child of the arms' fork that is named as a neck, or else leads most nearly straight on from the legs.
static int32_t neck_branch(const bone_search *search, int32_t legs, int32_t arms) {
    const node_tree *tree = search->tree;
    vec3 up = vec3_normalize(tree_offset(tree, legs, arms));
    int32_t best = LIMBER_NONE;
    float best_score = -1;
    for (int32_t child = tree->nodes[arms].first_child; child != LIMBER_NONE; child = tree->nodes[child].next_sibling) {
        const node_features *features = &search->features[child];
        if (features->name.is_end || lb_search_contains_limb(search, child, LIMBER_NONE))
            continue;
        vec3 onward =
            vec3_normalize(tree_offset(tree, arms, features->main_child != LIMBER_NONE ? features->main_child : child));
        bool is_named = features->name.part == PART_NECK || features->name.part == PART_SPINE;
        float score = vec3_dot(onward, up) + (is_named ? 2.0f : 0) - 0.1f * (float)lb_search_penalty(search, child);
        if (score > best_score) {
            best = child;
            best_score = score;
        }
    }
    return best;
}

// Whether a neck goes on past a node. It ends at a fork, at the face or hair, or before a long last step to the crown.
static bool neck_continues(const bone_search *search, int32_t node, int32_t first) {
    const node_tree *tree = search->tree;
    int32_t main_child = search->features[node].main_child;
    body_part part = search_part(search, main_child);
    if (part == PART_NECK || part == PART_SPINE)
        return true;
    if (main_child == LIMBER_NONE || part != PART_NONE)
        return false;
    bool is_leaf = search->features[main_child].main_child == LIMBER_NONE;
    bool is_only_child = tree->nodes[tree->nodes[node].first_child].next_sibling == LIMBER_NONE;
    if (!is_only_child ||
        !(search_is_plain(search, main_child) || search_is_plain(search, search->features[main_child].main_child)))
        return false;
    float step = tree_distance(tree, node, main_child);
    float so_far = tree_distance(tree, first, node);
    if (step < SAME_PLACE * so_far)
        return false; // It only gathers the face's bones, and the skull would not turn with it.
    return node == first || !is_leaf || step < so_far;
}

// A head under the arms' fork is preferred, since a mesh is often called "Head" too.
static int32_t find_head(bone_search *search, int32_t legs, int32_t arms) {
    int32_t head = lb_search_below(search, arms, PART_HEAD, LIMBER_NONE);
    int32_t first = legs == LIMBER_NONE || arms == LIMBER_NONE ? LIMBER_NONE : neck_branch(search, legs, arms);
    if (head != LIMBER_NONE || search->is_overridden[LIMBER_BONE_HEAD])
        return head;
    if (first == LIMBER_NONE) {
        for (int32_t root = 0; root < search->tree->count && head == LIMBER_NONE; root++)
            if (search->tree->nodes[root].parent == LIMBER_NONE)
                head = lb_search_below(search, root, PART_HEAD, LIMBER_NONE);
        return head;
    }
    for (head = first; neck_continues(search, head, first);)
        head = search->features[head].main_child;
    if (head == first && search_part(search, head) != PART_NONE)
        return LIMBER_NONE; // A neck alone.
    lb_note(search->notes, "No node is named as the head, so %s was chosen by its place.",
            lb_tree_label(search->tree, head).text);
    return head;
}

// ---- Hips ----

// The node that joins the legs to the trunk, unless names say otherwise. If they name a node that does not hold the
// legs, while the join is some root far below, the map is refused rather than bent at the floor.
static int32_t find_hips(const bone_search *search, int32_t join) {
    const node_tree *tree = search->tree;
    int32_t thigh = search->map->node[LIMBER_BONE_LEFT_UPPER_LEG];
    int32_t knee = search->map->node[LIMBER_BONE_LEFT_LOWER_LEG];
    body_part part = search_part(search, join);
    if (join == LIMBER_NONE || thigh == LIMBER_NONE || knee == LIMBER_NONE || part == PART_CENTRE)
        return join;
    float nearby = tree_distance(tree, thigh, knee);
    for (int32_t at = join; at != LIMBER_NONE; at = tree->nodes[at].parent)
        if (search_part(search, at) == PART_HIPS && search_is_plain(search, at) &&
            (at == join || tree_distance(tree, at, thigh) < nearby))
            return at;
    int32_t named = lb_search_below(search, join, PART_HIPS, LIMBER_NONE);
    return named != LIMBER_NONE && tree_distance(tree, join, thigh) > 1.5f * nearby ? named : join;
}

// For a body that lacks a leg, so that its refusal does not name the trunk's bones too.
static int32_t hips_or_root_above(const bone_search *search, int32_t node) {
    const tree_node *nodes = search->tree->nodes;
    while (node != LIMBER_NONE && search_part(search, node) != PART_HIPS && nodes[node].parent != LIMBER_NONE)
        node = nodes[node].parent;
    return node;
}

// ---- Neck and spine ----

// The first node named as a neck, or else the first past the arms' fork.
static int32_t find_neck(const bone_search *search, const trunk_line *line, int32_t arms) {
    int32_t unnamed = LIMBER_NONE;
    int32_t named = LIMBER_NONE; // A helper will do: Character Creator's neck is "NeckTwist01".
    for (int32_t i = line->count - 1; i >= 0; i--) {
        int32_t node = line->node[i];
        body_part part = search_part(search, node);
        if (node == search->map->node[LIMBER_BONE_HEAD])
            continue;
        if (part == PART_NECK && (search_is_plain(search, node) || !search_is_plain(search, named)))
            named = node;
        if (part != PART_HEAD && search_is_plain(search, node) && !tree_contains(search->tree, node, arms))
            unnamed = node;
    }
    return named != LIMBER_NONE ? named : unnamed;
}

// Keeps the nodes that may be spine bones: the named ones if there are enough, or else all but helpers.
static trunk_line keep_spine(const bone_search *search, const trunk_line *line) {
    trunk_line named = {0};
    trunk_line plain = {0};
    for (int32_t i = 0; i < line->count; i++) {
        int32_t node = line->node[i];
        limber_bone bone = map_bone_at(search->map, node);
        if (bone == LIMBER_BONE_NECK || bone == LIMBER_BONE_HEAD)
            break;
        if (bone != LIMBER_NONE || !search_is_plain(search, node))
            continue;
        plain.node[plain.count++] = node;
        if (search_part(search, node) == PART_SPINE)
            named.node[named.count++] = node;
    }
    return named.count >= 2 ? named : plain;
}

// The nodes that are still free for a spine bone: past those mapped below it, and short of those above.
static trunk_line room_for(const bone_search *search, const trunk_line *spine, limber_bone bone) {
    trunk_line room = {0};
    for (int32_t i = 0; i < spine->count; i++) {
        bool fits = true;
        for (limber_bone other = LIMBER_BONE_SPINE; other <= LIMBER_BONE_UPPER_CHEST; other++) {
            int32_t taken = search->map->node[other];
            fits = fits && !(other < bone ? tree_contains(search->tree, spine->node[i], taken)
                                          : tree_contains(search->tree, taken, spine->node[i]));
        }
        if (fits)
            room.node[room.count++] = spine->node[i];
    }
    return room;
}

// The chest is halfway from the spine to the upper chest, or without one it is as high as it can be.
static int32_t choose_chest(const bone_search *search, const trunk_line *room) {
    const node_tree *tree = search->tree;
    int32_t spine = search->map->node[LIMBER_BONE_SPINE];
    int32_t upper_chest = search->map->node[LIMBER_BONE_UPPER_CHEST];
    if (spine == LIMBER_NONE || upper_chest == LIMBER_NONE)
        return room->node[room->count - 1];
    vec3 halfway = vec3_lerp(tree_position(tree, spine), tree_position(tree, upper_chest), 0.49f); // Low on a tie.
    int32_t best = room->node[0];
    for (int32_t i = 1; i < room->count; i++)
        if (vec3_distance(tree_position(tree, room->node[i]), halfway) <
            vec3_distance(tree_position(tree, best), halfway))
            best = room->node[i];
    return best;
}

static void spread_spine(bone_search *search, const trunk_line *spine) {
    trunk_line room = room_for(search, spine, LIMBER_BONE_SPINE);
    if (room.count > 0)
        lb_search_assign(search, LIMBER_BONE_SPINE, room.node[0]);
    room = room_for(search, spine, LIMBER_BONE_UPPER_CHEST);
    if (room.count > (search->is_overridden[LIMBER_BONE_CHEST] ? 0 : 1))
        lb_search_assign(search, LIMBER_BONE_UPPER_CHEST, room.node[room.count - 1]);
    room = room_for(search, spine, LIMBER_BONE_CHEST);
    if (room.count > 0)
        lb_search_assign(search, LIMBER_BONE_CHEST, choose_chest(search, &room));
}

void lb_find_trunk(bone_search *search) {
    const node_tree *tree = search->tree;
    const int32_t *mapped = search->map->node;
    int32_t legs = limb_fork(search, LIMB_LEG);
    int32_t arms = limb_fork(search, LIMB_ARM);
    lb_search_assign(search, LIMBER_BONE_HEAD, find_head(search, legs, arms));

    // Arms that are parented outside the trunk say nothing of where it ends.
    int32_t head = mapped[LIMBER_BONE_HEAD];
    int32_t top =
        arms == LIMBER_NONE || tree_contains(tree, arms, legs) ? head : lb_tree_common_ancestor(tree, arms, head);
    int32_t join = legs == LIMBER_NONE ? hips_or_root_above(search, top) : lb_tree_common_ancestor(tree, legs, top);
    lb_search_assign(search, LIMBER_BONE_HIPS, find_hips(search, join));

    trunk_line line = line_between(tree, join, head);
    lb_search_assign(search, LIMBER_BONE_NECK, find_neck(search, &line, top));
    line = line_between(tree, join, top);
    line = keep_spine(search, &line);
    spread_spine(search, &line);
}
