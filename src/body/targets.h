// Where the rest of the body probably is: the output of estimate/, and what solve/ aims for wherever nothing is known.
// Room space, in the avatar's metres (observation.h).
#ifndef LIMBER_BODY_TARGETS_H
#define LIMBER_BODY_TARGETS_H

#include "body/figure.h"
#include "body/observation.h"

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
    float noisiness;  // 1 for a guess that may change abruptly, as a network's can, and 0 for one that is smooth.
} leg_target;

typedef struct targets {
    spine_goal torso;
    arm_target arm[SIDE_COUNT];
    leg_target leg[SIDE_COUNT];
    limber_posture posture;
    float noisiness; // The same for the torso.
    float on_feet;   // 1 standing or crouching, and 0 kneeling, sitting or lying.
    float striding;  // 1 while the gait has the legs, and 0 while it has not.
    float yaw;       // The heading that the rule of "body.yaw.threshold" gives the body.
    quat facing;     // The same, as a rotation.
    vec3 velocity;   // Of the user's head over the ground, with the stick's travel.
} targets;

// The hips that the legs are laid from: their tracker's, or else those that the torso hangs from the head. `nod` is
// given the figure's nod_of, which they include. It needs the targets' torso, facing and on_feet.
transform lb_hang_hips(const observation *seen, const figure *figure, const targets *targets, vec3 *nod);

void lb_blend_leg(leg_target *leg, const leg_target *to, float share);

// The head joint's height above the floor, as a share of standing.
static inline float head_height(const observation *seen, const figure *figure) {
    return (seen->joint[LIMBER_ROLE_HEAD].pose.position.y - seen->floor) / figure->head.y;
}

// A user who travels over the host's ground may be on stairs, where their head's height above it says little.
static inline bool may_be_on_stairs(const observation *seen, const figure *figure, vec3 velocity) {
    const float slowest = 0.3f, lowest = 0.6f; // An adult's metres a second, and a share of the head's standing height.
    return seen->has_ground && vec3_length(velocity) > slowest * figure->size && head_height(seen, figure) > lowest;
}

// The floor under a body's weight, whose head is over the origin. It is zero for one that stands at rest with its feet
// about the origin.
static inline vec3 balance_point(const figure *figure, quat facing, vec3 pelvis, vec3 nod) {
    const float head_weight = 0.35f; // The weight is this far from the pelvis toward the head.
    vec3 at_rest = quat_rotate(facing, vec3_lerp(figure->pelvis, figure->head, head_weight));
    return vec3_flat(vec3_sub(vec3_add_scaled(nod, pelvis, 1 - head_weight), at_rest));
}

#endif
