#include "track/devices.h"

transform lb_wrist_on_device(const preferences *prefs, limber_side side) {
    // Each device's axes and place on a T-posed hand, whose fingers point outward and whose palm faces down.
    vec3 fingers = {side_sign(side), 0, 0};
    vec3 to_wrist = vec3_scale(fingers, -1);
    quat wrist_axes = quat_from_axes(vec3_cross(VEC3_UP, to_wrist), VEC3_UP, to_wrist);
    quat palm_axes = quat_from_axes(vec3_scale(VEC3_UP, side_sign(side)), VEC3_FORWARD, to_wrist);

    transform device = {VEC3_ZERO, wrist_axes};
    if (prefs->hand_pose == HAND_POSE_PALM)
        device = (transform){{fingers.x * prefs->palm_distance, -prefs->palm_depth, 0}, palm_axes};
    if (prefs->hand_pose == HAND_POSE_GRIP)
        device = (transform){{fingers.x * prefs->grip_distance, -prefs->grip_depth, 0},
                             quat_mul(palm_axes, quat_about(VEC3_RIGHT, prefs->grip_angle))};
    return (transform){vec3_scale(quat_unrotate(device.rotation, device.position), -1), quat_inverse(device.rotation)};
}
