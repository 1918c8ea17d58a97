// What is known of a body in one frame: the output of observe/, and the input of estimate/ and solve/.
//
// All is in room space, in the avatar's metres. Room space has the axes of the play space, less any motion of it that
// is not the body's (track/space.h). Its origin slides along y = 0 to stay under the head joint, so that nothing
// depends on where in the world the user stands.
#ifndef LIMBER_BODY_OBSERVATION_H
#define LIMBER_BODY_OBSERVATION_H

#include "limber/body.h"
#include "solve/spine.h"

// A first frame is taken to come this many seconds after the last, so that all that is smoothed starts settled.
#define LONG_AGO 1e6f

// The joint that a role names, with its bone's canonical rotation. The head's is the head joint, and not the eyes.
typedef struct observed_joint {
    transform pose; // Valid while the weight is above 0.
    float weight;   // Against the estimate: 1 for a device, fading to 0 once it is lost. The head's is always 1.
    bool is_live;   // The pose is of this frame, and not one that is being held.
} observed_joint;

// A foot as the host's walk or its seat has it.
typedef struct imposed_foot {
    transform ankle; // Valid while the weight is above 0.
    quat toes;       // Local.
    float weight;
} imposed_foot;

// The host's animation above the hips.
typedef struct base_torso {
    float spine_weight, head_weight; // Limber's share. The rest is valid if either is below 1.
    transform waist;                 // The first spine bone.
    quat local[SPINE_BONE_COUNT];
} base_torso;

// A weight of 0 gives the base pose's rotation bit for bit.
static inline quat over_base(quat base, quat own, float weight) {
    return weight >= 1 ? own : (weight <= 0 ? base : quat_blend(base, own, weight));
}

// How far all above the waist is the host's. It then stays where the host put it, and the hips swing beneath it.
static inline float upper_body_kept(float spine_weight, float head_weight) {
    return (1 - spine_weight) * (1 - head_weight);
}

typedef struct observation {
    float seconds; // Since the last frame.
    bool is_new;   // The body has no history at all.
    bool is_first; // It has none on this avatar.
    bool is_desktop;

    vec3 shift;      // How far the user has moved the origin since the last frame.
    vec3 travel;     // The velocity at which the stick carries the play space over the ground.
    float climb;     // How far it has carried it up, over ground that the host gives.
    float turn;      // How far it has turned it to the left, in a smooth turn on the move.
    bool is_falling; // It is carrying it through the air, in a jump or a fall.
    bool has_ground; // Of the host's. Otherwise it is level.
    limber_ground ground[SIDE_COUNT];
    float floor; // The height of the ground under the body.

    observed_joint joint[LIMBER_ROLE_COUNT];
    observed_joint hips_turn;         // The hips' rotation alone, which can outlast their position.
    bool is_on_upper_arm[SIDE_COUNT]; // An elbow's tracker. Otherwise it has the forearm's rotation.
    float user_arm_length;            // From shoulder to wrist.
    vec3 last_foot[SIDE_COUNT];       // Where the last frame left each ankle, less the origin's move since.

    // What the host imposes.
    limber_posture forced_posture; // Or LIMBER_NONE.
    float pinned; // The share of the hips' joint that is a seat's or the base pose's, and outranks the head.
    bool owns_hand[SIDE_COUNT];
    imposed_foot walk[SIDE_COUNT], seat[SIDE_COUNT];
    bool is_handing_over; // The legs are out on the stick's walk, or on their way there or back.
    float estimated_legs; // The share of the legs that is neither the host's nor their trackers'.
    base_torso base;
} observation;

// How far the origin has moved over the ground, for a body that walks with this share of the stick's travel.
static inline vec3 ground_motion_of(const observation *seen, float walking) {
    return seen->is_first ? VEC3_ZERO : vec3_add_scaled(seen->shift, seen->travel, walking * seen->seconds);
}

#endif
