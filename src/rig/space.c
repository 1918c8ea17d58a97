// Finds how a skeleton lies in its own space: which way is up and forward, its unit, and its floor.
#include "rig/survey.h"

#define UP_SNAP (20 * DEGREES)
#define FACING_SNAP (10 * DEGREES)
#define SHORTEST_SEGMENT 1e-3f         // Of the stature.
#define FARTHEST_BONE 1e3f             // From the head, in statures.
#define LEAST_HOCK_BEND (20 * DEGREES) // At the knee.

static const limber_bone limb_roots[] = {LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_RIGHT_UPPER_ARM,
                                         LIMBER_BONE_LEFT_UPPER_LEG, LIMBER_BONE_RIGHT_UPPER_LEG};

// From between a pair of bones to the head.
static vec3 rise_from(const node_tree *tree, const bone_map *map, limber_bone left) {
    return vec3_lerp(map_span(tree, map, left, LIMBER_BONE_HEAD),
                     map_span(tree, map, limb_bone(left, LIMBER_RIGHT), LIMBER_BONE_HEAD), 0.5f);
}

// Toward the body's right, across the shoulders and the hips.
static vec3 rightward(const node_tree *tree, const bone_map *map) {
    return vec3_normalize(vec3_add(map_span(tree, map, LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_RIGHT_UPPER_ARM),
                                   map_span(tree, map, LIMBER_BONE_LEFT_UPPER_LEG, LIMBER_BONE_RIGHT_UPPER_LEG)));
}

// From the ankle to the toes' joint, or else to the foot's lowest child.
static vec3 foot_segment(const node_tree *tree, const bone_map *map, limber_bone foot, vec3 down) {
    if (map_has(map, foot + 1))
        return map_span(tree, map, foot, foot + 1);
    vec3 lowest = VEC3_ZERO;
    for (int32_t at = tree->nodes[map->node[foot]].first_child; at != LIMBER_NONE; at = tree->nodes[at].next_sibling) {
        vec3 offset = tree_offset(tree, map->node[foot], at);
        lowest = vec3_dot(offset, down) > vec3_dot(lowest, down) ? offset : lowest;
    }
    return lowest;
}

bool lb_has_hock(const node_tree *tree, const bone_map *map, limber_side side) {
    limber_bone knee = limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side);
    vec3 down = vec3_normalize(vec3_scale(rise_from(tree, map, LIMBER_BONE_LEFT_UPPER_LEG), -1));
    vec3 thigh = map_span(tree, map, knee - 1, knee), shin = map_span(tree, map, knee, knee + 1);
    vec3 foot = foot_segment(tree, map, knee + 1, down);
    return vec3_angle(thigh, shin) > LEAST_HOCK_BEND &&
           vec3_dot(foot, down) > LEAST_HOCK_HEIGHT * (vec3_length(thigh) + vec3_length(shin)) &&
           vec3_angle(vec3_add(vec3_add(thigh, shin), foot), down) < MOST_REST_POSE_ERROR;
}

float lb_rest_pose_error(const node_tree *tree, const bone_map *map) {
    vec3 down = vec3_scale(rise_from(tree, map, LIMBER_BONE_LEFT_UPPER_LEG), -1);
    vec3 right = rightward(tree, map);
    float worst = fabsf(vec3_angle(down, right) - PI / 2);
    for (size_t i = 0; i < COUNT_OF(limb_roots); i++) {
        limber_bone root = limb_roots[i];
        vec3 upper = map_span(tree, map, root, root + 1);
        vec3 lower = map_span(tree, map, root + 1, root + 2);
        vec3 whole = vec3_add(upper, lower);
        vec3 twin = map_span(tree, map, limb_roots[i ^ 1U], limb_roots[i ^ 1U] + 2);
        vec3 mirrored_twin = vec3_add_scaled(twin, right, -2 * vec3_dot(twin, right));
        worst = maxf(worst, vec3_angle(whole, mirrored_twin));
        bool is_leg = root >= LIMBER_BONE_LEFT_UPPER_LEG;
        if (is_leg && lb_has_hock(tree, map, (limber_side)(i % SIDE_COUNT)))
            continue;
        worst = maxf(worst, vec3_angle(upper, lower) / 2);
        if (is_leg)
            worst = maxf(worst, maxf(vec3_angle(upper, down), vec3_angle(lower, down)));
    }
    return worst;
}

// ---- Size ----

// In the skeleton's units.
static float measure_stature(const node_tree *tree, const bone_map *map) {
    float stature = vec3_length(rise_from(tree, map, LIMBER_BONE_LEFT_UPPER_LEG));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone knee = limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side);
        stature +=
            (vec3_length(map_span(tree, map, knee - 1, knee)) + vec3_length(map_span(tree, map, knee, knee + 1))) / 2;
    }
    return stature;
}

