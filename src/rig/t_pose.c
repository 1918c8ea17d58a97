// Finds the turn of each bone from the canonical T-pose to the pose that it was modelled in.
#include "rig/survey.h"

// A limb in the T-pose: the way that it points, the way that its middle joint folds, and the way across that.
typedef struct limb_axes {
    vec3 along, fold, splay;
    float widest_roll; // A rest bend farther than this from `fold` is a limb bent the wrong way, not a rolled one.
} limb_axes;

// The turn about Z that lowers an arm or spreads a leg. It fades out for a limb that points along Z.
static quat swing_sideways(vec3 along, vec3 direction) {
    float angle = arc_tangent(vec3_cross(along, direction).z, vec3_dot(along, direction));
    return quat_about(VEC3_BACK, angle * smoothstep(fabsf(direction.z), 0.95f, 0.7f));
}

// Turns `start` by the shortest arc until it takes `along`, which is X or Y, to `direction`.
static quat aim(quat start, vec3 along, vec3 direction) {
    if (vec3_angle(quat_rotate(start, along), direction) > 150 * DEGREES) // No arc is clearly the shortest.
        start = quat_mul(start, quat_about(VEC3_BACK, PI));
    return quat_mul(start, quat_between(along, quat_unrotate(start, vec3_normalize(direction))));
}

// Sets the turns of a limb's two segments and returns its shape. Swinging sideways first, apart from the rest of the
// aim, is what makes an A-pose give the same body as a T-pose.
static limb_shape straighten(rig_survey *survey, limber_bone root, const limb_axes *axes) {
    vec3 upper = survey_offset(survey, root, root + 1);
    vec3 lower = survey_offset(survey, root + 1, root + 2);
    vec3 line = vec3_normalize(vec3_add(upper, lower));
    quat whole = aim(swing_sideways(axes->along, line), axes->along, line);
    vec3 middle = quat_unrotate(whole, upper);
    limb_shape shape = {vec3_length(upper), vec3_length(lower), vec3_dot(middle, axes->fold),
                        vec3_dot(middle, axes->splay)};

    float roll = arc_tangent(vec3_dot(middle, vec3_cross(axes->along, axes->fold)), shape.bend);
    float trust = smoothstep(vec3_angle(upper, lower), 15 * DEGREES, 30 * DEGREES) *
                  smoothstep(fabsf(roll), axes->widest_roll + 25 * DEGREES, axes->widest_roll);
    whole = quat_mul(whole, quat_about(axes->along, roll * trust));
    survey->rest[root] = aim(whole, axes->along, upper);
    survey->rest[root + 1] = aim(whole, axes->along, lower);
    return shape;
}

// ---- Arms ----

// The hand's turn as its knuckles show it, where that is far from `guess`: real knuckles lie only roughly in line.
static quat align_with_knuckles(const rig_survey *survey, limber_side side, quat guess) {
    static const limber_bone knuckles[] = {LIMBER_BONE_LEFT_INDEX_PROXIMAL, LIMBER_BONE_LEFT_MIDDLE_PROXIMAL,
                                           LIMBER_BONE_LEFT_RING_PROXIMAL, LIMBER_BONE_LEFT_LITTLE_PROXIMAL};
    vec3 found[COUNT_OF(knuckles)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(knuckles); i++) {
        limber_bone knuckle = lb_bone_on_side(knuckles[i], side);
        if (map_has(survey->map, knuckle))
            found[count++] = survey_offset(survey, limb_bone(LIMBER_BONE_LEFT_HAND, side), knuckle);
    }
    if (count < 2)
        return guess;
    vec3 x = vec3_scale(vec3_normalize(vec3_add(found[0], found[count - 1])), side_sign(side));
    vec3 across = vec3_reject(vec3_sub(found[count - 1], found[0]), x);
    if (vec3_length(x) < 0.5f || vec3_length(across) < 0.003f * survey->stature)
        return guess;
    vec3 z = vec3_normalize(across);
    quat shown = quat_from_axes(x, vec3_cross(z, x), z);
    return quat_blend(guess, shown, smoothstep(quat_angle_between(guess, shown), 25 * DEGREES, 40 * DEGREES));
}

