#include "track/teleport.h"

#define MOST_UNEXPLAINED 0.35f // The share of a device's move that may be left once the teleport is taken out.
#define METRES_PER_RADIAN 0.25f

// A distance between two poses, in metres, that includes their rotations.
static float difference(transform a, transform b) {
    return vec3_distance(a.position, b.position) + METRES_PER_RADIAN * quat_angle_between(a.rotation, b.rotation);
}

bool lb_teleport_find(const transform *expected, const transform *now, uint32_t roles, transform *teleport) {
    quat turn = quat_mul(now[LIMBER_ROLE_HEAD].rotation, quat_inverse(expected[LIMBER_ROLE_HEAD].rotation));
    teleport->rotation = quat_normalize((quat){0, turn.y, 0, turn.w});
    teleport->position = vec3_flat(
        vec3_sub(now[LIMBER_ROLE_HEAD].position, quat_rotate(teleport->rotation, expected[LIMBER_ROLE_HEAD].position)));
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
        if (roles & role_bit(role) && !(difference(transform_mul(*teleport, expected[role]), now[role]) <
                                        MOST_UNEXPLAINED * difference(expected[role], now[role])))
            return false;
    return roles > role_bit(LIMBER_ROLE_HEAD);
}
