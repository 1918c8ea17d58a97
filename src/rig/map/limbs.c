// Finds each limb's three joints along a line of nodes, and the collarbone or toes next to them.
#include "rig/map/search.h"

enum { UPPER, LOWER, TIP, JOINT_COUNT };
enum { LONGEST_LINE = 32, MOST_ABOVE_ANCHOR = 24 };

// An anchor's scores, against its penalty.
enum { SCORE_OF_NAMED_JOINT = 10, SCORE_OF_SAME_STYLE = 2, SCORE_OF_DEFORMING = 1 };

#define IMPOSSIBLE (-1e9f)
#define LEAST_BALANCE 0.35f // The shorter segment over the longer, where no name identifies the middle joint.

typedef struct limb_scheme {
    limber_bone upper;            // On the left. The lower joint and the tip follow it.
    body_part named[JOINT_COUNT]; // Names that say which joint they are.
    body_part whole, root;        // Names that do not.
    float share;                  // Of the way from the body's middle to the tip, what its two segments usually cover.
} limb_scheme;

static const limb_scheme schemes[LIMB_KIND_COUNT] = {
    {LIMBER_BONE_LEFT_UPPER_ARM, {PART_UPPER_ARM, PART_LOWER_ARM, PART_HAND}, PART_ARM, PART_SHOULDER, 0.77f},
    {LIMBER_BONE_LEFT_UPPER_LEG, {PART_UPPER_LEG, PART_LOWER_LEG, PART_FOOT}, PART_LEG, PART_SIDE_HIP, 0.9f},
};

// A limb's nodes, from the trunk outward.
typedef struct limb_line {
    const limb_scheme *scheme;
    limber_bone upper;
    int32_t node[LONGEST_LINE];
    float along[LONGEST_LINE]; // The length of the line up to each node.
    int32_t count;
    int32_t anchor;
    float inset; // From the body's middle to the first node.
} limb_line;

// ---- Anchors ----

static uint32_t parts_of(const limb_scheme *scheme) {
    return part_bit(scheme->named[UPPER]) | part_bit(scheme->named[LOWER]) | part_bit(scheme->named[TIP]) |
           part_bit(scheme->whole) | part_bit(scheme->root);
}

// A rig that says "elbow" has its hand at "wrist"; one that says "forearm" has it at "hand".
static bool matches_style(const bone_search *search, const limb_scheme *scheme, int32_t node) {
    int32_t above = search->tree->nodes[node].parent;
    for (int32_t step = 0; step < JOINT_COUNT && above != LIMBER_NONE; step++) {
        if (search_part(search, above) == scheme->named[LOWER])
            return search->features[above].name.is_joint_word == search->features[node].name.is_joint_word;
        above = search->tree->nodes[above].parent;
    }
    return false;
}

// Decoys stand alone, while a real limb's node has the rest of the limb above it.
static int32_t anchor_score(const bone_search *search, const limb_scheme *scheme, int32_t node) {
    int32_t score = matches_style(search, scheme, node) ? SCORE_OF_SAME_STYLE : 0;
    score += search->features[node].name.deforms ? SCORE_OF_DEFORMING : 0;
    uint32_t parts = (search->features[node].parts_above | part_bit(search_part(search, node))) & parts_of(scheme);
    for (; parts != 0; parts &= parts - 1)
        score += SCORE_OF_NAMED_JOINT;
    return score - lb_search_penalty(search, node);
}

static int32_t best_named(const bone_search *search, const limb_scheme *scheme, limber_side side, uint32_t parts) {
    int32_t best = LIMBER_NONE;
    int32_t best_score = INT32_MIN;
    for (int32_t rank = 0; rank < search->tree->count; rank++) {
        int32_t node = search->tree->order[rank];
        const name_meaning *name = &search->features[node].name;
        if (!(part_bit(name->part) & parts) || name->side != side || name->is_end)
            continue;
        int32_t score = anchor_score(search, scheme, node);
        if (score > best_score) {
            best = node;
            best_score = score;
        }
    }
    return best;
}

