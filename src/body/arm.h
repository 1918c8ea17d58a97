// One arm in the making. The chest's space.
#ifndef LIMBER_BODY_ARM_H
#define LIMBER_BODY_ARM_H

#include "body/steps.h"

typedef struct arm_job {
    limber_side side;
    transform chest; // In body space.
    real lowest;     // The least height of the wrist and elbow, likewise.
    transform wrist;
    quat collar;
    vec3 shoulder, direction;
    real distance;
    real headroom; // Of the shoulder, above `lowest`.
    vec3 up;       // Known only where that is small.
} arm_job;

static inline transform from_chest(const arm_job *job, transform pose) {
    return (transform){quat_unrotate(job->chest.rotation, vec3_sub(pose.position, job->chest.position)),
                       quat_relative(job->chest.rotation, pose.rotation)};
}

// ---- For one body at a time ----

// A hand with no device of its own carries on from a tracked elbow.
void lb_arm_hang_from_elbow(const limber_body *body, const frame *frame, arm_job *job);

// Turns the collarbone to where a tracked upper arm must start, or better, to its own tracker.
void lb_arm_aim_collar(const limber_body *body, const frame *frame, arm_job *job);

// The pole of an elbow that may be tracked, which may also change the distance.
vec3 lb_arm_follow_elbow(const limber_body *body, const frame *frame, arm_job *job, vec3 inferred);

#endif
