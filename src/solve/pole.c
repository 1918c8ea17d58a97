#include "solve/pole.h"

// In limb lengths.
#define STRAIGHT_BEND 0.05f
#define MOST_GIVEN_UP 0.005f

vec3 lb_pole_swivel(vec3 pole, vec3 direction, float swivel) {
    float k = 1 / (1 + square(swivel));
    return vec3_add_scaled(vec3_scale(pole, (1 - square(swivel)) * k), vec3_cross(direction, pole), 2 * swivel * k);
}

vec3 lb_pole_follow(vec3 pole, vec3 had, vec3 wanted, vec3 direction, float most) {
    vec3 change = vec3_sub(wanted, pole);
    if (vec3_dot(change, change) < square(lesser(most, 1)))
        return wanted; // The swivel is only a part of that.
    vec3 halfway = vec3_add(had, direction);
    float lean = 2 * vec3_dot(pole, direction) / (vec3_dot(halfway, halfway) + 1e-6f);
    vec3 carried = vec3_normalize(vec3_reject(vec3_add_scaled(pole, halfway, -lean), direction));
    float sine = vec3_dot(vec3_cross(carried, wanted), direction);
    float cosine = vec3_dot(carried, wanted);
    float swivel = most / 2;
    bool arrives = fabsf(sine) <= swivel * (1 + cosine) && (cosine > -0.9f || swivel > 5);
    bool is_lost = vec3_dot(carried, carried) < 0.5f; // There was no pole, or the limb has turned right round.
    return arrives || is_lost ? wanted : lb_pole_swivel(carried, direction, copysignf(lesser(swivel, 1), sine));
}

vec3 lb_pole_blend(vec3 from, vec3 to, vec3 direction, float share) {
    if (share >= 1)
        return to;
    vec3 aside = vec3_cross(direction, from);
    float angle = share * arc_tangent(vec3_dot(to, aside), vec3_dot(to, from));
    return vec3_add_scaled(vec3_scale(from, cosine(angle)), aside, sine(angle));
}

vec3 lb_tracked_pole(const limb *limb, vec3 off_line, vec3 when_straight, vec3 direction) {
    float straight = STRAIGHT_BEND * limb->length;
    float doubt = square(straight) / (0.5f * straight + vec3_length(off_line));
    return vec3_normalize(vec3_add_scaled(off_line, vec3_reject(when_straight, direction), doubt));
}

float lb_tracked_distance(const limb *limb, vec3 off_line, float distance, float share) {
    float bend = vec3_length(off_line);
    float most = MOST_GIVEN_UP * limb->length * ramp(bend, 0.3f * limb->length, 0.2f * limb->length);
    return distance + share * clamp(lb_limb_reach(limb, bend) - distance, -most, most);
}