static int32_t choose_anchor(const bone_search *search, const limb_scheme *scheme, limber_side side) {
    const int32_t *overridden = &search->map->node[limb_bone(scheme->upper, side)];
    int32_t named = best_named(search, scheme, side, parts_of(scheme));
    if (named != LIMBER_NONE && anchor_score(search, scheme, named) <= 0)
        named = LIMBER_NONE;

    int32_t within = overridden[LOWER] != LIMBER_NONE ? overridden[LOWER] : overridden[UPPER];
    if (within != LIMBER_NONE) {
        if (tree_contains(search->tree, within, overridden[TIP]))
            return overridden[TIP];
        return tree_contains(search->tree, within, named) ? named : within;
    }
    if (overridden[TIP] == LIMBER_NONE)
        return named;
    bool is_named_limb = named != LIMBER_NONE && search->features[named].parts_above != 0;
    return is_named_limb && search->features[overridden[TIP]].parts_above == 0 ? named : overridden[TIP];
}

void lb_anchor_limbs_by_name(bone_search *search) {
    for (limb_kind kind = 0; kind < LIMB_KIND_COUNT; kind++)
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            search->anchor[kind][side] = choose_anchor(search, &schemes[kind], side);
}

// ---- Lines ----

// The hand or foot if it is known, which may be parented outside the limb.
static int32_t known_tip(const bone_search *search, const limb_line *line, limber_side side) {
    body_part tip_part = line->scheme->named[TIP];
    if (search->is_overridden[line->upper + TIP])
        return search->map->node[line->upper + TIP];
    if (search_part(search, line->anchor) == tip_part)
        return line->anchor;
    int32_t named = best_named(search, line->scheme, side, part_bit(tip_part));
    if (named != LIMBER_NONE && search->features[named].is_unskinned && !search->features[line->anchor].is_unskinned &&
        !tree_contains(search->tree, line->anchor, named))
        return LIMBER_NONE; // Nothing that is seen would follow it.
    bool leads_on = search_is_plain(search, search->features[line->anchor].main_child);
    return search_is_plain(search, named) || !leads_on ? named : LIMBER_NONE;
}

static void trace_to_anchor(const bone_search *search, limb_line *line) {
    const tree_node *nodes = search->tree->nodes;
    for (int32_t at = line->anchor; at != LIMBER_NONE && line->count < MOST_ABOVE_ANCHOR; at = nodes[at].parent) {
        if (lb_search_contains_limb(search, at, line->anchor))
            break;
        memmove(line->node + 1, line->node, (size_t)line->count++ * sizeof *line->node);
        line->node[0] = at;
    }
}

static limb_line trace_line(const bone_search *search, limb_kind kind, limber_side side) {
    limb_line line = {
        .scheme = &schemes[kind], .upper = limb_bone(schemes[kind].upper, side), .anchor = search->anchor[kind][side]};
    trace_to_anchor(search, &line);
    if (line.count == 0)
        return line;
    int32_t tip = known_tip(search, &line, side);
    int32_t at = line.anchor;
    while (at != tip && search->features[at].main_child != LIMBER_NONE && line.count < LONGEST_LINE - 1) {
        at = search->features[at].main_child;
        line.node[line.count++] = at;
    }
    if (tip != LIMBER_NONE && at != tip)
        line.node[line.count++] = tip;
    for (int32_t i = 1; i < line.count; i++)
        line.along[i] = line.along[i - 1] + tree_distance(search->tree, line.node[i - 1], line.node[i]);
    return line;
}

// ---- Joints ----

static bool has_fingers(const bone_search *search, int32_t node) {
    const tree_node *nodes = search->tree->nodes;
    int32_t chains = 0;
    for (int32_t child = nodes[node].first_child; child != LIMBER_NONE; child = nodes[child].next_sibling)
        chains += search->features[child].chain_count > 0;
    return chains >= 3;
}

