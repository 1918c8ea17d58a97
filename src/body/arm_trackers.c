// What an elbow's or a shoulder's tracker changes in an arm.
#include "body/arm.h"
#include "solve/pole.h"
#include "solve/shoulder.h"

#define UPPER_ARM_SAY 0.8f // In where the shoulder is. The user's upper arm may not be as long as the avatar's.

static bool is_on_upper_arm(const limber_body *body, limber_side side) {
    return body->binding.mount[LIMBER_ROLE_LEFT_ELBOW + side].bone == limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side);
}

void lb_arm_hang_from_elbow(const limber_body *body, const frame *frame, arm_job *job) {
    const tracker *tracked = &frame->tracker[LIMBER_ROLE_LEFT_ELBOW + job->side];
    const presence *hand = &body->state.hand[job->side].presence;
    if (tracked->weight <= 0 || hand->returned >= 1 || body->prefs.freeze)
        return;
    float lost = ease(hand->lost_for - body->prefs.hold_seconds, 0, body->prefs.fade_seconds);
    transform elbow = from_chest(job, tracked->pose);
    float bend = is_on_upper_arm(body, job->side) ? 25 * DEGREES * side_sign(job->side) : 0;
    quat forearm = quat_mul(elbow.rotation, quat_about(VEC3_UP, bend));
    vec3 wrist = vec3_add_scaled(elbow.position, quat_right(forearm),
                                 side_sign(job->side) * body->figure.side[job->side].arm.lower);
    job->wrist =
        transform_blend(job->wrist, (transform){wrist, forearm}, tracked->weight * lost * ease(hand->returned, 1, 0));
}

void lb_arm_aim_collar(const limber_body *body, const frame *frame, arm_job *job) {
    const struct figure_side *own = &body->figure.side[job->side];
    float strength = body->prefs.shoulder_strength * own->has_collar;
    const tracker *elbow = &frame->tracker[LIMBER_ROLE_LEFT_ELBOW + job->side];
    if (strength > 0 && elbow->weight > 0 && is_on_upper_arm(body, job->side)) {
        vec3 start =
            transform_point(from_chest(job, elbow->pose), (vec3){-side_sign(job->side) * own->arm.upper, 0, 0});
        quat aimed = lb_shoulder_aim(&own->arm, own->collar, vec3_sub(start, shoulder_on_chest(own)));
        job->collar = quat_blend(job->collar, aimed, elbow->weight * lesser(strength, 1) * UPPER_ARM_SAY);
    }
    const tracker *shoulder = &frame->tracker[LIMBER_ROLE_LEFT_SHOULDER + job->side];
    if (shoulder->weight * own->has_collar > 0) {
        vec3 shift = vec3_sub(from_chest(job, shoulder->pose).position, shoulder_on_chest(own));
        job->collar = quat_blend(job->collar, lb_shoulder_aim(&own->arm, own->collar, shift), shoulder->weight);
    }
}

vec3 lb_arm_follow_elbow(const limber_body *body, const frame *frame, arm_job *job, vec3 inferred) {
    const tracker *tracked = &frame->tracker[LIMBER_ROLE_LEFT_ELBOW + job->side];
    if (tracked->weight <= 0)
        return inferred;
    const limb *arm = &body->figure.side[job->side].arm;
    transform elbow = from_chest(job, tracked->pose);
    vec3 off_line = vec3_reject(vec3_sub(elbow.position, job->shoulder), job->direction);
    // A forearm also rolls with its hand, so its tracker cannot say which way a straight arm would fold.
    vec3 straight = is_on_upper_arm(body, job->side) ? quat_back(elbow.rotation) : inferred;
    job->distance = lb_tracked_distance(arm, off_line, job->distance, tracked->weight);
    return lb_pole_blend(inferred, lb_tracked_pole(arm, off_line, straight, job->direction), job->direction,
                         tracked->weight);
}
