#include "track/calibration/anatomy.h"

#include "base/sized.h"

// An average adult's proportions, in eye heights. The three vectors are from the eyes of a level head.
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

// Standard deviations of a user's joints from an average body's.
#define AVERAGE_JOINT_SIGMA 0.04f // Metres.
#define WRIST_SIGMA 0.01f         // Metres, for a wrist that holds a controller.
#define KNEE_AXIS_SIGMA 0.2f      // Radians.
#define ELBOW_AXIS_SIGMA 0.4f     // Radians.

#define MOST_WRIST_DIFFERENCE 0.08f // Metres in height, between two arms that are held alike.
#define MOST_HEAD_OFFSET 0.05f      // Metres sideways, from the head to the middle of the wrists.

// Eye heights from the wrist to the line through the shoulders. Shoulders differ by several centimetres between people,
// so an arm that seems only slightly off that line is taken to be on it.
#define OFF_LEVEL_FROM 0.04f
#define OFF_LEVEL_TO 0.08f

// Cosines of an arm's angle from straight out to the side.
#define LEVEL_ARM_COSINE 0.9f  // Above this for both arms, the span counts as measured.
#define RAISED_ARM_COSINE 0.4f // Below this, the arm hangs. It is then seldom straight, and is left out.

#define UNMEASURED_WEIGHT 1e-3f // The weight of a side that movement has not shown, so that a mean always exists.

vec3 lb_level_eyes(transform head, float size) {
    vec3 to_neck = vec3_scale(NECK, size);
    return vec3_sub(transform_point(head, to_neck), to_neck);
}

static joint_centre joint_at(vec3 position, float sigma) {
    return (joint_centre){position, {sigma, sigma, sigma}};
}

// The X of the body's midline. A head is seldom exactly over it, so if the arms are held alike, the result is halfway
// between the eyes and the middle of the wrists.
static float middle_of_body(const limber_calibration *record, float eyes) {
    vec3 left = record->wrist[LIMBER_LEFT].position, right = record->wrist[LIMBER_RIGHT].position;
    float hands = (left.x + right.x) / 2;
    bool are_alike = record->has_hand[LIMBER_LEFT] && record->has_hand[LIMBER_RIGHT] &&
                     fabsf(left.y - right.y) < MOST_WRIST_DIFFERENCE;
    return are_alike ? eyes + clamp(hands - eyes, -MOST_HEAD_OFFSET, MOST_HEAD_OFFSET) / 2 : eyes;
}

static vec3 from_eyes(const limber_calibration *record, vec3 offset, limber_side side) {
    float size = record->eye_height.metres;
    offset.x *= side_sign(side);
    vec3 eyes = lb_level_eyes(record->head, size);
    eyes.x = middle_of_body(record, eyes.x);
    return vec3_add_scaled(eyes, offset, size);
}

static void average_leg(limber_calibration *record, limber_side side) {
    float size = record->eye_height.metres;
    vec3 hip = from_eyes(record, HIP, side);
    vec3 knee = {hip.x, KNEE_HEIGHT * size, hip.z - (record->seated ? THIGH * size : 0)};
    joint_centre *leg = &record->joint[joint_on(JOINT_LEFT_HIP, side)];
    leg[0] = joint_at(hip, AVERAGE_JOINT_SIGMA);
    leg[1] = joint_at(knee, AVERAGE_JOINT_SIGMA);
    leg[2] = joint_at((vec3){knee.x, ANKLE_HEIGHT * size, knee.z}, AVERAGE_JOINT_SIGMA);
    leg[3] = joint_at(VEC3_RIGHT, KNEE_AXIS_SIGMA);
}

static void average_arm(limber_calibration *record, limber_side side) {
    vec3 shoulder = from_eyes(record, SHOULDER, side);
    vec3 hanging = vec3_add_scaled(shoulder, VEC3_DOWN, AVERAGE_ARM * record->eye_height.metres);
    vec3 wrist = record->has_hand[side] ? record->wrist[side].position : hanging;
    joint_centre *arm = &record->joint[joint_on(JOINT_LEFT_SHOULDER, side)];
    arm[0] = joint_at(shoulder, AVERAGE_JOINT_SIGMA);
    arm[1] = joint_at(vec3_lerp(shoulder, wrist, UPPER_ARM_SHARE), AVERAGE_JOINT_SIGMA);
    arm[2] = joint_at(wrist, record->has_hand[side] ? WRIST_SIGMA : AVERAGE_JOINT_SIGMA);
    arm[3] = joint_at(vec3_normalize(vec3_cross(vec3_sub(wrist, shoulder), VEC3_FORWARD)), ELBOW_AXIS_SIGMA);
}

void lb_anatomy_fill_average(limber_calibration *record) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        average_leg(record, side);
        average_arm(record, side);
    }
    record->joint[JOINT_WAIST] =
        joint_at(from_eyes(record, (vec3){0, HIP.y + WAIST_ABOVE_HIP, HIP.z}, LIMBER_LEFT), AVERAGE_JOINT_SIGMA);
    record->joint[JOINT_NECK] = joint_at(from_eyes(record, NECK, LIMBER_LEFT), AVERAGE_JOINT_SIGMA);
}

void lb_anatomy_make_t_pose(limber_calibration *record) {
    float size = record->eye_height.metres;
    record->head = (transform){{0, size, 0}, QUAT_IDENTITY};
    record->seated = false;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float reach = maxf(record->arm_span.metres / 2, (AVERAGE_SHOULDER + SHORTEST_ARM) * size);
        vec3 wrist = {side_sign(side) * reach, (1 + SHOULDER.y) * size, SHOULDER.z * size};
        record->has_hand[side] = true;
        record->wrist[side] = (transform){wrist, QUAT_IDENTITY};
    }
    lb_anatomy_fill_average(record);
}

