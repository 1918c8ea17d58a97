// A clip's feet and hips over its whole length, which is what the steps of retargeting work on.
#ifndef LIMBER_ANIMATE_FOOT_TRACK_H
#define LIMBER_ANIMATE_FOOT_TRACK_H

#include "animate/clip.h"
#include "animate/legs.h"

// One key's feet, in canonical space and at the scale of the new avatar.
typedef struct foot_sample {
    double time;
    float seconds; // Since the sample before.
    vec3 hips;
    sole source[SIDE_COUNT];     // The old avatar's feet.
    sole own[SIDE_COUNT];        // The new avatar's.
    foot_move moves[SIDE_COUNT]; // What plants them.
    vec3 root;
    float value, weight; // For lb_foot_track_quantile.
} foot_sample;

typedef struct foot_track {
    foot_sample *samples;
    size_t count;
    float leg; // The leg's length in metres, which is the unit of every threshold.
    bool is_loop;
} foot_track;

// How far a foot has moved at the point that it stands on, given the share of its weight that is on the front.
static inline vec3 sole_travel(sole from, sole to, float front_share) {
    return vec3_flat(vec3_lerp(vec3_sub(to.heel, from.heel), vec3_sub(to.front, from.front), front_share));
}

static inline float front_share_of(sole from, sole to, float leg) {
    return smoothstep((from.heel.y - from.front.y) + (to.heel.y - to.front.y), -0.02f * leg, 0.02f * leg);
}

// The `value` that this share of the samples' `weight` lies below. 0 if nothing has weight.
float lb_foot_track_quantile(const foot_track *foot_track, float share);

// The height at which the feet stand, judged from the `own` ones.
float lb_foot_track_find_floor(foot_track *foot_track);

// The velocity of the ground under the `own` feet: zero, unless the clip treads in place.
vec3 lb_foot_track_find_ground_velocity(foot_track *foot_track);

// Sets each sample's `moves`, which keep a foot that is down from sliding.
limber_status lb_foot_track_plant_feet(foot_track *foot_track, vec3 ground_velocity, const limber_allocator *allocator,
                                       limber_error *error);

// Sets each sample's `root`: the hips' travel over the floor, without their sway.
void lb_foot_track_find_root(foot_track *foot_track);

// Fits a sine wave to one foot's lead over the other. A clip that does not walk or run has a count of 0.
clip_strides lb_foot_track_find_strides(foot_track *foot_track);

#endif
