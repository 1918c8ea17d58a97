// Both kinds of input become the same thing: how each segment lies in the hand, in the axes of OpenXR's joints. A bone
// then turns from how it was modelled to that, so one input makes one gesture on every avatar.
#include "solve/fingers.h"

#include "base/sized.h"

enum { THUMB = 0, INDEX = 1, WRIST_JOINT = 1, THUMB_JOINT = 2, JOINTS_PER_FINGER = 5 };

typedef struct finger_pose {
    quat segment[BONES_PER_FINGER];
} finger_pose;

// Degrees. A heading is toward the thumb.
static const float fist_bend[BONES_PER_FINGER] = {85, 100, 65};
static const float thumb_bend[BONES_PER_FINGER] = {0, 35, 50};
static const float closed_heading[LIMBER_FINGER_COUNT] = {0, -2, 0, 2, 4};
static const float spread_by[LIMBER_FINGER_COUNT] = {22, 14, 2, -10, -24};

// Curls. A relaxed hand closes more toward its little finger, and one that holds a handle has a finger on the trigger.
static const float relaxed_curl[LIMBER_FINGER_COUNT] = {0.2f, 0.17f, 0.23f, 0.28f, 0.33f};
static const float holding_curl[LIMBER_FINGER_COUNT] = {0.65f, 0.55f, 0.68f, 0.72f, 0.75f};

// The right thumb's metacarpal in a fist: down and out ahead of the palm, and rolled to fold across the fingers.
#define FIST_THUMB_ALONG ((vec3){0.78f, -0.56f, -0.28f})
#define FIST_THUMB_NAIL ((vec3){-0.3f, -0.12f, -0.95f})

// A flat finger that points `heading` radians toward the thumb from the line of the arm.
static quat flat_finger(limber_side side, float heading) {
    return quat_about(VEC3_DOWN, side_sign(side) * (PI / 2 - heading));
}

static quat bent(quat segment, float degrees) {
    return quat_mul(segment, quat_about(VEC3_RIGHT, -degrees * DEGREES));
}

// Fingers come together as they curl: knuckles cannot spread in a fist.
static finger_pose curl_finger(const quat *modelled, limber_side side, int32_t finger, float curl, float splay) {
    vec3 hinge = quat_right(modelled[0]);
    float own = arc_tangent(hinge.x, side_sign(side) * hinge.z);
    float closed = closed_heading[finger] * DEGREES;
    float open = splay < 0 ? lerp(own, closed, -splay) : own + splay * spread_by[finger] * DEGREES;
    quat segment = flat_finger(side, lerp(open, closed, curl));
    finger_pose made;
    for (int32_t i = 0; i < BONES_PER_FINGER; i++)
        made.segment[i] = segment = bent(segment, curl * fist_bend[i]);
    return made;
}

static quat thumb_in_fist(limber_side side) {
    vec3 back = vec3_normalize(vec3_scale(FIST_THUMB_ALONG, -1));
    vec3 nail = vec3_normalize(vec3_reject(FIST_THUMB_NAIL, back));
    quat right = quat_from_axes(vec3_cross(nail, back), nail, back);
    return (quat){right.x, side_sign(side) * right.y, side_sign(side) * right.z, right.w};
}

// An open thumb keeps its modelled shape, which differs too much between avatars to have one straight pose.
static finger_pose curl_thumb(const quat *modelled, limber_side side, float curl, float splay) {
    quat open = quat_mul(quat_about(VEC3_UP, side_sign(side) * splay * spread_by[THUMB] * DEGREES), modelled[0]);
    finger_pose made = {{quat_blend(open, thumb_in_fist(side), curl)}};
    for (int32_t i = 1; i < BONES_PER_FINGER; i++) {
        quat joint = quat_blend(quat_relative(modelled[i - 1], modelled[i]), bent(QUAT_IDENTITY, thumb_bend[i]), curl);
        made.segment[i] = quat_mul(made.segment[i - 1], joint);
    }
    return made;
}

static bool read_curl(const limber_fingers *fingers, const quat *modelled, limber_side side, int32_t finger,
                      finger_pose *made) {
    if (!isfinite(fingers->curl[finger]))
        return false;
    float curl = clamp(fingers->curl[finger], 0, 1);
    float splay = isfinite(fingers->splay[finger]) ? clamp(fingers->splay[finger], -1, 1) : 0;
    *made =
        finger == THUMB ? curl_thumb(modelled, side, curl, splay) : curl_finger(modelled, side, finger, curl, splay);
    return true;
}

static bool is_turn(quat q) {
    float squared = quat_dot(q, q);
    return squared > 0.25f && squared < 4;
}

// Each joint is taken from the wrist, which folds in the metacarpals that the four fingers have no bone for.
static bool read_joints(const transform *joints, limber_side side, int32_t finger, finger_pose *made) {
    const transform *first = &joints[THUMB_JOINT + finger * JOINTS_PER_FINGER];
    quat wrist = joints[WRIST_JOINT].rotation;
    if (!is_turn(wrist) || !is_turn(first[0].rotation) || !is_turn(first[1].rotation) || !is_turn(first[2].rotation))
        return false;
    quat to_hand = quat_mul(flat_finger(side, 0), quat_inverse(wrist));
    for (int32_t i = 0; i < BONES_PER_FINGER; i++)
        made->segment[i] = quat_mul(to_hand, first[i].rotation);
    return true;
}

// A bone that follows a gap in its finger stands in for the missing one.
static void turn_bones(const rest_body *rest, const quat *modelled, const finger_pose *wanted, limber_bone first,
                       limber_pose *pose) {
    quat above = QUAT_IDENTITY;
    int32_t last = LIMBER_NONE;
    for (int32_t i = 0; i < BONES_PER_FINGER; i++) {
        pose->rotation[first + i] = QUAT_IDENTITY;
        if (!rest->has[first + i])
            continue;
        last = last == LIMBER_NONE ? i : last + 1;
        quat in_hand = quat_mul(wanted->segment[last], quat_inverse(modelled[i]));
        pose->rotation[first + i] = quat_normalize(quat_align(quat_relative(above, in_hand), QUAT_IDENTITY));
        above = in_hand;
    }
}

void lb_fingers_pose(const rest_body *rest, const limber_fingers *fingers, limber_side side, limber_pose *pose) {
    if (!fingers)
        return;
    for (int32_t finger = 0; finger < LIMBER_FINGER_COUNT; finger++) {
        const quat *modelled = &rest->finger[side][(ptrdiff_t)finger * BONES_PER_FINGER];
        finger_pose wanted;
        if (fingers->joints ? read_joints(fingers->joints, side, finger, &wanted)
                            : read_curl(fingers, modelled, side, finger, &wanted))
            turn_bones(rest, modelled, &wanted, finger_bone(side, finger, 0), pose);
    }
}

limber_fingers lb_fingers_idle(float grip) {
    limber_fingers made = {.size = sizeof made};
    for (int32_t finger = 0; finger < LIMBER_FINGER_COUNT; finger++)
        made.curl[finger] = lerp(relaxed_curl[finger], holding_curl[finger], grip);
    return made;
}

void limber_fingers_hold_controller(limber_fingers *fingers, float trigger, float squeeze) {
    limber_fingers made = lb_fingers_idle(1);
    for (int32_t finger = INDEX; finger < LIMBER_FINGER_COUNT; finger++)
        made.curl[finger] = lerp(made.curl[finger], 1, minf(maxf(finger == INDEX ? trigger : squeeze, 0), 1));
    sized_copy(fingers, &made);
}
