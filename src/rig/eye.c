// Finds the eye point: where the view is from, and what a user's height is fitted to.
#include "rig/survey.h"

#define HEAD_HEIGHT 0.125f // An adult's, as a share of the stature.
#define FARTHEST_EYE 2.0f  // From the head joint, in statures.

// The head is as tall as its highest child node shows, and at least as the body suggests: short legs mean a big head.
static vec3 estimate_eye(const rig_survey *survey, const rest_body *body) {
    float legs = (body->leg[LIMBER_LEFT].upper + body->leg[LIMBER_LEFT].lower) / survey->stature;
    float suggested = lerp(HEAD_HEIGHT, 0.9f, ramp(legs, 0.48f, 0.3f)) * survey->stature;
    float height = greater(suggested, lb_farthest_child(survey, LIMBER_BONE_HEAD, VEC3_UP).y);
    return (vec3){0, 0.37f * height, -lesser(0.45f * height, 0.2f * survey->stature)};
}

static bool is_near_head(const rig_survey *survey, vec3 eye) {
    return vec3_length(eye) < FARTHEST_EYE * survey->stature;
}

static bool is_above_hips(const rig_survey *survey, vec3 eye) {
    return eye.y > survey_offset(survey, LIMBER_BONE_HEAD, LIMBER_BONE_LEFT_UPPER_LEG).y;
}

static limber_eye_source detect_eye(const rig_survey *survey, rest_body *body) {
    body->eye = vec3_lerp(body->offset[LIMBER_BONE_LEFT_EYE], body->offset[LIMBER_BONE_RIGHT_EYE], 0.5f);
    if (body->has[LIMBER_BONE_LEFT_EYE] && body->has[LIMBER_BONE_RIGHT_EYE] && is_near_head(survey, body->eye) &&
        is_above_hips(survey, body->eye)) {
        if (-body->eye.z < 0.005f * survey->stature)
            lb_note(survey->notes,
                    "The eye bones are not ahead of the head joint, so the view is from deep in the head.");
        return LIMBER_EYE_FROM_BONES;
    }
    const affine *head = &survey->tree->nodes[survey->map->node[LIMBER_BONE_HEAD]].world;
    body->eye = survey_vector(survey, affine_vector(head, survey->evidence->eye_offset));
    if (vec3_length(body->eye) > 1e-4f * survey->stature && is_near_head(survey, body->eye) &&
        is_above_hips(survey, body->eye))
        return LIMBER_EYE_FROM_OFFSET;
    body->eye = estimate_eye(survey, body);
    lb_note(survey->notes, "There are no usable eye bones or eye offset, so the eye point was estimated.");
    return LIMBER_EYE_ESTIMATED;
}

limber_status lb_survey_eye(const rig_survey *survey, rest_body *body, limber_eye_source *source, limber_error *error) {
    const limber_rig_options *options = survey->options;
    int32_t camera = LIMBER_NONE;
    if (options->camera_node) {
        camera = lb_find_node(survey->tree, survey->evidence->is_joint, options->camera_node);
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
