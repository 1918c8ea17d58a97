#include "track/calibration/fit/constraints.h"

// Standard deviations in metres, which allow for soft tissue moving under a strap.
#define LIMB_SIGMA 0.012f
#define HINGE_SIGMA 0.03f
#define SPINE_SIGMA 0.03f
#define COLLAR_SIGMA 0.05f

// The devices to which a joint is rigidly fixed, from the trunk outward.
typedef struct carriers {
    limber_role role[3];
    int count;
} carriers;

typedef struct builder {
    uint32_t worn, above; // Sets of roles: those that have a device, and those whose tracker is above its joint.
    carriers of[JOINT_COUNT];
    constraint_list *constraints;
} builder;

static bool is_worn(const builder *builder, limber_role role) {
    return (builder->worn & role_bit(role)) != 0;
}

static bool is_above(const builder *builder, limber_role role) {
    return (builder->above & role_bit(role)) != 0;
}

static void add(builder *builder, constraint constraint) {
    if (is_worn(builder, constraint.role[0]) && is_worn(builder, constraint.role[1]) &&
        builder->constraints->count < MOST_CONSTRAINTS)
        builder->constraints->item[builder->constraints->count++] = constraint;
}

// Fixes a joint to a device. If the joint is already fixed to another, adds a ball constraint between the two.
static void carry(builder *builder, int joint, limber_role role, float sigma) {
    carriers *own = &builder->of[joint];
    if (!is_worn(builder, role))
        return;
    if (own->count > 0)
        add(builder, (constraint){CONSTRAINT_BALL, {own->role[own->count - 1], role}, {joint, joint}, 0, sigma});
    own->role[own->count++] = role;
}

// Adds a constraint on the length of a bone that has no tracker of its own.
static void span(builder *builder, int inner, int outer, float sigma) {
    const carriers *from = &builder->of[inner];
    const carriers *to = &builder->of[outer];
    if (from->count > 0 && to->count > 0 && from->role[from->count - 1] != to->role[0])
        add(builder,
            (constraint){CONSTRAINT_DISTANCE, {from->role[from->count - 1], to->role[0]}, {inner, outer}, 0, sigma});
}

static void constrain_trunk(builder *builder) {
    carry(builder, JOINT_WAIST, LIMBER_ROLE_HIPS, 0);
    carry(builder, JOINT_WAIST, LIMBER_ROLE_CHEST, SPINE_SIGMA);
    carry(builder, JOINT_NECK, LIMBER_ROLE_CHEST, 0);
    carry(builder, JOINT_NECK, LIMBER_ROLE_HEAD, SPINE_SIGMA);
    span(builder, JOINT_WAIST, JOINT_NECK, SPINE_SIGMA);
}

static void constrain_leg(builder *builder, limber_side side) {
    int hip = joint_on(JOINT_LEFT_HIP, side), knee = hip + 1, ankle = hip + 2, axis = hip + 3;
    limber_role strap = LIMBER_ROLE_LEFT_KNEE + side, foot = LIMBER_ROLE_LEFT_FOOT + side;
    carry(builder, hip, LIMBER_ROLE_HIPS, 0);
    carry(builder, is_above(builder, strap) ? hip : ankle, strap, LIMB_SIGMA);
    carry(builder, knee, strap, 0);
    if (is_above(builder, foot))
        carry(builder, knee, foot, LIMB_SIGMA);
    carry(builder, ankle, foot, LIMB_SIGMA);
    span(builder, hip, knee, LIMB_SIGMA);
    span(builder, knee, ankle, LIMB_SIGMA);
    if (is_above(builder, strap))
        add(builder, (constraint){CONSTRAINT_HINGE, {strap, foot}, {knee, ankle}, axis, HINGE_SIGMA});
    else
        add(builder, (constraint){CONSTRAINT_HINGE, {strap, LIMBER_ROLE_HIPS}, {knee, hip}, axis, HINGE_SIGMA});
}

static void constrain_arm(builder *builder, limber_side side) {
    int shoulder = joint_on(JOINT_LEFT_SHOULDER, side), elbow = shoulder + 1, wrist = shoulder + 2, axis = shoulder + 3;
    limber_role strap = LIMBER_ROLE_LEFT_ELBOW + side, collar = LIMBER_ROLE_LEFT_SHOULDER + side;
    bool has_collar = is_worn(builder, collar);
    carry(builder, shoulder, LIMBER_ROLE_CHEST, 0);
    carry(builder, shoulder, collar, COLLAR_SIGMA);
    carry(builder, is_above(builder, strap) ? shoulder : wrist, strap, has_collar ? LIMB_SIGMA : COLLAR_SIGMA);
    carry(builder, elbow, strap, 0);
    carry(builder, wrist, hand_role(side), LIMB_SIGMA);
    span(builder, shoulder, elbow, has_collar ? LIMB_SIGMA : COLLAR_SIGMA);
    span(builder, elbow, wrist, LIMB_SIGMA);
    span(builder, JOINT_NECK, shoulder, COLLAR_SIGMA);
    if (!is_above(builder, strap))
        return; // A forearm rolls, so the elbow's axis is not fixed to a tracker on it.
    add(builder, (constraint){CONSTRAINT_HINGE, {strap, hand_role(side)}, {elbow, wrist}, axis, HINGE_SIGMA});
    add(builder, (constraint){CONSTRAINT_LIMIT, {strap, hand_role(side)}, {elbow, wrist}, axis, HINGE_SIGMA});
}

void lb_constraints_make(const limber_calibration *record, constraint_list *made) {
    builder builder = {.worn = lb_record_roles(record) | role_bit(LIMBER_ROLE_HEAD), .constraints = made};
    for (uint32_t i = 0; i < record->tracker_count; i++)
        builder.above |= record->tracker[i].is_above ? role_bit(record->tracker[i].role) : 0;
    made->count = 0;
    constrain_trunk(&builder);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        builder.worn |= record->has_hand[side] ? role_bit(hand_role(side)) : 0;
        constrain_leg(&builder, side);
        constrain_arm(&builder, side);
    }
}

bool lb_constraints_join_tracker(const constraint_list *constraints, limber_role role) {
    for (const constraint *constraint = constraints->item; constraint < constraints->item + constraints->count;
         constraint++)
        for (int end = 0; end < 2; end++)
            if (constraint->role[end] == role && is_tracker_role(constraint->role[1 - end]))
                return true;
    return false;
}
