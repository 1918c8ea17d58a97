// Measures the rest body, and estimates what no bone gives: the floor and the soles.
#include "rig/survey.h"

// An adult's measures, as shares of the stature.
#define ANKLE_HEIGHT 0.055f
#define TOES_HEIGHT 0.015f
#define ANKLE_TO_BALL 0.09f
#define SHORTEST_HEEL_OR_TOES 0.03f

#define TOES_LENGTH 0.45f // Of the way from the ankle to the ball.

#define LOWEST_EYES 0.05f // Of the stature. A user is scaled to the eyes' height, so that cannot be 0.

vec3 lb_farthest_child(const rig_survey *survey, limber_bone bone, vec3 direction) {
    const tree_node *nodes = survey->tree->nodes;
    vec3 farthest = VEC3_ZERO;
    for (int32_t at = nodes[survey->map->node[bone]].first_child; at != LIMBER_NONE; at = nodes[at].next_sibling) {
        vec3 offset = offset_to_node(survey, bone, at);
        if (vec3_dot(offset, direction) > vec3_dot(farthest, direction) && vec3_length(offset) < survey->stature)
            farthest = offset;
    }
    return farthest;
}

static void measure_offsets(const rig_survey *survey, rest_body *body) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        body->has[bone] = map_has(survey->map, bone);
        if (body->has[bone] && bone != LIMBER_BONE_HIPS)
            body->offset[bone] = offset_to_node(survey, map_parent(survey->map, bone), survey->map->node[bone]);
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) { // Exactly, without the rounding of their turns.
        body->offset[limb_bone(LIMBER_BONE_LEFT_LOWER_ARM, side)] =
            (vec3){side_sign(side) * body->arm[side].upper, 0, 0};
        body->offset[limb_bone(LIMBER_BONE_LEFT_HAND, side)] = (vec3){side_sign(side) * body->arm[side].lower, 0, 0};
        body->offset[limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side)] = (vec3){0, -body->leg[side].upper, 0};
        body->offset[limb_bone(LIMBER_BONE_LEFT_FOOT, side)] = (vec3){0, -body->leg[side].lower, 0};
    }
}

// From the hips, in the T-pose.
static vec3 t_pose_place(const rest_body *body, limber_bone bone) {
    vec3 place = VEC3_ZERO;
    for (; bone != LIMBER_NONE; bone = limber_bone_parent(bone))
        place = vec3_add(place, body->offset[bone]);
    return place;
}

// ---- Feet ----

// From the ankle to the toes' joint, or to whatever node stands in for it. Zero if there is none.
static vec3 forefoot(const rig_survey *survey, const rest_body *body, limber_side side) {
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    return body->has[toes] ? body->offset[toes] : lb_farthest_child(survey, toes - 1, VEC3_FORWARD);
}

// A foot with no toes' joint ends in a marker at its tip. A child that leads on is such a joint, though unmapped.
static bool ends_at_tip(const rig_survey *survey, const rest_body *body, limber_side side) {
    const tree_node *nodes = survey->tree->nodes;
    limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
    for (int32_t at = nodes[survey->map->node[foot]].first_child; at != LIMBER_NONE; at = nodes[at].next_sibling)
        if (nodes[at].first_child != LIMBER_NONE)
            return false;
    return !body->has[foot + 1];
}

// The hips' height over the floor, given the standing ankles' places from the hips.
static float find_hips_height(const rig_survey *survey, const rest_body *body, const vec3 ankles[SIDE_COUNT]) {
    if (survey->options->has_eye_height)
        return survey->options->eye_height - t_pose_place(body, LIMBER_BONE_HEAD).y - body->eye.y;
    if (survey->stands_on_zero && survey->legs_stand)
        return maxf(survey_height(survey, LIMBER_BONE_HIPS), -minf(ankles[0].y, ankles[1].y));
    lb_note(survey->notes, "The floor's height was estimated from the feet.");
    float height = -INFINITY;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
        bool ends_in_paw = !body->has[foot + 1] && lb_has_hock(survey->tree, survey->map, side);
        float drop = -(ends_in_paw ? lb_farthest_child(survey, foot, VEC3_DOWN) : forefoot(survey, body, side)).y;
        float ankle_height = drop > 0 ? drop + TOES_HEIGHT * survey->stature : ANKLE_HEIGHT * survey->stature;
        height = maxf(height, ankle_height - ankles[side].y);
    }
    return height;
}

