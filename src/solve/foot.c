#include "solve/foot.h"

#define USELESS_ROLL (15 * DEGREES) // The last of the way to pointing at the hip gains little, and would be a snap.
#define USEFUL_LENGTH 0.96f         // The cosine of that.

foot_pose lb_foot_roll(const foot *foot, real roll) {
    foot_pose flat = {{foot->ankle, QUAT_IDENTITY}, QUAT_IDENTITY};
    if (all_lanes(roll == 0))
        return flat;
    quat rotation = QUAT(sine_near_zero(-roll / 2), 0, 0, sine_near_zero(PI / 2 - fabsf(roll) / 2));
    vec3 pivot = pick_struct(roll > 0, foot->ball, foot->heel);
    foot_pose rolled = {
        .ankle = {vec3_add(pivot, quat_rotate(rotation, vec3_sub(foot->ankle, pivot))), rotation},
        .toes = pick_struct(roll * foot->has_toes > 0, quat_inverse(rotation), QUAT_IDENTITY),
    };
    return pick_struct(roll == 0, flat, rolled);
}

real lb_foot_tiptoe_distance(const foot *foot, vec3 hip) {
    // A foot only rolls in its own plane, so it gains less for a hip that is off to the side.
    vec3 to_hip = vec3_sub(hip, foot->ball);
    real in_plane = root(square(to_hip.y) + square(to_hip.z)) - USEFUL_LENGTH * foot->length;
    return root(square(in_plane) + square(hip.x));
}

real lb_foot_roll_to_reach(const foot *foot, vec3 hip, real reach, real most) {
    // From the ball, the hip's dot product with the rolled ankle is across + level * cos(roll) + lifted * sin(roll).
    vec3 to_hip = vec3_sub(hip, foot->ball);
    vec3 to_ankle = vec3_sub(foot->ankle, foot->ball);
    real across = to_hip.x * to_ankle.x;
    real level = to_hip.y * to_ankle.y + to_hip.z * to_ankle.z;
    real lifted = to_hip.y * to_ankle.z - to_hip.z * to_ankle.y;
    real needed = (vec3_dot(to_hip, to_hip) + square(foot->length) - square(reach)) / 2 - across;
    real slack = arc_tangent(root(square(level) + square(lifted) - square(needed)), needed);
    return lesser(arc_tangent(lifted, level) - greater(slack, USELESS_ROLL), most);
}

real lb_foot_depth(const foot *foot, quat rotation) {
    vec3 down = quat_unrotate(rotation, VEC3_DOWN);
    real heel = vec3_dot(vec3_sub(foot->heel, foot->ankle), down);
    real toe = vec3_dot(vec3_sub(foot->ball, foot->ankle), down);
    return greater(greater(heel, toe + foot->ball.y), 0);
}
