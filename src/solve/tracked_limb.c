// A limb whose middle joint has a tracker.
#include "solve/pole.h"

// In limb lengths.
#define STRAIGHT_BEND 0.05f
#define MOST_GIVEN_UP 0.005f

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