transform lb_anatomy_bone(const limber_calibration *record, const recorded_tracker *tracker) {
    const joint_centre *joint = &record->joint[lb_role_joint(tracker->role)];
    limber_role left = left_role(tracker->role);
    bool is_on_shin = left == LIMBER_ROLE_LEFT_FOOT && tracker->is_above;
    if (left != LIMBER_ROLE_LEFT_KNEE && left != LIMBER_ROLE_LEFT_ELBOW && !is_on_shin)
        return (transform){joint->position, QUAT_IDENTITY};
    const joint_centre *inner = joint - tracker->is_above;
    vec3 along = vec3_normalize(vec3_sub(inner[1].position, inner[0].position));
    vec3 hinge = vec3_normalize(vec3_reject(joint[is_on_shin ? 1 : 2].position, along));
    float outward = side_sign(role_side(tracker->role));
    vec3 x = left == LIMBER_ROLE_LEFT_ELBOW ? vec3_scale(along, outward) : hinge;
    vec3 y = left == LIMBER_ROLE_LEFT_ELBOW ? vec3_scale(hinge, outward) : vec3_scale(along, -1);
    return (transform){joint->position, quat_from_axes(x, y, vec3_cross(x, y))};
}

transform lb_anatomy_transfer_mount(const limber_calibration *from, const recorded_tracker *tracker,
                                    const limber_calibration *to) {
    transform on_bone = transform_mul(transform_inverse(lb_anatomy_bone(from, tracker)), tracker->pose);
    return transform_mul(lb_anatomy_bone(to, tracker), on_bone);
}

// Metres from the body's midline to a wrist, if its arm were raised to the horizontal.
static float level_reach(const limber_calibration *record, limber_side side) {
    float size = record->eye_height.metres;
    vec3 arm = vec3_sub(record->wrist[side].position, from_eyes(record, SHOULDER, side));
    float off_level = root(square(arm.y) + square(arm.z));
    off_level *= smoothstep(off_level, OFF_LEVEL_FROM * size, OFF_LEVEL_TO * size);
    return AVERAGE_SHOULDER * size + root(square(arm.x) + square(off_level));
}

limber_measure lb_anatomy_arm_span(const limber_calibration *record) {
    float size = record->eye_height.metres;
    float hands = 0, reach = 0;
    bool is_level = true;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 arm = vec3_normalize(vec3_sub(record->wrist[side].position, from_eyes(record, SHOULDER, side)));
        float outward = record->has_hand[side] ? arm.x * side_sign(side) : 0;
        is_level = is_level && outward > LEVEL_ARM_COSINE;
        if (outward > RAISED_ARM_COSINE) {
            hands += 1;
            reach += level_reach(record, side);
        }
    }
    float span = 2 * (hands > 0 ? reach / hands : (AVERAGE_SHOULDER + AVERAGE_ARM) * size);
    return (limber_measure){span, is_level ? LIMBER_MEASURE_MEASURED : LIMBER_MEASURE_ESTIMATED};
}

// The distance in the YZ plane. X is left out because movement cannot show where a knee lies along its own hinge axis.
static float side_view_distance(vec3 a, vec3 b) {
    return root(square(a.y - b.y) + square(a.z - b.z));
}

float lb_anatomy_sag(const limber_calibration *record, float *sag) {
    float total = 0, weight = 0, best = 0;
    for (limber_side side = 0; side < SIDE_COUNT && !record->seated; side++) {
        const joint_centre *leg = &record->joint[joint_on(JOINT_LEFT_HIP, side)];
        float known = certainty(maxf(leg[1].sigma.z, maxf(leg[0].sigma.z, leg[2].sigma.z)));
        float length =
            side_view_distance(leg[0].position, leg[1].position) + side_view_distance(leg[1].position, leg[2].position);
        float splay = (leg[2].position.x - leg[0].position.x) * certainty(maxf(leg[0].sigma.x, leg[2].sigma.x));
        total += known * (root(square(length) + square(splay)) - (leg[0].position.y - leg[2].position.y));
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

static float sigma_along(const joint_centre *joint, vec3 unit) {
    return vec3_length((vec3){joint->sigma.x * unit.x, joint->sigma.y * unit.y, joint->sigma.z * unit.z});
}

// The length from a joint to the next one down its limb: the mean of the two sides, each weighted by its certainty.
static limber_measure bone_length(const limber_calibration *record, int left_joint) {
    float total = 0, weight = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const joint_centre *ends = &record->joint[joint_on(left_joint, side)];
        vec3 bone = vec3_sub(ends[1].position, ends[0].position);
        vec3 along = vec3_normalize(bone);
        float known = certainty(maxf(sigma_along(&ends[0], along), sigma_along(&ends[1], along))) + UNMEASURED_WEIGHT;
        total += known * vec3_length(bone);
        weight += known;
    }
    return (limber_measure){total / weight, source_of(weight > MEASURED_CERTAINTY)};
}

static limber_measure inseam(const limber_calibration *record) {
    float size = record->eye_height.metres;
    const joint_centre *left = &record->joint[JOINT_LEFT_HIP];
    const joint_centre *right = &record->joint[joint_on(JOINT_LEFT_HIP, LIMBER_RIGHT)];
    const joint_centre *hip = left->sigma.y < right->sigma.y ? left : right;
    float below_eyes = lb_level_eyes(record->head, size).y - hip->position.y;
    return (limber_measure){size - below_eyes - CROTCH_BELOW_HIP * size,
                            source_of(certainty(hip->sigma.y) > MEASURED_CERTAINTY)};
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
