#include "track/calibration/anatomy.h"

#include "base/sized.h"

// An average adult, in eye heights. The first three are from the level eyes.
#define NECK ((vec3){0, -0.08f, 0.056f}) // The pivot that head and neck share.
#define SHOULDER ((vec3){AVERAGE_SHOULDER, -0.125f, 0.056f})
#define HIP ((vec3){0.056f, -0.44f, 0.056f})
#define WAIST_ABOVE_HIP 0.11f
#define CROTCH_BELOW_HIP 0.065f
#define KNEE_HEIGHT 0.305f
#define ANKLE_HEIGHT 0.045f
#define THIGH 0.255f
#define HAND 0.115f
#define UPPER_ARM_SHARE 0.53f
#define SHORTEST_ARM 0.2f

#define GUESS_SPREAD 0.04f // Metres.
#define WRIST_SPREAD 0.01f
#define KNEE_AXIS_SPREAD 0.2f // Radians.
#define ELBOW_AXIS_SPREAD 0.4f

vec3 lb_level_eyes(transform head, float size) {
    vec3 to_neck = vec3_scale(NECK, size);
    return vec3_sub(transform_point(head, to_neck), to_neck);
}

static joint_centre guessed(vec3 place, float spread) {
    return (joint_centre){place, {spread, spread, spread}};
}

// A head is seldom quite over the middle of the body. Two hands that are held alike have an equal say.
static float middle_of_body(const limber_calibration *record, float eyes) {
    vec3 left = record->wrist[LIMBER_LEFT].position, right = record->wrist[LIMBER_RIGHT].position;
    float hands = (left.x + right.x) / 2;
    bool are_alike = record->has_hand[LIMBER_LEFT] && record->has_hand[LIMBER_RIGHT] && fabsf(left.y - right.y) < 0.08f;
    return are_alike ? eyes + clamp(hands - eyes, -0.05f, 0.05f) / 2 : eyes;
}

static vec3 from_eyes(const limber_calibration *record, vec3 offset, limber_side side) {
    float size = record->eye_height.metres;
    offset.x *= side_sign(side);
    vec3 eyes = lb_level_eyes(record->head, size);
    eyes.x = middle_of_body(record, eyes.x);
    return vec3_add_scaled(eyes, offset, size);
}

static void guess_leg(limber_calibration *record, limber_side side) {
    float size = record->eye_height.metres;
    vec3 hip = from_eyes(record, HIP, side);
    vec3 knee = {hip.x, KNEE_HEIGHT * size, hip.z - (record->seated ? THIGH * size : 0)};
    joint_centre *leg = &record->joint[joint_on(JOINT_LEFT_HIP, side)];
    leg[0] = guessed(hip, GUESS_SPREAD);
    leg[1] = guessed(knee, GUESS_SPREAD);
    leg[2] = guessed((vec3){knee.x, ANKLE_HEIGHT * size, knee.z}, GUESS_SPREAD);
    leg[3] = guessed(VEC3_RIGHT, KNEE_AXIS_SPREAD);
}

static void guess_arm(limber_calibration *record, limber_side side) {
    vec3 shoulder = from_eyes(record, SHOULDER, side);
    vec3 hanging = vec3_add_scaled(shoulder, VEC3_DOWN, AVERAGE_ARM * record->eye_height.metres);
    vec3 wrist = record->has_hand[side] ? record->wrist[side].position : hanging;
    joint_centre *arm = &record->joint[joint_on(JOINT_LEFT_SHOULDER, side)];
    arm[0] = guessed(shoulder, GUESS_SPREAD);
    arm[1] = guessed(vec3_lerp(shoulder, wrist, UPPER_ARM_SHARE), GUESS_SPREAD);
    arm[2] = guessed(wrist, record->has_hand[side] ? WRIST_SPREAD : GUESS_SPREAD);
    arm[3] = guessed(vec3_normalize(vec3_cross(vec3_sub(wrist, shoulder), VEC3_FORWARD)), ELBOW_AXIS_SPREAD);
}

