#include "solve/pole.h"

vec3 lb_pole_swivel(vec3 pole, vec3 direction, real swivel) {
    real k = 1 / (1 + square(swivel));
    return vec3_add_scaled(vec3_scale(pole, (1 - square(swivel)) * k), vec3_cross(direction, pole), 2 * swivel * k);
}

vec3 lb_pole_follow(vec3 pole, vec3 had, vec3 wanted, vec3 direction, real most) {
    vec3 change = vec3_sub(wanted, pole);
    mask is_near = vec3_dot(change, change) < square(lesser(most, 1)); // The swivel is only a part of that.
    if (all_lanes(is_near))
        return wanted;
    vec3 halfway = vec3_add(had, direction);
    real lean = 2 * vec3_dot(pole, direction) / (vec3_dot(halfway, halfway) + 1e-6f);
    vec3 carried = vec3_normalize(vec3_reject(vec3_add_scaled(pole, halfway, -lean), direction));
    real aside = vec3_dot(vec3_cross(carried, wanted), direction);
    real along = vec3_dot(carried, wanted);
    real swivel = most / 2;
    mask arrives = (fabsf(aside) <= swivel * (1 + along)) & ((along > -0.9f) | (swivel > 5));
    mask is_lost = vec3_dot(carried, carried) < 0.5f; // There was no pole, or the limb has turned right round.
    return pick_struct(is_near | arrives | is_lost, wanted,
                       lb_pole_swivel(carried, direction, copysignf(lesser(swivel, 1), aside)));
}
