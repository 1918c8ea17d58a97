// Each role has a region of the body where its tracker may be strapped, and a role costs more the farther the tracker
// is outside that region. A tracker gets a role only if every matching that gives it another costs clearly more. Costs
// are negative log-likelihoods, and lengths are in eye heights.
#include "track/calibration/pose/assign.h"

#include "track/calibration/anatomy.h"
#include "track/calibration/matching.h"

#define SPARE_COST 8.0f   // The cost of giving a tracker no role.
#define CLEAR_MARGIN 2.0f // By how much the next best matching must cost more.
#define EDGE_SIGMA 0.02f  // The standard deviation of the likelihood's fall-off outside a region.

// A role that the runtime gives has a bonus that outweighs any position, unless the tracker is far from that role.
#define RUNTIME_ROLE_BONUS 100.0f
#define MOST_RUNTIME_ROLE_COST 20.0f // The cap on its position's cost.
#define IMPLAUSIBLE_COST 200.0f      // About 60 cm outside the region. From here on, the runtime's role is refused.

// The trunk's regions are elliptical rings round the spine, with heights from the waist.
#define HIPS_HEIGHTS -0.16f, 0.03f
#define CHEST_HEIGHTS 0.07f, 0.21f
#define TRUNK_RADIUS 0.145f         // Front to back.
#define TRUNK_X_SCALE 1.15f         // Narrows the ring from side to side.
#define TRUNK_SIDE_RAMP 0.04f, 0.1f // The X over which a tracker goes from the front or back to the side.
#define TRUNK_SIDE_COST 1.5f        // Trackers are seldom worn at the side.
#define ARMPIT_HEIGHT 0.15f         // At the side, the region ends here.

// A leg's regions are boxes round the ankle and the knee.
#define FOOT_HEIGHTS -0.12f, 0.1f
#define KNEE_HEIGHTS -0.09f, 0.11f
#define STANDING_LEG_DEPTH 0.11f // Either way along Z.
#define SEATED_LEG_DEPTH 0.16f
#define LEG_FRONT_ROOM 0.04f // Added in front, where most straps put the tracker.
#define LEG_OUTWARD_ROOM 0.17f
#define LEG_INWARD_SIGMA 0.026f

// An elbow's region is a tube round the line from the shoulder to the wrist.
#define ELBOW_FROM 0.33f // As shares of that line.
#define ELBOW_TO 0.8f
#define ELBOW_RADIUS 0.06f
#define ELBOW_INWARD_ROOM 0.02f
#define STRAIGHT_ARM_SHARE 0.9f // Of an average arm. A shorter line means a bent elbow, which widens the tube.
#define LEAST_ARM_OUTWARD 0.01f // Keeps a line that is guessed from the tracker from pointing into the body.

// A shoulder's region is a box over its joint.
#define SHOULDER_X_RANGE -0.04f, 0.03f
#define SHOULDER_Y_RANGE 0, 0.09f
#define SHOULDER_Z_RANGE -0.06f, 0.06f
#define SHOULDER_COST 1 // Few people wear one.

// These decide which side of its joint a tracker is on.
#define LOWEST_SHIN_TRACKER 0.055f // Above the ankle.
#define SHIN_RADIUS 0.06f
#define UPPER_ARM_END 0.57f // As a share of the line from the shoulder to the wrist.

// 0 within the range, and (distance / sigma)^2 / 2 outside it.
static float outside(float x, float low, float high) {
    return square((x - clamp(x, low, high)) / EDGE_SIGMA) / 2;
}

// A position relative to a joint, in eye heights, mirrored so that +X is outward on that side.
static vec3 from_joint(const limber_calibration *record, vec3 position, int joint, limber_side side) {
    vec3 offset = vec3_scale(vec3_sub(position, record->joint[joint].position), 1 / record->eye_height.metres);
    offset.x *= side_sign(side);
    return offset;
}

static float trunk_cost(vec3 at, float low, float high) {
    float radius = root(square(at.x * TRUNK_X_SCALE) + square(at.z));
    float aside = smoothstep(fabsf(at.x), TRUNK_SIDE_RAMP);
    return outside(at.y, low, minf(high, lerp(high, ARMPIT_HEIGHT, aside))) + outside(radius, 0, TRUNK_RADIUS) +
           TRUNK_SIDE_COST * aside;
}

// Feet may be far apart, but do not cross.
static float leg_cost(vec3 at, float low, float high, float depth) {
    return outside(at.y, low, high) + outside(at.z, -depth - LEG_FRONT_ROOM, depth) +
           outside(at.x, -1, LEG_OUTWARD_ROOM) + square(minf(at.x, 0) / LEG_INWARD_SIGMA) / 2;
}

