// The analytic two-bone solver that arms and legs share.
#ifndef LIMBER_SOLVE_LIMB_H
#define LIMBER_SOLVE_LIMB_H

#include "rig/rest_body.h"

// Points in a limb's own frame are (along, out, across): toward its end, the way its joint folds, and their cross.
typedef struct limb {
    float upper, lower, length, per_length;
    float shortest;    // The distance between its ends when fully folded.
    float longest;     // The same when as straight as it goes.
    float rest_reach;  // The same as modelled.
    float splay;       // The joint's modelled place across the fold.
    float slope;       // The most that the joint moves for each metre that the end does.
    float straight_at; // The distance at which that slope brings the joint onto the line.
    float least_bend;  // Below zero for a limb that was modelled over-straightened.
    float kept_bend;   // A slight modelled bend, which the slope must pass through.
    float folds;       // 1, or -1 for the knee of a bird, which folds away from its pole.
    float sideways;    // A T-posed arm runs along this X and folds back. A leg has 0: it runs down and folds forward.
} limb;

typedef struct limb_pose {
    quat upper, lower; // In the space of the input.
    vec3 joint, end;   // From the limb's root.
} limb_pose;

// How far the joint stands off the line between the ends, when they are `distance` apart.
float lb_limb_bend(const limb *limb, float distance);

// The farthest apart that the ends can be with at least this bend.
float lb_limb_reach(const limb *limb, float bend);

// The direction of `reach`. Inside the folded limb's own reach that would whirl, so there it turns from what it `was`
// at a limited rate.
vec3 lb_limb_direction(const limb *limb, vec3 was, vec3 reach, float seconds);

// Reaches `distance` along `direction`, folding toward `pole`: unit vectors at right angles.
limb_pose lb_limb_solve(const limb *limb, vec3 direction, float distance, vec3 pole);

// The share of the hand's roll that the forearm takes, so that the wrist's mesh does not collapse.
quat lb_forearm_roll(quat forearm, quat hand);

// Turns a bone that lay along `from` to lie along `to`.
static inline quat bone_aim(quat rotation, vec3 from, vec3 to) {
    return quat_mul(quat_between(vec3_normalize(from), vec3_normalize(to)), rotation);
}

#endif
