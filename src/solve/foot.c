#include "solve/foot.h"

#define USELESS_ROLL (15 * DEGREES) // The last of the way to pointing at the hip gains little, and would be a snap.
#define HEEL_MARGIN 0.02f           // Of the foot's length. A foot that is this near to flat pivots on its ball.
#define MOST_TOE_SINE 0.9f

static float heel_depth(const foot *foot, vec3 up) {
    return -vec3_dot(foot->heel, up);
}

static float ball_depth(const foot *foot, vec3 up) {
    return foot->ball_height - vec3_dot(foot->ball, up);
}

float lb_foot_depth(const foot *foot, vec3 up) {
    return maxf(maxf(heel_depth(foot, up), ball_depth(foot, up)), foot->thickness);
}

vec3 lb_foot_pivot(const foot *foot, vec3 up) {
    return heel_depth(foot, up) > ball_depth(foot, up) + HEEL_MARGIN * foot->length ? foot->heel : foot->ball;
}

transform lb_foot_lift_heel(const foot *foot, transform ankle, vec3 hip, float reach, float most) {
    // From the ball, the hip's dot product with the rolled ankle is across + level * cos(roll) + lifted * sin(roll).
    vec3 ball = transform_point(ankle, foot->ball);
    vec3 to_hip = quat_unrotate(ankle.rotation, vec3_sub(hip, ball));
    vec3 to_ankle = vec3_scale(foot->ball, -1);
    float across = to_hip.x * to_ankle.x;
    float level = to_hip.y * to_ankle.y + to_hip.z * to_ankle.z;
    float lifted = to_hip.y * to_ankle.z - to_hip.z * to_ankle.y;
    float needed = (vec3_dot(to_hip, to_hip) + square(foot->length) - square(reach)) / 2 - across;
    float slack = arc_tangent(root(square(level) + square(lifted) - square(needed)), needed);
    float roll = minf(arc_tangent(lifted, level) - maxf(slack, USELESS_ROLL), most);
    if (roll <= 0)
        return ankle;
    quat rotation = quat_mul(ankle.rotation, quat_about(VEC3_RIGHT, -roll));
    return (transform){vec3_add(ball, quat_rotate(rotation, to_ankle)), rotation};
}

// On its instep, a foot keeps its toes straight.
static float toes_freedom(vec3 up) {
    return smoothstep(up.y, -0.2f, 0.1f);
}

float lb_foot_toes_depth(const foot *foot, vec3 up) {
    float sine = MOST_TOE_SINE * toes_freedom(up), droop = up.z * root(1 - square(sine)) - up.y * sine;
    return maxf(droop, 0) * (foot->ball.z - foot->toe.z) - vec3_dot(foot->ball, up);
}

quat lb_foot_bend_toes(const foot *foot, vec3 up, float height) {
    if (!foot->has_toes)
        return QUAT_IDENTITY;
    float room = maxf(height - ball_depth(foot, up), 0);
    float dip = clamp(up.z - room / (foot->ball.z - foot->toe.z + TINY), 0, MOST_TOE_SINE);
    dip *= toes_freedom(up);
    return quat_from_turn((vec3){dip * (1 + 0.3f * square(dip)), 0, 0}); // About the arc sine.
}
