#include "track/calibration/links.h"

// Metres, with room for flesh that moves under a strap.
#define LIMB_SLACK 0.012f
#define HINGE_SLACK 0.03f
#define SPINE_SLACK 0.03f
#define COLLAR_SLACK 0.05f

// The devices on which a joint keeps its place, from the trunk outward.
typedef struct carriers {
    limber_role role[3];
    int count;
} carriers;

typedef struct linker {
    uint32_t worn, above; // Bit (1 << role).
    carriers of[JOINT_COUNT];
    links *links;
} linker;

static bool is_worn(const linker *linker, limber_role role) {
    return (linker->worn & role_bit(role)) != 0;
}

static bool is_above(const linker *linker, limber_role role) {
    return (linker->above & role_bit(role)) != 0;
}

static void add(linker *linker, body_link link) {
    if (is_worn(linker, link.role[0]) && is_worn(linker, link.role[1]) && linker->links->count < MOST_LINKS)
        linker->links->link[linker->links->count++] = link;
}

// Ties the device to the joint's last carrier.
static void carry(linker *linker, int joint, limber_role role, float slack) {
    carriers *own = &linker->of[joint];
    if (!is_worn(linker, role))
        return;
    if (own->count > 0)
        add(linker, (body_link){LINK_BALL, {own->role[own->count - 1], role}, {joint, joint}, 0, slack});
    own->role[own->count++] = role;
}

// For a bone that has no tracker of its own.
static void span(linker *linker, int inner, int outer, float slack) {
    const carriers *from = &linker->of[inner];
    const carriers *to = &linker->of[outer];
    if (from->count > 0 && to->count > 0 && from->role[from->count - 1] != to->role[0])
        add(linker, (body_link){LINK_ROD, {from->role[from->count - 1], to->role[0]}, {inner, outer}, 0, slack});
}

static void link_trunk(linker *linker) {
    carry(linker, JOINT_WAIST, LIMBER_ROLE_HIPS, 0);
    carry(linker, JOINT_WAIST, LIMBER_ROLE_CHEST, SPINE_SLACK);
    carry(linker, JOINT_NECK, LIMBER_ROLE_CHEST, 0);
    carry(linker, JOINT_NECK, LIMBER_ROLE_HEAD, SPINE_SLACK);
    span(linker, JOINT_WAIST, JOINT_NECK, SPINE_SLACK);
}

static void link_leg(linker *linker, limber_side side) {
    int hip = joint_on(JOINT_LEFT_HIP, side), knee = hip + 1, ankle = hip + 2, axis = hip + 3;
    limber_role strap = LIMBER_ROLE_LEFT_KNEE + side, foot = LIMBER_ROLE_LEFT_FOOT + side;
    carry(linker, hip, LIMBER_ROLE_HIPS, 0);
    carry(linker, is_above(linker, strap) ? hip : ankle, strap, LIMB_SLACK);
    carry(linker, knee, strap, 0);
    if (is_above(linker, foot))
        carry(linker, knee, foot, LIMB_SLACK);
    carry(linker, ankle, foot, LIMB_SLACK);
    span(linker, hip, knee, LIMB_SLACK);
    span(linker, knee, ankle, LIMB_SLACK);
    if (is_above(linker, strap))
        add(linker, (body_link){LINK_HINGE, {strap, foot}, {knee, ankle}, axis, HINGE_SLACK});
    else
        add(linker, (body_link){LINK_HINGE, {strap, LIMBER_ROLE_HIPS}, {knee, hip}, axis, HINGE_SLACK});
}

static void link_arm(linker *linker, limber_side side) {
    int shoulder = joint_on(JOINT_LEFT_SHOULDER, side), elbow = shoulder + 1, wrist = shoulder + 2, axis = shoulder + 3;
    limber_role strap = LIMBER_ROLE_LEFT_ELBOW + side, collar = LIMBER_ROLE_LEFT_SHOULDER + side;
    bool has_collar = is_worn(linker, collar);
    carry(linker, shoulder, LIMBER_ROLE_CHEST, 0);
    carry(linker, shoulder, collar, COLLAR_SLACK);
    carry(linker, is_above(linker, strap) ? shoulder : wrist, strap, has_collar ? LIMB_SLACK : COLLAR_SLACK);
    carry(linker, elbow, strap, 0);
    carry(linker, wrist, hand_role(side), LIMB_SLACK);
    span(linker, shoulder, elbow, has_collar ? LIMB_SLACK : COLLAR_SLACK);
    span(linker, elbow, wrist, LIMB_SLACK);
    span(linker, JOINT_NECK, shoulder, COLLAR_SLACK);
    if (!is_above(linker, strap))
        return; // A forearm rolls, so it has no lasting hinge.
    add(linker, (body_link){LINK_HINGE, {strap, hand_role(side)}, {elbow, wrist}, axis, HINGE_SLACK});
    add(linker, (body_link){LINK_FOLD, {strap, hand_role(side)}, {elbow, wrist}, axis, HINGE_SLACK});
}

void lb_links_make(const limber_calibration *record, links *made) {
    linker linker = {.worn = lb_record_roles(record) | role_bit(LIMBER_ROLE_HEAD), .links = made};
    for (uint32_t i = 0; i < record->tracker_count; i++)
        linker.above |= record->tracker[i].is_above ? role_bit(record->tracker[i].role) : 0;
    made->count = 0;
    link_trunk(&linker);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        linker.worn |= record->has_hand[side] ? role_bit(hand_role(side)) : 0;
        link_leg(&linker, side);
        link_arm(&linker, side);
    }
}

bool lb_links_tie_to_tracker(const links *links, limber_role role) {
    for (const body_link *link = links->link; link < links->link + links->count; link++)
        for (int end = 0; end < 2; end++)
            if (link->role[end] == role && is_tracker_role(link->role[1 - end]))
                return true;
    return false;
}