// The vector from the shoulder to the wrist. Without a controller, the arm is taken to point toward the tracker.
static vec3 arm_line(const limber_calibration *record, vec3 at, limber_side side) {
    if (record->has_hand[side])
        return from_joint(record, record->wrist[side].position, joint_on(JOINT_LEFT_SHOULDER, side), side);
    return vec3_scale(vec3_normalize((vec3){maxf(at.x, LEAST_ARM_OUTWARD), minf(at.y, 0), 0}), AVERAGE_ARM);
}

static float elbow_cost(const limber_calibration *record, vec3 position, limber_side side) {
    vec3 at = from_joint(record, position, joint_on(JOINT_LEFT_SHOULDER, side), side);
    vec3 arm = arm_line(record, at, side);
    vec3 way = vec3_normalize(arm);
    float length = vec3_length(arm);
    float bend = root(square(STRAIGHT_ARM_SHARE * AVERAGE_ARM) - square(length)) / 2;
    return outside(vec3_dot(at, way), ELBOW_FROM * length, ELBOW_TO * length) + outside(at.x, -ELBOW_INWARD_ROOM, 1) +
           outside(vec3_length(vec3_reject(at, way)), 0, ELBOW_RADIUS + bend);
}

static float shoulder_cost(vec3 at) {
    return SHOULDER_COST + outside(at.x, SHOULDER_X_RANGE) + outside(at.y, SHOULDER_Y_RANGE) +
           outside(at.z, SHOULDER_Z_RANGE);
}

static float position_cost(const limber_calibration *record, vec3 position, limber_role role) {
    limber_side side = role_side(role);
    float depth = record->seated ? SEATED_LEG_DEPTH : STANDING_LEG_DEPTH;
    switch (left_role(role)) {
    case LIMBER_ROLE_HIPS:
        return trunk_cost(from_joint(record, position, JOINT_WAIST, side), HIPS_HEIGHTS);
    case LIMBER_ROLE_CHEST:
        return trunk_cost(from_joint(record, position, JOINT_WAIST, side), CHEST_HEIGHTS);
    case LIMBER_ROLE_LEFT_FOOT:
        return leg_cost(from_joint(record, position, joint_on(JOINT_LEFT_ANKLE, side), side), FOOT_HEIGHTS, depth);
    case LIMBER_ROLE_LEFT_KNEE:
        return leg_cost(from_joint(record, position, joint_on(JOINT_LEFT_KNEE, side), side), KNEE_HEIGHTS, depth);
    case LIMBER_ROLE_LEFT_ELBOW:
        return elbow_cost(record, position, side);
    default:
        return shoulder_cost(from_joint(record, position, joint_on(JOINT_LEFT_SHOULDER, side), side));
    }
}

static float role_cost(const limber_calibration *record, const recorded_tracker *tracker, limber_role role) {
    if (tracker->state == LIMBER_TRACKER_SPARE)
        return IMPOSSIBLE;
    float cost = position_cost(record, tracker->pose.position, role);
    if (is_tracker_role(tracker->runtime_role))
        return role == tracker->runtime_role && cost < IMPLAUSIBLE_COST
                   ? minf(cost, MOST_RUNTIME_ROLE_COST) - RUNTIME_ROLE_BONUS
                   : IMPOSSIBLE;
    return cost < SPARE_COST + CLEAR_MARGIN ? cost : IMPOSSIBLE;
}

// For a tracker close to its joint this is a guess that favours the usual strap. The learner may correct it later.
static bool is_above_joint(const limber_calibration *record, const recorded_tracker *tracker) {
    limber_side side = role_side(tracker->role);
    vec3 position = tracker->pose.position;
    if (left_role(tracker->role) == LIMBER_ROLE_LEFT_FOOT) {
        vec3 at = from_joint(record, position, joint_on(JOINT_LEFT_ANKLE, side), side);
        return at.y > LOWEST_SHIN_TRACKER && (record->seated || vec3_length(vec3_flat(at)) < SHIN_RADIUS);
    }
    if (left_role(tracker->role) == LIMBER_ROLE_LEFT_KNEE)
        return from_joint(record, position, joint_on(JOINT_LEFT_KNEE, side), side).y > 0;
    if (left_role(tracker->role) != LIMBER_ROLE_LEFT_ELBOW)
        return false;
    vec3 at = from_joint(record, position, joint_on(JOINT_LEFT_SHOULDER, side), side);
    vec3 arm = arm_line(record, at, side);
    return vec3_dot(at, arm) < UPPER_ARM_END * vec3_dot(arm, arm);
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
        role_choice choice = lb_match_roles(&costs, i);
        bool is_clear = choice.margin >= CLEAR_MARGIN, has_role = is_clear && choice.role != LIMBER_ROLE_UNKNOWN;
        limber_tracker_state otherwise = is_clear ? LIMBER_TRACKER_SPARE : LIMBER_TRACKER_DOUBTFUL;
        tracker->role = has_role ? choice.role : LIMBER_ROLE_UNKNOWN;
        tracker->state = has_role ? LIMBER_TRACKER_WORN : otherwise;
        tracker->is_above = has_role && is_above_joint(record, tracker);
    }
}
