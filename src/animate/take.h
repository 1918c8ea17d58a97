// A clip's feet and hips over its whole length, which is what the steps of retargeting work on.
#ifndef LIMBER_ANIMATE_TAKE_H
#define LIMBER_ANIMATE_TAKE_H

#include "animate/clip.h"
#include "animate/legs.h"

// On the stage, at the scale of the new avatar.
typedef struct moment {
    double time;
    float seconds; // Since the moment before.
    vec3 hips;
    sole source[SIDE_COUNT];     // The old avatar's feet.
    sole own[SIDE_COUNT];        // The new avatar's.
    foot_move moves[SIDE_COUNT]; // What plants them.
    vec3 root;
    float value, weight; // For lb_take_quantile.
} moment;

typedef struct take {
    moment *moments;
    size_t count;
    float leg; // Its length, which is the unit of every threshold.
    bool is_loop;
} take;

// How far a foot has moved at the point that it stands on, given the share of its weight that is on the front.
static inline vec3 sole_travel(sole from, sole to, float front_share) {
    return vec3_flat(vec3_lerp(vec3_sub(to.heel, from.heel), vec3_sub(to.front, from.front), front_share));
}

static inline float front_share_of(sole from, sole to, float leg) {
    return smoothstep((from.heel.y - from.front.y) + (to.heel.y - to.front.y), -0.02f * leg, 0.02f * leg);
}

// The `value` that this share of the moments' `weight` lies below. 0 if nothing has weight.
float lb_take_quantile(const take *take, float share);

// The height at which the feet stand, judged from the `own` ones.
float lb_take_find_floor(take *take);

// The velocity of the ground under the `own` feet: zero, unless the clip treads in place.
vec3 lb_take_find_belt(take *take);

// Sets the `moves`.
limber_status lb_take_plant_feet(take *take, vec3 belt, const limber_allocator *allocator, limber_error *error);

// Sets the `root`.
void lb_take_find_root(take *take);

clip_strides lb_take_find_strides(take *take);

#endif
