// A foot on the ground: it rocks back on its heel, or rolls forward over its ball.
#ifndef LIMBER_SOLVE_FOOT_H
#define LIMBER_SOLVE_FOOT_H

#include "rig/rest_body.h"

// Points are in the foot's ground frame: canonical axes, with the origin on the ground under the flat foot's ankle.
typedef struct foot {
    vec3 ankle, heel, toe;
    vec3 ball;     // The toes' joint. A foot with no such bone is stiff, and rolls over its tip.
    real length;   // From the ankle to the ball.
    real has_toes; // 1 or 0.
} foot;

// In the ground frame.
typedef struct foot_pose {
    transform ankle;
    quat toes; // Local.
} foot_pose;

// All of `to` at a share of 1, whatever `from` holds.
static inline foot_pose foot_pose_blend(foot_pose from, foot_pose to, real share) {
    foot_pose between = {transform_blend(from.ankle, to.ankle, share), quat_blend(from.toes, to.toes, share)};
    return pick_struct(share >= 1, to, between);
}

// A positive roll, in radians, lifts the heel and leaves the toes flat. A negative one lifts the toes.
EACH_WIDTH foot_pose lb_foot_roll(const foot *foot, real roll);

// About the nearest to `hip` that rolling can bring the ankle.
EACH_WIDTH real lb_foot_tiptoe_distance(const foot *foot, vec3 hip);

// The least roll that brings the ankle within `reach` of `hip`, or else the most that helps, up to `most`.
EACH_WIDTH real lb_foot_roll_to_reach(const foot *foot, vec3 hip, real reach, real most);

// How far the lowest point of the sole is below the ankle, for a foot with this rotation.
EACH_WIDTH real lb_foot_depth(const foot *foot, quat rotation);

#endif
