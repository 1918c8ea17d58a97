#include "solve/elbow.h"

#define FOLDED_POLE ((vec3){0.45f, -0.75f, -0.45f})

// The hand's distance from the shoulder, in arm lengths.
#define STRAIGHT_ARM 0.97f
#define BENT_ARM 0.75f
#define HALF_FOLDED_ARM 0.5f
#define FOLDED_ARM 0.2f

// Parts of the arm's unit direction: ahead, behind or up, and toward the other side.
#define ON_AXIS 0.1f
#define OFF_AXIS 0.7f
#define ACROSS_BODY (-0.5f)

#define FLOOR_EASING 0.5f // In the elbow's distances from its arm's line.

vec3 lb_elbow_pole(vec3 direction, float extension, limber_side side) {
    direction.x *= side_sign(side);
    vec3 pole = easy_pole(direction, 1);

    // A straight arm between a T-pose and the side has its elbow straight back, as avatars are modelled.
    float modelled = smoothstep(extension, BENT_ARM, STRAIGHT_ARM) * smoothstep(fabsf(direction.z), OFF_AXIS, ON_AXIS) *
                     smoothstep(direction.y, OFF_AXIS, ON_AXIS) * smoothstep(direction.x, ACROSS_BODY, 0);
    pole = vec3_lerp(vec3_normalize(pole), VEC3_BACK, modelled);
    // Close to the shoulder the hand's direction means little, and the elbow hangs in front.
    pole = vec3_normalize(
        vec3_reject(vec3_lerp(pole, FOLDED_POLE, smoothstep(extension, HALF_FOLDED_ARM, FOLDED_ARM)), direction));
    pole.x *= side_sign(side);
    return pole;
}

// The centre of the circle on which the elbow can swing, from the shoulder.
static vec3 swing_centre(const limb *arm, vec3 direction, float bend) {
    return vec3_scale(direction, root(square(arm->upper) - square(bend)));
}

// Swings a pole toward `away` until their dot product is at least `least`. `away` is across the arm.
static vec3 swing_toward(vec3 pole, vec3 direction, vec3 away, float least) {
    float size = vec3_length(away) + 1e-6f;
    vec3 toward = vec3_scale(away, 1 / size);
    vec3 aside = vec3_cross(direction, toward);
    float now = vec3_dot(pole, toward);
    // Short of 1, where the swing would be infinitely steep. An arm that lies along `away` cannot help, so does not.
    const float most = 0.9f, useless = 0.05f, useful = 0.3f;
    float wanted = lerp(now, maxf(now, minf(least / size, most)), smoothstep(size, useless, useful));
    vec3 swung =
        vec3_add_scaled(vec3_scale(toward, wanted), aside, copysignf(root(1 - square(wanted)), vec3_dot(pole, aside)));
    return wanted > now ? vec3_normalize(swung) : pole;
}

vec3 lb_elbow_avoid_floor(const limb *arm, vec3 up, float headroom, vec3 direction, float distance, vec3 pole) {
    float bend = maxf(lb_limb_bend(arm, distance), 0.02f * arm->length);
    float needed = (-headroom - vec3_dot(swing_centre(arm, direction, bend), up)) / bend;
    // An elbow that points straight down must swing far to rise a little, so it begins before it must.
    vec3 across = vec3_reject(up, direction);
    float lowest = -vec3_length(across);
    return swing_toward(pole, direction, across,
                        lowest + soft_positive(needed - lowest + FLOOR_EASING / 2, FLOOR_EASING));
}

limb_pose lb_elbow_rest(const limb *arm, vec3 up, float headroom, limb_pose pose) {
    float height = -maxf(headroom, 0);
    bool is_elbow_clear = vec3_dot(pose.joint, up) >= height;
    if (is_elbow_clear && vec3_dot(pose.end, up) >= height)
        return pose;
    vec3 along = vec3_normalize(vec3_reject(pose.joint, up));
    vec3 elbow = is_elbow_clear
                     ? pose.joint
                     : vec3_add_scaled(vec3_scale(up, height), along, root(square(arm->upper) - square(height)));
    // An arm that cannot fold as tightly as it was asked to overshoots, perhaps into the floor.
    vec3 forearm = vec3_sub(vec3_add_scaled(pose.end, up, maxf(height - vec3_dot(pose.end, up), 0)), elbow);
    limb_pose rested = {
        .upper = bone_aim(pose.upper, pose.joint, elbow),
        .lower = bone_aim(pose.lower, vec3_sub(pose.end, pose.joint), forearm),
        .joint = elbow,
        .end = vec3_add_scaled(elbow, vec3_normalize(forearm), arm->lower),
    };
    return rested;
}