static limber_status check_apart(const rig_survey *survey, limber_bone a, limber_bone b, float stature,
                                 limber_error *error) {
    const int32_t *node = survey->map->node;
    if (!map_has(survey->map, b) || vec3_length(map_span(survey->tree, survey->map, a, b)) > SHORTEST_SEGMENT * stature)
        return LIMBER_OK;
    return FAIL(error, LIMBER_ERROR_RIG, "%s (%s) and %s (%s) are at the same place: is an offset or a scale zero?",
                limber_bone_name(a), lb_tree_label(survey->tree, node[a]).text, limber_bone_name(b),
                lb_tree_label(survey->tree, node[b]).text);
}

static limber_status check_size(const rig_survey *survey, float stature, limber_error *error) {
    if (!isfinite(stature))
        return FAIL(error, LIMBER_ERROR_RIG, "the skeleton is too large to measure");
    limber_status status = check_apart(survey, LIMBER_BONE_HIPS, LIMBER_BONE_HEAD, stature, error);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT && status == LIMBER_OK; bone++)
        if (map_has(survey->map, bone) &&
            vec3_length(map_span(survey->tree, survey->map, LIMBER_BONE_HEAD, bone)) > FARTHEST_BONE * stature)
            return FAIL(error, LIMBER_ERROR_RIG, "%s (%s) is far outside the body", limber_bone_name(bone),
                        lb_tree_label(survey->tree, survey->map->node[bone]).text);
    for (size_t i = 0; i < COUNT_OF(limb_roots); i++)
        for (limber_bone bone = limb_roots[i]; bone < limb_roots[i] + 2 && status == LIMBER_OK; bone++)
            status = check_apart(survey, bone, bone + 1, stature, error);
    return status;
}

static float detect_unit(const rig_survey *survey, float stature) {
    // The first row that the stature, in units, falls short of. An adult's is about 1.5 m.
    static const struct {
        float if_arbitrary, if_likely_metres;
        float metres;
        const char *name;
    } units[] = {
        {4, 25, 1, "metres"},
        {8, 0, 0.3048f, "feet"},
        {19.5f, 0, 0.1f, "decimetres"},
        {36, 0, 0.056444f, "the CMU database's unit of 56.444 mm"},
        {72, 0, 0.0254f, "inches"},
        {600, 600, 0.01f, "centimetres"},
        {INFINITY, INFINITY, 0.001f, "millimetres"},
    };
    unit_hint hint = survey->hints->units;
    size_t row = 0;
    while (hint != UNITS_SURELY_METRES &&
           stature >= (hint == UNITS_ARBITRARY ? units[row].if_arbitrary : units[row].if_likely_metres))
        row++;
    if (row > 0)
        lb_note(survey->notes, "Lengths are taken to be in %s, which gives a human size.", units[row].name);
    return units[row].metres;
}

static limber_status find_unit(rig_survey *survey, const limber_rig_options *options, limber_error *error) {
    float stature = measure_stature(survey->tree, survey->map);
    limber_status status = check_size(survey, stature, error);
    if (status != LIMBER_OK)
        return status;
    survey->metres_per_unit =
        options->units == LIMBER_UNITS_GIVEN ? options->metres_per_unit : detect_unit(survey, stature);
    survey->stature = stature * survey->metres_per_unit;
    if (survey->stature < 1e-3f || survey->stature > 1e4f)
        return FAIL(error, LIMBER_ERROR_RIG, "the body is %s tall: are its units right?",
                    survey->stature < 1 ? "under 1 mm" : "over 10 km");
    if (survey->stature < 0.2f || survey->stature > 4)
        lb_note(survey->notes, "The head is %d cm above the ankles: are the units right?",
                (int)nearest_whole(100 * survey->stature));
    return LIMBER_OK;
}

// ---- Axes ----

static vec3 nearest_axis(vec3 v) {
    if (fabsf(v.y) >= fabsf(v.x) && fabsf(v.y) >= fabsf(v.z))
        return (vec3){0, copysignf(1, v.y), 0};
    return fabsf(v.z) >= fabsf(v.x) ? (vec3){0, 0, copysignf(1, v.z)} : (vec3){copysignf(1, v.x), 0, 0};
}

static vec3 snap_to_axis(vec3 v, float within) {
    return vec3_angle(v, nearest_axis(v)) < within ? nearest_axis(v) : vec3_normalize(v);
}

// Turns the body's up to +Y.
static quat find_upright(const rig_survey *survey) {
    vec3 up = snap_to_axis(rise_from(survey->tree, survey->map, LIMBER_BONE_LEFT_FOOT), UP_SNAP);
    if (up.y == 1)
        return QUAT_IDENTITY;
    lb_note(survey->notes, "The skeleton does not stand along +Y, so it was turned upright.");
    quat over = up.y < 0 ? (quat){1, 0, 0, 0} : QUAT_IDENTITY;
    return quat_mul(quat_between(quat_rotate(over, up), VEC3_UP), over);
}

