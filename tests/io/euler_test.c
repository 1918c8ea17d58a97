#include "io/bvh/euler.h"
#include "support/check.h"

static const uint8_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

static euler in_order(size_t order, double first, double middle, double last) {
    return (euler){{orders[order][0], orders[order][1], orders[order][2]}, {first, middle, last}};
}

static quat rotation_of(euler angles) {
    quat rotation = QUAT_IDENTITY;
    for (int i = 0; i < 3; i++) {
        double half = angles.degrees[i] * acos(-1) / 360;
        float axis[3] = {0};
        axis[angles.axis[i]] = (float)sin(half);
        rotation = quat_mul(rotation, (quat){axis[0], axis[1], axis[2], (float)cos(half)});
    }
    return rotation;
}

Test(euler, angles_give_back_their_rotation_even_at_gimbal_lock) {
    const double middles[] = {0, 37, 89, 89.9, 89.999, 90, -89.99, -90};
    dice dice = {1};
    for (size_t i = 0; i < 20000; i++) {
        size_t order = i / COUNT_OF(middles) % COUNT_OF(orders);
        double first = roll(&dice, -180, 180);
        quat wanted = rotation_of(in_order(order, first, middles[i % COUNT_OF(middles)], roll(&dice, -180, 180)));
        euler found = in_order(order, roll(&dice, -999, 999), 0, 0);
        lb_euler_follow(&found, wanted);
        assert_below(degrees_between(rotation_of(found), wanted), 5e-4);
    }
}

Test(euler, curves_run_on_through_gimbal_lock_and_whole_turns) {
    for (size_t order = 0; order < COUNT_OF(orders); order++) {
        euler found = in_order(order, 0, 0, 0);
        for (int step = 0; step <= 800; step++) {
            euler wanted = in_order(order, 0.7 * step, step, -0.3 * step);
            lb_euler_follow(&found, quat_scale(rotation_of(wanted), step % 2 ? -1.0f : 1.0f));
            for (int i = 0; i < 3; i++)
                assert_near(found.degrees[i], wanted.degrees[i], step % 180 == 90 ? 1 : 0.01);
        }
    }
}
