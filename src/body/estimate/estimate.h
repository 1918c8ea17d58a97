// The second stage of a frame: from what is known of a body to where the rest of it probably is.
//
// There are two estimators with one output. The motion prior is a network that was fitted on motion capture. The plain
// rules serve wherever it is not wanted, or not sure. Neither corrects the other: their targets are only blended.
// The gait then adds the steps that neither has seen.
#ifndef LIMBER_BODY_ESTIMATE_ESTIMATE_H
#define LIMBER_BODY_ESTIMATE_ESTIMATE_H

#include "body/estimate/gait.h"
#include "body/estimate/plain.h"
#include "body/estimate/prior.h"
#include "body/lanes.h"

typedef struct blend_memory {
    bool is_blending;
    quat turn;        // Of the hips, from the plain rules'.
    quat whole;       // The same for the prior's hips.
    bool is_behind;   // The first has yet to catch up, and the trust waits for it.
    bool has_posture; // It was the prior's.
} blend_memory;

// It all outlasts a change of avatar.
typedef struct estimate_memory {
    plain_memory plain;
    prior_memory prior;
    blend_memory blend;
    gait_memory gait;
    float trust; // In the prior, 0 to 1.
} estimate_memory;

typedef struct estimate_job {
    const observation *seen;
    const figure *figure;
    const preferences *prefs;
    estimate_memory *memory;
    targets *targets;

    // The stage's own.
    bool wants_prior, runs_prior; // It runs on while it fades out.
    plain_frame plain;
    prior_frame prior;
} estimate_job;

// `count` is at most MOST_LANES.
void lb_estimate(estimate_job *jobs, size_t count);

// Advances only the heading, for a frame that is not to be solved, and returns it.
float lb_estimate_yaw(const observation *seen, const figure *figure, const preferences *prefs, estimate_memory *memory);

#endif
