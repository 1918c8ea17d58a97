// Finds the eye point: where the view is from, and what a user's height is fitted to.
#include "rig/survey.h"

#define HEAD_HEIGHT 0.125f // An adult's, as a share of the stature.
#define FARTHEST_EYE 2.0f  // From the head joint, in statures.

// In statures, ahead of the head joint.
#define LEAST_EYE_LEAD 0.005f   // Less is not ahead at all.
#define SHALLOW_EYE_LEAD 0.025f // Less is deep in the head, where the pivots of large flat eyes are.

// Bounds on estimated eyes, as shares of the head's mesh. They are loose, because it includes hair, ears and hats.
#define HIGHEST_EYES 0.45f // Of its height over the head joint.
#define LOWEST_EYES 0.25f  // Of the least of that height, its width and its depth.
#define FOREMOST_EYES 0.9f // Of its reach ahead of the joint.

// The box round all that the head carries: from the head joint, in canonical axes.
typedef struct head_box {
    const rig_survey *survey;
    vec3 least, most;
} head_box;

static void add_vertex(void *context, int32_t node, vec3 position) {
    head_box *box = context;
    const node_tree *tree = box->survey->tree;
    int32_t head = box->survey->map->node[LIMBER_BONE_HEAD];
    if (!tree_contains(tree, head, node))
        return;
    vec3 at = survey_vector(box->survey,
                            vec3_sub(affine_point(&tree->nodes[node].world, position), tree_position(tree, head)));
    if (!(vec3_length(at) < 2 * FARTHEST_EYE * box->survey->stature))
        return;
    box->least = (vec3){minf(box->least.x, at.x), minf(box->least.y, at.y), minf(box->least.z, at.z)};
    box->most = (vec3){maxf(box->most.x, at.x), maxf(box->most.y, at.y), maxf(box->most.z, at.z)};
}

// False if the head carries no mesh.
static bool measure_head(const rig_survey *survey, head_box *box) {
    *box = (head_box){survey, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    survey_mesh(survey, add_vertex, box);
    return box->most.y > box->least.y;
}

// The head is as tall as its highest child node shows, and at least as the body suggests: short legs mean a big head.
static vec3 eye_by_proportion(const rig_survey *survey, const rest_body *body) {
    float legs = (body->leg[LIMBER_LEFT].upper + body->leg[LIMBER_LEFT].lower) / survey->stature;
    float suggested = lerp(HEAD_HEIGHT, 0.9f, ramp(legs, 0.48f, 0.3f)) * survey->stature;
    float height = maxf(suggested, lb_farthest_child(survey, LIMBER_BONE_HEAD, VEC3_UP).y);
    return (vec3){0, 0.37f * height, -minf(0.45f * height, 0.2f * survey->stature)};
}

static vec3 estimate_eye(const rig_survey *survey, const rest_body *body) {
    vec3 eye = eye_by_proportion(survey, body);
    head_box head;
    if (!measure_head(survey, &head))
        return eye;
    vec3 size = vec3_sub(head.most, head.least);
    float base = head.most.y > 0 ? maxf(head.least.y, 0) : head.least.y;
    eye.y = maxf(eye.y, LOWEST_EYES * minf(head.most.y, minf(size.x, size.z)));
    eye.y = minf(eye.y, lerp(base, head.most.y, HIGHEST_EYES));
    eye.z = maxf(eye.z, FOREMOST_EYES * minf(head.least.z, 0));
    return eye;
}

static bool is_near_head(const rig_survey *survey, vec3 eye) {
    return vec3_length(eye) < FARTHEST_EYE * survey->stature;
}

static bool is_above_hips(const rig_survey *survey, vec3 eye) {
    return eye.y > survey_offset(survey, LIMBER_BONE_HEAD, LIMBER_BONE_LEFT_UPPER_LEG).y;
}

// Whether eye bones are a worse guide to the view than a file's stated offset. Exporters often leave that at 6 cm
// straight above the head joint, so it is not always the better.
static bool are_doubtful(const rig_survey *survey, vec3 bones, vec3 stated) {
    float lead = -bones.z / survey->stature;
    if (lead < LEAST_EYE_LEAD || (lead < SHALLOW_EYE_LEAD && stated.z < bones.z) || (bones.y < 0 && stated.y > bones.y))
        return true;
    head_box head;
    if (measure_head(survey, &head))
        return bones.y > head.most.y || bones.z < head.least.z || bones.x < head.least.x || bones.x > head.most.x;
    return stated.z < 0 && vec3_length(bones) > 2 * vec3_length(stated);
}

static limber_eye_source detect_eye(const rig_survey *survey, rest_body *body) {
    const affine *head = &survey->tree->nodes[survey->map->node[LIMBER_BONE_HEAD]].world;
    vec3 stated = survey_vector(survey, affine_vector(head, survey->hints->eye_offset));
    vec3 bones = vec3_lerp(body->offset[LIMBER_BONE_LEFT_EYE], body->offset[LIMBER_BONE_RIGHT_EYE], 0.5f);
    bool is_stated =
        vec3_length(stated) > 1e-4f * survey->stature && is_near_head(survey, stated) && is_above_hips(survey, stated);
    bool has_bones = body->has[LIMBER_BONE_LEFT_EYE] && body->has[LIMBER_BONE_RIGHT_EYE] &&
                     is_near_head(survey, bones) && is_above_hips(survey, bones);
    if (is_stated && (!has_bones || are_doubtful(survey, bones, stated))) {
        body->eye = stated;
        return LIMBER_EYE_FROM_OFFSET;
    }
    if (has_bones) {
        if (-bones.z < LEAST_EYE_LEAD * survey->stature)
            lb_note(survey->notes,
                    "The eye bones are not ahead of the head joint, so the view is from deep in the head.");
        body->eye = bones;
        return LIMBER_EYE_FROM_BONES;
    }
    body->eye = estimate_eye(survey, body);
    lb_note(survey->notes, "There are no usable eye bones or eye offset, so the eye point was estimated.");
    return LIMBER_EYE_ESTIMATED;
}

limber_status lb_survey_eye(const rig_survey *survey, rest_body *body, limber_eye_source *source, limber_error *error) {
    const limber_rig_options *options = survey->options;
    int32_t camera = LIMBER_NONE;
    if (options->camera_node) {
        camera = lb_find_node(survey->tree, survey->hints->is_joint, options->camera_node);
        if (camera == LIMBER_NONE)
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera bone is \"%s\", but no node has that name",
                        options->camera_node);
    }
    if (!options->has_eye_offset && camera == LIMBER_NONE) {
        *source = detect_eye(survey, body);
        return LIMBER_OK;
    }
    *source = options->has_eye_offset ? LIMBER_EYE_GIVEN : LIMBER_EYE_FROM_CAMERA;
    body->eye = options->has_eye_offset ? options->eye_offset : offset_to_node(survey, LIMBER_BONE_HEAD, camera);
    const char *cause = options->has_eye_offset ? "the eye offset" : "the camera bone";
    if (!is_near_head(survey, body->eye))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "%s must be within %.2f m of the head joint", cause,
                    (double)(FARTHEST_EYE * survey->stature));
    if (!is_above_hips(survey, body->eye))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "%s puts the eyes no higher than the hips", cause);
    return LIMBER_OK;
}
