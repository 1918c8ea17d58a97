// Settles bones from overrides and a file's table, has the rest searched for, and checks the result.
#include "rig/map/search.h"

#include <stdio.h>

static bool is_required(limber_bone bone) {
    switch (lb_bone_on_side(bone, LIMBER_LEFT)) {
    case LIMBER_BONE_HIPS:
    case LIMBER_BONE_SPINE:
    case LIMBER_BONE_HEAD:
    case LIMBER_BONE_LEFT_UPPER_ARM:
    case LIMBER_BONE_LEFT_LOWER_ARM:
    case LIMBER_BONE_LEFT_UPPER_LEG:
    case LIMBER_BONE_LEFT_LOWER_LEG:
    case LIMBER_BONE_LEFT_FOOT:
        return true;
    default:
        return false;
    }
}

int32_t lb_find_node(const node_tree *tree, const bool *is_joint, const char *name) {
    int32_t found = LIMBER_NONE;
    for (int32_t node = 0; node < tree->count; node++)
        if (strcmp(tree->nodes[node].name, name) == 0 &&
            (found == LIMBER_NONE || (is_joint && is_joint[node] && !is_joint[found])))
            found = node;
    return found;
}

static limber_status apply_override(bone_search *search, const bool *is_joint, limber_bone_override given,
                                    limber_error *error) {
    if (!is_bone(given.bone))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "an override is for bone %d, which does not exist", given.bone);
    const char *bone_name = limber_bone_name(given.bone);
    int32_t node = given.node ? lb_find_node(search->tree, is_joint, given.node) : LIMBER_NONE;
    if (given.node && node == LIMBER_NONE)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the override for %s names \"%s\", but no node has that name",
                    bone_name, given.node);
    limber_bone other_bone = map_bone_at(search->map, node);
    if (other_bone != LIMBER_NONE && other_bone != given.bone)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "overrides make %s both %s and %s",
                    lb_tree_label(search->tree, node).text, limber_bone_name(other_bone), bone_name);
    search->map->node[given.bone] = node;
    search->is_overridden[given.bone] = true;
    return LIMBER_OK;
}

// Required bones go first, so that they keep a node that the table gives twice.
static limber_status apply_table(bone_search *search, const int32_t *table, limber_error *error) {
    for (int32_t turn = 0; turn < 2 * LIMBER_BONE_COUNT; turn++) {
        limber_bone bone = turn % LIMBER_BONE_COUNT;
        int32_t node = table[bone];
        if (is_required(bone) != (turn < LIMBER_BONE_COUNT) || search->is_overridden[bone])
            continue;
        if (node < LIMBER_NONE || node >= search->tree->count)
            return FAIL(error, LIMBER_ERROR_RIG, "the humanoid table makes %s node %d, but there are %d nodes",
                        limber_bone_name(bone), node, search->tree->count);
        limber_bone other_bone = map_bone_at(search->map, node);
        if (other_bone != LIMBER_NONE)
            lb_note(search->notes, "%s is left out, because its node %s is already %s.", limber_bone_name(bone),
                    lb_tree_label(search->tree, node).text, limber_bone_name(other_bone));
        lb_search_assign(search, bone, node);
    }
    return LIMBER_OK;
}

// Fingers are measured from their hand, and turn with it.
static void drop_fingers_without_hand(bone_map *map, limber_side side, rig_notes *notes) {
    limber_bone hand = limb_bone(LIMBER_BONE_LEFT_HAND, side);
    bool had_any = false;
    for (int32_t i = 0; i < FINGER_BONE_COUNT && !map_has(map, hand); i++) {
        limber_bone finger = lb_bone_on_side(LIMBER_BONE_LEFT_THUMB_METACARPAL + i, side);
        had_any = had_any || map_has(map, finger);
        map->node[finger] = LIMBER_NONE;
    }
    if (had_any)
        lb_note(notes, "There is no %s, so its fingers are left out.", limber_bone_name(hand));
}

static limber_status check_complete(const bone_map *map, limber_error *error) {
    char missing[256] = ""; // Room for all thirteen.
    size_t length = 0;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        if (is_required(bone) && !map_has(map, bone))
            length += (size_t)snprintf(missing + length, sizeof missing - length, "%s%s", length > 0 ? ", " : "",
                                       limber_bone_name(bone));
    if (length > 0)
        return FAIL(error, LIMBER_ERROR_RIG, "not a usable humanoid: no node was found for %s", missing);
    return LIMBER_OK;
}

static limber_status check_order(const node_tree *tree, const bone_map *map, limber_error *error) {
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone parent = map_parent(map, bone);
        int32_t node = map->node[bone];
        bool must_hang = parent == LIMBER_BONE_HIPS;
        if (must_hang ? !tree_contains(tree, map->node[parent], node) : tree_contains(tree, node, map->node[parent]))
            return FAIL(error, LIMBER_ERROR_RIG, "%s (%s) is not an ancestor of %s (%s)", limber_bone_name(parent),
                        lb_tree_label(tree, map->node[parent]).text, limber_bone_name(bone),
                        lb_tree_label(tree, node).text);
    }
    return LIMBER_OK;
}

// Rigify's deforming bones hang from its controls, and only constraints make a body of them.
static bool is_control_rig(const node_tree *tree) {
    bool has_deformers = false;
    bool has_mechanism = false;
    for (int32_t node = 0; node < tree->count; node++) {
        has_deformers = has_deformers || strncmp(tree->nodes[node].name, "DEF-", 4) == 0;
        has_mechanism = has_mechanism || strncmp(tree->nodes[node].name, "MCH-", 4) == 0;
    }
    return has_deformers && has_mechanism;
}

static limber_status check_map(const node_tree *tree, const bone_map *map, limber_error *error) {
    limber_error cause;
    if (check_complete(map, &cause) == LIMBER_OK && check_order(tree, map, &cause) == LIMBER_OK)
        return LIMBER_OK;
    const char *advice = ". This is a Rigify control rig, whose constraints are not exported: parent its DEF bones to "
                         "one another, and export only those";
    return FAIL(error, LIMBER_ERROR_RIG, "%s%s", cause.message, is_control_rig(tree) ? advice : "");
}

limber_status lb_map_bones(const node_tree *tree, const rig_hints *hints, const limber_rig_options *options,
                           bone_map *map, rig_notes *notes, limber_error *error) {
    bone_search search = {.tree = tree, .map = map, .notes = notes};
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        map->node[bone] = LIMBER_NONE;

    limber_status status = LIMBER_OK;
    for (size_t i = 0; i < options->override_count && status == LIMBER_OK; i++)
        status = apply_override(&search, hints->is_joint, options->overrides[i], error);
    if (status == LIMBER_OK)
        status = hints->bone_nodes ? apply_table(&search, hints->bone_nodes, error)
                                   : lb_search_bones(&search, hints, options->allocator, error);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        drop_fingers_without_hand(map, side, notes);
    return status == LIMBER_OK ? check_map(tree, map, error) : status;
}
