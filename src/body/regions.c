// Lays the solved regions over the host's base pose. One of weight 0 is the host's, bit for bit.
#include "base/quad.h"
#include "body/body.h"
#include "body/spaces.h"

static quat over_base(quat base, quat own, float weight) {
    return weight >= 1 ? own : (weight <= 0 ? base : quat_blend(base, own, weight));
}

static float weight_of(const limber_controls *controls, limber_bone bone) {
    if (bone == LIMBER_BONE_HIPS)
        return controls->hips_weight;
    return bone < LIMBER_BONE_NECK ? controls->spine_weight : controls->head_weight;
}

// How far all above the waist is the host's. It then stays where the host put it, and the hips swing beneath it.
static float upper_body_kept(const limber_controls *controls) {
    return (1 - controls->spine_weight) * (1 - controls->head_weight);
}

// The limbs are solved from the torso as it is left here, so they still reach their targets.
void lb_torso_blend(const limber_body *body, frame *frame) {
    const limber_controls *controls = &body->controls;
    if (controls->spine_weight >= 1 && controls->head_weight >= 1)
        return;
    const quat *base = body->base.rotation;
    const vec3 *offset = body->figure.spine.offset;
    const spine_pose solved = frame->spine;
    transform *bone = frame->spine.bone;
    transform base_waist = transform_mul(transform_to_body(frame, base_hips(body, frame)),
                                         (transform){offset[LIMBER_BONE_SPINE], base[LIMBER_BONE_SPINE]});
    float kept = upper_body_kept(controls);

    for (limber_bone child = LIMBER_BONE_SPINE; child < SPINE_BONE_COUNT; child++) {
        // The neck and head keep their place in the room, whatever the spine does.
        quat parent = child < LIMBER_BONE_NECK ? solved.bone[child - 1].rotation : bone[child - 1].rotation;
        quat own = body->rest->has[child] ? quat_relative(parent, solved.bone[child].rotation) : QUAT_IDENTITY;
        quat local = over_base(base[child], own, weight_of(controls, child));
        bone[child] = transform_mul(bone[child - 1], (transform){offset[child], local});
        if (child == LIMBER_BONE_SPINE)
            bone[child].rotation = quat_blend(bone[child].rotation, base_waist.rotation, kept);
    }
    vec3 hung = vec3_sub(solved.bone[LIMBER_BONE_HEAD].position, bone[LIMBER_BONE_HEAD].position);
    vec3 held = vec3_sub(base_waist.position, bone[LIMBER_BONE_SPINE].position);
    lb_torso_shift(frame, vec3_lerp(vec3_scale(hung, 1 - frame->pin.share), held, kept));
}

void lb_hips_write(limber_body *body, const frame *frame) {
    const transform *bone = frame->spine.bone;
    limber_pose *pose = &body->pose;
    pose->hips = vec3_add(frame->origin, to_room(frame, bone[LIMBER_BONE_HIPS].position));
    quad_store(&pose->rotation[LIMBER_BONE_HIPS],
               quad_quat_mul(quad_load(&frame->facing), quad_load(&bone[LIMBER_BONE_HIPS].rotation)));
    if (!frame->space.is_world) {
        transform hips = transform_mul(steady_in_pose(frame, &frame->space),
                                       (transform){pose->hips, pose->rotation[LIMBER_BONE_HIPS]});
        pose->hips = hips.position;
        pose->rotation[LIMBER_BONE_HIPS] = hips.rotation;
    }
    body->view.head = bone[LIMBER_BONE_HEAD];

    const limber_controls *controls = &body->controls;
    if (!controls->base)
        return;
    // The waist is the one joint that must give, if the hips are to move under an upper body that does not.
    bool waist_gives = controls->hips_weight > 0 && upper_body_kept(controls) > 0;
    for (limber_bone each = 0; each < SPINE_BONE_COUNT; each++)
        if (weight_of(controls, each) <= 0 && !(each == LIMBER_BONE_SPINE && waist_gives))
            pose->rotation[each] = body->base.rotation[each];
    if (controls->hips_weight <= 0 && frame->fit.scale == frame->space.scale && frame->fit.lift == 0)
        pose->hips = body->base.hips;
}

static void blend_bones(limber_body *body, limber_bone first, int count, float weight) {
    for (limber_bone bone = first; weight < 1 && bone < first + count; bone++)
        body->pose.rotation[bone] = over_base(body->base.rotation[bone], body->pose.rotation[bone], weight);
}

void lb_arm_blend(limber_body *body, limber_side side) {
    if (!body->controls.base)
        return;
    float weight = body->controls.arm_weight[side] * ease(body->state.hand[side].abandoned, 1, 0);
    blend_bones(body, limb_bone(LIMBER_BONE_LEFT_SHOULDER, side), LIMB_BONE_COUNT, weight);
    body->view.wrist_offset[side] = vec3_scale(body->view.wrist_offset[side], weight);
}

void lb_leg_blend(limber_body *body, limber_side side) {
    blend_bones(body, limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side), LIMB_BONE_COUNT, body->controls.leg_weight[side]);
}

void lb_limbs_blend(limber_body *body) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        lb_arm_blend(body, side);
        lb_leg_blend(body, side);
        blend_bones(body, lb_bone_on_side(LIMBER_BONE_LEFT_THUMB_METACARPAL, side), FINGER_BONE_COUNT,
                    body->controls.arm_weight[side]);
    }
}
