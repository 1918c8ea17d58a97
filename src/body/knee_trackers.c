// What a knee's tracker changes in a leg.
#include "body/feet.h"
#include "solve/pole.h"

void lb_knee_aim(const frame *frame, const leg_job *job, limber_side side, vec3 direction, vec3 *pole,
                 float *distance) {
    const tracker *knee = &frame->tracker[LIMBER_ROLE_LEFT_KNEE + side];
    if (knee->weight <= 0)
        return;
    vec3 off_line = vec3_reject(vec3_sub(knee->pose.position, job->hip), direction);
    vec3 tracked =
        lb_tracked_pole(job->leg, off_line, vec3_cross(quat_right(knee->pose.rotation), direction), direction);
    *pole = lb_pole_blend(*pole, tracked, direction, knee->weight);
    *distance = lb_tracked_distance(job->leg, off_line, *distance,
                                    knee->weight * frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight);
}

// Of a tracked knee and an inferred foot, it is the foot that gives way.
void lb_knee_lead(const limber_body *body, const frame *frame, leg_job *job, limber_side side) {
    const tracker *knee = &frame->tracker[LIMBER_ROLE_LEFT_KNEE + side];
    if (knee->weight <= 0)
        return;
    float inferred = 1 - body->state.tracker[LIMBER_ROLE_LEFT_FOOT + side - LIMBER_ROLE_HIPS].weight;
    if (inferred <= 0)
        return;
    vec3 way = vec3_lerp(job->pose.joint, vec3_sub(knee->pose.position, job->hip), knee->weight * inferred);
    job->pose = lb_knee_moved(job, vec3_scale(vec3_normalize(way), job->leg->upper), false);
}

// A shin hangs from a tracked knee, unless it must slope back to fit under it.
vec3 lb_knee_home(const limber_body *body, const frame *frame, limber_side side, vec3 home) {
    const tracker *knee = &frame->tracker[LIMBER_ROLE_LEFT_KNEE + side];
    if (knee->weight <= 0)
        return home;
    const struct figure_side *own = &body->figure.side[side];
    float height = knee->pose.position.y - frame->floor - own->foot.ankle.y;
    float slope = soft_root(square(own->leg.lower) - square(height), square(0.3f * own->leg.lower));
    vec3 way = vec3_normalize(
        vec3_add_scaled(vec3_flat(vec3_sub(home, knee->pose.position)), VEC3_BACK, 0.1f * own->leg.lower));
    return vec3_lerp(home, vec3_add_scaled(vec3_flat(knee->pose.position), way, slope), knee->weight);
}
