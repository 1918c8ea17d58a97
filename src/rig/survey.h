// The survey of a mapped skeleton at rest: how it lies in its own space, how it differs from the canonical T-pose, and
// what it measures. Only the joints' positions are used, so the nodes' own axes cannot matter.
#ifndef LIMBER_RIG_SURVEY_H
#define LIMBER_RIG_SURVEY_H

#include "rig/lower_body.h"
#include "rig/map/map.h"

typedef struct rig_survey {
    const node_tree *tree;
    const rig_hints *hints;
    const limber_rig_options *options;
    bone_map *map;
    rig_notes *notes;
    bool is_other_pose; // The rest is the hints' other pose, which may be any frame of a motion.

    // From lb_survey_space.
    quat to_canonical; // Stands the skeleton upright, facing -Z.
    limber_facing facing;
    float metres_per_unit;
    float stature;       // From the ankles to the head joint, with the legs straight, in metres.
    bool stands_on_zero; // The skeleton's origin is on the floor.

    // From lb_survey_limbs.
    quat rest[LIMBER_BONE_COUNT]; // Turns each bone from the T-pose to how it was modelled, in canonical space.
    bool legs_stand;              // The legs were modelled standing.

    // From lb_survey_body.
    vec3 hips_shift; // From the hips' node to their joint in the pelvis.
} rig_survey;

// Radians by which the placed skeleton is off an upright, even stance. Spread legs and lowered arms count for little.
float lb_rest_pose_error(const node_tree *tree, const bone_map *map);
#define MOST_REST_POSE_ERROR (30 * DEGREES)

// Whether a leg is a digitigrade's: bent at the knee, with a long foot that runs steeply down from a hock to under the
// body. Only the joints' places relative to each other count.
bool lb_has_hock(const node_tree *tree, const bone_map *map, limber_side side);
#define LEAST_HOCK_HEIGHT 0.2f // Over the paw, in legs. A person's ankle is at 0.07, or 0.17 in high heels.

// The steps, in order. The first refuses a body without size, and may swap the map's sides.
limber_status lb_survey_space(rig_survey *survey, const limber_rig_options *options, limber_error *error);
void lb_survey_limbs(rig_survey *survey, rest_body *body);
limber_status lb_survey_body(rig_survey *survey, rest_body *body, limber_pose *rest_pose, limber_rig_info *info,
                             limber_error *error);
void lb_survey_fingers(const rig_survey *survey, rest_body *body);
void lb_survey_girth(const rig_survey *survey, rest_body *body, limber_rig_info *info);

// Part of lb_survey_body. Refuses a camera node or an eye offset that cannot be the eyes.
limber_status lb_survey_eye(const rig_survey *survey, rest_body *body, limber_eye_source *source, limber_error *error);

// From a bone to the child node that lies farthest in a direction, in the T-pose. Zero if none lies that way.
vec3 lb_farthest_child(const rig_survey *survey, limber_bone bone, vec3 direction);

// Visits the vertices that the host gave, or else those of the file, if there are any.
static inline void survey_mesh(const rig_survey *survey, vertex_visitor visit, void *context) {
    const limber_rig_options *options = survey->options;
    for (uint32_t i = 0; i < options->vertex_count; i++)
        visit(context, options->vertices[i].node, options->vertices[i].position);
    if (options->vertex_count == 0 && survey->hints->sample_mesh)
        survey->hints->sample_mesh(survey->hints->file, visit, context);
}

// From metres in `frame`, which is placed in the skeleton's space, to the space of a node's parent.
static inline affine survey_to_parent(const rig_survey *survey, transform frame, int32_t node) {
    int32_t parent = survey->tree->nodes[node].parent;
    float units = 1 / survey->metres_per_unit;
    affine to_skeleton = affine_from(frame, (vec3){units, units, units});
    affine from_skeleton = parent == LIMBER_NONE ? AFFINE_IDENTITY : affine_inverse(&survey->tree->nodes[parent].world);
    return affine_mul(&from_skeleton, &to_skeleton);
}

// A vector of the skeleton's space, in canonical axes and metres.
static inline vec3 survey_vector(const rig_survey *survey, vec3 v) {
    return vec3_scale(quat_rotate(survey->to_canonical, v), survey->metres_per_unit);
}

// From one mapped bone to another, as modelled.
static inline vec3 survey_offset(const rig_survey *survey, limber_bone from, limber_bone to) {
    return survey_vector(survey, map_span(survey->tree, survey->map, from, to));
}

// From a bone to a node, in the T-pose.
static inline vec3 offset_to_node(const rig_survey *survey, limber_bone bone, int32_t node) {
    vec3 modelled = survey_vector(survey, tree_offset(survey->tree, survey->map->node[bone], node));
    return quat_unrotate(survey->rest[bone], modelled);
}

// A mapped bone's height over the skeleton's origin, as modelled.
static inline float survey_height(const rig_survey *survey, limber_bone bone) {
    return survey_vector(survey, tree_position(survey->tree, survey->map->node[bone])).y;
}

#endif
