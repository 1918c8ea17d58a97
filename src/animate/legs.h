// Animated legs: where their soles are, and moving them by as little as will do.
#ifndef LIMBER_ANIMATE_LEGS_H
#define LIMBER_ANIMATE_LEGS_H

#include "rig/rest_body.h"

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

// The mean of both, from the hip joint to the ankle.
static inline float leg_length(const rest_body *body) {
    return (body->leg[0].upper + body->leg[0].lower + body->leg[1].upper + body->leg[1].lower) / 2;
}

static inline float sole_height(sole foot) {
    return lesser(foot.heel.y, foot.front.y);
}

// From the hips to between the thighs' joints.
static inline vec3 crotch_offset(const rest_body *body, quat hips) {
    vec3 middle = vec3_middle(body->offset[LIMBER_BONE_LEFT_UPPER_LEG], body->offset[LIMBER_BONE_RIGHT_UPPER_LEG]);
    return quat_rotate(hips, middle);
}

transform lb_legs_locate_ankle(const rest_body *body, const limber_pose *pose, limber_side side);
sole lb_legs_locate_sole(const rest_body *body, const limber_pose *pose, limber_side side);

// `lift`, or less if hips that rose so far would leave a moved foot out of reach.
float lb_legs_limit_lift(const rest_body *body, const limber_pose *pose, const foot_move moves[SIDE_COUNT], float lift);

// Raises the hips and bends the legs to the moved feet. Knees keep the plane that the clip gave them, and asking for
// nothing changes nothing.
void lb_legs_move_feet(const rest_body *body, limber_pose *pose, const foot_move moves[SIDE_COUNT], float lift);

#endif
