// The plain rules: yaw by threshold, posture by head height, a crouch by hinge and hunch, and feet that stand
// under the body's weight. The gait then walks them.
//
// They work in body space, which is room space turned by the body's yaw so that -Z is ahead, unless marked.
#ifndef LIMBER_BODY_ESTIMATE_PLAIN_H
#define LIMBER_BODY_ESTIMATE_PLAIN_H

#include "base/prefs/body.h"
#include "base/smooth.h"
#include "body/figure.h"
#include "body/observation.h"
#include "body/targets.h"

// Room space.
typedef struct yaw_memory {
    float yaw, goal;
    vec3 head_lead; // Of the head over its smoothed self, in an adult's metres.
} yaw_memory;

typedef struct posture_memory {
    limber_posture current, candidate;
    float candidate_for;   // Seconds.
    vec3 stood_at;         // Under the head when it was last at standing height. Room space, in an adult's metres.
    float kneel, sit, lie; // How far each has been taken up, 0 to 1.
    float recline;         // The yaw of the way from a low body's head to its hips. Room space.
} posture_memory;

typedef struct plain_memory {
    yaw_memory yaw;
    posture_memory posture;
    smoothed_vec3 hips, chest, neck; // As turns.
    vec3 neck_base, neck_base_lead;  // Room space.
    bool is_posed;                   // In the last frame that began.
} plain_memory;

// How far the body is in each kind of posture. They sum to 1.
typedef struct posture_weights {
    float upright, kneel, sit, lie;
} posture_weights;

// What the steps share.
typedef struct plain_frame {
    const observation *seen;
    const figure *figure;
    float seconds;  // Since it was last posed, or LONG_AGO if that was not in the last frame.
    quat facing;    // From body space to room space.
    transform head; // Its joint.
    float drop;     // Of that joint, from standing on the floor.
    float height;   // Of that joint, as a share of standing.
    vec3 nod;       // Along the floor from that joint, to where it would be if the head were of a person's size.
    bool may_climb; // The user may be on stairs.
    posture_weights weights;

    // These are set by lb_plain_pose.
    vec3 recline; // The way from a low body's head to its hips: flat, and of length 1.
    spine_pose spine;
    float trunk_drop;  // How far the head is below its standing height, less what bending the neck explains.
    float trunk_speed; // Of the base of the neck.
} plain_frame;

// Follows the yaw and the posture, which must be done in every frame. It sets the targets' yaw, facing and velocity.
void lb_plain_begin(const observation *seen, const figure *figure, const preferences *prefs, plain_memory *memory,
                    plain_frame *frame, targets *targets);

// Sets the rest of the targets. A frame that has no use for them may leave it out.
void lb_plain_pose(plain_frame *frame, const preferences *prefs, plain_memory *memory, targets *targets);

// ---- Their steps ----

// Returns the body's yaw.
float lb_plain_yaw(const observation *seen, const figure *figure, const preferences *prefs, yaw_memory *memory);
vec3 lb_head_velocity(const yaw_memory *memory, const figure *figure);

// The second is the posture of a body that is on its feet, with its pelvis at this height above the floor.
posture_weights lb_plain_posture(const plain_frame *frame, posture_memory *memory);
limber_posture lb_upright_posture(const figure *figure, float pelvis_height, limber_posture held);

vec3 lb_plain_recline(const plain_frame *frame, posture_memory *memory);

// Also gives the part of the head's drop that is the trunk's.
spine_goal lb_plain_torso(const plain_frame *frame, const preferences *prefs, plain_memory *memory, float *trunk_drop);

// Where a foot stands under the torso.
leg_target lb_plain_leg(const plain_frame *frame, limber_side side);

#endif
