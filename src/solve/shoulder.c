#include "solve/shoulder.h"

// How far the shoulder goes at full reach, in arm lengths: 0.1 is 5.6 cm on an adult.
#define RISE 0.11f
#define FORWARD 0.075f
#define BACKWARD 0.05f
#define STRETCH 0.06f // More, toward a hand that is still out of reach.
#define MOST 0.14f
#define MOST_TRACKED 0.2f

// The hand's distance behind, ahead or above, in arm lengths, over which each of those builds up.
#define BACK_FROM 0.1f
#define BACK_BY 0.9f
#define FORWARD_FROM 0.15f
#define FORWARD_BY 1.15f
#define RISE_BY 1.2f
#define STRETCH_EASING 0.01f

// Arm lengths ahead, over which a shoulder must come forward, however little it was estimated to.
#define NEAR_REACH 0.65f
#define FAR_REACH 1.0f

#define MOST_DROP 0.03f // Radians. Avatars are modelled with their shoulders already down.
#define MOST_SWING 0.7f // The tangent of the most that even a short collarbone turns.

static quat swing_collar(vec3 collar, vec3 shift) {
    vec3 aim = vec3_add(collar, vec3_limit(shift, MOST_SWING * vec3_length(collar))), axis = vec3_cross(collar, aim);
    float lengths = sqrtf(vec3_dot(collar, collar) * vec3_dot(aim, aim));
    return quat_normalize((quat){axis.x, axis.y, axis.z, lengths + vec3_dot(collar, aim)});
}

vec3 lb_shoulder_shift(const limb *arm, vec3 reach) {
    vec3 hand = vec3_scale(reach, arm->per_length);
    float back =
        BACKWARD * smoothstep(hand.z, BACK_FROM, BACK_BY) - FORWARD * smoothstep(-hand.z, FORWARD_FROM, FORWARD_BY);
    return vec3_scale((vec3){0, RISE * smoothstep(hand.y, 0, RISE_BY), back}, arm->length);
}

quat lb_shoulder_solve(const limb *arm, vec3 collar, vec3 reach, float longest, vec3 shift, float strength) {
    vec3 hand = vec3_scale(reach, arm->per_length);
    shift = vec3_scale(shift, arm->per_length);
    shift.z = lerp(shift.z, minf(shift.z, -FORWARD), smoothstep(-hand.z, NEAR_REACH, FAR_REACH));
    vec3 remaining = vec3_sub(hand, shift);
    float extension = vec3_length(remaining);
    float stretch = soft_limit(soft_positive(extension - longest * arm->per_length, STRETCH_EASING), STRETCH);
    shift = vec3_add_scaled(shift, remaining, stretch / maxf(extension, 1));

    shift = vec3_scale(vec3_limit(shift, MOST), arm->length * strength);
    shift.y = maxf(shift.y, -MOST_DROP * vec3_length(collar));
    return swing_collar(collar, vec3_reject(shift, vec3_normalize(collar)));
}

quat lb_shoulder_aim(const limb *arm, vec3 collar, vec3 shift) {
    return swing_collar(collar, vec3_limit(shift, MOST_TRACKED * arm->length));
}