void lb_anatomy_guess(limber_calibration *record) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        guess_leg(record, side);
        guess_arm(record, side);
    }
    record->joint[JOINT_WAIST] =
        guessed(from_eyes(record, (vec3){0, HIP.y + WAIST_ABOVE_HIP, HIP.z}, LIMBER_LEFT), GUESS_SPREAD);
    record->joint[JOINT_NECK] = guessed(from_eyes(record, NECK, LIMBER_LEFT), GUESS_SPREAD);
}

void lb_anatomy_make_stance(limber_calibration *record) {
    float size = record->eye_height.metres;
    record->head = (transform){{0, size, 0}, QUAT_IDENTITY};
    record->seated = false;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float reach = maxf(record->arm_span.metres / 2, (AVERAGE_SHOULDER + SHORTEST_ARM) * size);
        vec3 wrist = {side_sign(side) * reach, (1 + SHOULDER.y) * size, SHOULDER.z * size};
        record->has_hand[side] = true;
        record->wrist[side] = (transform){wrist, QUAT_IDENTITY};
    }
    lb_anatomy_guess(record);
}

transform lb_anatomy_bone(const limber_calibration *record, const recorded_tracker *tracker) {
    const joint_centre *joint = &record->joint[lb_role_joint(tracker->role)];
    limber_role left = left_role(tracker->role);
    bool is_on_shin = left == LIMBER_ROLE_LEFT_FOOT && tracker->is_above;
    if (left != LIMBER_ROLE_LEFT_KNEE && left != LIMBER_ROLE_LEFT_ELBOW && !is_on_shin)
        return (transform){joint->place, QUAT_IDENTITY};
    const joint_centre *inner = joint - tracker->is_above;
    vec3 along = vec3_normalize(vec3_sub(inner[1].place, inner[0].place));
    vec3 hinge = vec3_normalize(vec3_reject(joint[is_on_shin ? 1 : 2].place, along));
    float outward = side_sign(role_side(tracker->role));
    vec3 x = left == LIMBER_ROLE_LEFT_ELBOW ? vec3_scale(along, outward) : hinge;
    vec3 y = left == LIMBER_ROLE_LEFT_ELBOW ? vec3_scale(hinge, outward) : vec3_scale(along, -1);
    return (transform){joint->place, quat_from_axes(x, y, vec3_cross(x, y))};
}

transform lb_anatomy_restate(const limber_calibration *from, const recorded_tracker *tracker,
                             const limber_calibration *to) {
    transform on_bone = transform_mul(transform_inverse(lb_anatomy_bone(from, tracker)), tracker->pose);
    return transform_mul(lb_anatomy_bone(to, tracker), on_bone);
}

// How far from the middle a wrist would be with its arm level.
static float level_reach(const limber_calibration *record, limber_side side) {
    float size = record->eye_height.metres;
    vec3 arm = vec3_sub(record->wrist[side].position, from_eyes(record, SHOULDER, side));
    // Shoulders differ by several centimetres, so an arm that is only that far off level may well be level.
    float off_level = root(square(arm.y) + square(arm.z));
    off_level *= smoothstep(off_level, 0.04f * size, 0.08f * size);
    return AVERAGE_SHOULDER * size + root(square(arm.x) + square(off_level));
}

limber_measure lb_anatomy_arm_span(const limber_calibration *record) {
    float size = record->eye_height.metres;
    float hands = 0, reach = 0;
    bool is_level = true;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 arm = vec3_normalize(vec3_sub(record->wrist[side].position, from_eyes(record, SHOULDER, side)));
        float outward = record->has_hand[side] ? arm.x * side_sign(side) : 0;
        is_level = is_level && outward > 0.9f;
        if (outward > 0.4f) { // A hanging arm is seldom straight.
            hands += 1;
            reach += level_reach(record, side);
        }
    }
    float span = 2 * (hands > 0 ? reach / hands : (AVERAGE_SHOULDER + AVERAGE_ARM) * size);
    return (limber_measure){span, is_level ? LIMBER_MEASURE_MEASURED : LIMBER_MEASURE_ESTIMATED};
}

