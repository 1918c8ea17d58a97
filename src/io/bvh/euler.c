#include "io/bvh/euler.h"

static const double DEGREES_PER_RADIAN = 57.29577951308232;

// Nearer than this to gimbal lock, how the first and last angles share their turn is rounding noise.
static const float LOCKED = 1e-6f;

// A vector in a plane, whose angle is half the sum, or half the difference, of the first and last angles.
typedef struct half_angle {
    float length;
    double degrees;
} half_angle;

static double nearest_equal_angle(double degrees, double to) {
    return degrees - 360 * floor((degrees - to) / 360 + 0.5);
}

quat lb_turn_about(uint8_t axis, double degrees) {
    vec3 unit = {axis == 0 ? 1.0f : 0, axis == 1 ? 1.0f : 0, axis == 2 ? 1.0f : 0};
    return degrees == 0 ? QUAT_IDENTITY : quat_about(unit, (float)(fmod(degrees, 360) / DEGREES_PER_RADIAN));
}

static half_angle half_angle_of(float x, float y, double degrees_if_locked) {
    float length = sqrtf(x * x + y * y);
    return (half_angle){length, length < LOCKED ? degrees_if_locked : arc_tangent(y, x) * DEGREES_PER_RADIAN};
}

// Brings each angle within half a turn of its forerunner, and returns how far they then are in all.
static double unwrap(double degrees[3], const double before[3]) {
    double change = 0;
    for (int i = 0; i < 3; i++) {
        degrees[i] = nearest_equal_angle(degrees[i], before[i]);
        change += fabs(degrees[i] - before[i]);
    }
    return change;
}

// Works from half angles, which, unlike a matrix's entries, lose no precision near gimbal lock.
void lb_euler_follow(euler *angles, quat rotation) {
    const float part[3] = {rotation.x, rotation.y, rotation.z};
    const double *before = angles->degrees;
    float handedness = (angles->axis[0] + 1) % 3 == angles->axis[1] ? 1.0f : -1.0f;
    float first = part[angles->axis[0]];
    float middle = part[angles->axis[1]];
    float last = part[angles->axis[2]] * handedness;
    half_angle sum = half_angle_of(rotation.w + middle, first + last, (before[0] + handedness * before[2]) / 2);
    half_angle gap = half_angle_of(rotation.w - middle, first - last, (before[0] - handedness * before[2]) / 2);

    double direct[3] = {sum.degrees + gap.degrees, 2 * arc_tangent(sum.length, gap.length) * DEGREES_PER_RADIAN - 90,
                        handedness * (sum.degrees - gap.degrees)};
    double over_the_top[3] = {direct[0] + 180, 180 - direct[1], direct[2] + 180};
    bool is_direct = unwrap(direct, before) <= unwrap(over_the_top, before);
    memcpy(angles->degrees, is_direct ? direct : over_the_top, sizeof angles->degrees);
}
