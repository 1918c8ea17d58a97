// An exact joint moves infinitely fast as its limb straightens, which is the snap that users see near full reach.
// Here its speed is capped by a slope instead. The price is that the end is off its target by up to
// length / (8 * slope^2) in the last centimetre of reach, and at no other distance.
#include "solve/limb.h"

#define ARM_SLOPE 5.3f             // Up to 2.5 mm on an adult.
#define LEG_SLOPE 8.0f             // Up to 1.7 mm: a planted foot matters more than a hand.
#define TIGHTEST_FOLD_COSINE 0.96f // 16 degrees between the two bones.
#define FOLDED_REACH 0.27f         // Of the length.
#define MOST_SPLAY 0.03f           // Of the length. More is a pose rather than a shape.

static limb make_limb(const limb_shape *shape, float slope, vec3 along, vec3 out, float across_sign) {
    limb made = {.upper = shape->upper, .lower = shape->lower, .length = shape->upper + shape->lower, .slope = slope};
    made.per_length = 1 / made.length;
    float product = made.upper * made.lower;
    made.shortest = root(square(made.upper) + square(made.lower) - 2 * product * TIGHTEST_FOLD_COSINE);
    made.splay = across_sign * clamp(shape->splay, -MOST_SPLAY * made.length, MOST_SPLAY * made.length);

    // Where the exact curve is steeper than the slope, the slope runs through the modelled bend: rest in, rest out.
    float steep_below = 2 * product / (made.length * slope);
    float bend = greater(shape->bend, -steep_below);
    float off_line = square(bend) + square(made.splay);
    made.rest_reach = root(square(made.upper) - off_line) + root(square(made.lower) - off_line);
    made.kept_bend = bend < steep_below ? bend : 0;
    made.straight_at = bend < steep_below ? made.rest_reach + bend / slope : made.length;
    made.least_bend = lesser(bend, 0);
    made.out = out;
    made.across = vec3_cross(along, out);
    made.from_canonical = quat_inverse(quat_from_axes(along, out, made.across));
    return made;
}

limb lb_limb_arm(const limb_shape *shape, limber_side side) {
    return make_limb(shape, ARM_SLOPE, (vec3){side_sign(side), 0, 0}, VEC3_BACK, -side_sign(side));
}

limb lb_limb_leg(const limb_shape *shape) {
    return make_limb(shape, LEG_SLOPE, VEC3_DOWN, VEC3_FORWARD, 1);
}

// How far along the line the exact joint is.
static float exact_along(const limb *limb, float distance) {
    return (square(limb->upper) - square(limb->lower) + square(distance)) / (2 * distance);
}

static float splay_at(const limb *limb, float distance) {
    return limb->splay * ramp(distance * limb->per_length, 0.6f, 0.9f);
}

float lb_limb_bend(const limb *limb, float distance) {
    float reached = clamp(distance, limb->shortest, limb->length);
    float exact = root(square(limb->upper) - square(exact_along(limb, reached)) - square(splay_at(limb, distance)));
    float sloped = limb->slope * (limb->straight_at - distance);
    return greater(lesser(sloped, greater(exact, limb->kept_bend)), limb->least_bend);
}

float lb_limb_reach(const limb *limb, float bend) {
    float off_line = square(greater(bend, 0)) + square(limb->splay);
    float exact = root(square(limb->upper) - off_line) + root(square(limb->lower) - off_line);
    return lesser(exact, limb->straight_at - bend / limb->slope);
}

vec3 lb_limb_direction(const limb *limb, vec3 was, vec3 reach, float seconds) {
    float distance = vec3_length(reach);
    if (distance > FOLDED_REACH * limb->length)
        return vec3_scale(reach, 1 / distance);
    float inside = ramp(distance * limb->per_length, FOLDED_REACH, 0.05f);
    float lag = square(inside) * 0.02f / (seconds + 0.002f) + 1e-6f * inside;
    return vec3_normalize(vec3_add_scaled(reach, was, lag * limb->length));
}

// The shortest turn of a T-posed bone of this length to `bone`, which is in the limb's frame.
static quat aim(const limb *limb, vec3 bone, float length) {
    vec3 axis = vec3_add_scaled(vec3_scale(limb->across, bone.y), limb->out, -bone.z);
    float w = length + bone.x;
    float k = 1 / sqrtf(square(w) + square(bone.y) + square(bone.z) + TINY);
    return (quat){axis.x * k, axis.y * k, axis.z * k, w * k};
}

limb_pose lb_limb_solve(const limb *limb, vec3 direction, float distance, vec3 pole) {
    float reached = clamp(distance, limb->shortest, limb->length);
    float out = lb_limb_bend(limb, distance);
    float across = splay_at(limb, distance);
    float off_line = square(out) + square(across);
    // When folded, a bone that is much shorter than the other leans backward. Each bone's run along the line is then
    // taken as it is, since the root of a small difference would have lost its digits.
    float along = exact_along(limb, reached);
    bool folded = reached < 0.9f * limb->length;
    vec3 upper = {folded ? along : root(square(limb->upper) - off_line), out, across};
    vec3 lower = {folded ? reached - along : root(square(limb->lower) - off_line), -out, -across};

    vec3 side = vec3_cross(direction, pole);
    quat frame = quat_mul(quat_from_axes(direction, pole, side), limb->from_canonical);
    return (limb_pose){
        .upper = quat_mul(frame, aim(limb, upper, limb->upper)),
        .lower = quat_mul(frame, aim(limb, lower, limb->lower)),
        .joint = vec3_add_scaled(vec3_add_scaled(vec3_scale(direction, upper.x), pole, out), side, across),
        .end = vec3_scale(direction, upper.x + lower.x),
    };
}

quat lb_forearm_roll(quat forearm, quat hand) {
    // Half the roll about X. It returns to none over the last 40 degrees before a half turn, so it never winds up.
    quat wrist = quat_relative(forearm, hand);
    float share = clamp(wrist.w * 3, -1, 1);
    return quat_normalize((quat){
        wrist.x * share, 0, 0, fabsf(wrist.w) + root(square(wrist.x) + square(wrist.w)) + 1e-3f * (1 - fabsf(share))});
}
