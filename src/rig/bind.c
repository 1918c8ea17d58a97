// Works out, once, all that is constant in turning a canonical pose into a skeleton's local transforms.
#include "rig/locals.h"
#include "rig/spacers.h"

#define MOST_UNEVEN_SCALE 1.01f

// The rotation of a bone's canonical frame in the skeleton's space, at rest.
static quat bone_frame(const rig_survey *survey, limber_bone bone) {
    return bone == LIMBER_NONE ? QUAT_IDENTITY : quat_relative(survey->to_canonical, survey->rest[bone]);
}

// The bone bound so far that is lowest among the node's ancestors.
static limber_bone find_parent_bone(const limber_rig *rig, const node_tree *tree, int32_t node) {
    for (int32_t i = rig->binding_count - 1; i >= 0; i--)
        if (tree_contains(tree, rig->bindings[i].node, node))
            return rig->bindings[i].bone;
    return LIMBER_NONE;
}

static int32_t find_twist_segment(const rig_twists *twists, limber_bone bone) {
    for (int32_t i = 0; i < twists->count; i++)
        if (twists->segments[i].bone == bone)
            return i;
    return LIMBER_NONE;
}

static bone_binding bind_bone(const limber_rig *rig, const rig_survey *survey, limber_bone bone) {
    const node_tree *tree = survey->tree;
    int32_t node = rig->map.node[bone];
    int32_t parent = tree->nodes[node].parent;
    limber_bone parent_bone = find_parent_bone(rig, tree, node);
    quat parent_rotation = tree_parent_rotation(tree, node);
    quat node_rotation = quat_mul(parent_rotation, quat_normalize(rig->rest_locals[node].rotation));

    float units = 1 / survey->metres_per_unit;
    transform carried = {parent_bone == LIMBER_NONE ? VEC3_ZERO : tree_position(tree, rig->map.node[parent_bone]),
                         bone_frame(survey, parent_bone)};
    if (parent_bone == LIMBER_BONE_HIPS)
        carried.position = vec3_add_scaled(carried.position, quat_rotate(carried.rotation, rig->hips_shift), units);
    bone_binding made = {
        .bone = bone,
        .parent_bone = parent_bone,
        .node = node,
        .twist = find_twist_segment(&rig->twists, bone),
        .is_detached = parent_bone == LIMBER_NONE || parent_bone != rig->mapped_parent[bone],
        .rides_root = parent_bone == LIMBER_NONE && tree_contains(tree, rig->root.node, node),
        .node_to_bone = quat_relative(tree->nodes[node].rotation, bone_frame(survey, bone)),
        .to_parent = survey_to_parent(survey, carried, node),
    };
    bool shares_roll = made.twist != LIMBER_NONE && rig->twists.segments[made.twist].has_inline;
    made.is_direct = !made.is_detached && parent == rig->map.node[parent_bone] && !shares_roll;
    quat before = quat_normalize(quat_relative(parent_rotation, carried.rotation));
    quat after = quat_normalize(quat_relative(bone_frame(survey, bone), node_rotation));
    const quat components[4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    for (int i = 0; i < 4; i++)
        made.to_local[i] = quat_mul(quat_mul(before, components[i]), after);
    return made;
}

// Returns the place of the first.
static uint16_t add_rows(writing_plan *plan, const quat rows[4]) {
    uint32_t at = 0;
    while (at < plan->row_count && memcmp((const char *)&plan->rows[at], (const char *)rows, 4 * sizeof *rows) != 0)
        at += 4;
    memcpy(&plan->rows[at], rows, 4 * sizeof *rows);
    plan->row_count += at == plan->row_count ? 4 : 0;
    return (uint16_t)at;
}

static void plan_writing(limber_rig *rig) {
    memcpy(rig->idle_locals, rig->rest_locals, rig->info.node_count * sizeof *rig->idle_locals);
    writing_plan *plan = &rig->writing;
    plan->node_count = rig->info.node_count;
    plan->hips_node = LIMBER_NONE;
    plan->has_twists = rig->twists.count > 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        if (!map_has(&rig->map, bone))
            continue;
        const bone_binding *binding = &rig->bindings[rig->binding_of[bone]];
        if (bone == LIMBER_BONE_HIPS && binding->parent_bone == LIMBER_NONE && !binding->rides_root &&
            !has_shifted_hips(rig)) {
            plan->hips_node = binding->node;
            plan->hips_to_parent = binding->to_parent;
            add_rows(plan, binding->to_local);
            continue;
        }
        limber_bone parent = rig->parent[bone];
        bool is_direct = binding->parent_bone == parent;
        if (binding->is_detached ||
            !(is_direct || (bone < BODY_BONE_COUNT && binding->parent_bone == rig->parent[parent]))) {
            rig->others[plan->other_count++] = rig->binding_of[bone];
            continue;
        }
        struct plain_bone *added =
            bone < BODY_BONE_COUNT ? &plan->body[plan->body_count++] : &plan->details[plan->detail_count++];
        *added =
            (struct plain_bone){(uint8_t)bone, is_direct ? 0 : (uint8_t)parent, add_rows(plan, binding->to_local),
                                (uint32_t)((size_t)binding->node * sizeof(transform) + offsetof(transform, rotation))};
        if (bone >= BODY_BONE_COUNT)
            write_rotation(binding, rig->rest_pose.rotation[bone], &rig->idle_locals[binding->node].rotation);
    }
}

