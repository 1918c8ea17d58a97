// Each role has a region of the body where its tracker may be strapped, and a tracker costs more the farther it is
// outside. A tracker gets a role only if every way of sharing out the roles that gives it another costs clearly more.
// Costs are negative log-likelihoods, and lengths are in eye heights.
#include "track/calibration/assign.h"

#include "track/calibration/anatomy.h"
#include "track/calibration/sharing.h"

#define SPARE_COST 8.0f
#define CLEAR_MARGIN 2.0f
#define SOFTNESS 0.02f     // Of a region's edge.
#define ARMPIT 0.15f       // From the waist.
#define LABEL_REACH 200.0f // The cost, about 60 cm outside, past which even the runtime's word is not taken.
#define LABEL_WORTH 100.0f

static float outside(float x, float low, float high) {
    return square((x - clamp(x, low, high)) / SOFTNESS) / 2;
}

// With X toward that side.
static vec3 from_joint(const limber_calibration *record, vec3 place, int joint, limber_side side) {
    vec3 offset = vec3_scale(vec3_sub(place, record->joint[joint].place), 1 / record->eye_height.metres);
    offset.x *= side_sign(side);
    return offset;
}

// A ring round the trunk, with heights from the waist. Straps are less often at the side, and there under the arm.
static float trunk_cost(vec3 at, float low, float high) {
    float radius = root(square(at.x * 1.15f) + square(at.z));
    float aside = smoothstep(fabsf(at.x), 0.04f, 0.1f);
    return outside(at.y, low, minf(high, lerp(high, ARMPIT, aside))) + outside(radius, 0, 0.145f) + 1.5f * aside;
}

// Feet may be far apart, but do not cross.
static float leg_cost(vec3 at, float low, float high, float depth) {
    return outside(at.y, low, high) + outside(at.z, -depth - 0.04f, depth) + outside(at.x, -1, 0.17f) +
           square(minf(at.x, 0) / 0.026f) / 2;
}

// From the shoulder, the way that the arm lay. With no hand to show it, the tracker itself must.
static vec3 arm_line(const limber_calibration *record, vec3 at, limber_side side) {
    if (record->has_hand[side])
        return from_joint(record, record->wrist[side].position, joint_on(JOINT_LEFT_SHOULDER, side), side);
    return vec3_scale(vec3_normalize((vec3){maxf(at.x, 0.01f), minf(at.y, 0), 0}), AVERAGE_ARM);
}

static float elbow_cost(const limber_calibration *record, vec3 place, limber_side side) {
    vec3 at = from_joint(record, place, joint_on(JOINT_LEFT_SHOULDER, side), side);
    vec3 arm = arm_line(record, at, side);
    vec3 way = vec3_normalize(arm);
    float length = vec3_length(arm);
    float bend = root(square(0.9f * AVERAGE_ARM) - square(length)) / 2;
    return outside(vec3_dot(at, way), 0.33f * length, 0.8f * length) + outside(at.x, -0.02f, 1) +
           outside(vec3_length(vec3_reject(at, way)), 0, 0.06f + bend);
}

static float shoulder_cost(vec3 at) {
    return 1 + outside(at.x, -0.04f, 0.03f) + outside(at.y, 0, 0.09f) + outside(at.z, -0.06f, 0.06f);
}

static float place_cost(const limber_calibration *record, vec3 place, limber_role role) {
    limber_side side = role_side(role);
    float depth = record->seated ? 0.16f : 0.11f;
    switch (left_role(role)) {
    case LIMBER_ROLE_HIPS:
        return trunk_cost(from_joint(record, place, JOINT_WAIST, side), -0.16f, 0.03f);
    case LIMBER_ROLE_CHEST:
        return trunk_cost(from_joint(record, place, JOINT_WAIST, side), 0.07f, 0.21f);
    case LIMBER_ROLE_LEFT_FOOT:
        return leg_cost(from_joint(record, place, joint_on(JOINT_LEFT_ANKLE, side), side), -0.12f, 0.1f, depth);
    case LIMBER_ROLE_LEFT_KNEE:
        return leg_cost(from_joint(record, place, joint_on(JOINT_LEFT_KNEE, side), side), -0.09f, 0.11f, depth);
    case LIMBER_ROLE_LEFT_ELBOW:
        return elbow_cost(record, place, side);
    default:
        return shoulder_cost(from_joint(record, place, joint_on(JOINT_LEFT_SHOULDER, side), side));
    }
}

static float role_cost(const limber_calibration *record, const recorded_tracker *tracker, limber_role role) {
    if (tracker->state == LIMBER_TRACKER_SPARE)
        return IMPOSSIBLE;
    float cost = place_cost(record, tracker->pose.position, role);
    if (is_tracker_role(tracker->runtime_role))
        return role == tracker->runtime_role && cost < LABEL_REACH ? minf(cost, 20) - LABEL_WORTH : IMPOSSIBLE;
    return cost < SPARE_COST + CLEAR_MARGIN ? cost : IMPOSSIBLE;
}

// Close to the joint this is a guess, leaning to the usual strap, and movement has the last word.
static bool is_above_joint(const limber_calibration *record, const recorded_tracker *tracker) {
    limber_side side = role_side(tracker->role);
    vec3 place = tracker->pose.position;
    if (left_role(tracker->role) == LIMBER_ROLE_LEFT_FOOT) {
        vec3 at = from_joint(record, place, joint_on(JOINT_LEFT_ANKLE, side), side);
        return at.y > 0.055f && (record->seated || vec3_length(vec3_flat(at)) < 0.06f);
    }
    if (left_role(tracker->role) == LIMBER_ROLE_LEFT_KNEE)
        return from_joint(record, place, joint_on(JOINT_LEFT_KNEE, side), side).y > 0;
    if (left_role(tracker->role) != LIMBER_ROLE_LEFT_ELBOW)
        return false;
    vec3 at = from_joint(record, place, joint_on(JOINT_LEFT_SHOULDER, side), side);
    vec3 arm = arm_line(record, at, side);
    return vec3_dot(at, arm) < 0.57f * vec3_dot(arm, arm);
}

void lb_assign_roles(limber_calibration *record) {
    role_costs costs = {.count = (int)record->tracker_count};
    for (int i = 0; i < costs.count; i++) {
        for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
            costs.of[i][role] = role_cost(record, &record->tracker[i], role);
        costs.of[i][LIMBER_ROLE_UNKNOWN] = SPARE_COST;
    }
    for (int i = 0; i < costs.count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        role_choice choice = lb_share_roles(&costs, i);
        bool is_clear = choice.margin >= CLEAR_MARGIN, has_role = is_clear && choice.role != LIMBER_ROLE_UNKNOWN;
        limber_tracker_state otherwise = is_clear ? LIMBER_TRACKER_SPARE : LIMBER_TRACKER_DOUBTFUL;
        tracker->role = has_role ? choice.role : LIMBER_ROLE_UNKNOWN;
        tracker->state = has_role ? LIMBER_TRACKER_WORN : otherwise;
        tracker->is_above = has_role && is_above_joint(record, tracker);
    }
}