// How well a node's name and children suit a joint. A plain name for it outweighs any shape.
static float joint_score(const bone_search *search, const limb_line *line, int32_t joint, int32_t node) {
    static const float whole_score[JOINT_COUNT] = {2, 1.5f, 0};
    if (search->is_overridden[line->upper + joint])
        return search->map->node[line->upper + joint] == node ? 0 : IMPOSSIBLE;
    body_part part = search_part(search, node);
    float score = search_is_plain(search, node) ? 0 : -3;
    if (part == line->scheme->named[joint]) {
        bool is_later_segment = search_part(search, search->tree->nodes[node].parent) == part;
        bool is_preferred = joint == TIP ? node == line->anchor : !is_later_segment;
        return score + (is_preferred ? 6.0f : 4.0f);
    }
    if (part == line->scheme->whole)
        return score + whole_score[joint];
    if (part == line->scheme->root && joint == UPPER)
        return score + 1;
    if (part != PART_NONE || !search_is_plain(search, node))
        return IMPOSSIBLE;
    return joint == TIP && has_fingers(search, node) ? 1 : 0;
}

// How much longer the line is between two places than the straight way: twist nodes lie on it, and joints seldom do.
static float detour(const bone_search *search, const limb_line *line, int32_t from, int32_t to) {
    return line->along[to] - line->along[from] - tree_distance(search->tree, line->node[from], line->node[to]);
}

// A limb's two segments are straight and about equal, cover most of its line, and pass over few nodes.
static float shape_score(const bone_search *search, const limb_line *line, const int32_t place[JOINT_COUNT]) {
    int32_t middle = line->node[place[LOWER]];
    float upper = tree_distance(search->tree, line->node[place[UPPER]], middle);
    float lower = tree_distance(search->tree, middle, line->node[place[TIP]]);
    float length = upper + lower + TINY;
    float balance = minf(upper, lower) / (maxf(upper, lower) + TINY);
    bool is_named =
        search->is_overridden[line->upper + LOWER] || search_part(search, middle) == line->scheme->named[LOWER];
    if (balance < LEAST_BALANCE && !is_named)
        return IMPOSSIBLE;

    float share = length / (line->inset + line->along[place[UPPER]] + length);
    float bent = detour(search, line, place[UPPER], place[LOWER]) + detour(search, line, place[LOWER], place[TIP]);
    float left_over = line->along[line->count - 1] - line->along[place[TIP]];
    bool skips_collarbone = line->scheme == &schemes[LIMB_ARM] && place[UPPER] == 0 && place[LOWER] > 1;
    return 2 * balance - 3 * fabsf(share - line->scheme->share) - minf(10 * bent / length, 1) -
           ramp(left_over / length, 0.6f, 1.2f) - 0.15f * (float)(place[TIP] - place[UPPER]) -
           (skips_collarbone ? 0.8f : 0);
}

// Gives the places on the line of the best three joints, if any three will do.
static bool choose_joints(const bone_search *search, const limb_line *line, int32_t best[JOINT_COUNT]) {
    float scores[JOINT_COUNT][LONGEST_LINE];
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++)
        for (int32_t i = 0; i < line->count; i++)
            scores[joint][i] = joint_score(search, line, joint, line->node[i]);

    float best_score = IMPOSSIBLE / 2;
    int32_t at[JOINT_COUNT];
    for (at[UPPER] = 0; at[UPPER] < line->count; at[UPPER]++) {
        for (at[LOWER] = at[UPPER] + 1; at[LOWER] < line->count; at[LOWER]++) {
            for (at[TIP] = at[LOWER] + 1; at[TIP] < line->count; at[TIP]++) {
                float score = scores[UPPER][at[UPPER]] + scores[LOWER][at[LOWER]] + scores[TIP][at[TIP]] +
                              shape_score(search, line, at);
                if (score > best_score) {
                    best_score = score;
                    memcpy(best, at, sizeof at);
                }
            }
        }
    }
    return best_score > IMPOSSIBLE / 2;
}