static limber_facing facing_of(vec3 forward) {
    vec3 axis = nearest_axis(forward);
    if (axis.x != 0)
        return axis.x > 0 ? LIMBER_FACING_POSITIVE_X : LIMBER_FACING_NEGATIVE_X;
    return axis.z > 0 ? LIMBER_FACING_POSITIVE_Z : LIMBER_FACING_NEGATIVE_Z;
}

// A body that faces the other way than its names say has them mirrored. Overrides are not to be undone.
static limber_status swap_sides(rig_survey *survey, const limber_rig_options *options, limber_error *error) {
    for (size_t i = 0; i < options->override_count; i++) {
        limber_bone bone = options->overrides[i].bone;
        if (options->overrides[i].node && lb_bone_on_side(bone, LIMBER_LEFT) != lb_bone_on_side(bone, LIMBER_RIGHT))
            return FAIL(error, LIMBER_ERROR_RIG, "with the facing given, the override for %s is on the wrong side",
                        limber_bone_name(bone));
    }
    bone_map named = *survey->map;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone left = lb_bone_on_side(bone, LIMBER_LEFT);
        survey->map->node[bone] = named.node[bone == left ? lb_bone_on_side(bone, LIMBER_RIGHT) : left];
    }
    lb_note(survey->notes, "The facing given is opposite to the one found, so left and right were swapped.");
    return LIMBER_OK;
}

static limber_status find_axes(rig_survey *survey, const limber_rig_options *options, limber_error *error) {
    quat upright = find_upright(survey);
    vec3 right = vec3_flat(quat_rotate(upright, rightward(survey->tree, survey->map)));
    if (vec3_length(right) < 0.1f)
        return FAIL(error, LIMBER_ERROR_RIG, "leftUpperArm and leftUpperLeg do not lie to one side of their twins");
    vec3 forward = snap_to_axis(vec3_cross(VEC3_UP, right), FACING_SNAP);
    if (options->facing != LIMBER_FACING_DETECT && options->facing != facing_of(forward)) {
        forward = vec3_scale(forward, -1);
        if (options->facing != facing_of(forward))
            return FAIL(error, LIMBER_ERROR_RIG, "the facing given runs along the shoulders, not across them");
        limber_status status = swap_sides(survey, options, error);
        if (status != LIMBER_OK)
            return status;
    }
    quat heading = quat_from_axes(vec3_cross(forward, VEC3_UP), VEC3_UP, vec3_scale(forward, -1));
    survey->to_canonical = quat_relative(heading, upright);
    survey->facing = facing_of(forward);
    return LIMBER_OK;
}

// ---- Feet ----

// Whether the lowest joint of the feet is about as high over the origin as it would be over a floor. That of a
// digitigrade leg may be a hock, with no joint in the paw.
static bool stands_on_zero(const rig_survey *survey) {
    float lowest = INFINITY;
    for (limber_bone bone = LIMBER_BONE_LEFT_UPPER_LEG; bone <= LIMBER_BONE_RIGHT_TOES; bone++)
        if (map_has(survey->map, bone))
            lowest = minf(lowest, survey_height(survey, bone) / survey->stature);
    limber_bone knee = LIMBER_BONE_LEFT_LOWER_LEG;
    float bend = vec3_angle(survey_offset(survey, knee - 1, knee), survey_offset(survey, knee, knee + 1));
    bool may_be_hock = !survey->is_other_pose && !map_has(survey->map, LIMBER_BONE_LEFT_TOES) && bend > LEAST_HOCK_BEND;
    if (survey->hints->floor_is_origin)
        return lowest > -0.1f && lowest < 0.5f;
    return lowest > -0.02f && lowest < (may_be_hock ? 0.35f : 0.15f);
}

static bool toes_point_back(const rig_survey *survey, limber_side side) {
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    return map_has(survey->map, toes) && vec3_normalize(survey_offset(survey, toes - 1, toes)).z > 0.5f;
}

limber_status lb_survey_space(rig_survey *survey, const limber_rig_options *options, limber_error *error) {
    limber_status status = find_unit(survey, options, error);
    if (status == LIMBER_OK)
        status = find_axes(survey, options, error);
    if (status != LIMBER_OK)
        return status;
    survey->stands_on_zero = stands_on_zero(survey);
    if (toes_point_back(survey, LIMBER_LEFT) && toes_point_back(survey, LIMBER_RIGHT))
        lb_note(survey->notes, "The toes point backward. If the skeleton is mirrored, give the way that it faces.");
    return LIMBER_OK;
}
