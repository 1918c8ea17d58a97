// Making a rig, and reading what it holds.
#include "base/memory.h"
#include "base/sized.h"
#include "rig/rig_data.h"

static const limber_rig_options default_options = {.size = sizeof(limber_rig_options), .metres_per_unit = 1};

void limber_rig_options_init(limber_rig_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

limber_status lb_check_node_count(size_t count, limber_error *error) {
    enum { MOST_NODES = 100000 };
    return count > MOST_NODES
               ? FAIL(error, LIMBER_ERROR_RIG, "the skeleton has %zu nodes; the limit is %d", count, MOST_NODES)
               : LIMBER_OK;
}

static limber_status check_girth(size_t node_count, const limber_rig_options *options, limber_error *error) {
    const float thickest = 1000; // Metres.
    const limber_girth *girth = &options->girth;
    const float sizes[] = {girth->trunk_width, girth->trunk_front, girth->trunk_back, girth->arm_radius,
                           girth->thigh_radius};
    for (size_t i = 0; options->has_girth && i < COUNT_OF(sizes); i++)
        if (!(sizes[i] >= 0 && sizes[i] < thickest))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "each measure of the girth must be in metres, and 0 or more");
    if (options->vertex_count > 0 && !options->vertices)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "vertex_count is set, but vertices is NULL");
    for (uint32_t i = 0; i < options->vertex_count; i++)
        if ((size_t)options->vertices[i].node >= node_count)
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "vertex %u is on node %d, which the skeleton does not have", i,
                        options->vertices[i].node);
    return LIMBER_OK;
}

static limber_status check_arguments(const limber_node *nodes, size_t count, const limber_rig_options *options,
                                     limber_error *error) {
    if (count == 0 || !nodes)
        return FAIL(error, LIMBER_ERROR_RIG, "not a usable humanoid: the skeleton has no nodes");
    TRY(lb_check_node_count(count, error));
    if (nodes->size < SIZE_THROUGH(limber_node, scale))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the first node's size is not set to sizeof(limber_node)");
    if (options->facing < LIMBER_FACING_DETECT || options->facing > LIMBER_FACING_NEGATIVE_X)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "facing is %d, which is not a limber_facing", options->facing);
    if (options->units != LIMBER_UNITS_DETECT && options->units != LIMBER_UNITS_GIVEN)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "units is %d, which is not a limber_units", options->units);
    if (options->units == LIMBER_UNITS_GIVEN && !(options->metres_per_unit > 0 && isfinite(options->metres_per_unit)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "metres_per_unit must be a number above 0");
    if (options->override_count > 0 && !options->overrides)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "override_count is set, but overrides is NULL");
    if (options->has_eye_height && !(options->eye_height > 0 && isfinite(options->eye_height)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "eye_height must be a number above 0");
    if (options->twist < LIMBER_TWIST_DETECT || options->twist > LIMBER_TWIST_ALL)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "twist is %d, which is not a limber_twist", options->twist);
    return check_girth(count, options, error);
}

// Returns the pose that is to be the rest, and leaves the tree placed in it.
static const limber_node *choose_rest(limber_rig *rig, node_tree *tree, const limber_node *first,
                                      const limber_node *other) {
    float first_error = lb_rest_pose_error(tree, &rig->map);
    if (first_error < MOST_REST_POSE_ERROR)
        return first;
    if (other && lb_tree_place(tree, other, NULL) == LIMBER_OK && lb_rest_pose_error(tree, &rig->map) < first_error) {
        lb_note(&rig->notes, "The file's default pose is not upright and even, so its bind pose or first frame is "
                             "taken as the rest.");
        return other;
    }
    (void)lb_tree_place(tree, first, NULL); // This has succeeded before.
    lb_note(&rig->notes, "The rest pose is not upright and even. A T-pose or an A-pose would serve better.");
    return first;
}

static limber_status copy_nodes(limber_rig *rig, const node_tree *tree, const limber_node *rest, limber_error *error) {
    size_t count = (size_t)tree->count;
    size_t name_bytes = 0;
    for (size_t i = 0; i < count; i++)
        name_bytes += strlen(tree->nodes[i].name) + 1;
    rig->nodes = lb_allocate(&rig->allocator, count, sizeof *rig->nodes);
    rig->rest_locals = lb_allocate(&rig->allocator, count, sizeof *rig->rest_locals);
    rig->names = lb_allocate(&rig->allocator, name_bytes, 1);
    rig->idle_locals = lb_allocate(&rig->allocator, count, sizeof *rig->idle_locals);
    if (!rig->nodes || !rig->rest_locals || !rig->idle_locals || !rig->names)
        return FAIL_MEMORY(error);

    char *name = rig->names;
    for (size_t i = 0; i < count; i++) {
        const limber_node *given = sized_element(rest, i);
        size_t size = strlen(tree->nodes[i].name) + 1;
        rig->nodes[i] = (rig_node){memcpy(name, tree->nodes[i].name, size), tree->nodes[i].parent, given->scale};
        name += size;
        rig->rest_locals[i] = given->rest;
        if (fabsf(quat_dot(given->rest.rotation, given->rest.rotation) - 1) > 1e-5f)
            rig->rest_locals[i].rotation = quat_normalize(given->rest.rotation);
    }
    rig->info.node_count = (uint32_t)count;
    return LIMBER_OK;
}