// A hand lowers with its arm, and follows a forearm that clearly leaves the arm's line.
static quat find_hand_turn(const rig_survey *survey, limber_side side, vec3 along) {
    limber_bone hand = limb_bone(LIMBER_BONE_LEFT_HAND, side);
    vec3 line = vec3_normalize(survey_offset(survey, hand - 2, hand));
    if (survey->hints->bone_nodes && vec3_angle(line, along) < 15 * DEGREES)
        return QUAT_IDENTITY; // VRM demands a T-pose of the mesh, wherever the bones lie.
    quat lowered = swing_sideways(along, line);
    quat forearm = survey->rest[hand - 1];
    quat guess =
        quat_blend(lowered, forearm, smoothstep(quat_angle_between(lowered, forearm), 8 * DEGREES, 20 * DEGREES));
    return align_with_knuckles(survey, side, guess);
}

static void survey_arm(rig_survey *survey, limber_side side, rest_body *body) {
    limb_axes axes = {{side_sign(side), 0, 0}, VEC3_BACK, VEC3_UP, 100 * DEGREES};
    body->arm[side] = straighten(survey, limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side), &axes);
    quat hand = find_hand_turn(survey, side, axes.along);
    survey->rest[limb_bone(LIMBER_BONE_LEFT_HAND, side)] = hand;
    for (int32_t i = 0; i < FINGER_BONE_COUNT; i++)
        survey->rest[lb_bone_on_side(LIMBER_BONE_LEFT_THUMB_METACARPAL + i, side)] = hand;
}

// ---- Legs ----

// A wide stance is believed only of feet that are on the floor. A deep bend is believed of a leg with a hock, or of one
// that was modelled on the floor and as its twin is: in a frame of motion it is a crouch.
static bool leg_stands(const rig_survey *survey, limber_side side) {
    limber_bone knee = limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side);
    vec3 thigh = survey_offset(survey, knee - 1, knee);
    vec3 shin = survey_offset(survey, knee, knee + 1);
    limber_bone twin = limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, other_side(side));
    vec3 mirrored = survey_offset(survey, twin - 1, twin);
    mirrored.x = -mirrored.x;
    bool is_even = vec3_angle(thigh, mirrored) < 10 * DEGREES;
    if (is_even && lb_has_hock(survey->tree, survey->map, side))
        return true;
    float widest = survey->stands_on_zero ? 25 * DEGREES : 12 * DEGREES;
    float deepest = is_even && survey->stands_on_zero && !survey->is_other_pose ? 110 * DEGREES : 45 * DEGREES;
    return vec3_angle(vec3_add(thigh, shin), VEC3_DOWN) < widest && vec3_angle(thigh, shin) < deepest;
}

static void survey_leg(rig_survey *survey, limber_side side, rest_body *body) {
    limb_axes axes = {VEC3_DOWN, VEC3_FORWARD, VEC3_RIGHT, 45 * DEGREES};
    limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
    body->leg[side] = straighten(survey, foot - 2, &axes);
    if (survey->legs_stand)
        return;
    body->leg[side].bend = body->leg[side].splay = 0;
    vec3 line = vec3_normalize(survey_offset(survey, foot - 2, foot));
    survey->rest[foot] = survey->rest[foot + 1] = swing_sideways(VEC3_DOWN, line);
}

void lb_survey_limbs(rig_survey *survey, rest_body *body) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        survey->rest[bone] = QUAT_IDENTITY;
    survey->legs_stand = leg_stands(survey, LIMBER_LEFT) && leg_stands(survey, LIMBER_RIGHT);
    if (!survey->legs_stand)
        lb_note(survey->notes, "The legs are not standing at rest, so they were straightened and the feet levelled.");
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        survey_arm(survey, side, body);
        survey_leg(survey, side, body);
    }
}
