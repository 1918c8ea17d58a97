// A body driven by a made-up player, with its joints placed by the tests' own forward kinematics.
#ifndef LIMBER_TESTS_BODY_SCENE_H
#define LIMBER_TESTS_BODY_SCENE_H

#include "rig/rest_body.h"
#include "support/skeleton.h"

enum { HEADSET, LEFT_WRIST, RIGHT_WRIST, WORN_COUNT };

// What the player does: the headset, and each wrist with the rotation of its canonical hand bone.
typedef struct worn {
    transform at[WORN_COUNT];
} worn;

// The values of "body.hints".
typedef enum estimator { PLAIN_RULES, MOTION_PRIOR, ESTIMATOR_COUNT } estimator;

typedef struct scene {
    limber_rig *rig;
    limber_prefs *prefs;
    limber_body *body;
    double time, rate; // Seconds, and frames a second.
    bool lost[WORN_COUNT];
    const limber_ground *ground; // For the next frame.
    limber_input more;           // Likewise: its play space, travel, fingers and desktop.
    limber_controls controls;    // See scene_control.
    worn worn;                   // As last given.

    // After each frame.
    limber_body_report report;
    vec3 joint[LIMBER_BONE_COUNT];
    quat world[LIMBER_BONE_COUNT];   // Canonical.
    vec3 step[LIMBER_BONE_COUNT];    // In the last frame.
    double moved[LIMBER_BONE_COUNT]; // In the last frame.

    // Over all frames. A test may clear them.
    int frames, steps[SIDE_COUNT];
    double fastest;  // The most that any body joint moved in a frame.
    double sharpest; // The most that any body joint's step changed from one frame to the next.
    double lowest;   // The least height of any body joint.
} scene;

// At 90 Hz, unscaled, with wrist poses. A NULL skeleton is the mannequin.
scene scene_open(const skeleton *skeleton);
scene scene_open_with(const skeleton *skeleton, estimator estimator);
void scene_close(scene *scene);
void scene_set(scene *scene, const char *name, float value);
void scene_restart(scene *scene);

// Gives the body the scene's `controls`.
void scene_control(scene *scene);

void scene_frame(scene *scene, worn worn);

// A late update, this long after the last frame.
void scene_late(scene *scene, worn worn, double seconds);

// Looks at the body again, after a test has changed it by other means.
void scene_observe(scene *scene);

void scene_hold(scene *scene, worn worn, double seconds);

// Eases from what was last worn.
void scene_glide(scene *scene, worn to, double seconds);

// The devices of a known pose, as the tests place its joints.
worn scene_wear(const scene *scene, const limber_pose *pose);
limber_pose scene_rest_pose(const scene *scene);

// At the origin, facing -Z, arms hanging.
worn scene_standing(const scene *scene);

// Restless motion of the head and hands about the standing pose, which is the same for the same seed and time.
worn scene_dancing(const scene *scene, uint64_t seed, double time);

// A walk or run along `velocity`, facing -Z, with a bob and swinging arms. `place` is how far it has come.
worn scene_walking(const scene *scene, vec3 place, vec3 velocity, double time);

// Turns about the vertical through the origin, then shifts.
worn worn_moved(worn from, vec3 shift, float degrees);
worn worn_mirrored(worn from);

quat turned(vec3 axis, float degrees);
double heading_degrees(quat rotation);
double farthest_apart(const scene *a, const scene *b, limber_bone first, limber_bone last);

bool is_same_pose(const limber_pose *a, const limber_pose *b);

limber_role_report scene_role(const scene *scene, limber_role role);

// Where the middle joint of the limb that starts at `root` is from the line between its ends.
vec3 scene_bend(const scene *scene, limber_bone root);

#endif
