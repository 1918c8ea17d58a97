// What a host can read of the last update.
#include "body/body.h"

#include "base/sized.h"
#include "track/calibration/anatomy.h"

static limber_drive drive_of(const limber_body *body, limber_role role) {
    const observe_memory *memory = &body->state.observe;
    bool is_head = role == LIMBER_ROLE_HEAD;
    const dropout *dropout = is_head ? &memory->user.headset_dropout : &memory->fitting.joint[role].dropout;
    if (is_tracked(&body->frame.tracking.devices, role))
        return dropout->returned < 1 ? LIMBER_DRIVE_RETURNING : LIMBER_DRIVE_TRACKED;
    if (is_head ? !has_started(body) : memory->fitting.joint[role].weight <= 0)
        return LIMBER_DRIVE_INFERRED;
    bool is_held = is_head || body->prefs.freeze || dropout->lost_for <= body->prefs.hold_seconds;
    return is_held ? LIMBER_DRIVE_HELD : LIMBER_DRIVE_FADING;
}

transform lb_role_target(const limber_body *body, limber_role role) {
    transform joint = body->frame.tracking.joint[role];
    if (role == LIMBER_ROLE_HEAD)
        joint.position = transform_point(joint, body->figure.eye);
    else if (role < LIMBER_ROLE_HIPS)
        joint.position = vec3_add(joint.position, body->frame.solved.reach_shift[role - LIMBER_ROLE_LEFT_HAND]);
    return room_to_pose(&body->frame.tracking, joint);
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
        made.loss = body->frame.tracking.devices.loss[role];
    }
    if (made.loss == LIMBER_LOSS_NONE) {
        made.target = lb_role_target(body, role);
        made.miss = vec3_distance(lb_solved_joint(body, role), made.target.position);
    }
    sized_copy(report, &made);
}

static transform camera_of(const limber_body *body) {
    const preferences *prefs = &body->prefs;
    transform head = body->frame.solved.spine.bone[LIMBER_BONE_HEAD];
    vec3 eye = vec3_add(body->figure.eye, (vec3){prefs->camera_x, prefs->camera_y, prefs->camera_z});
    return room_to_pose(&body->frame.tracking, (transform){transform_point(head, eye), head.rotation});
}

void limber_body_get_report(const limber_body *body, limber_body_report *report) {
    const body_frame *frame = &body->frame;
    const tracking *tracking = &frame->tracking;
    const space *space = &tracking->space;
    vec3 right = quat_right(quat_mul(space->pose.rotation, frame->targets.facing));
    limber_body_report made = {
        .size = sizeof made,
        .scale = tracking->fit.scale / space->scale,
        .lift = tracking->fit.lift,
        .user_eye_height = tracking->eye_height,
        .user_arm_span = tracking->arm_span,
        .height_misfit = tracking->eye_height * tracking->fit.scale - body->rest->eye_height,
        .span_misfit = tracking->arm_span * tracking->fit.scale - body->rest->arm_span,
        .yaw = arc_tangent(-right.z, right.x),
        .posture = frame->targets.posture,
        .camera = camera_of(body),
    };
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        made.foot_flags[side] = frame->foot_flags[side];
        made.foothold[side] = point_to_world(space, body->state.observe.user.foothold[side]);
        made.wrist_offset[side] = quat_rotate(space->pose.rotation, frame->solved.wrist_offset[side]);
    }
    sized_copy(report, &made);
}