// Returns whether the ball's place is the avatar's own.
static bool measure_sole(const rig_survey *survey, rest_body *body, limber_side side) {
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    vec3 ball = vec3_flat(forefoot(survey, body, side));
    bool is_measured = -ball.z > 0.01f * survey->stature;
    if (!is_measured)
        ball = vec3_scale(VEC3_FORWARD, ANKLE_TO_BALL * survey->stature);
    else if (ends_at_tip(survey, body, side))
        ball = vec3_scale(ball, 1 / (1 + TOES_LENGTH));
    float to_ball = vec3_length(ball);
    float shortest = SHORTEST_HEEL_OR_TOES * survey->stature;
    float modelled_toes = body->has[toes] ? -lb_farthest_child(survey, toes, VEC3_FORWARD).z : 0;
    float toes_length =
        modelled_toes > 0 ? clamp(modelled_toes, 0.25f * to_ball, 0.8f * to_ball) : TOES_LENGTH * to_ball;

    foot_shape *foot = &body->foot[side];
    vec3 under_ankle = {0, -foot->ankle.y, 0};
    foot->heel = vec3_add_scaled(under_ankle, ball, -maxf(0.42f * to_ball, shortest) / to_ball);
    foot->ball = vec3_add(under_ankle, ball);
    foot->toe = vec3_add_scaled(foot->ball, ball, maxf(toes_length, shortest) / to_ball);
    return is_measured;
}

// The sole of a foot that stands on its toes. With no joint there, the paw is taken to be under the hip.
static bool measure_paw(const rig_survey *survey, rest_body *body, limber_side side) {
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    vec3 paw = body->has[toes] ? body->offset[toes] : lb_farthest_child(survey, toes - 1, VEC3_DOWN);
    bool is_measured = paw.y < 0;
    float modelled_toes = body->has[toes] ? -lb_farthest_child(survey, toes, VEC3_FORWARD).z : 0;
    float shortest = SHORTEST_HEEL_OR_TOES * survey->stature;
    foot_shape *foot = &body->foot[side];
    foot->ball = (vec3){paw.x, -foot->ankle.y, is_measured ? paw.z : -standing_leg(body, side).z};
    foot->heel = vec3_add_scaled(foot->ball, VEC3_BACK, shortest);
    foot->toe = vec3_add_scaled(foot->ball, VEC3_FORWARD, clamp(modelled_toes, shortest, 3 * shortest));
    return is_measured;
}

static bool stands_on_paw(const rest_body *body, limber_side side) {
    return is_digitigrade(body) &&
           body->foot[side].ankle.y > LEAST_HOCK_HEIGHT * (body->leg[side].upper + body->leg[side].lower);
}

static void measure_standing(const rig_survey *survey, rest_body *body) {
    vec3 ankles[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
        ankles[side] = survey->legs_stand ? survey_offset(survey, LIMBER_BONE_HIPS, foot) : t_pose_place(body, foot);
    }
    body->hips = vec3_scale(vec3_add(ankles[0], ankles[1]), -0.5f);
    body->hips.y = find_hips_height(survey, body, ankles);

    bool is_measured = true;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        body->foot[side].ankle = vec3_add(body->hips, ankles[side]);
        is_measured &= stands_on_paw(body, side) ? measure_paw(survey, body, side) : measure_sole(survey, body, side);
    }
    if (!is_measured)
        lb_note(survey->notes, "No toes lie ahead of the ankle, so the foot's length was estimated.");
}

