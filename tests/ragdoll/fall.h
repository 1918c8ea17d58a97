// A ragdoll under test, with what it was last given and gave.
#ifndef LIMBER_TESTS_RAGDOLL_FALL_H
#define LIMBER_TESTS_RAGDOLL_FALL_H

#include "limber/ragdoll.h"
#include "support/skeleton.h"

enum { MOST_PARTS = 32 };

// It stands between the ragdoll and an engine, and so must not be copied.
typedef struct fall {
    const limber_rig *rig;
    limber_ragdoll *ragdoll;
    limber_prefs *prefs;
    limber_pose *pose; // The input's. It starts as the rest pose.
    limber_ragdoll_input input;
    limber_ragdoll_report report;
    limber_vec3 joint[LIMBER_BONE_COUNT]; // Of the ragdoll's pose as a host would draw it, in the world.

    limber_ragdoll_physics engine; // Without one, the parts stay wherever the test puts `places`.
    limber_ragdoll_part parts[MOST_PARTS];
    limber_transform places[MOST_PARTS];
    uint32_t count; // 0 while there are no bodies.
    int refuses;
} fall;

// `engine` may be NULL.
void fall_open(fall *fall, const limber_rig *rig, const limber_ragdoll_physics *engine);
void fall_close(fall *fall);
void fall_set(fall *fall, const char *name, float value);

// Turns a bone of the input's pose from its T-pose.
void fall_bend(fall *fall, limber_bone bone, limber_vec3 axis, float degrees);

// Lowers the arms and softens the elbows and knees.
void fall_stand_easy(fall *fall);
void fall_start(fall *fall);
void fall_update(fall *fall, float seconds);

// The index of the part that turns a bone.
uint32_t fall_part(const fall *fall, limber_bone bone);

// How far a part's joint has come apart, and how many degrees it is past its limits.
double fall_gap(const fall *fall, uint32_t part);
double fall_excess(const fall *fall, uint32_t part);

// How far two parts are inside each other.
double fall_overlap(const fall *fall, uint32_t a, uint32_t b);

// The farthest that a joint is drawn from where the input's pose has it.
double fall_distance_from_input(const fall *fall);

#endif
