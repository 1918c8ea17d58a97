// Finds each arm segment's twist nodes, by name and place, and gives each its share of the roll.
#include "rig/map/names.h"
#include "rig/twist.h"

// Shares of the segment's length.
#define MOST_OFF_AXIS 0.2f
#define MOST_OFF_JOINT 0.05f

typedef struct candidate {
    int32_t node;
    twist_kind kind;
    float along; // From 0 at the segment's start to 1 at its end.
    float share; // Of the roll, in all.
} candidate;

typedef struct segment_search {
    const rig_survey *survey;
    const node_tree *tree;
    twist_segment *segment;
    vec3 line;       // From the bone's joint to the next.
    float sign;      // Of `line` along canonical X.
    bool is_handled; // A constraint drives or reads a node that would be turned, or one that hangs from it.
    candidate found[MOST_TWIST_NODES];
    int32_t count;
} segment_search;

// Rigify cuts "forearm.L" in two, and calls the second part "forearm.L.001".
static bool is_named_as_twist(const segment_search *search, int32_t node) {
    const char *name = search->tree->nodes[node].name, *bone = search->tree->nodes[search->segment->node].name;
    size_t length = 0;
    while (bone[length] && bone[length] == name[length])
        length++;
    if (length > 0 && !bone[length] && strncmp(name + length, ".0", 2) == 0)
        return true;
    name_meaning meaning = lb_read_name(name);
    return meaning.is_twist && !meaning.is_end;
}

static bool is_beside(const segment_search *search, int32_t node) {
    const tree_node *nodes = search->tree->nodes;
    int32_t bone = search->segment->node;
    if (nodes[node].parent != nodes[bone].parent ||
        tree_distance(search->tree, bone, node) > MOST_OFF_JOINT * vec3_length(search->line))
        return false;
    // At the elbow there may also be the last of the upper arm's.
    body_part part = lb_read_name(nodes[node].name).part;
    bool is_forearms = part == PART_NONE || part == PART_LOWER_ARM || part == PART_HAND;
    return is_forearms || search->segment->source == search->segment->bone;
}

// The found node that is lowest among a node's ancestors, or NULL.
static const candidate *found_above(const segment_search *search, int32_t node) {
    const candidate *lowest = NULL;
    for (const candidate *other = search->found; other < search->found + search->count; other++)
        if (other->node != node && tree_contains(search->tree, other->node, node) &&
            (!lowest || tree_contains(search->tree, lowest->node, other->node)))
            lowest = other;
    return lowest;
}

// Whether turning the node would turn a bone that does not hang from the segment's end.
static bool carries_other_bone(const segment_search *search, int32_t node) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        int32_t other = search->survey->map->node[bone];
        if (tree_contains(search->tree, node, other) && !tree_contains(search->tree, search->segment->end, other))
            return true;
    }
    return false;
}

static bool is_taken(const rig_twists *twists, const node_tree *tree, int32_t node) {
    for (const twist_segment *other = twists->segments; other < twists->segments + twists->count; other++)
        for (int32_t i = 0; i < other->count; i++)
            if (other->nodes[i].kind == TWIST_BESIDE && tree_contains(tree, other->nodes[i].node, node))
                return true;
    return false;
}

static void consider(segment_search *search, int32_t node) {
    const node_tree *tree = search->tree;
    const twist_segment *segment = search->segment;
    bool is_within = tree_contains(tree, segment->node, node) || found_above(search, node);
    if (node == segment->node || tree_contains(tree, segment->end, node) || !(is_within || is_beside(search, node)))
        return;
    vec3 offset = tree_offset(tree, segment->node, node);
    float along = vec3_dot(offset, search->line) / vec3_dot(search->line, search->line);
    bool is_on_line =
        along > -MOST_OFF_AXIS && along < 1 + MOST_OFF_AXIS &&
        vec3_distance(offset, vec3_scale(search->line, along)) < MOST_OFF_AXIS * vec3_length(search->line);
    const bool *is_constrained = search->survey->hints->is_constrained;
    search->is_handled |= is_constrained && is_constrained[node] && (is_on_line || found_above(search, node));
    if (!is_on_line || search->count == MOST_TWIST_NODES || !is_named_as_twist(search, node) ||
        carries_other_bone(search, node))
        return;

    twist_kind kind = tree_contains(tree, node, segment->end) ? TWIST_INLINE : is_within ? TWIST_BRANCH : TWIST_BESIDE;
    const candidate *above = found_above(search, node);
    along = clamp(along, above ? above->along : 0, 1);
    int32_t place = search->count++;
    for (; place > 0 && search->found[place - 1].along > along; place--)
        search->found[place] = search->found[place - 1];
    search->found[place] = (candidate){node, kind, along, 0};
}

