// An avatar's measurements on the canonical humanoid: all that the solver knows of it. Metres, canonical axes.
//
// Two poses are described. In the T-pose (identity rotations) each arm segment lies exactly along X with the elbow's
// point toward +Z, and each leg segment exactly along -Y with the kneecap toward -Z. The spine, collarbones, head and
// feet keep the shape that they were modelled in. The standing pose is the T-pose with the legs as the avatar was
// modelled, if that is a way to stand, so that an avatar which is fed its own rest pose does not move.
// The hips joint is always in the pelvis, even if its node is a root on the floor.
// A bone that the avatar lacks cannot carry the joints below it, so leave its rotation at identity.
#ifndef LIMBER_RIG_REST_BODY_H
#define LIMBER_RIG_REST_BODY_H

#include "rig/pose.h"

// An arm or leg. `bend` and `splay` say how far its middle joint was modelled off the line between its ends. They
// are 0 for a leg that was not modelled standing.
typedef struct limb_shape {
    float upper, lower; // Lengths, above 0.
    float bend;         // The way that the joint folds: an elbow back, a knee forward. Negative if over-straightened.
    float splay;        // Across that: an elbow up, a knee toward +X.
} limb_shape;

// A digitigrade's ankle is its hock, high above the floor, and its sole is only the paw: the heel is ahead of the hock.
typedef struct foot_shape {
    vec3 ankle;           // Its place in the standing pose.
    vec3 heel, ball, toe; // Points of the sole, from the ankle. The ball is under the toes' joint, if there is one.
} foot_shape;

typedef struct rest_body {
    bool has[LIMBER_BONE_COUNT];
    vec3 offset[LIMBER_BONE_COUNT]; // From the canonical parent, in the T-pose. Zero for the hips and unmapped bones.
    vec3 hips;                      // Standing, with the floor at y = 0 and the ankles centred on x = z = 0.
    vec3 eye;                       // Between the eyes, from the head joint.
    float eye_height;               // Standing.
    float arm_span;                 // Wrist to wrist in the T-pose.
    limb_shape arm[SIDE_COUNT], leg[SIDE_COUNT];
    foot_shape foot[SIDE_COUNT];
    limber_girth girth;
    bool spreads_roll[SIDE_COUNT]; // Twist nodes take the hand's roll, so the forearm itself need take none.
    // How each finger bone lies in the T-pose, in the axes of OpenXR's joints: -Z toward the tip, +Y out of the nail.
    quat finger[SIDE_COUNT][FINGER_BONE_COUNT];
} rest_body;

const rest_body *lb_rig_rest_body(const limber_rig *rig);
const limber_pose *lb_rig_rest_pose(const limber_rig *rig);

// limber_rig_write_locals, unchecked. Without `has_details`, the eyes, jaw and fingers must be as in the rest pose.
void lb_rig_write_locals(const limber_rig *rig, const limber_pose *pose, bool has_details, transform *locals);

// The same, over `locals` that hold another pose of the rig, whose details are this one's unless it `has_details`.
void lb_rig_write_moving(const limber_rig *rig, const limber_pose *pose, bool has_details, transform *locals);

#endif
