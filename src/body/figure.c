#include "body/figure.h"

#include "solve/shapes.h"

#define LONGEST_HUMAN_EYE 0.15f // From the head joint, in an adult's metres.

static struct figure_side make_side(const rest_body *rest, limber_side side) {
    limber_bone collar = limb_bone(LIMBER_BONE_LEFT_SHOULDER, side);
    struct figure_side made = {
        .collar_root = rest->offset[collar],
        .collar = rest->offset[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)],
        .has_collar = rest->has[collar] ? 1.0f : 0.0f,
        .rolls = rest->spreads_roll[side] ? 0.0f : 1.0f,
        .hip = rest->offset[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)],
        .stance = vec3_flat(rest->foot[side].ankle),
        .arm = lb_limb_arm(&rest->arm[side], side),
        .leg = lb_limb_leg(&rest->leg[side]),
        .foot = lb_foot_make(rest, side),
    };
    vec3 chest_to_head = vec3_add(rest->offset[LIMBER_BONE_NECK], rest->offset[LIMBER_BONE_HEAD]);
    made.shoulder = vec3_sub(shoulder_on_chest(&made), chest_to_head);
    return made;
}

void lb_figure_make(const rest_body *rest, figure *made) {
    *made = (figure){
        .size = rest->eye_height / ADULT_EYE_HEIGHT,
        .head = rest->hips,
        .eye = rest->eye,
        .spine = lb_spine_make(rest),
        .side = {make_side(rest, LIMBER_LEFT), make_side(rest, LIMBER_RIGHT)},
    };
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_HEAD; bone++)
        made->head = vec3_add(made->head, rest->offset[bone]);

    const struct figure_side *left = &made->side[LIMBER_LEFT];
    const struct figure_side *right = &made->side[LIMBER_RIGHT];
    made->stride = (left->leg.length + right->leg.length) / (2 * ADULT_LEG_LENGTH);
    made->sway = greater(made->stride, 0.85f * made->size);
    made->outsize = vec3_sub(made->eye, vec3_limit(made->eye, LONGEST_HUMAN_EYE * made->size));
    made->hips_to_pelvis = vec3_middle(left->hip, right->hip);
    made->pelvis = vec3_add(rest->hips, made->hips_to_pelvis);
    vec3 neck = rest->has[LIMBER_BONE_NECK] ? vec3_sub(made->head, rest->offset[LIMBER_BONE_HEAD]) : made->head;
    made->trunk = vec3_sub(neck, made->pelvis);
    made->trunk_length = greater(vec3_length(made->trunk), 0.05f * made->size);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_NECK; bone++)
        made->chest_leverage += made->spine.share[bone] * rest->offset[bone + 1].y / made->trunk_length;
}
