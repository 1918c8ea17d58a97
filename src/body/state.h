// All that a body remembers between frames. It holds no pointers, so a copy saves or restores it.
//
// Three spaces are used, all at the avatar's scale unless marked as the user's:
// - play space is the host's;
// - room space has its axes, but the origin slides along y = 0 to stay under the head joint, so that nothing depends
//   on where in the world the user stands;
// - body space is room space turned by the body's yaw, so that -Z is ahead.
#ifndef LIMBER_BODY_STATE_H
#define LIMBER_BODY_STATE_H

#include "base/absorber.h"
#include "limber/body.h"
#include "track/flight.h"
#include "track/follow.h"
#include "track/user_size.h"

// A device that comes and goes.
typedef struct presence {
    transform held; // Where it was last shown, or has since drifted.
    float lost_for; // Seconds. Stays until the return is complete.
    float returned; // 0 while lost, rising to 1.
} presence;

// A body tracker. Poses are in body axes, from the floor for the legs and from the head for the rest.
typedef struct tracker_state {
    presence presence;
    transform earlier[2]; // From before any flight can have begun: the first is at least one period old.
    float weight;         // Of the tracker against the inferred joint.
    float weight_then;    // When it was lost or came back.
} tracker_state;

enum { PACE_QUICK, PACE_BRISK, PACE_SLOW, PACE_COUNT }; // The half-lives over which motion is averaged.

// Recent motion, as each input's lead over its smoothed selves. Room space.
typedef struct motion_state {
    float warmth[PACE_COUNT]; // The share of each average that is backed by frames, rising to 1.
    float head_height;
    vec3 nod;
    vec3 head_lead[PACE_COUNT];
    vec3 gaze, gaze_lead[PACE_COUNT];
    vec3 wrist[SIDE_COUNT], wrist_lead[SIDE_COUNT][PACE_COUNT]; // From the head joint.
    float yaw_lead[PACE_COUNT];
    float bounce; // 1 during a jump, fading after.
} motion_state;

typedef struct posture_state {
    limber_posture current, candidate;
    float candidate_for;   // Seconds.
    vec3 stood_at;         // Under the head when it was last at standing height. Room space.
    float kneel, sit, lie; // How far each has been taken up, 0 to 1.
    float recline;         // Where a low body's hips are from its head: radians to the left of straight behind.
} posture_state;

typedef struct torso_state {
    smoothed turn[3][3]; // Of the hips, chest and neck, by axis. Body space.
    smoothed give[2][3]; // Of the neck and chest toward the hands, likewise.
    smoothed slouch;
    vec3 balance, drift; // The point that the plain torso balances on, and its lead over the feet. Room space.
    vec3 pelvis;         // Last frame's, in body space.
    transform chest;     // Last frame's, from the head joint, in body axes.
} torso_state;

// In the chest's space.
typedef struct arm_state {
    presence hand;
    transform wrist; // As last shown.
    vec3 direction, pole;
    smoothed swivel;
    smoothed distance; // From the shoulder to the wrist.
    smoothed bend;     // The least that the elbow has.
    float haste;       // 0 to 1, by how fast that has been changing.
} arm_state;

// A place on the ground, under a flat foot's ankle.
typedef struct footing {
    vec3 place, normal;
    float yaw;
} footing;

// Room space.
typedef struct step_state {
    footing from, to; // A planted foot is at `to`.
    float phase;      // Of the swing between them; 1 when planted.
    float duration;   // Of the swing, in seconds.
    float height;     // Of the swing's arc.
    float down_for;   // Seconds since the swing ended.
    float gap;        // How far the leg fell short of the foot in the last frame.
} step_state;

typedef struct gait_state {
    step_state step[SIDE_COUNT];
    vec3 centre, centre_lead; // Of the body's weight. Room space.
    smoothed travel, flight;  // Each 0 to 1.
} gait_state;

typedef struct leg_state {
    smoothed distance;         // From the hip to the ankle.
    smoothed bend[2];          // The knee's, smoothed twice so that its speed is smooth too.
    absorber line, fold, toes; // Of the leg's direction, its bend, and the foot's direction. Room space.
    vec3 direction, pole;      // Of the leg, in the last frame. Body space.
    quat foot;                 // Likewise.
    vec3 contact, skate;       // A tracked foot's place on the ground, and how far it is held from there. Room space.
    bool planted;
} leg_state;

typedef struct body_state {
    bool started; // Whether the headset has been seen.
    double time;
    follower followers[LIMBER_ROLE_COUNT];
    flight_watch flight;
    user_size user;
    presence headset;      // Held in play space, at the user's scale.
    transform headset_was; // Likewise.
    tracker_state tracker[LIMBER_ROLE_COUNT - LIMBER_ROLE_HIPS];
    tracker_state hips_rotation; // Which can outlast the position.
    float earlier_for;           // Seconds since the trackers' earlier poses were last moved on.
    float yaw, yaw_goal;
    float trust; // In the hints, 0 to 1.
    motion_state motion;
    posture_state posture;
    torso_state torso;
    arm_state arm[SIDE_COUNT];
    gait_state gait;
    leg_state leg[SIDE_COUNT];
} body_state;

#endif
