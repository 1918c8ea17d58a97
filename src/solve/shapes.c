// Works out once, from an avatar's measurements, the shapes that the solvers take.
#include "solve/shapes.h"

#include "rig/lower_body.h"

#define ARM_SLOPE 5.3f             // Up to 2.5 mm on an adult.
#define LEG_SLOPE 8.0f             // Up to 1.7 mm: a planted foot matters more than a hand.
#define TIGHTEST_FOLD_COSINE 0.96f // 16 degrees between the two bones.
#define MOST_SPLAY 0.03f           // Of the length. More is a pose rather than a shape.
#define FOOT_THICKNESS 0.048f      // Of the leg's length.
#define USUAL_PALM 0.36f           // Of the forearm's length. The middle finger is about as long.
#define FINGER_PER_JOINTS 1.33f    // Its length, over that as far as its last joint.

static limb make_limb(const limb_shape *shape, float slope, float sideways, float across_sign, float folds) {
    limb made = {.folds = folds,
                 .upper = shape->upper,
                 .lower = shape->lower,
                 .length = shape->upper + shape->lower,
                 .slope = slope};
    made.per_length = 1 / made.length;
    float product = made.upper * made.lower;
    made.shortest = root(square(made.upper) + square(made.lower) - 2 * product * TIGHTEST_FOLD_COSINE);
    made.splay = across_sign * clamp(shape->splay, -MOST_SPLAY * made.length, MOST_SPLAY * made.length);

    // Where the exact curve is steeper than the slope, the slope runs through the modelled bend: rest in, rest out.
    float steep_below = 2 * product / (made.length * slope);
    float bend = maxf(folds * shape->bend, -steep_below);
    float off_line = square(bend) + square(made.splay);
    made.rest_reach = root(square(made.upper) - off_line) + root(square(made.lower) - off_line);
    made.kept_bend = bend < steep_below ? bend : 0;
    made.straight_at = bend < steep_below ? made.rest_reach + bend / slope : made.length;
    made.least_bend = minf(bend, 0);
    made.sideways = sideways;
    made.longest = lb_limb_reach(&made, made.least_bend);
    return made;
}

limb lb_limb_arm(const limb_shape *shape, limber_side side) {
    return make_limb(shape, ARM_SLOPE, side_sign(side), -side_sign(side), 1);
}

limb lb_limb_leg(const limb_shape *shape) {
    bool is_birds = shape->bend < -DIGITIGRADE_BEND * (shape->upper + shape->lower);
    return make_limb(shape, LEG_SLOPE, 0, 1, is_birds ? -1 : 1);
}

spine lb_spine_make(const rest_body *rest) {
    spine made = {.has_neck = rest->has[LIMBER_BONE_NECK] ? 1.0f : 0.0f};
    memcpy(made.offset, rest->offset, sizeof made.offset);

    // Each joint that the avatar has takes an equal part. One that it lacks stays with its parent.
    float joints = 0;
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_NECK; bone++) {
        joints += rest->has[bone] ? 1.0f : 0.0f;
        made.share[bone] = joints;
    }
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_NECK; bone++)
        made.share[bone] /= maxf(joints, 1);
    return made;
}

foot lb_foot_make(const rest_body *rest, limber_side side) {
    const foot_shape *shape = &rest->foot[side];
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    vec3 ball = rest->has[toes] ? rest->offset[toes] : shape->toe;
    return (foot){
        .heel = shape->heel,
        .toe = shape->toe,
        .ball = ball,
        .length = vec3_length(ball),
        .ankle_height = shape->ankle.y,
        .ball_height = shape->ankle.y + ball.y,
        .thickness = minf(FOOT_THICKNESS * (rest->leg[side].upper + rest->leg[side].lower), shape->ankle.y),
        .has_toes = rest->has[toes],
    };
}

palm lb_palm_make(const rest_body *rest, limber_side side) {
    const int32_t middle = 2;
    limber_bone knuckle = finger_bone(side, middle, 0);
    float usual = USUAL_PALM * rest->arm[side].lower;
    float joints = vec3_length(rest->offset[knuckle + 1]) + vec3_length(rest->offset[knuckle + 2]);
    bool is_whole = rest->has[knuckle] && rest->has[knuckle + 2] && joints > 0;
    return is_whole ? (palm){vec3_length(rest->offset[knuckle]), FINGER_PER_JOINTS * joints, side_sign(side)}
                    : (palm){usual, usual, side_sign(side)};
}
