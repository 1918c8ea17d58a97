// Measures how thick the trunk, arms and thighs are, so that limbs can keep out of them.
#include "rig/survey.h"

// An adult's, as shares of the stature.
#define TRUNK_WIDTH 0.17f
#define TRUNK_FRONT 0.072f
#define TRUNK_BACK 0.053f
#define ARM_RADIUS 0.022f
#define THIGH_RADIUS 0.046f
#define WIDEST_TRUNK 0.75f // Of the shoulders' width, for a body with no mesh.

// The stretches that are measured, as shares of their lengths. The trunk's is where elbows and forearms pass, and
// leaves out the hips and the shoulders. An arm's is round its elbow.
#define TRUNK_FROM 0.15f
#define TRUNK_TO 0.8f
#define THIGH_FROM 0.1f
#define THIGH_TO 0.7f
#define ELBOW_STRETCH 0.6f

#define TRUNK_SHARE 0.9f // Of the vertices, that lie inside each side. The rest may be a belt, a bag or a cape.
#define LIMB_SHARE 0.5f
#define THICKEST 0.64f // From a part's axis, in statures.

enum { BIN_COUNT = 256, FEWEST_VERTICES = 6 };

// Counts distances from 0 to THICKEST.
typedef struct histogram {
    uint32_t bin[BIN_COUNT], count;
} histogram;

typedef struct girth_samples {
    const rig_survey *survey;
    vec3 crotch, trunk; // From the hips' node to between the thighs, and on to between the shoulders, as modelled.
    histogram side, front, back, arm, thigh;
} girth_samples;

static void count_distance(const girth_samples *samples, histogram *counts, float metres) {
    float place = metres / (THICKEST * samples->survey->stature);
    if (place >= 0 && place < 1) {
        counts->bin[(int)(place * BIN_COUNT)]++;
        counts->count++;
    }
}

// The distance that this share of the vertices are within, in metres.
static float quantile(const girth_samples *samples, const histogram *counts, float share, float otherwise) {
    if (counts->count < FEWEST_VERTICES)
        return otherwise;
    float left = share * (float)counts->count;
    int bin = 0;
    for (; bin < BIN_COUNT - 1 && (float)counts->bin[bin] < left; bin++)
        left -= (float)counts->bin[bin];
    return ((float)bin + left / (float)counts->bin[bin]) / BIN_COUNT * THICKEST * samples->survey->stature;
}

// The bone whose flesh a node carries: the node itself, one between it and the next joint, or a rigid mesh on it.
// Hair, skirts and tails have joints of their own, and so belong to none.
static limber_bone bone_of_skin(const rig_survey *survey, int32_t node) {
    const bone_map *map = survey->map;
    const rig_hints *hints = survey->hints;
    if (hints->has_mesh && hints->has_mesh[node] && !(hints->is_joint && hints->is_joint[node]) &&
        map_bone_at(map, node) == LIMBER_NONE)
        return map_bone_at(map, survey->tree->nodes[node].parent);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_RIGHT_TOES; bone++) {
        limber_bone parent = map_parent(map, bone);
        if (map->node[bone] != node && tree_contains(survey->tree, node, map->node[bone]) &&
            tree_contains(survey->tree, map->node[parent], node))
            return parent;
    }
    return map_bone_at(map, node);
}

static void add_to_trunk(girth_samples *samples, vec3 at) {
    float height = (at.y - samples->crotch.y) / samples->trunk.y;
    if (!(height > TRUNK_FROM && height < TRUNK_TO))
        return;
    vec3 off_axis = vec3_sub(at, vec3_add_scaled(samples->crotch, samples->trunk, height));
    count_distance(samples, &samples->side, fabsf(off_axis.x));
    count_distance(samples, off_axis.z < 0 ? &samples->front : &samples->back, fabsf(off_axis.z));
}

static void add_to_limb(girth_samples *samples, histogram *counts, limber_bone bone, vec3 at, float from, float to) {
    vec3 axis = survey_offset(samples->survey, bone, bone + 1);
    vec3 from_joint = vec3_sub(at, survey_offset(samples->survey, LIMBER_BONE_HIPS, bone));
    float along = vec3_dot(from_joint, axis) / vec3_dot(axis, axis);
    if (along > from && along < to)
        count_distance(samples, counts, vec3_length(vec3_add_scaled(from_joint, axis, -along)));
}

static void add_vertex(void *context, int32_t node, vec3 position) {
    girth_samples *samples = context;
    const rig_survey *survey = samples->survey;
    vec3 hips = tree_position(survey->tree, survey->map->node[LIMBER_BONE_HIPS]);
    vec3 at = survey_vector(survey, vec3_sub(affine_point(&survey->tree->nodes[node].world, position), hips));
    limber_bone bone = bone_of_skin(survey, node);
    if (bone >= LIMBER_BONE_HIPS && bone <= LIMBER_BONE_UPPER_CHEST)
        add_to_trunk(samples, at);
    else if (bone == LIMBER_BONE_LEFT_UPPER_ARM || bone == LIMBER_BONE_RIGHT_UPPER_ARM)
        add_to_limb(samples, &samples->arm, bone, at, 1 - ELBOW_STRETCH, 1 + ELBOW_STRETCH);
    else if (bone == LIMBER_BONE_LEFT_LOWER_ARM || bone == LIMBER_BONE_RIGHT_LOWER_ARM)
        add_to_limb(samples, &samples->arm, bone, at, -ELBOW_STRETCH, ELBOW_STRETCH);
    else if (bone == LIMBER_BONE_LEFT_UPPER_LEG || bone == LIMBER_BONE_RIGHT_UPPER_LEG)
        add_to_limb(samples, &samples->thigh, bone, at, THIGH_FROM, THIGH_TO);
}

static vec3 middle_of_pair(const rig_survey *survey, limber_bone left) {
    return vec3_middle(survey_offset(survey, LIMBER_BONE_HIPS, left),
                       survey_offset(survey, LIMBER_BONE_HIPS, limb_bone(left, LIMBER_RIGHT)));
}

void lb_survey_girth(const rig_survey *survey, rest_body *body, limber_rig_info *info) {
    if (survey->options->has_girth) {
        body->girth = info->girth = survey->options->girth;
        info->girth_source = LIMBER_GIRTH_GIVEN;
        return;
    }
    girth_samples samples = {.survey = survey, .crotch = middle_of_pair(survey, LIMBER_BONE_LEFT_UPPER_LEG)};
    samples.trunk = vec3_sub(middle_of_pair(survey, LIMBER_BONE_LEFT_UPPER_ARM), samples.crotch);
    survey_mesh(survey, add_vertex, &samples);

    float stature = survey->stature, width = minf(TRUNK_WIDTH * stature, WIDEST_TRUNK * info->shoulder_width);
    body->girth = info->girth = (limber_girth){
        .trunk_width = 2 * quantile(&samples, &samples.side, TRUNK_SHARE, width / 2),
        .trunk_front = quantile(&samples, &samples.front, TRUNK_SHARE, TRUNK_FRONT * stature),
        .trunk_back = quantile(&samples, &samples.back, TRUNK_SHARE, TRUNK_BACK * stature),
        .arm_radius = quantile(&samples, &samples.arm, LIMB_SHARE, ARM_RADIUS * stature),
        .thigh_radius = quantile(&samples, &samples.thigh, LIMB_SHARE, THIGH_RADIUS * stature),
    };
    info->girth_source = samples.side.count < FEWEST_VERTICES ? LIMBER_GIRTH_ESTIMATED : LIMBER_GIRTH_FROM_MESH;
}
