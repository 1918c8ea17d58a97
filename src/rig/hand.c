// Finds how each finger bone was modelled, so that a relaxed or spread hand can be posed like a flat one.
#include "rig/survey.h"

#define THUMB_ROLL (75 * DEGREES) // From the back of the hand to the thumb's nail.
#define LAST_JOINT_SHARE 0.6f     // Of the middle joint's bend, as in a relaxed finger.

// To the next mapped bone of the finger, or else to an end node. Zero if there is neither.
static vec3 segment_of(const rig_survey *survey, const rest_body *body, limber_bone first, int32_t segment) {
    for (int32_t next = segment + 1; next < BONES_PER_FINGER; next++)
        if (body->has[first + next])
            return body->offset[first + next];
    int32_t end = survey->tree->nodes[survey->map->node[first + segment]].first_child;
    return end == LIMBER_NONE ? VEC3_ZERO : offset_to_node(survey, first + segment, end);
}

// Unit vectors toward the tip. A segment that nothing shows carries on from the one before.
static void find_directions(const rig_survey *survey, const rest_body *body, limber_bone first, vec3 usual,
                            vec3 along[BONES_PER_FINGER]) {
    for (int32_t i = 0; i < BONES_PER_FINGER; i++) {
        vec3 guess = i == 0 ? usual : along[i - 1];
        if (i == 2)
            guess = vec3_normalize(vec3_lerp(along[0], along[1], 1 + LAST_JOINT_SHARE));
        vec3 shown = body->has[first + i] ? segment_of(survey, body, first, i) : VEC3_ZERO;
        bool is_plausible = vec3_length(shown) > 1e-3f * survey->stature && vec3_angle(shown, guess) < 110 * DEGREES;
        along[i] = is_plausible ? vec3_normalize(shown) : guess;
    }
}

// The first segment is turned from where a flat hand has it, and each of the others from the one before.
static void survey_finger(const rig_survey *survey, rest_body *body, limber_side side, int32_t finger) {
    float sign = side_sign(side);
    quat frame = quat_about(VEC3_DOWN, sign * (finger == 0 ? 45.0f : 90.0f) * DEGREES);
    vec3 along[BONES_PER_FINGER];
    find_directions(survey, body, finger_bone(side, finger, 0), quat_rotate(frame, VEC3_FORWARD), along);
    if (finger == 0)
        frame = quat_mul(frame, quat_about(VEC3_BACK, sign * THUMB_ROLL));
    for (int32_t i = 0; i < BONES_PER_FINGER; i++) {
        frame = quat_mul(quat_between(quat_rotate(frame, VEC3_FORWARD), along[i]), frame);
        body->finger[side][finger * BONES_PER_FINGER + i] = quat_normalize(frame);
    }
}

void lb_survey_fingers(const rig_survey *survey, rest_body *body) {
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        for (int32_t finger = 0; finger < FINGER_BONE_COUNT / BONES_PER_FINGER; finger++)
            survey_finger(survey, body, side, finger);
}
