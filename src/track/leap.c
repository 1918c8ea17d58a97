#include "track/leap.h"

#define MOST_UNEXPLAINED 0.35f // Of a device's jump.

// A turn of a radian counts as a quarter of a metre.
static float difference(transform a, transform b) {
    return vec3_distance(a.position, b.position) + 0.25f * quat_angle_between(a.rotation, b.rotation);
}

bool lb_leap_find(const transform *expected, const transform *now, uint32_t roles, transform *leap) {
    quat turn = quat_mul(now[LIMBER_ROLE_HEAD].rotation, quat_inverse(expected[LIMBER_ROLE_HEAD].rotation));
    leap->rotation = quat_normalize((quat){0, turn.y, 0, turn.w});
    leap->position = vec3_flat(
        vec3_sub(now[LIMBER_ROLE_HEAD].position, quat_rotate(leap->rotation, expected[LIMBER_ROLE_HEAD].position)));
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
        if (roles & role_bit(role) && !(difference(transform_mul(*leap, expected[role]), now[role]) <
                                        MOST_UNEXPLAINED * difference(expected[role], now[role])))
            return false;
    return roles > role_bit(LIMBER_ROLE_HEAD);
}
