// Where the rest of the body probably is: the output of estimate/, and what solve/ aims for wherever nothing is known.
// Room space, in the avatar's metres (observation.h).
#ifndef LIMBER_BODY_TARGETS_H
#define LIMBER_BODY_TARGETS_H

#include "limber/body.h"
#include "solve/spine.h"

typedef struct arm_target {
    vec3 collar; // How far the collarbone moves the shoulder from its resting place.
    vec3 elbow;  // The pole vector: the way that the elbow points. Only its part across the arm counts.
    vec3 wrist;  // From the shoulder, for a hand that has no device.
} arm_target;

typedef struct leg_target {
    vec3 place;       // The floor under the ankle. Its y is 0.
    quat rotation;    // Of the foot, were the ground level.
    float clearance;  // Of the foot's lowest point above its ground, while it is not in contact.
    float contact;    // The chance that the foot is at rest on the ground.
    vec3 landing;     // From `place` to where a foot in the air will come down.
    vec3 knee_hinge;  // The knee's axis, toward the body's right.
    float least_bend; // How far the knee stands off the leg's line, even if the heel must lift for it.
    float doubt;      // 1 for a guess that may change abruptly, as a network's can, and 0 for one that is smooth.
} leg_target;

typedef struct targets {
    spine_goal torso;
    arm_target arm[SIDE_COUNT];
    leg_target leg[SIDE_COUNT];
    limber_posture posture;
    float doubt;   // Of the torso, as a leg's.
    float on_feet; // 1 standing or crouching, and 0 kneeling, sitting or lying.
    float yaw;     // The heading that the rule of "body.yaw.threshold" gives the body.
    vec3 velocity; // Of the user's head over the ground, with the stick's travel.
} targets;

#endif
