#include "rig/root.h"

// A root with no more than this need not turn, since that moves no vertex visibly. A player interpolates the root and
// the hips separately, so one that turns takes the hips slightly off their path between keys.
#define STRAY_WEIGHT 0.01f

// The highest, since it carries any that are below it. Each costs a pass over the mesh, so only the nearest few count.
static int32_t find_weighted_ancestor(const rig_survey *survey, int32_t hips) {
    enum { MOST_ANCESTORS = 8 };
    const rig_hints *hints = survey->hints;
    int32_t found = LIMBER_NONE, node = survey->tree->nodes[hips].parent;
    if (!hints->is_joint || !hints->has_weights)
        return found;
    for (int i = 0; i < MOST_ANCESTORS && node != LIMBER_NONE; i++, node = survey->tree->nodes[node].parent)
        if (hints->is_joint[node] && hints->has_weights(hints->file, node, 0))
            found = node;
    return found;
}

// A node under a bone already travels with the body.
static bool hangs_from_a_bone(const rig_survey *survey, int32_t node) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (tree_contains(survey->tree, survey->map->node[bone], node))
            return true;
    return false;
}

limber_status lb_root_find(const rig_survey *survey, const transform *rest_locals, skinned_root *root,
                           limber_error *error) {
    const node_tree *tree = survey->tree;
    const int32_t *nodes = survey->map->node;
    const char *name = survey->options->root_node;
    int32_t hips = nodes[LIMBER_BONE_HIPS];
    int32_t node = name ? lb_find_node(tree, survey->hints->is_joint, name) : find_weighted_ancestor(survey, hips);
    if (name && !tree_contains(tree, node, hips))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the root node is \"%s\", but no node above the hips has that name",
                    name);
    *root = (skinned_root){.node = LIMBER_NONE};
    if (node == LIMBER_NONE || hangs_from_a_bone(survey, node))
        return LIMBER_OK;

    root->node = node;
    root->turns = name || survey->hints->has_weights(survey->hints->file, node, STRAY_WEIGHT);
    root->to_parent = survey_to_parent(survey, TRANSFORM_IDENTITY, node);
    root->parent_rotation = tree_parent_rotation(tree, node);

    quat rotation = quat_mul(root->parent_rotation, quat_normalize(rest_locals[node].rotation));
    vec3 position = tree_position(tree, node);
    vec3 ankles = vec3_middle(tree_position(tree, nodes[LIMBER_BONE_LEFT_FOOT]),
                              tree_position(tree, nodes[LIMBER_BONE_RIGHT_FOOT]));
    root->at_rest = (transform){vec3_scale(position, survey->metres_per_unit), rotation};
    root->offset =
        (transform){survey_vector(survey, vec3_sub(position, ankles)), quat_mul(survey->to_canonical, rotation)};
    return LIMBER_OK;
}

transform lb_root_locate(const skinned_root *root, const transform *bones) {
    quat hips = root->turns ? bones[LIMBER_BONE_HIPS].rotation : QUAT_IDENTITY;
    transform feet = {vec3_middle(bones[LIMBER_BONE_LEFT_FOOT].position, bones[LIMBER_BONE_RIGHT_FOOT].position),
                      quat_about(VEC3_UP, 2 * arc_tangent(hips.y, hips.w))}; // The hips' twist about the vertical.
    return transform_mul(feet, root->offset);
}
