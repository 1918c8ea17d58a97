// Brings a log's poses into Limber's units and axes.
#include "io/csv/device_table.h"

#include "io/bvh/euler.h"

float lb_metres_in(limber_length_unit unit) {
    static const float metres[] = {1, 1, 0.01f, 0.001f, 0.0254f, 0.3048f};
    return metres[unit];
}

double lb_units_in_a_second(limber_time_unit unit) {
    static const double units[] = {1, 1, 1e3, 1e6, 1e9, 1e7};
    return units[unit];
}

// In the log's own axes. Unreal's pitch and roll are about its Y and X, and turn the other way from its quaternions.
static quat rotation_of_angles(quat angles, bool are_named, const limber_recording_options *options) {
    static const char orders[][4] = {"YXZ", "XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"};
    float about[3] = {angles.x, angles.y, angles.z};
    const char *order = orders[options->angle_order];
    if (options->handedness == LIMBER_HANDEDNESS_UNREAL) {
        about[0] = are_named ? -angles.z : -angles.x;
        about[1] = are_named ? -angles.x : -angles.y;
        about[2] = are_named ? angles.y : angles.z;
        order = orders[options->angle_order ? options->angle_order : LIMBER_ANGLE_ORDER_ZYX];
    }
    double degrees = options->angle_unit == LIMBER_ANGLE_UNIT_RADIANS ? 1 / DEGREES : 1;
    quat rotation = QUAT_IDENTITY;
    for (; *order; order++)
        rotation = quat_mul(rotation, lb_turn_about((uint8_t)(*order - 'X'), degrees * about[*order - 'X']));
    return rotation;
}

transform lb_pose_from_log(transform pose, const device_columns *columns, const limber_recording_options *options) {
    vec3 p = vec3_scale(pose.position, lb_metres_in(options->length_unit));
    quat q =
        columns->has_angles ? rotation_of_angles(pose.rotation, columns->has_named_angles, options) : pose.rotation;
    if (options->handedness == LIMBER_HANDEDNESS_LEFT)
        pose = (transform){{p.x, p.y, -p.z}, {-q.x, -q.y, q.z, q.w}};
    else if (options->handedness == LIMBER_HANDEDNESS_UNREAL)
        pose = (transform){{p.y, p.z, -p.x}, {-q.y, -q.z, q.x, q.w}};
    else
        pose = (transform){p, q};
    pose.position.y -= options->has_floor ? options->floor : 0;
    return pose;
}

// A still hand may well repeat itself in a log that is rounded to the millimetre.
bool lb_is_held(vec3 position, vec3 last) {
    vec3 p = vec3_scale(position, 1000);
    vec3 whole = {nearest_whole(p.x), nearest_whole(p.y), nearest_whole(p.z)};
    return vec3_distance(position, last) == 0 && vec3_distance(p, whole) > 0.05f;
}
