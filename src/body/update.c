// One frame of the body.
#include "body/body.h"

#include "base/error.h"
#include "track/input.h"

static void write_spine(limber_body *body, const frame *frame) {
    const transform *bone = frame->spine.bone;
    body->pose.hips = vec3_add(frame->origin, to_room(frame, bone[LIMBER_BONE_HIPS].position));
    body->pose.rotation[LIMBER_BONE_HIPS] = quat_mul(frame->facing, bone[LIMBER_BONE_HIPS].rotation);
    for (limber_bone child = LIMBER_BONE_SPINE; child <= LIMBER_BONE_HEAD; child++)
        body->pose.rotation[child] = quat_relative(bone[child - 1].rotation, bone[child].rotation);
}

void lb_body_run(limber_body *body, const limber_input *input, frame *frame) {
    lb_targets_read(body, input, frame);
    lb_motion_follow_head(body, frame);
    lb_yaw_follow(body, frame);
    lb_hands_place(body, frame);
    lb_trackers_place(body, frame);
    lb_motion_measure(body, frame);
    lb_posture_choose(body, frame);
    lb_torso_plan(body, frame);
    lb_hints_predict(body, frame);
    lb_torso_solve(body, frame);
    lb_gait_step(body, frame);
    write_spine(body, frame);
    lb_arm_pose(body, frame, LIMBER_LEFT);
    lb_arm_pose(body, frame, LIMBER_RIGHT);
    lb_legs_pose(body, frame);
}

limber_status limber_body_update(limber_body *body, const limber_input *input, limber_error *error) {
    limber_input whole;
    TRY(lb_input_read(input, &whole, error));
    frame frame;
    lb_body_run(body, &whole, &frame);
    notify_observer(body, BODY_UPDATE, &whole);
    return LIMBER_OK;
}
