#include "solve/pole.h"

vec3 lb_pole_swivel(vec3 pole, vec3 direction, float swivel) {
    float k = 1 / (1 + square(swivel));
    return vec3_add_scaled(vec3_scale(pole, (1 - square(swivel)) * k), vec3_cross(direction, pole), 2 * swivel * k);
}

vec3 lb_pole_carry(vec3 pole, vec3 had, vec3 direction) {
    vec3 halfway = vec3_add(had, direction);
    float lean = 2 * vec3_dot(pole, direction) / (vec3_dot(halfway, halfway) + 1e-6f);
    return vec3_normalize(vec3_reject(vec3_add_scaled(pole, halfway, -lean), direction));
}

vec3 lb_pole_follow(vec3 pole, vec3 had, vec3 wanted, vec3 direction, float most) {
    vec3 change = vec3_sub(wanted, pole);
    bool is_near = vec3_dot(change, change) < square(minf(most, 1)); // The swivel is only a part of that.
    if (is_near)
        return wanted;
    vec3 carried = lb_pole_carry(pole, had, direction);
    float aside = vec3_dot(vec3_cross(carried, wanted), direction);
    float along = vec3_dot(carried, wanted);
    float swivel = most / 2;
    bool arrives = (fabsf(aside) <= swivel * (1 + along)) && ((along > -0.9f) || (swivel > 5));
    bool is_lost = vec3_dot(carried, carried) < 0.5f; // There was no pole, or the limb has turned right round.
    return arrives || is_lost ? wanted : lb_pole_swivel(carried, direction, copysignf(minf(swivel, 1), aside));
}