// The floor may be put anywhere from the knees down to the body's own length under the ankles.
static limber_status check_height(const rig_survey *survey, const rest_body *body, limber_error *error) {
    float ankle = minf(body->foot[LIMBER_LEFT].ankle.y, body->foot[LIMBER_RIGHT].ankle.y);
    float at_ankles = body->eye_height - ankle, shin = body->leg[LIMBER_LEFT].lower;
    if (ankle < -shin || ankle > survey->stature)
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "the height must be from %.2f to %.2f m, not %g: it places the floor, and units resize the avatar",
                    (double)(at_ankles - shin), (double)(at_ankles + survey->stature),
                    (double)survey->options->eye_height);
    if (ankle < 0)
        lb_note(survey->notes, "The given height leaves the ankles %.2f m under the floor.", (double)-ankle);
    return LIMBER_OK;
}

// ---- Summaries ----

// The modelled pose, with its ankles where the standing ones are on average.
static void make_rest_pose(const rig_survey *survey, const rest_body *body, limber_pose *pose) {
    lb_pose_clear(pose);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++)
        if (body->has[bone])
            pose->rotation[bone] = quat_relative(survey->rest[map_parent(survey->map, bone)], survey->rest[bone]);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 to_hips = survey_offset(survey, limb_bone(LIMBER_BONE_LEFT_FOOT, side), LIMBER_BONE_HIPS);
        pose->hips = vec3_add_scaled(pose->hips, vec3_add(body->foot[side].ankle, to_hips), 0.5f);
    }
}

static float width_at(const rest_body *body, limber_bone left) {
    return vec3_distance(t_pose_place(body, left), t_pose_place(body, limb_bone(left, LIMBER_RIGHT)));
}

static void summarise(const rig_survey *survey, const rest_body *body, limber_rig_info *info) {
    vec3 crotch = crotch_offset(body, QUAT_IDENTITY);
    info->facing = survey->facing;
    info->metres_per_unit = survey->metres_per_unit;
    info->eye_offset = body->eye;
    info->eye_height = body->eye_height;
    info->hips_height = body->hips.y;
    info->arm_span = body->arm_span;
    info->shoulder_width = width_at(body, LIMBER_BONE_LEFT_UPPER_ARM);
    info->hip_width = width_at(body, LIMBER_BONE_LEFT_UPPER_LEG);
    info->torso_length = vec3_distance(crotch, t_pose_place(body, LIMBER_BONE_HEAD));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone hand = limb_bone(LIMBER_BONE_LEFT_HAND, side);
        info->arm_drop += (vec3_angle(survey_offset(survey, hand - 2, hand), VEC3_UP) - PI / 2) / 2;
        info->upper_arm_length += body->arm[side].upper / 2;
        info->lower_arm_length += body->arm[side].lower / 2;
        info->upper_leg_length += body->leg[side].upper / 2;
        info->lower_leg_length += body->leg[side].lower / 2;
        info->foot_length += vec3_distance(body->foot[side].heel, body->foot[side].toe) / 2;
        info->ankle_height += body->foot[side].ankle.y / 2;
    }
}

limber_status lb_survey_body(rig_survey *survey, rest_body *body, limber_pose *rest_pose, limber_rig_info *info,
                             limber_error *error) {
    measure_offsets(survey, body);
    TRY(lb_survey_eye(survey, body, &info->eye_source, error));
    measure_standing(survey, body);
    body->eye_height = body->hips.y + t_pose_place(body, LIMBER_BONE_HEAD).y + body->eye.y;
    body->arm_span = width_at(body, LIMBER_BONE_LEFT_HAND);
    make_rest_pose(survey, body, rest_pose);
    survey->hips_shift = lb_centre_hips(body, rest_pose);
    if (vec3_length(survey->hips_shift) > 0)
        lb_note(survey->notes,
                "The hips node is outside the pelvis, so the body turns about a point above the thighs.");
    summarise(survey, body, info);
    if (survey->options->has_eye_height)
        TRY(check_height(survey, body, error));
    if (!(body->eye_height > LOWEST_EYES * survey->stature))
        return FAIL(error, LIMBER_ERROR_RIG, "not a usable humanoid: standing, its eyes are not above its feet");
    return LIMBER_OK;
}
