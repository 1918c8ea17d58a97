// While a limb is well folded, a tracker on its lower bone still carries its end, and one on its upper bone does not.
#include "track/calibration/segments.h"

#define LOWEST_SHIN 0.069f // Of the eye height.

static bool has(const sample *sample, limber_role a, limber_role b) {
    return (sample->present & role_bit(a)) && (sample->present & role_bit(b));
}

static vec3 on(const sample *sample, limber_role role, vec3 point) {
    return transform_point(sample->motion[role], point);
}

static int vote_on_middle(const sample *sample, const vec3 limb[3], limber_role strap, limber_role end) {
    float astray =
        vec3_distance(on(sample, strap, limb[2]), on(sample, end, limb[2])) / vec3_distance(limb[1], limb[2]);
    return 2 * ((astray > 0.6f) - (astray < 0.25f));
}

// An ankle is often straight while its knee is bent, so that says much less than a bent ankle does.
static int vote_on_foot(const sample *sample, const vec3 leg[3], limber_role foot) {
    float thigh = vec3_distance(on(sample, LIMBER_ROLE_HIPS, leg[0]), on(sample, foot, leg[1]));
    float astray = fabsf(thigh / vec3_distance(leg[0], leg[1]) - 1);
    return (astray < 0.08f) - 8 * (astray > 0.16f);
}

static float length_of(const vec3 limb[3]) {
    return vec3_distance(limb[0], limb[1]) + vec3_distance(limb[1], limb[2]);
}

static int vote_on_leg(const sample *sample, const vec3 leg[3], limber_role role) {
    limber_role foot = LIMBER_ROLE_LEFT_FOOT + role_side(role);
    if (!has(sample, LIMBER_ROLE_HIPS, foot))
        return 0;
    // A knee that was as bent in the calibration pose, as a seated user's was, shows nothing.
    float reach = vec3_distance(on(sample, LIMBER_ROLE_HIPS, leg[0]), on(sample, foot, leg[2]));
    if (fabsf(reach - vec3_distance(leg[0], leg[2])) < 0.13f * length_of(leg))
        return 0;
    return role == foot ? vote_on_foot(sample, leg, foot) : vote_on_middle(sample, leg, role, foot);
}

// Without a chest tracker the shoulder's place is unknown, but only a folded arm brings its wrist so near to the neck.
static int vote_on_arm(const sample *sample, const vec3 arm[3], vec3 neck, limber_role role) {
    limber_role hand = hand_role(role_side(role));
    if (!has(sample, LIMBER_ROLE_HEAD, hand) || vec3_distance(neck, arm[2]) < length_of(arm))
        return 0;
    vec3 root = has(sample, LIMBER_ROLE_CHEST, hand) ? on(sample, LIMBER_ROLE_CHEST, arm[0])
                                                     : on(sample, LIMBER_ROLE_HEAD, neck);
    bool is_folded = vec3_distance(root, on(sample, hand, arm[2])) < 0.75f * length_of(arm);
    return is_folded ? vote_on_middle(sample, arm, role, hand) : 0;
}

// A knee tracker on the same shin would turn exactly as it does.
static int vote_beside_shin(const sample *sample, limber_role foot, limber_role knee) {
    if (!has(sample, foot, knee) || quat_up(sample->motion[knee].rotation).y > 0.94f)
        return 0;
    float apart = quat_angle_between(sample->motion[foot].rotation, sample->motion[knee].rotation);
    return (apart < 5 * DEGREES) - 8 * (apart > 12 * DEGREES);
}

int lb_segment_vote(const sample *sample, const vec3 joint[JOINT_COUNT], const limber_calibration *record,
                    const recorded_tracker *tracker) {
    limber_role role = tracker->role;
    limber_role left = left_role(role);
    if (!(sample->present & role_bit(role)))
        return 0;
    if (left == LIMBER_ROLE_LEFT_FOOT) {
        int knee = lb_record_find(record, LIMBER_ROLE_LEFT_KNEE + role_side(role));
        if (knee != LIMBER_NONE && !record->tracker[knee].is_above)
            return vote_beside_shin(sample, role, record->tracker[knee].role);
        if (!tracker->is_above && tracker->pose.position.y < LOWEST_SHIN * record->eye_height.metres)
            return 0;
    }
    if (left == LIMBER_ROLE_LEFT_FOOT || left == LIMBER_ROLE_LEFT_KNEE)
        return vote_on_leg(sample, &joint[joint_on(JOINT_LEFT_HIP, role_side(role))], role);
    if (left == LIMBER_ROLE_LEFT_ELBOW)
        return vote_on_arm(sample, &joint[joint_on(JOINT_LEFT_SHOULDER, role_side(role))], joint[JOINT_NECK], role);
    return 0;
}
