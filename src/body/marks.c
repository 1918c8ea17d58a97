// The lines and points that show what the last update did.
#include "body/body.h"

#include "base/sized.h"

#define POLE_LENGTH 0.2f // An adult's metres.

// Counts marks off until the wanted one.
typedef struct listing {
    uint32_t before;
    bool found;
    limber_mark mark;
} listing;

static void line(listing *list, limber_mark_kind kind, limber_role role, vec3 from, vec3 to) {
    if (list->found || list->before-- > 0)
        return;
    list->found = true;
    list->mark = (limber_mark){sizeof list->mark, kind, role, from, to};
}

static void point(listing *list, limber_mark_kind kind, limber_role role, vec3 place) {
    line(list, kind, role, place, place);
}

static vec3 in_pose(const tracking *tracking, vec3 room) {
    return room_to_pose(tracking, (transform){room, QUAT_IDENTITY}).position;
}

static void list_devices(const limber_body *body, listing *list) {
    const tracking *tracking = &body->frame.tracking;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT && !list->found; role++) {
        if (!is_tracked(&tracking->devices, role))
            continue;
        vec3 target = lb_role_target(body, role).position;
        if (role < LIMBER_ROLE_HIPS) {
            point(list, LIMBER_MARK_TARGET, role, target);
            line(list, LIMBER_MARK_TARGET, role, target, lb_solved_joint(body, role));
        } else {
            vec3 device = in_pose(tracking, room_from_steady(tracking, tracking->devices.pose[role]).position);
            point(list, LIMBER_MARK_TRACKER, role, device);
            line(list, LIMBER_MARK_TRACKER, role, device, target);
        }
    }
}

// `joint` is the limb's three, and `folds` is where its upper bone's canonical rotation takes the way that it folds.
static void list_limb(listing *list, limber_role role, const transform *joint, vec3 folds, float size) {
    vec3 along = vec3_normalize(vec3_sub(joint[2].position, joint[0].position));
    vec3 pole = vec3_normalize(vec3_reject(quat_rotate(joint[0].rotation, folds), along));
    line(list, LIMBER_MARK_POLE, role, joint[1].position, vec3_add_scaled(joint[1].position, pole, POLE_LENGTH * size));
    for (int corner = 0; corner < 3; corner++)
        line(list, LIMBER_MARK_BEND_PLANE, role, joint[corner].position, joint[(corner + 1) % 3].position);
}

static void list_side(const limber_body *body, const transform *bone, limber_side side, listing *list) {
    const transform *arm = &bone[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)];
    point(list, LIMBER_MARK_ELBOW, LIMBER_ROLE_LEFT_ELBOW + side, arm[1].position);
    list_limb(list, LIMBER_ROLE_LEFT_ELBOW + side, arm, VEC3_BACK, body->figure.size);
    list_limb(list, LIMBER_ROLE_LEFT_KNEE + side, &bone[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)], VEC3_FORWARD,
              body->figure.size);

    limber_role foot = LIMBER_ROLE_LEFT_FOOT + side;
    const body_frame *frame = &body->frame;
    if (frame->seen.joint[foot].weight >= 1 || frame->seen.walk[side].weight >= 1 || frame->seen.seat[side].weight >= 1)
        return;
    const solved_foot *solved = &frame->solved.foot[side];
    vec3 landing = in_pose(&frame->tracking, solved->foothold);
    point(list, LIMBER_MARK_STEP, foot, landing);
    if (!solved->is_planted)
        line(list, LIMBER_MARK_STEP, foot, in_pose(&frame->tracking, solved->lifted_from), landing);
}

limber_status limber_body_get_mark(const limber_body *body, uint32_t index, limber_mark *mark) {
    listing list = {.before = index};
    list_devices(body, &list);
    transform bone[BODY_BONE_COUNT];
    limber_rig_locate_bones(body->rig, &body->pose, bone, BODY_BONE_COUNT);
    for (limber_side side = 0; side < SIDE_COUNT && body->state.was_solved; side++)
        list_side(body, bone, side, &list);
    if (!list.found)
        return LIMBER_END;
    sized_copy(mark, &list.mark);
    return LIMBER_OK;
}
