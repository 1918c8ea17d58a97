#include "track/grip.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

#define FARTHEST_OFFSET 1.0f // Metres. The range of the preferences "hands.left.x" and its like.

// The presets of "hands.controller", for a left hand. Index follows SteamVR's constants; the rest are estimates.
static const struct controller {
    float slant;           // Radians that it adds to the grip's angle.
    transform grip_on_aim; // The grip pose in the aim pose's frame.
} controllers[] = {
    [CONTROLLER_TOUCH] = {0, {{0, -0.03f, 0.095f}, {0.5f, 0, 0, 0.8660254f}}},
    [CONTROLLER_INDEX] = {-5 * DEGREES, {{0.0014f, -0.0707f, 0.0845f}, {0.46401f, 0.02119f, -0.02647f, 0.88518f}}},
    [CONTROLLER_VIVE] = {-10 * DEGREES, {{0, 0, 0.12f}, {0.0436194f, 0, 0, 0.9990482f}}}, // It aims along its handle.
    [CONTROLLER_WMR] = {-5 * DEGREES, {{0, -0.03f, 0.095f}, {0.5f, 0, 0, 0.8660254f}}},
};

transform lb_on_side(transform left, limber_side side) {
    vec3 p = left.position;
    quat q = left.rotation;
    return side == LIMBER_LEFT ? left : (transform){{-p.x, p.y, p.z}, {q.x, -q.y, -q.z, q.w}};
}

// The pose of this kind, relative to the wrist of a T-posed hand, whose fingers point outward and whose palm faces
// down.
static transform pose_on_hand(const preferences *prefs, int kind, limber_side side) {
    vec3 fingers = {side_sign(side), 0, 0};
    vec3 to_wrist = vec3_scale(fingers, -1);
    if (kind == HAND_POSE_WRIST)
        return (transform){VEC3_ZERO, quat_from_axes(vec3_cross(VEC3_UP, to_wrist), VEC3_UP, to_wrist)};
    quat palm_axes = quat_from_axes(vec3_scale(VEC3_UP, side_sign(side)), VEC3_FORWARD, to_wrist);
    if (kind == HAND_POSE_PALM)
        return (transform){{fingers.x * prefs->palm_distance, -prefs->palm_depth, 0}, palm_axes};

    const struct controller *controller = &controllers[prefs->controller];
    transform grip = {{fingers.x * prefs->grip_distance, -prefs->grip_depth, 0},
                      quat_mul(palm_axes, quat_about(VEC3_RIGHT, prefs->grip_angle + controller->slant))};
    return kind == HAND_POSE_AIM ? transform_mul(grip, transform_inverse(lb_on_side(controller->grip_on_aim, side)))
                                 : grip;
}

transform lb_hand_pose_change(const preferences *prefs, limber_side side, int from, int to) {
    return transform_mul(transform_inverse(pose_on_hand(prefs, from, side)), pose_on_hand(prefs, to, side));
}

transform lb_preferred_pose(const preferences *prefs, const limber_device *device, transform pose, float scale) {
    if (!is_wrist(device->flags) || !is_hand_role(device->role))
        return pose;
    limber_side side = hand_side(device->role);
    transform change = device->flags & LIMBER_DEVICE_JOINT
                           ? pose_on_hand(prefs, prefs->hand_pose, side)
                           : lb_hand_pose_change(prefs, side, HAND_POSE_WRIST, prefs->hand_pose);
    change.position = vec3_scale(change.position, scale);
    return transform_mul(pose, change);
}

static transform plain_wrist(const preferences *prefs, limber_side side) {
    transform device = pose_on_hand(prefs, prefs->hand_pose, side);
    return (transform){vec3_scale(quat_unrotate(device.rotation, device.position), -1), quat_inverse(device.rotation)};
}

static transform offset_of(vec3 position, float yaw, float pitch, float roll) {
    quat tilt = quat_mul(quat_about(VEC3_RIGHT, pitch), quat_about(VEC3_BACK, roll));
    return (transform){position, quat_normalize(quat_mul(quat_about(VEC3_UP, yaw), tilt))};
}

transform lb_wrist_on_device(const preferences *prefs, limber_side side) {
    transform offset = side == LIMBER_LEFT
                           ? offset_of((vec3){prefs->left_grip_x, prefs->left_grip_y, prefs->left_grip_z},
                                       prefs->left_grip_yaw, prefs->left_grip_pitch, prefs->left_grip_roll)
                           : offset_of((vec3){prefs->right_grip_x, prefs->right_grip_y, prefs->right_grip_z},
                                       prefs->right_grip_yaw, prefs->right_grip_pitch, prefs->right_grip_roll);
    return transform_mul(offset, plain_wrist(prefs, side));
}

limber_status lb_grip_write(const preferences *prefs, limber_side side, transform wrist, char *text, size_t capacity,
                            limber_error *error) {
    transform offset = transform_mul(wrist, transform_inverse(plain_wrist(prefs, side)));
    float distance = vec3_length(offset.position);
    if (!(distance <= FARTHEST_OFFSET))
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "that wrist is %.2f m from where the controller has it; the most is %g", (double)distance,
                    (double)FARTHEST_OFFSET);

    // The roll is what the other two leave, so the three are right together even at a pitch of a right angle.
    vec3 back = quat_back(offset.rotation);
    float yaw = arc_tangent(back.x, back.z);
    float pitch = arc_tangent(-back.y, vec3_length(vec3_flat(back)));
    vec3 rolled = quat_right(quat_relative(offset_of(VEC3_ZERO, yaw, pitch, 0).rotation, offset.rotation));
    const char *const names[] = {"x", "y", "z", "yaw", "pitch", "roll"};
    const float values[] = {
        offset.position.x, offset.position.y, offset.position.z, yaw, pitch, arc_tangent(rolled.y, rolled.x)};

    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(values) && used < capacity; i++) {
        int parts = (int)nearest_whole(values[i] * 1e4f); // As whole numbers, so that no locale gives a comma.
        used += (size_t)snprintf(text + used, capacity - used, "%s\"hands.%s.%s\": %s%d.%04d", i > 0 ? ",\n" : "",
                                 side == LIMBER_LEFT ? "left" : "right", names[i], parts < 0 ? "-" : "",
                                 abs(parts) / 10000, abs(parts) % 10000);
    }
    return used < capacity ? LIMBER_OK
                           : FAIL(error, LIMBER_ERROR_ARGUMENT, "%zu bytes are too few for the grip's text", capacity);
}