// Maps what there is of an incomplete limb, so that the refusal names only what is missing.
static void assign_named_joints(bone_search *search, const limb_line *line) {
    for (int32_t i = 0; i < line->count; i++) {
        body_part part = search_part(search, line->node[i]);
        for (int32_t joint = 0; joint < JOINT_COUNT; joint++)
            if (!map_has(search->map, line->upper + joint) && search_is_plain(search, line->node[i]) &&
                (part == line->scheme->named[joint] || (part == line->scheme->whole && joint != TIP)))
                lb_search_assign(search, line->upper + joint, line->node[i]);
    }
}

static int32_t find_collarbone(const bone_search *search, const limb_line *line, int32_t upper_place) {
    body_part upper_part = search_part(search, line->node[upper_place]);
    int32_t best = LIMBER_NONE;
    for (int32_t i = 0; i < upper_place; i++) {
        int32_t node = line->node[i];
        body_part part = search_part(search, node);
        bool fits = part == PART_COLLAR || part == PART_SHOULDER || (part == upper_part && part != PART_UPPER_ARM);
        if (fits && search_is_plain(search, node) &&
            (best == LIMBER_NONE || lb_search_penalty(search, node) < lb_search_penalty(search, best)))
            best = node;
    }
    return best;
}

// A node named as the toes, or else the foot's main child if both are named as the same part, like "ankle" and "foot".
static int32_t find_toes(const bone_search *search, int32_t foot) {
    int32_t named = lb_search_below(search, foot, PART_TOES, LIMBER_NONE);
    int32_t main_child = search->features[foot].main_child;
    if (named != LIMBER_NONE || !search_is_plain(search, main_child))
        return named;
    return search_part(search, main_child) == search_part(search, foot) ? main_child : LIMBER_NONE;
}

static void note_guesses(bone_search *search, const limb_line *line) {
    const int32_t *node = &search->map->node[line->upper];
    bool is_guessed = false;
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++) {
        body_part part = search_part(search, node[joint]);
        bool is_vague = part == PART_NONE || (joint == TIP && part == line->scheme->whole);
        is_guessed = is_guessed || (is_vague && !search->is_overridden[line->upper + joint]);
    }
    if (is_guessed)
        lb_note(search->notes, "%s, %s and %s were told apart by shape, not by name.", limber_bone_name(line->upper),
                limber_bone_name(line->upper + LOWER), limber_bone_name(line->upper + TIP));
}

static void map_limb(bone_search *search, const limb_line *line, limb_kind kind) {
    int32_t place[JOINT_COUNT] = {0};
    if (!choose_joints(search, line, place)) {
        assign_named_joints(search, line);
        return;
    }
    for (int32_t joint = 0; joint < JOINT_COUNT; joint++)
        lb_search_assign(search, line->upper + joint, line->node[place[joint]]);
    if (kind == LIMB_ARM)
        lb_search_assign(search, line->upper - 1, find_collarbone(search, line, place[UPPER]));
    else
        lb_search_assign(search, line->upper + JOINT_COUNT, find_toes(search, line->node[place[TIP]]));
    note_guesses(search, line);
}

void lb_find_limbs(bone_search *search) {
    for (limb_kind kind = 0; kind < LIMB_KIND_COUNT; kind++) {
        limb_line left = trace_line(search, kind, LIMBER_LEFT);
        limb_line right = trace_line(search, kind, LIMBER_RIGHT);
        if (left.count > 0 && right.count > 0)
            left.inset = right.inset = tree_distance(search->tree, left.node[0], right.node[0]) / 2;
        map_limb(search, &left, kind);
        map_limb(search, &right, kind);
    }
}
