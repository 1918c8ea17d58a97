// Anatomical limits. Engines hold symmetrical ones, so each joint's frame is turned to the middle of its range.
#include "character/ragdoll/parts.h"

// For the right side, in canonical axes and degrees.
typedef struct joint_limits {
    limber_bone from, to; // The limits are on the turn between these bones.
    vec3 axis, across;    // The joint's X and Y on the child, in the T-pose.
    vec3 middle;          // Where the child's X points in the middle of its range. For a hinge, where its Y does.
    float twist, swing_y, swing_z;
} joint_limits;

// clang-format off
static const joint_limits rules[PART_COUNT] = {
    // From 20 degrees back to 50 forward, and 25 to each side.
    [PART_CHEST] = {LIMBER_BONE_HIPS, LIMBER_BONE_UPPER_CHEST,
                    {0, 1, 0}, {1, 0, 0}, {0, 0.966f, -0.259f}, 30, 35, 25},
    // From 40 back to 50 forward.
    [PART_HEAD] = {LIMBER_BONE_UPPER_CHEST, LIMBER_BONE_HEAD,
                   {0, 1, 0}, {1, 0, 0}, {0, 0.996f, -0.087f}, 65, 45, 35},
    // From against the ribs to well over the shoulder, and from a little behind the back to across the chest.
    [PART_UPPER_ARM] = {LIMBER_BONE_UPPER_CHEST, LIMBER_BONE_RIGHT_UPPER_ARM,
                        {1, 0, 0}, {0, 1, 0}, {0.85f, -0.26f, -0.45f}, 70, 75, 85},
    // From straight to 140.
    [PART_FOREARM] = {LIMBER_BONE_RIGHT_UPPER_ARM, LIMBER_BONE_RIGHT_LOWER_ARM,
                      {0, 1, 0}, {1, 0, 0}, {0.342f, 0, -0.940f}, 70, 0, 0},
    // From 20 back to 100 forward, and further out than in.
    [PART_THIGH] = {LIMBER_BONE_HIPS, LIMBER_BONE_RIGHT_UPPER_LEG,
                    {0, -1, 0}, {1, 0, 0}, {0.174f, -0.754f, -0.633f}, 35, 62, 38},
    // From straight to 140.
    [PART_SHIN] = {LIMBER_BONE_RIGHT_UPPER_LEG, LIMBER_BONE_RIGHT_LOWER_LEG,
                   {1, 0, 0}, {0, -1, 0}, {0, -0.342f, 0.940f}, 70, 0, 0},
    // From 25 up to 55 down.
    [PART_FOOT] = {LIMBER_BONE_RIGHT_LOWER_LEG, LIMBER_BONE_RIGHT_FOOT,
                   {0, 0, -1}, {1, 0, 0}, {0, -0.259f, -0.966f}, 20, 40, 20},
};
// clang-format on

// Wider cones and twists than this have no well-defined way back in.
#define WIDEST (170 * DEGREES)

static joint_limits limits_of(uint32_t part) {
    if (part < PART_UPPER_ARM)
        return rules[part];
    limber_side side = (limber_side)(part - PART_UPPER_ARM) % SIDE_COUNT;
    joint_limits rule = rules[part - (uint32_t)side];
    rule.from = lb_bone_on_side(rule.from, side);
    rule.to = lb_bone_on_side(rule.to, side);
    rule.axis.x *= side_sign(side);
    rule.across.x *= side_sign(side);
    rule.middle.x *= side_sign(side);
    return rule;
}

// A pose may start past the limits. They then widen to hold it, or the engine would snap it back.
static void widen_ball(limber_ragdoll_joint *joint, quat turn) {
    turn = quat_align(turn, QUAT_IDENTITY);
    quat twist = quat_normalize((quat){turn.x, 0, 0, turn.w});
    quat swing = quat_mul(turn, quat_inverse(twist));
    joint->twist = clamp(2 * arc_tangent(fabsf(twist.x), twist.w), joint->twist, WIDEST);

    // The swing about each axis, and how many times as far as the cone's rim that is.
    float half_sine = sqrtf(square(swing.y) + square(swing.z) + TINY);
    float per_unit = 2 * arc_tangent(half_sine, swing.w) / half_sine;
    float excess = per_unit * sqrtf(square(swing.y / joint->swing_y) + square(swing.z / joint->swing_z));
    joint->swing_y = clamp(joint->swing_y * excess, joint->swing_y, WIDEST);
    joint->swing_z = clamp(joint->swing_z * excess, joint->swing_z, WIDEST);
}

// A hinge keeps whatever turn it starts with off its axis, such as a forearm's roll. Returns the child's frame.
static quat fit_hinge(limber_ragdoll_joint *joint, quat parent, quat child) {
    vec3 limb = quat_up(quat_relative(parent, child));
    float angle = arc_tangent(limb.z, limb.y);
    joint->twist = clamp(fabsf(angle), joint->twist, WIDEST);
    return quat_mul(parent, quat_about(VEC3_RIGHT, angle));
}

static transform relative_to(const limber_ragdoll_part *part, vec3 pivot, quat frame) {
    transform local = transform_mul(transform_inverse(part->place), (transform){pivot, frame});
    return (transform){local.position, quat_normalize(local.rotation)};
}

void lb_parts_join(part_set *set, const posed_avatar *avatar) {
    set->parts[PART_PELVIS].joint = (limber_ragdoll_joint){TRANSFORM_IDENTITY, TRANSFORM_IDENTITY, 0, 0, 0};
    for (uint32_t i = PART_CHEST; i < set->count; i++) {
        limber_ragdoll_part *part = &set->parts[i];
        limber_ragdoll_joint *joint = &part->joint;
        joint_limits rule = limits_of(i);
        bool is_hinge = rule.swing_y == 0;
        joint->twist = rule.twist * DEGREES;
        joint->swing_y = rule.swing_y * DEGREES;
        joint->swing_z = rule.swing_z * DEGREES;

        quat frame = quat_from_axes(rule.axis, rule.across, vec3_cross(rule.axis, rule.across));
        quat to_middle = quat_between(is_hinge ? rule.across : rule.axis, vec3_normalize(rule.middle));
        quat parent = quat_mul(avatar->bones[rule.from].rotation, quat_mul(to_middle, frame));
        quat child = quat_mul(avatar->bones[rule.to].rotation, frame);
        if (is_hinge)
            child = fit_hinge(joint, parent, child);
        else
            widen_ball(joint, quat_relative(parent, child));

        vec3 pivot = avatar->bones[part->bone].position;
        joint->in_parent = relative_to(&set->parts[part->parent], pivot, parent);
        joint->in_child = relative_to(part, pivot, child);
    }
}
