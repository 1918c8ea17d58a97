// The gait: it walks a body whose steps the devices do not show. That is any body that the stick carries, and one that
// the plain rules estimate.
//
// A clock runs through the fitted cycle in time with the body's velocity, and the cycle is laid over the estimate of a
// body that stands. The foot lock takes up whatever the velocity misjudges, and takes the odd step of a body that is
// not walking. Room space.
#ifndef LIMBER_BODY_ESTIMATE_GAIT_H
#define LIMBER_BODY_ESTIMATE_GAIT_H

#include "base/prefs/body.h"
#include "base/smooth.h"
#include "body/estimate/gait_cycle.h"
#include "body/figure.h"
#include "body/observation.h"
#include "body/targets.h"

typedef struct gait_memory {
    bool is_running; // If not, the rest means nothing.
    bool is_walking;
    bool is_backward;           // The legs face against the course.
    float phase;                // Of the left foot's cycle, 0 to 1 from its landing.
    float striding, flying;     // 0 to 1.
    vec3 balance, balance_lead; // The point that the body balances on.
    smoothed_vec3 velocity, slow_velocity;
    float climb_lead; // Of the play space's height over the host's ground, over its smoothed self.
    smoothed turn;    // Of the legs from the hips, toward the course.
} gait_memory;

// `unseen` is 1 if the targets have none of the user's own steps, as under the plain rules, and 0 if they have all.
void lb_gait_walk(const observation *seen, const figure *figure, const preferences *prefs, float unseen,
                  gait_memory *memory, targets *targets);

// ---- Its steps ----

typedef struct gait_frame {
    const observation *seen;
    const figure *figure;
    float carried;      // 1 if the stick or the keys move the body, and 0 if the user does.
    vec3 velocity;      // Over the ground.
    vec3 velocity_lead; // The velocity less its recent average, which is in proportion to the acceleration.
    vec3 balance;       // The floor under the body's weight.
    float crouch;       // Of the pelvis, below its standing height.
    float slope;        // Of the course: rise over run.
    float hips_yaw, turn;
    quat facing; // Of the legs.
    gait_cycle cycle;
} gait_frame;

// Seconds since this foot last landed.
static inline float time_in_cycle(const gait_cycle *cycle, float phase, limber_side side) {
    float own = phase + (side == LIMBER_LEFT ? 0 : 0.5f);
    return (own < 1 ? own : own - 1) * (cycle->stance + cycle->swing);
}

static inline vec3 standing_place(const gait_frame *frame, limber_side side) {
    return vec3_add(frame->balance, quat_rotate(frame->facing, frame->figure->side[side].rest_foot));
}

// Sets the frame's balance and crouch.
void lb_gait_balance(const targets *targets, gait_frame *frame);

void lb_gait_pose(gait_frame *frame, const preferences *prefs, const gait_memory *memory, targets *targets);

#endif
