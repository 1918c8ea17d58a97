// The foot planner's shared parts. A planted foot stays exactly where it is until it is too far from home, and then
// swings to where the body will need it. Lengths are an adult's, scaled by the legs, so short legs take short steps.
//
// rhythm.c finds the timing, lift.c decides when a foot steps, landing.c where to, and gait.c moves it there.
#ifndef LIMBER_BODY_GAIT_H
#define LIMBER_BODY_GAIT_H

#include "body/body.h"

#define SHORTEST_SWING 0.14f // Seconds.

// The places on the ground that a leg can reach make a disc.
typedef struct tether {
    vec3 centre;
    float radius;
    float seconds; // Until the body's travel takes the disc off the foot.
} tether;

// The timing that the body's speed calls for, and what else both feet share. Room space.
typedef struct rhythm {
    vec3 velocity;
    vec3 across; // The hips' right, flattened: short when the body lies on its side.
    float hips_yaw;
    float travel; // 0 standing, 1 travelling.
    float run;    // 0 walking, 1 running.
    float stance_time, swing_time;
    bool flying;
    tether tether[SIDE_COUNT];
} rhythm;

rhythm lb_rhythm_find(limber_body *body, const frame *frame);

// `duration`, or less if the other foot would be pulled off the ground by then, but never too short to be thrown in.
float lb_swing_duration(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                        float duration);

// Where a foot should come down, `seconds` from now.
footing lb_landing_plan(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                        float seconds);

// How far a place must move along `outward` to be on its own side of the other foot.
vec3 lb_sidestep(vec3 place, vec3 other, vec3 outward, float stride);

// Starts the swing of each foot that needs and may have one.
void lb_lift_feet(limber_body *body, const frame *frame, const rhythm *rhythm);

static inline bool is_swinging(const step_state *step) {
    return step->phase < 1;
}

static inline float seconds_to_landing(const step_state *step) {
    return (1 - step->phase) * step->duration;
}

// The ground's height under a foot. Up a stair it rises early, and down one it falls late, to clear the edge.
static inline float step_height(const step_state *step) {
    float climb = step->to.place.y - step->from.place.y;
    return step->to.place.y - climb * (climb > 0 ? ease(step->phase, 0.6f, 0) : ease(step->phase, 1, 0.4f));
}

#endif
