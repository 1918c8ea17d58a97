// Writes a solved frame into the body's pose, over the host's base pose. A region of weight 0 is the host's, bit for
// bit.
#include "body/body.h"

void lb_pose_blend_base(limber_body *body, limber_bone first, int count, float weight) {
    for (limber_bone bone = first; weight < 1 && bone < first + count; bone++)
        body->pose.rotation[bone] = over_base(body->base.rotation[bone], body->pose.rotation[bone], weight);
}

// The solve has blended the torso already, but only to within rounding.
static void keep_base_torso(limber_body *body) {
    const limber_controls *controls = &body->controls;
    const tracking *tracking = &body->frame.tracking;
    // The waist is the one joint that must give, if the hips are to move under an upper body that does not.
    bool waist_gives = controls->hips_weight > 0 && upper_body_kept(controls->spine_weight, controls->head_weight) > 0;
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < SPINE_BONE_COUNT; bone++) {
        float weight = bone < LIMBER_BONE_NECK ? controls->spine_weight : controls->head_weight;
        if (weight <= 0 && !(bone == LIMBER_BONE_SPINE && waist_gives))
            body->pose.rotation[bone] = body->base.rotation[bone];
    }
    // A late update may have found the play space elsewhere, and the hips go with it.
    transform hips = room_to_world(tracking, body->frame.solved.spine.bone[LIMBER_BONE_HIPS]);
    const float rounding = 1e-4f;
    if (controls->hips_weight > 0 || vec3_distance(hips.position, body->base.hips) > rounding ||
        quat_angle_between(hips.rotation, body->base.rotation[LIMBER_BONE_HIPS]) > rounding)
        return;
    body->pose.rotation[LIMBER_BONE_HIPS] = body->base.rotation[LIMBER_BONE_HIPS];
    if (tracking->fit.scale == tracking->space.scale && tracking->fit.lift == 0)
        body->pose.hips = body->base.hips;
}

void lb_pose_write(limber_body *body) {
    solution *solved = &body->frame.solved;
    transform hips = room_to_pose(&body->frame.tracking, solved->spine.bone[LIMBER_BONE_HIPS]);
    memcpy(body->pose.rotation, solved->local, sizeof solved->local);
    body->pose.hips = hips.position;
    body->pose.rotation[LIMBER_BONE_HIPS] = hips.rotation;
    if (!body->controls.base)
        return;
    keep_base_torso(body);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float arm = body->controls.arm_weight[side] * smoothstep(body->state.observe.fitting.unclaimed_arm[side], 1, 0);
        lb_pose_blend_base(body, limb_bone(LIMBER_BONE_LEFT_SHOULDER, side), LIMB_BONE_COUNT, arm);
        lb_pose_blend_base(body, limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side), LIMB_BONE_COUNT,
                           body->controls.leg_weight[side]);
        solved->wrist_offset[side] = vec3_scale(solved->wrist_offset[side], arm);
    }
}
