#include "solve/foot.h"

#define USELESS_ROLL (15 * DEGREES) // The last of the way to pointing at the hip gains little, and would be a snap.
#define USEFUL_LENGTH 0.96f         // The cosine of that.

foot lb_foot_make(const rest_body *rest, limber_side side) {
    const foot_shape *shape = &rest->foot[side];
    limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
    vec3 ankle = {0, shape->ankle.y, 0};
    vec3 ball = rest->has[toes] ? rest->offset[toes] : shape->toe;
    return (foot){
        .ankle = ankle,
        .heel = vec3_add(ankle, shape->heel),
        .toe = vec3_add(ankle, shape->toe),
        .ball = vec3_add(ankle, ball),
        .length = vec3_length(ball),
        .has_toes = rest->has[toes] ? 1.0f : 0.0f,
    };
}

foot_pose lb_foot_roll(const foot *foot, float roll) {
    if (roll == 0)
        return (foot_pose){{foot->ankle, QUAT_IDENTITY}, QUAT_IDENTITY};
    quat rotation = {sine_near_zero(-roll / 2), 0, 0, sine_near_zero(PI / 2 - fabsf(roll) / 2)};
    vec3 pivot = roll > 0 ? foot->ball : foot->heel;
    return (foot_pose){
        .ankle = {vec3_add(pivot, quat_rotate(rotation, vec3_sub(foot->ankle, pivot))), rotation},
        .toes = roll * foot->has_toes > 0 ? quat_inverse(rotation) : QUAT_IDENTITY,
    };
}

float lb_foot_tiptoe_distance(const foot *foot, vec3 hip) {
    // A foot only rolls in its own plane, so it gains less for a hip that is off to the side.
    vec3 to_hip = vec3_sub(hip, foot->ball);
    float in_plane = root(square(to_hip.y) + square(to_hip.z)) - USEFUL_LENGTH * foot->length;
    return root(square(in_plane) + square(hip.x));
}

float lb_foot_roll_to_reach(const foot *foot, vec3 hip, float reach, float most) {
    // From the ball, the hip's dot product with the rolled ankle is across + level * cos(roll) + lifted * sin(roll).
    vec3 to_hip = vec3_sub(hip, foot->ball);
    vec3 to_ankle = vec3_sub(foot->ankle, foot->ball);
    float across = to_hip.x * to_ankle.x;
    float level = to_hip.y * to_ankle.y + to_hip.z * to_ankle.z;
    float lifted = to_hip.y * to_ankle.z - to_hip.z * to_ankle.y;
    float needed = (vec3_dot(to_hip, to_hip) + square(foot->length) - square(reach)) / 2 - across;
    float slack = arc_tangent(root(square(level) + square(lifted) - square(needed)), needed);
    return lesser(arc_tangent(lifted, level) - greater(slack, USELESS_ROLL), most);
}

float lb_foot_depth(const foot *foot, quat rotation) {
    vec3 down = quat_unrotate(rotation, VEC3_DOWN);
    float heel = vec3_dot(vec3_sub(foot->heel, foot->ankle), down);
    float toe = vec3_dot(vec3_sub(foot->ball, foot->ankle), down);
    return greater(greater(heel, toe + foot->ball.y), 0);
}
