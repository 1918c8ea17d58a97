#include "body/figure.h"

#include "solve/shapes.h"

// An adult's metres.
#define HUMAN_EYE ((vec3){0, 0.07f, -0.09f}) // From the head joint.
#define HUMAN_EYE_SPREAD 0.02f               // Eyes that are this near to that are a person's.
#define SHORTEST_TRUNK 0.05f

static figure_side make_side(const rest_body *rest, limber_side side) {
    limber_bone collar = limb_bone(LIMBER_BONE_LEFT_SHOULDER, side);
    figure_side made = {
        .collar_root = rest->offset[collar],
        .collar = rest->offset[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)],
        .hip = rest->offset[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)],
        .rest_foot = vec3_flat(rest->foot[side].ankle),
        .has_collar = rest->has[collar],
        .forearm_rolls = !rest->spreads_roll[side],
        .arm = lb_limb_arm(&rest->arm[side], side),
        .leg = lb_limb_leg(&rest->leg[side]),
        .palm = lb_palm_make(rest, side),
        .foot = lb_foot_make(rest, side),
    };
    vec3 chest_to_head = vec3_add(rest->offset[LIMBER_BONE_NECK], rest->offset[LIMBER_BONE_HEAD]);
    made.shoulder = vec3_sub(shoulder_on_chest(&made), chest_to_head);
    return made;
}

figure lb_figure_make(const rest_body *rest, vec3 head_shift) {
    figure made = {
        .size = rest->eye_height / ADULT_EYE_HEIGHT,
        .head = rest->hips,
        .eye = vec3_sub(rest->eye, head_shift),
        .girth = rest->girth,
        .spine = lb_spine_make(rest),
        .side = {make_side(rest, LIMBER_LEFT), make_side(rest, LIMBER_RIGHT)},
    };
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_HEAD; bone++)
        made.head = vec3_add(made.head, rest->offset[bone]);

    vec3 unlike = vec3_add_scaled(rest->eye, HUMAN_EYE, -made.size);
    made.nod_pivot = vec3_sub(unlike, vec3_limit(unlike, HUMAN_EYE_SPREAD * made.size));

    made.hips_to_pelvis = vec3_middle(made.side[LIMBER_LEFT].hip, made.side[LIMBER_RIGHT].hip);
    made.pelvis = vec3_add(rest->hips, made.hips_to_pelvis);
    made.leg_scale = maxf(made.pelvis.y, made.side[LIMBER_LEFT].leg.upper) / ADULT_PELVIS_HEIGHT;
    made.trunk = vec3_sub(vec3_sub(made.head, neck_of(&made)), made.pelvis);
    made.trunk_length = maxf(vec3_length(made.trunk), SHORTEST_TRUNK * made.size);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_NECK; bone++)
        made.chest_leverage += made.spine.share[bone] * rest->offset[bone + 1].y / made.trunk_length;
    return made;
}
