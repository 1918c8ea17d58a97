#include "body/solve/clearance.h"

#define ARM_FIRMNESS 0.9f // Of its radius. Flesh and sleeves give by the rest.
#define THINNEST 1e-3f    // An adult's metres. It keeps a girth of 0 from being divided by.

#define RELAXED_ELBOW (25 * DEGREES) // Under a tracker on the upper arm, with no hand.
#define FADING_HAND 0.7f             // The weight by which a lost hand keeps wholly out of the body.

// In forearm lengths.
#define HAND_RADIUS 0.1f
#define WRIST_TO_FINGERS 0.5f

capsule lb_trunk_capsule(const figure *figure, const spine_pose *spine) {
    const limber_girth *girth = &figure->girth;
    float arm = ARM_FIRMNESS * girth->arm_radius + THINNEST * figure->size;
    float half_width = girth->trunk_width / 2 + arm, half_depth = (girth->trunk_front + girth->trunk_back) / 2 + arm;
    transform chest = spine->bone[LIMBER_BONE_UPPER_CHEST];
    vec3 pelvis = transform_point(spine->bone[LIMBER_BONE_HIPS], figure->hips_to_pelvis);
    pelvis = quat_unrotate(chest.rotation, vec3_sub(pelvis, chest.position));
    vec3 top =
        vec3_middle(shoulder_on_chest(&figure->side[LIMBER_LEFT]), shoulder_on_chest(&figure->side[LIMBER_RIGHT]));
    // Its round end closes above the shoulders by no more than an arm's thickness.
    float cap = minf(half_depth, figure->trunk_length / 2);
    top.y -= cap - arm;
    return capsule_make(vec3_add_scaled(pelvis, VEC3_FORWARD, (girth->trunk_front - girth->trunk_back) / 2),
                        vec3_sub(top, pelvis), (vec3){half_width, cap, half_depth});
}

static capsule thigh_capsule(const figure *figure, const solution *solved, limber_side side) {
    const figure_side *own = &figure->side[side];
    transform hips = transform_mul(transform_inverse(solved->spine.bone[LIMBER_BONE_UPPER_CHEST]),
                                   solved->spine.bone[LIMBER_BONE_HIPS]);
    quat thigh = quat_mul(hips.rotation, solved->local[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)]);
    float radius = figure->girth.thigh_radius + HAND_RADIUS * own->arm.lower;
    return capsule_make(transform_point(hips, own->hip), vec3_scale(quat_up(thigh), -own->leg.upper),
                        (vec3){radius, radius, radius});
}

static vec3 clear_of_body(const solve_input *input, const solution *solved, limber_side side, vec3 wrist) {
    const figure *figure = input->figure;
    const limb *arm = &figure->side[side].arm;
    vec3 shoulder = shoulder_on_chest(&figure->side[side]), line = vec3_sub(wrist, shoulder);
    vec3 direction = vec3_normalize(line);
    vec3 pole = quat_unrotate(solved->spine.bone[LIMBER_BONE_UPPER_CHEST].rotation, input->targets->arm[side].elbow);
    limb_pose pose = lb_limb_solve(arm, direction, vec3_length(line), vec3_normalize(vec3_reject(pole, direction)));
    vec3 hand = vec3_scale(vec3_sub(pose.end, pose.joint), WRIST_TO_FINGERS);

    // The arm swings whole from its shoulder, so the wrist goes farther than the elbow needs to.
    const capsule parts[] = {lb_trunk_capsule(figure, &solved->spine), thigh_capsule(figure, solved, other_side(side)),
                             thigh_capsule(figure, solved, side)};
    wrist = vec3_add_scaled(wrist, capsule_push(parts, vec3_add(shoulder, pose.joint)), arm->length / arm->upper);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        wrist = vec3_add(wrist, capsule_push(&parts[i], vec3_add(wrist, hand)));
        wrist = vec3_add(wrist, capsule_push(&parts[i], wrist));
    }
    return wrist;
}

vec3 lb_free_wrist(const solve_input *input, const solution *solved, limber_side side, const observed_joint *hand,
                   const observed_joint *elbow) {
    const figure_side *own = &input->figure->side[side];
    float outward = side_sign(side), bend = input->seen->is_on_upper_arm[side] ? RELAXED_ELBOW : 0;
    vec3 forearm = vec3_scale(quat_right(quat_about(VEC3_UP, outward * bend)), outward * own->arm.lower);
    quat chest = solved->spine.bone[LIMBER_BONE_UPPER_CHEST].rotation;
    vec3 wrist = vec3_add(shoulder_on_chest(own), quat_unrotate(chest, input->targets->arm[side].wrist));
    wrist = vec3_lerp(wrist, transform_point(elbow->pose, forearm), elbow->weight);
    wrist = vec3_lerp(wrist, hand->pose.position, hand->weight);
    float tracked = smoothstep(maxf(hand->weight, elbow->weight), FADING_HAND, 1);
    return vec3_lerp(clear_of_body(input, solved, side, wrist), wrist, tracked);
}