static bool is_scaled_unevenly(const affine *frame) {
    vec3 size = {vec3_length(frame->x), vec3_length(frame->y), vec3_length(frame->z)};
    return maxf(size.x, maxf(size.y, size.z)) > MOST_UNEVEN_SCALE * minf(size.x, minf(size.y, size.z));
}

static void note_irregularities(const limber_rig *rig, const rig_survey *survey) {
    bool is_even = true;
    for (int32_t i = 0; i < rig->binding_count; i++) {
        const bone_binding *binding = &rig->bindings[i];
        const char *name = limber_bone_name(binding->bone);
        if (binding->is_detached && binding->bone != LIMBER_BONE_HIPS)
            lb_note(survey->notes, "%s is not parented to %s, so it is moved as well as turned.", name,
                    limber_bone_name(rig->mapped_parent[binding->bone]));
        if (is_even && is_scaled_unevenly(&binding->to_parent)) {
            lb_note(survey->notes, "A node above %s is scaled unevenly, so joints will stray as the body turns.", name);
            is_even = false;
        }
    }
}

limber_status lb_bind_bones(limber_rig *rig, const rig_survey *survey, limber_error *error) {
    const node_tree *tree = survey->tree;
    rig->hips_shift = survey->hips_shift;
    rig->bones_to_locate = rig->root.node == LIMBER_NONE ? 0 : LIMBER_BONE_RIGHT_FOOT + 1;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        rig->parent[bone] = limber_bone_parent(bone);
        rig->mapped_parent[bone] = map_parent(&rig->map, bone);
    }
    for (int32_t rank = 0; rank < tree->count; rank++) {
        limber_bone bone = map_bone_at(&rig->map, tree->order[rank]);
        if (bone == LIMBER_NONE)
            continue;
        bone_binding binding = bind_bone(rig, survey, bone);
        if (binding.is_detached && !affine_is_finite(&binding.to_parent))
            return FAIL(error, LIMBER_ERROR_RIG, "a node above %s (%s) has a scale of zero", limber_bone_name(bone),
                        lb_tree_label(tree, binding.node).text);
        size_t needed = (size_t)(bone > binding.parent_bone ? bone : binding.parent_bone) + 1;
        if (binding.is_detached && needed > rig->bones_to_locate)
            rig->bones_to_locate = needed;
        rig->binding_of[bone] = rig->binding_count;
        rig->bindings[rig->binding_count++] = binding;
    }
    lb_find_spacers(rig, tree);
    plan_writing(rig);
    note_irregularities(rig, survey);
    return LIMBER_OK;
}
