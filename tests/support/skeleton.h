// Skeletons for tests: one body expressed in many ways, and forward kinematics apart from the library's.
#ifndef LIMBER_TESTS_SKELETON_H
#define LIMBER_TESTS_SKELETON_H

#include "support/check.h"

enum { MOST_JOINTS = 200 };

// Joints are kept in the skeleton's space, so changing one's axes, scale or parent moves nothing.
typedef struct skeleton_joint {
    char name[48];
    int32_t parent;
    limber_vec3 position;
    limber_quat axes;
    float scale;
} skeleton_joint;

// Plain data, which may be copied. Functions take joints by name, and fail the test if there is no such joint.
typedef struct skeleton {
    skeleton_joint joints[MOST_JOINTS];
    int32_t count;
} skeleton;

// The mannequin, with VRM 1.0 names, in a T-pose facing +Z: its left is +X.
skeleton skeleton_mannequin(void);

// The mannequin, with legs that are so many times as long.
skeleton skeleton_with_legs(float length);

skeleton_joint *skeleton_find(skeleton *body, const char *name);

// ---- Other bodies ----

// The mannequin on a dog's legs: knees forward, and hocks 0.3 m up and behind the paws.
skeleton skeleton_digitigrade(void);

// `parent` may be NULL.
void skeleton_add(skeleton *body, const char *name, const char *parent, limber_vec3 position);

// Its children pass to its parent.
void skeleton_remove(skeleton *body, const char *name);

// Moves one joint alone, such as a knee off the line of its leg.
void skeleton_nudge(skeleton *body, const char *name, limber_vec3 by);

// Turns a joint and all below it, about an axis of the skeleton's space.
void skeleton_turn(skeleton *body, const char *name, limber_vec3 axis, float degrees);

// Makes the mannequin's T-pose an A-pose.
void skeleton_lower_arms(skeleton *body, float degrees);

// Turns and scales everything about the origin.
void skeleton_transform(skeleton *body, limber_quat rotation, float factor);

// ---- The same body, expressed otherwise ----

void skeleton_rename(skeleton *body, const char *name, const char *new_name);
void skeleton_reparent(skeleton *body, const char *name, const char *parent);
void skeleton_roll_axes(skeleton *body, dice *dice);

// Puts a node halfway between a joint and its parent.
void skeleton_insert(skeleton *body, const char *name, const char *child);

// Puts a node with random axes in the mannequin's spine and in each segment of each limb.
void skeleton_insert_helpers(skeleton *body, dice *dice);

// Puts a node named "root" above everything, with this rotation and scale.
void skeleton_insert_root(skeleton *body, limber_quat rotation, float scale);

// ---- Rigs ----

// The nodes borrow the skeleton's names.
void skeleton_nodes(const skeleton *body, limber_node nodes[MOST_JOINTS]);

// Fails the test if the skeleton is refused. `options` may be NULL.
limber_rig *skeleton_rig(const skeleton *body, const limber_rig_options *options);

// Where a host that is given the pose's local transforms would draw each bone, in metres. Zero for unmapped bones.
// If the hips' node is outside the pelvis, this gives the joint that it carries there.
void place_joints(const limber_rig *rig, const limber_pose *pose, limber_vec3 joints[LIMBER_BONE_COUNT]);

#endif
