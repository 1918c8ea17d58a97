// An exact joint moves infinitely fast as its limb straightens, which is the snap that users see near full reach.
// Here its speed is capped by a slope instead. The price is that the end is off its target by up to
// length / (8 * slope^2) in the last centimetre of reach, and at no other distance.
#include "solve/limb.h"

#define FOLDED_REACH 0.27f    // Of the length.
#define FOLDED_TURN_RATE 5.0f // Radians a second, of a limb whose end is well within that.
#define SPLAY_FROM 0.6f       // Shares of the length, between which a limb takes up its modelled splay.
#define NEARLY_STRAIGHT 0.9f

// How far along the line the exact joint is.
static float exact_along(const limb *limb, float distance) {
    return (square(limb->upper) - square(limb->lower) + square(distance)) / (2 * distance);
}

static float splay_at(const limb *limb, float distance) {
    return limb->splay * ramp(distance * limb->per_length, SPLAY_FROM, NEARLY_STRAIGHT);
}

float lb_limb_bend(const limb *limb, float distance) {
    float reached = clamp(distance, limb->shortest, limb->length);
    float exact = root(square(limb->upper) - square(exact_along(limb, reached)) - square(splay_at(limb, distance)));
    float sloped = limb->slope * (limb->straight_at - distance);
    return maxf(minf(sloped, maxf(exact, limb->kept_bend)), limb->least_bend);
}

float lb_limb_reach(const limb *limb, float bend) {
    float off_line = square(maxf(bend, 0)) + square(limb->splay);
    float exact = root(square(limb->upper) - off_line) + root(square(limb->lower) - off_line);
    return minf(exact, limb->straight_at - bend / limb->slope);
}

vec3 lb_limb_direction(const limb *limb, vec3 was, vec3 reach, float seconds) {
    float distance = vec3_length(reach);
    bool is_clear = distance > FOLDED_REACH * limb->length;
    vec3 exact = vec3_scale(reach, 1 / distance);
    if (is_clear)
        return exact;
    float freedom = 1 / (square(ramp(distance * limb->per_length, FOLDED_REACH, FOLDED_REACH / 1.35f)) + 1e-6f);
    float most = FOLDED_TURN_RATE * seconds * freedom * ramp(distance * limb->per_length, 0, 0.02f);
    exact = vec3_normalize(reach);
    if (distance > 0 && vec3_angle(was, exact) <= most)
        return exact;
    return vec3_normalize(vec3_add_scaled(was, vec3_normalize(vec3_reject(exact, was)), most));
}

static bool is_arm(const limb *limb) {
    return limb->sideways != 0;
}

// The turn that takes the T-posed limb's own frame to these axes.
static quat turn_frame(const limb *limb, vec3 along, vec3 out, vec3 across) {
    if (is_arm(limb))
        return quat_from_axes(vec3_scale(along, limb->sideways), vec3_scale(across, -limb->sideways), out);
    return quat_from_axes(across, (vec3){-along.x, -along.y, -along.z}, (vec3){-out.x, -out.y, -out.z});
}

// `frame`, after the shortest turn of a T-posed bone of this length to `bone`, which is in the limb's frame. That turn
// has no part about the bone, which leaves out a quarter of the product.
static inline quat aim(const limb *limb, quat frame, vec3 bone, float length) {
    float w = length + bone.x;
    quat turned = quat_scale(frame, w);
    if (is_arm(limb)) {
        float y = -limb->sideways * bone.y, z = -bone.z;
        turned = (quat){turned.x + (frame.y * z - frame.z * y), turned.y + (frame.w * y - frame.x * z),
                        turned.z + (frame.w * z + frame.x * y), turned.w - (frame.y * y + frame.z * z)};
    } else {
        float x = bone.y, z = bone.z;
        turned = (quat){turned.x + (frame.w * x + frame.y * z), turned.y + (frame.z * x - frame.x * z),
                        turned.z + (frame.w * z - frame.y * x), turned.w - (frame.x * x + frame.z * z)};
    }
    return quat_scale(turned, 1 / sqrtf(square(w) + square(bone.y) + square(bone.z) + TINY));
}

limb_pose lb_limb_solve(const limb *limb, vec3 direction, float distance, vec3 pole) {
    float reached = clamp(distance, limb->shortest, limb->length);
    float out = limb->folds * lb_limb_bend(limb, distance);
    float across = splay_at(limb, distance);
    float off_line = square(out) + square(across);
    // When folded, a bone that is much shorter than the other leans backward. Each bone's run along the line is then
    // taken as it is, since the root of a small difference would have lost its digits.
    float along = exact_along(limb, reached);
    bool folded = reached < NEARLY_STRAIGHT * limb->length;
    vec3 upper = {folded ? along : root(square(limb->upper) - off_line), out, across};
    vec3 lower = {folded ? reached - along : root(square(limb->lower) - off_line), -out, -across};

    vec3 side = vec3_cross(direction, pole);
    quat frame = turn_frame(limb, direction, pole, side);
    return (limb_pose){
        .upper = aim(limb, frame, upper, limb->upper),
        .lower = aim(limb, frame, lower, limb->lower),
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