// Seen from the side, since a knee's place along its own hinge never shows.
static float side_view_distance(vec3 a, vec3 b) {
    return root(square(a.y - b.y) + square(a.z - b.z));
}

float lb_anatomy_sag(const limber_calibration *record, float *sag) {
    float total = 0, weight = 0, best = 0;
    for (limber_side side = 0; side < SIDE_COUNT && !record->seated; side++) {
        const joint_centre *leg = &record->joint[joint_on(JOINT_LEFT_HIP, side)];
        float known = certainty(maxf(leg[1].spread.z, maxf(leg[0].spread.z, leg[2].spread.z)));
        float length = side_view_distance(leg[0].place, leg[1].place) + side_view_distance(leg[1].place, leg[2].place);
        float splay = (leg[2].place.x - leg[0].place.x) * certainty(maxf(leg[0].spread.x, leg[2].spread.x));
        total += known * (root(square(length) + square(splay)) - (leg[0].place.y - leg[2].place.y));
        weight += known;
        best = maxf(best, known);
    }
    *sag = total / (weight + TINY);
    return best;
}

// ---- Measures ----

static limber_measure_source source_of(bool is_known) {
    return is_known ? LIMBER_MEASURE_MEASURED : LIMBER_MEASURE_ESTIMATED;
}

static float spread_along(const joint_centre *joint, vec3 unit) {
    return vec3_length((vec3){joint->spread.x * unit.x, joint->spread.y * unit.y, joint->spread.z * unit.z});
}

// From a joint to the next: the mean of the sides that movement has shown, or else of both.
static limber_measure bone_length(const limber_calibration *record, int left_joint) {
    float total = 0, weight = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const joint_centre *ends = &record->joint[joint_on(left_joint, side)];
        vec3 bone = vec3_sub(ends[1].place, ends[0].place);
        vec3 along = vec3_normalize(bone);
        float known = certainty(maxf(spread_along(&ends[0], along), spread_along(&ends[1], along))) + 1e-3f;
        total += known * vec3_length(bone);
        weight += known;
    }
    return (limber_measure){total / weight, source_of(weight > 0.5f)};
}

static limber_measure inseam(const limber_calibration *record) {
    float size = record->eye_height.metres;
    const joint_centre *left = &record->joint[JOINT_LEFT_HIP];
    const joint_centre *right = &record->joint[joint_on(JOINT_LEFT_HIP, LIMBER_RIGHT)];
    const joint_centre *hip = left->spread.y < right->spread.y ? left : right;
    float below_eyes = lb_level_eyes(record->head, size).y - hip->place.y;
    return (limber_measure){size - below_eyes - CROTCH_BELOW_HIP * size, source_of(certainty(hip->spread.y) > 0.5f)};
}

void limber_calibration_get_info(const limber_calibration *calibration, limber_calibration_info *info) {
    limber_measure eyes = calibration->eye_height;
    limber_measure span = calibration->arm_span;
    bool is_typed = eyes.source == LIMBER_MEASURE_TYPED;
    limber_calibration_info whole = {
        .size = sizeof whole,
        .pose = calibration->pose,
        .is_seated = calibration->seated,
        .roles = lb_record_roles(calibration),
        .height = {eyes.metres / EYE_HEIGHT_PER_HEIGHT, is_typed ? LIMBER_MEASURE_TYPED : LIMBER_MEASURE_ESTIMATED},
        .eye_height = {eyes.metres, is_typed ? LIMBER_MEASURE_ESTIMATED : eyes.source},
        .inseam = inseam(calibration),
        .wingspan = {span.metres + 2 * HAND * eyes.metres, span.source},
        .arm_span = span,
        .upper_arm = bone_length(calibration, JOINT_LEFT_SHOULDER),
        .lower_arm = bone_length(calibration, JOINT_LEFT_ELBOW),
        .upper_leg = bone_length(calibration, JOINT_LEFT_HIP),
        .lower_leg = bone_length(calibration, JOINT_LEFT_KNEE),
    };
    if (!(eyes.metres > 0))
        whole = (limber_calibration_info){.size = sizeof whole};
    sized_copy(info, &whole);
}
