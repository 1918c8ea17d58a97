#include "solve/foot.h"

#define USELESS_ROLL_COSINE 0.9659f // The last 15 degrees to pointing at the hip gain little, and would be a snap.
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
    float squared = square(level) + square(lifted);
    if (lifted <= 0)
        return ankle;
    // The roll is the angle of (level, lifted), less that of (needed, spare). As complex numbers, that is a quotient.
    needed = clamp(needed, -sqrtf(squared), USELESS_ROLL_COSINE * sqrtf(squared));
    float spare = root(squared - square(needed));
    float cos = level * needed + lifted * spare, sin = lifted * needed - level * spare;
    if (sin <= 0 || most <= 0)
        return ankle;
    quat roll = quat_normalize((quat){-sin, 0, 0, squared + cos});
    float most_sine = sine_near_zero(most / 2);
    quat rotation =
        quat_mul(ankle.rotation, -roll.x <= most_sine ? roll : (quat){-most_sine, 0, 0, root(1 - square(most_sine))});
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
    float room = maxf(height - ball_depth(foot, up), 0), length = foot->ball.z - foot->toe.z;
    if (!foot->has_toes || up.z * length <= room)
        return QUAT_IDENTITY;
    float dip = clamp(up.z - room / length, 0, MOST_TOE_SINE) * toes_freedom(up);
    return quat_from_turn((vec3){dip * (1 + 0.3f * square(dip)), 0, 0}); // About the arc sine.
}
