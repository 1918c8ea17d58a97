// The steps of a frame. Each driver of the bones acts once, in this order.
#include "body/steps.h"

void lb_steps_face(limber_body *body, frame *frame) {
    lb_motion_follow_head(body, frame);
    lb_yaw_follow(body, frame);
}

static void write_spine(limber_body *body, const frame *frame) {
    const transform *bone = frame->spine.bone;
    for (limber_bone child = LIMBER_BONE_SPINE; child <= LIMBER_BONE_HEAD; child++)
        body->pose.rotation[child] = quat_relative(bone[child - 1].rotation, bone[child].rotation);
}

static void pose_limbs(limber_body *body, frame *frame) {
    ALONE(if (lb_limbs_pose_in_lanes(body)) return );
    lb_arm_pose(body, frame, LIMBER_LEFT);
    lb_arm_pose(body, frame, LIMBER_RIGHT);
    lb_legs_pose(body, frame);
}

void lb_steps_pose(limber_body *body, frame *frame) {
    lb_wrists_place(frame);
    lb_motion_measure(body, frame);
    lb_posture_choose(body, frame);
    lb_inertia_weigh(body, frame);
    lb_torso_plan(body, frame);
    lb_hints_predict(body, frame);
    lb_torso_solve(body, frame);
    ALONE(lb_torso_blend(body, frame));
    write_spine(body, frame);
    lb_gait_step(body, frame);
    pose_limbs(body, frame);
    lb_allowance_learn(body, frame);
}
