// The foot planner's shared parts. A planted foot stays exactly where it is until it is too far from home, and then
// swings to where the body will need it. Lengths are an adult's, scaled by the legs, so short legs take short steps.
//
// rhythm.c finds the timing, lift.c decides when a foot steps, landing.c where to, and gait.c moves it there.
#ifndef LIMBER_BODY_GAIT_H
#define LIMBER_BODY_GAIT_H

#include "body/steps.h"

#define SHORTEST_SWING 0.14f // Seconds.

// The places on the ground that a leg can reach make a disc.
typedef struct tether {
    vec3 centre;
    real radius;
    real seconds; // Until the body's travel takes the disc off the foot.
} tether;

// The timing that the body's speed calls for, and what else both feet share. Room space.
typedef struct rhythm {
    vec3 velocity;
    vec3 across; // The hips' right, flattened: short when the body lies on its side.
    real hips_yaw;
    real travel; // 0 standing, 1 travelling.
    real run;    // 0 walking, 1 running.
    real stance_time, swing_time;
    mask flying;
    tether tether[SIDE_COUNT];
} rhythm;

EACH_WIDTH rhythm lb_rhythm_find(limber_body *body, const frame *frame);

// `duration`, or less if the other foot would be pulled off the ground by then, but never too short to be thrown in.
EACH_WIDTH real lb_swing_duration(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                                  real duration);

// Where a foot should come down, `seconds` from now.
EACH_WIDTH footing lb_landing_plan(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                                   real seconds);

// How far a place must move along `outward` to be on its own side of the other foot.
EACH_WIDTH vec3 lb_sidestep(vec3 place, vec3 other, vec3 outward, real stride);

// Starts the swing of each foot that needs and may have one.
EACH_WIDTH void lb_lift_feet(limber_body *body, const frame *frame, const rhythm *rhythm);

static inline mask is_swinging(const step_state *step) {
    return step->phase < 1;
}

static inline real seconds_to_landing(const step_state *step) {
    return (1 - step->phase) * step->duration;
}

// The ground's height under a foot. Up a stair it rises early, and down one it falls late, to clear the edge.
static inline real step_height(const step_state *step) {
    real climb = step->to.place.y - step->from.place.y;
    return step->to.place.y - climb * pick(climb > 0, ease(step->phase, 0.6f, 0), ease(step->phase, 1, 0.4f));
}

#endif
