// Animated legs: where their soles are, and the two-bone IK that moves a foot with the least change to the clip.
#ifndef LIMBER_ANIMATE_LEGS_H
#define LIMBER_ANIMATE_LEGS_H

#include "rig/lower_body.h"

#define ANKLE_SHARE 0.085f // A person's ankles are this far up from the floor to their hip joints.

// The two points that a foot stands on. The front one is the ball, or the tip of a foot with no toes' joint.
typedef struct sole {
    vec3 heel, front;
} sole;

// What is asked of one foot.
typedef struct foot_move {
    vec3 shift;  // Of the ankle.
    quat tilt;   // About the ankle, in the pose's space.
    float share; // From 0, a foot that rides with the hips, to 1.
} foot_move;

static inline float ankle_height(const rest_body *body) {
    return (body->foot[LIMBER_LEFT].ankle.y + body->foot[LIMBER_RIGHT].ankle.y) / 2;
}

// How much higher the ankles of digitigrade legs stand than a person's would. That part of the foot swings as leg.
static inline float hock_rise(const rest_body *body) {
    float hip_height = body->hips.y + crotch_offset(body, QUAT_IDENTITY).y;
    return is_digitigrade(body) ? maxf(ankle_height(body) - ANKLE_SHARE * hip_height, 0) : 0;
}

// The mean of both, from the hip joint to the ankle. Digitigrade legs are measured as they stand.
static inline float leg_length(const rest_body *body) {
    if (is_digitigrade(body))
        return hock_rise(body) - (standing_leg(body, LIMBER_LEFT).y + standing_leg(body, LIMBER_RIGHT).y) / 2;
    return (body->leg[0].upper + body->leg[0].lower + body->leg[1].upper + body->leg[1].lower) / 2;
}

static inline float sole_height(sole foot) {
    return minf(foot.heel.y, foot.front.y);
}

transform lb_legs_locate_ankle(const rest_body *body, const limber_pose *pose, limber_side side);
sole lb_legs_locate_sole(const rest_body *body, const limber_pose *pose, limber_side side);

// The same for a body whose motion is to be copied, in canonical space. Capture has toes that bend even where its
// skeleton has no joint for them, so such a foot's tip is never taken to be under both the floor and the ball.
sole lb_legs_locate_source_sole(const rest_body *body, const limber_pose *pose, limber_side side);

// Gives the legs of `to` the swing and the flexion that those of `from` have, each body counting from its own way to
// stand: a leg that is drawn up to half its standing reach is so on both. The feet turn as they do in `from`.
void lb_legs_copy_flexion(const rest_body *from_body, const limber_pose *from_rest, const limber_pose *from,
                          const rest_body *body, const limber_pose *rest, limber_pose *to);

// `lift`, or less if hips that rose so far would leave a moved foot out of reach.
float lb_legs_limit_lift(const rest_body *body, const limber_pose *pose, const foot_move moves[SIDE_COUNT], float lift);

// Raises the hips and bends the legs to the moved feet. Knees keep the plane that the clip gave them, and asking for
// nothing changes nothing.
void lb_legs_move_feet(const rest_body *body, limber_pose *pose, const foot_move moves[SIDE_COUNT], float lift);

#endif