static limber_status fill_rig(limber_rig *rig, node_tree *tree, const limber_node *nodes, const rig_hints *hints,
                              const limber_rig_options *options, limber_error *error) {
    rig_survey survey = {.tree = tree, .hints = hints, .options = options, .map = &rig->map, .notes = &rig->notes};
    limber_status status = lb_map_bones(tree, hints, options, &rig->map, &rig->notes, error);
    if (status != LIMBER_OK)
        return status;
    const limber_node *rest = choose_rest(rig, tree, nodes, hints->other_pose);
    survey.is_other_pose = rest != nodes;
    bool rests_upright = lb_rest_pose_error(tree, &rig->map) < MOST_REST_POSE_ERROR;
    TRY(copy_nodes(rig, tree, rest, error));
    TRY(lb_survey_space(&survey, options, error));
    lb_survey_limbs(&survey, &rig->body);
    TRY(lb_survey_body(&survey, &rig->body, &rig->rest_pose, &rig->info, error));
    lb_survey_fingers(&survey, &rig->body);
    lb_survey_girth(&survey, &rig->body, &rig->info);
    lb_find_twists(&survey, rig->rest_locals, &rig->rest_pose, &rig->twists, &rig->body);
    rig->pins_neck = !options->frees_neck;
    TRY(lb_root_find(&survey, rig->rest_locals, &rig->root, error));
    status = lb_bind_bones(rig, &survey, error);
    rig->info.size = sizeof rig->info;
    rig->info.rests_upright = rests_upright;
    rig->info.root_node = rig->root.node;
    rig->info.note_count = rig->notes.count;
    return status;
}

limber_status lb_rig_create(const limber_node *nodes, size_t count, const rig_hints *hints,
                            const limber_rig_options *options, limber_rig **rig, limber_error *error) {
    static const rig_hints no_hints = {0};
    if (!rig)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "rig is NULL");
    *rig = NULL;
    TRY(CHECK_SIZE(options, limber_rig_options, twist, error));
    limber_rig_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);
    limber_status status = check_arguments(nodes, count, &chosen, error);
    if (status != LIMBER_OK)
        return status;

    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    chosen.allocator = &allocator;
    limber_rig *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;

    node_tree tree;
    status = lb_tree_build(&tree, nodes, (int32_t)count, &allocator, error);
    if (status == LIMBER_OK)
        status = fill_rig(made, &tree, nodes, hints ? hints : &no_hints, &chosen, error);
    lb_tree_free(&tree, &allocator);
    if (status == LIMBER_OK)
        *rig = made;
    else
        limber_rig_destroy(made);
    return status;
}

limber_status limber_rig_create(const limber_node *nodes, size_t node_count, const limber_rig_options *options,
                                limber_rig **rig, limber_error *error) {
    return lb_rig_create(nodes, node_count, NULL, options, rig, error);
}

limber_status limber_rig_create_mannequin(const limber_allocator *allocator, limber_rig **rig, limber_error *error) {
    limber_node nodes[LIMBER_BONE_COUNT];
    limber_rig_options options = default_options;
    options.allocator = allocator;
    lb_mannequin_nodes(nodes);
    return limber_rig_create(nodes, LIMBER_BONE_COUNT, &options, rig, error);
}

void limber_rig_destroy(limber_rig *rig) {
    if (!rig)
        return;
    lb_free(&rig->allocator, rig->nodes);
    lb_free(&rig->allocator, rig->rest_locals);
    lb_free(&rig->allocator, rig->idle_locals);
    lb_free(&rig->allocator, rig->names);
    lb_free(&rig->allocator, rig);
}

void limber_rig_get_info(const limber_rig *rig, limber_rig_info *info) {
    sized_copy(info, &rig->info);
}

const char *limber_rig_get_note(const limber_rig *rig, uint32_t index) {
    return index < rig->notes.count ? rig->notes.text[index] : NULL;
}

int32_t limber_rig_get_bone_node(const limber_rig *rig, limber_bone bone) {
    return is_bone(bone) ? rig->map.node[bone] : LIMBER_NONE;
}

limber_status limber_rig_get_node(const limber_rig *rig, int32_t index, limber_node *node) {
    if (index < 0)
        return LIMBER_ERROR_ARGUMENT;
    if ((uint32_t)index >= rig->info.node_count)
        return LIMBER_END;
    const rig_node *own = &rig->nodes[index];
    limber_node copy = {sizeof copy, own->parent, own->name, rig->rest_locals[index], own->scale};
    sized_copy(node, &copy);
    return LIMBER_OK;
}

void limber_rig_get_rest_pose(const limber_rig *rig, limber_pose *pose) {
    *pose = rig->rest_pose;
}

const rest_body *lb_rig_rest_body(const limber_rig *rig) {
    return &rig->body;
}

const limber_pose *lb_rig_rest_pose(const limber_rig *rig) {
    return &rig->rest_pose;
}

int32_t lb_rig_skinned_root(const limber_rig *rig) {
    return rig->root.node;
}

vec3 lb_rig_hips_shift(const limber_rig *rig) {
    return rig->hips_shift;
}