// A node rolls as far as it lies along the segment, and at least as far as even steps would take it: many are modelled
// at the start of the skin that they carry. Returns the share of the bone's own node.
static float share_out(segment_search *search) {
    twist_segment *segment = search->segment;
    candidate *last_inline = NULL;
    for (candidate *own = search->found; own < search->found + search->count; own++)
        last_inline = own->kind == TWIST_INLINE ? own : last_inline;
    segment->has_inline = last_inline != NULL;
    // An upper arm's own node is its last step, unless an inline node is: then it is the first.
    bool is_upper = segment->source == segment->bone, starts_steps = is_upper && last_inline;
    float step = 1 / (float)(search->count + 1);
    for (int32_t i = 0; i < search->count; i++)
        search->found[i].share = maxf(search->found[i].along, step * (float)(i + 1 + starts_steps));
    if (!starts_steps)
        return is_upper ? 1 : 0;
    last_inline->share = 1;
    return step;
}

static void add_node(const segment_search *search, const transform *rest_locals, int32_t node, twist_kind kind,
                     float share) {
    const tree_node *nodes = search->tree->nodes;
    twist_segment *segment = search->segment;
    vec3 to_end = tree_offset(search->tree, node, segment->end);
    bool aims_at_end =
        kind == TWIST_INLINE && vec3_dot(to_end, search->line) > 1e-4f * vec3_dot(search->line, search->line);
    vec3 axis = vec3_scale(vec3_normalize(aims_at_end ? to_end : search->line), search->sign);
    int32_t parent = nodes[node].parent, end_parent = nodes[segment->end].parent;
    quat rest = rest_locals[node].rotation;
    quat own_axes = quat_mul(parent == LIMBER_NONE ? QUAT_IDENTITY : nodes[parent].rotation, rest);
    segment->nodes[segment->count++] = (twist_node){
        .node = node,
        .kind = kind,
        .share = share,
        .rest = kind == TWIST_BESIDE ? quat_relative(rest_locals[segment->node].rotation, rest) : rest,
        .axis = vec3_normalize(quat_unrotate(own_axes, axis)),
        .end_axis = end_parent == LIMBER_NONE ? axis : vec3_normalize(quat_unrotate(nodes[end_parent].rotation, axis)),
    };
}

static void add_nodes(segment_search *search, const transform *rest_locals) {
    twist_segment *segment = search->segment;
    float unturned = segment->source == segment->bone ? 1 : 0, own = share_out(search);
    if (own < unturned)
        add_node(search, rest_locals, segment->node, TWIST_OWN, own - unturned);
    for (const candidate *found = search->found; found < search->found + search->count; found++) {
        const candidate *above = found_above(search, found->node);
        float given = found->kind == TWIST_BESIDE ? unturned : own;
        add_node(search, rest_locals, found->node, found->kind, found->share - (above ? above->share : given));
    }
}

// Returns whether Limber spreads the segment's roll.
static bool find_segment(const rig_survey *survey, const transform *rest_locals, limber_bone bone, limber_side side,
                         rig_twists *twists) {
    const node_tree *tree = survey->tree;
    twist_segment *segment = &twists->segments[twists->count];
    bool is_forearm = bone == limb_bone(LIMBER_BONE_LEFT_LOWER_ARM, side);
    *segment = (twist_segment){.bone = bone,
                               .source = is_forearm ? bone + 1 : bone,
                               .node = survey->map->node[bone],
                               .end = survey->map->node[bone + 1]};
    segment_search search = {.survey = survey,
                             .tree = tree,
                             .segment = segment,
                             .line = tree_offset(tree, segment->node, segment->end),
                             .sign = side_sign(side)};
    for (int32_t rank = 0; rank < tree->count; rank++)
        if (!is_taken(twists, tree, tree->order[rank]))
            consider(&search, tree->order[rank]);
    if (search.count == 0)
        return false;
    if (search.is_handled && survey->options->twist != LIMBER_TWIST_ALL) {
        lb_note(survey->notes, "The twist nodes of %s are left to the file's constraints.", limber_bone_name(bone));
        return false;
    }
    add_nodes(&search, rest_locals);
    twists->count++;
    return true;
}

void lb_find_twists(const rig_survey *survey, const transform *rest_locals, const limber_pose *rest_pose,
                    rig_twists *twists, rest_body *body) {
    if (survey->options->twist == LIMBER_TWIST_NONE)
        return;
    for (limber_side side = 0; side < SIDE_COUNT; side++) { // The forearm first, to claim the nodes beside it.
        limber_bone forearm = limb_bone(LIMBER_BONE_LEFT_LOWER_ARM, side);
        body->spreads_roll[side] =
            map_has(survey->map, forearm + 1) && find_segment(survey, rest_locals, forearm, side, twists);
        find_segment(survey, rest_locals, forearm - 1, side, twists);
    }
    for (twist_segment *segment = twists->segments; segment < twists->segments + twists->count; segment++)
        segment->rest_roll = lb_twist_roll(segment, rest_pose);
}
