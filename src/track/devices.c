#include "track/devices.h"

#include "base/sized.h"
#include "track/input.h"

static void take(const limber_device *device, devices *devices) {
    uint32_t bit = role_bit(device->role);
    bool has_position = !(device->flags & LIMBER_DEVICE_POSITION_LOST);
    bool has_rotation = !(device->flags & LIMBER_DEVICE_ROTATION_LOST);
    if ((has_position && !is_place(device->pose.position)) || (has_rotation && !is_rotation(device->pose.rotation))) {
        devices->rejected |= bit;
        return;
    }
    if (has_position) {
        devices->pose[device->role].position = device->pose.position;
        devices->has_position |= bit;
    }
    if (has_rotation) {
        devices->pose[device->role].rotation = quat_normalize(device->pose.rotation);
        devices->has_rotation |= bit;
    }
}

void lb_devices_gather(const limber_device *list, uint32_t count, devices *devices) {
    devices->has_position = devices->has_rotation = devices->rejected = 0;
    for (uint32_t i = 0; i < count; i++) {
        const limber_device *device = sized_element(list, i);
        if (device->role > LIMBER_ROLE_UNKNOWN && device->role < LIMBER_ROLE_COUNT &&
            !is_tracked(devices, device->role))
            take(device, devices);
    }
}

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
