// What a host can read of the last update.
#include "body/body.h"

#include "base/sized.h"
#include "body/spaces.h"
#include "track/calibration/anatomy.h"

static limber_drive drive_of(const limber_body *body, limber_role role) {
    const body_state *state = &body->state;
    const presence *presence = &state->headset;
    float weight = state->started ? 1 : 0;
    if (role >= LIMBER_ROLE_HIPS) {
        presence = &state->tracker[role - LIMBER_ROLE_HIPS].presence;
        weight = state->tracker[role - LIMBER_ROLE_HIPS].weight;
    } else if (role != LIMBER_ROLE_HEAD) {
        presence = &state->hand[role - LIMBER_ROLE_LEFT_HAND].presence;
        // A hand is lowered at a gentle speed, which from farthest away takes about two seconds more.
        float lowered_by = body->prefs.freeze ? LONG_AGO : body->prefs.hold_seconds + body->prefs.fade_seconds + 2;
        weight = presence->lost_for < lowered_by ? 1 : 0;
    }
    if (body->frame.devices.loss[role] == LIMBER_LOSS_NONE)
        return presence->returned < 1 ? LIMBER_DRIVE_RETURNING : LIMBER_DRIVE_TRACKED;
    if (weight <= 0)
        return LIMBER_DRIVE_INFERRED;
    bool holding = role == LIMBER_ROLE_HEAD || body->prefs.freeze || presence->lost_for <= body->prefs.hold_seconds;
    return holding ? LIMBER_DRIVE_HELD : LIMBER_DRIVE_FADING;
}

transform lb_role_target(const limber_body *body, limber_role role) {
    const frame *frame = &body->frame;
    transform joint = frame->room[role];
    if (role == LIMBER_ROLE_HEAD) {
        joint.position.y = frame->headset_height;
        joint.position = transform_point(joint, body->figure.eye);
    }
    return room_to_pose_in(frame, &body->view.space,
                           body->view.freshened & role_bit(role) ? body->late_target[role] : joint);
}

vec3 lb_solved_joint(const limber_body *body, limber_role role) {
    transform bone[BODY_BONE_COUNT];
    limber_rig_locate_bones(body->rig, &body->pose, bone, BODY_BONE_COUNT);
    if (role == LIMBER_ROLE_HEAD)
        return transform_point(bone[LIMBER_BONE_HEAD], body->figure.eye);
    if (role < LIMBER_ROLE_HIPS)
        return bone[limb_bone(LIMBER_BONE_LEFT_HAND, role - LIMBER_ROLE_LEFT_HAND)].position;
    return bone[lb_role_bone(role)].position;
}

void limber_body_get_role_report(const limber_body *body, limber_role role, limber_role_report *report) {
    limber_role_report made = {.size = sizeof made, .loss = LIMBER_LOSS_ABSENT};
    if (role >= LIMBER_ROLE_HEAD && role < LIMBER_ROLE_COUNT) {
        made.drive = drive_of(body, role);
        made.loss = body->frame.devices.loss[role];
    }
    if (made.loss == LIMBER_LOSS_NONE) {
        made.target = lb_role_target(body, role);
        made.miss = vec3_distance(lb_solved_joint(body, role), made.target.position);
    }
    sized_copy(report, &made);
}

void limber_body_get_report(const limber_body *body, limber_body_report *report) {
    limber_body_report made = body->report;
    const frame *frame = &body->frame;
    const space *space = &body->view.space;
    made.size = sizeof made;
    made.scale /= space->scale;
    made.yaw = body->state.yaw;
    if (!space->is_world) {
        vec3 right = quat_right(quat_mul(space->pose.rotation, frame->facing));
        made.yaw = arc_tangent(-right.z, right.x);
    }

    const preferences *prefs = &body->prefs;
    transform head = body->view.head;
    head.position =
        transform_point(head, vec3_add(body->figure.eye, (vec3){prefs->camera_x, prefs->camera_y, prefs->camera_z}));
    made.camera = room_to_pose_in(frame, space, transform_to_room(frame, head));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        made.foothold[side] = point_to_world(space, body->state.foothold[side]);
        made.wrist_offset[side] = quat_rotate(space->pose.rotation, to_room(frame, body->view.wrist_offset[side]));
    }
    sized_copy(report, &made);
}
