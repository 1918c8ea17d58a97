// All that a body remembers between frames. It holds no pointers, so a copy saves or restores it.
//
// Three spaces are used, all at the avatar's scale unless marked as the user's:
// - steady space is the host's play space, less any motion that is not the body's (track/space.h);
// - room space has its axes, but the origin slides along y = 0 to stay under the head joint, so that nothing depends
//   on where in the world the user stands;
// - body space is room space turned by the body's yaw, so that -Z is ahead.
#ifndef LIMBER_BODY_STATE_H
#define LIMBER_BODY_STATE_H

#include "base/absorber.h"
#include "base/slew.h"
#include "limber/controls.h"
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
    vec3 roam; // The head's lead over where it has been for the last few seconds.
    float rooted;
    float bounce; // 1 during a jump, fading after.
} motion_state;

typedef struct posture_state {
    limber_posture current, candidate;
    float candidate_for;   // Seconds.
    float settled_for;     // Since the candidate or the head's height last changed.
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
    smoothed distance;  // From the shoulder to the wrist.
    smoothed bend;      // The least that the elbow has.
    float haste;        // 0 to 1, by how fast that has been changing.
    float extension;    // What the hand asks of the arm, in its lengths.
    quat smoothed_hand; // Room space.
    float abandoned;    // 0 to 1: how far an arm with no device has been left to the base pose.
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
    vec3 spread;              // From the left foot to the right, along the floor. Body space.
    smoothed travel, flight;  // Each 0 to 1.
} gait_state;

typedef struct leg_state {
    smoothed distance;         // From the hip to the ankle.
    smoothed bend[2];          // The knee's, smoothed twice so that its speed is smooth too.
    absorber line, fold, toes; // Of the leg's direction, its bend, and the foot's direction. Room space.
    vec3 direction, pole;      // Of the leg, in the last frame. Body space.
    quat foot;                 // Likewise.
    vec3 contact, skate;       // A tracked foot's place on the ground, and how far it is held from there. Room space.
    float shortfall;           // How far the leg is from reaching its foot, were that flat.
    bool planted;
} leg_state;

// A foot's way from its planner or tracker to the host's walk, or back. Room space.
typedef struct handover_state {
    float share; // The host's, 0 to 1.
    bool active; // Whether the foot is being kept from sliding, by `offset`.
    bool locked; // It is on the ground, with its ball at `contact`.
    vec3 contact, offset;
    float waited;    // Seconds on the ground with the change unfinished.
    float hop;       // The phase of a step that is made only for the change; 0 for none.
    float unclaimed; // 0 to 1: how far its trackers are set aside.
} handover_state;

// Near the floor the rules can change their mind at once, and a body cannot.
typedef struct inertia_state {
    float weight;            // 0 to 1: how far the limits apply.
    float age;               // Frames since they began to, up to 2.
    slew hips, chest;        // Room space.
    slew leg[SIDE_COUNT][3]; // The thigh in room space, then the knee and the ankle.
} inertia_state;

// What play has shown of how the avatar's limbs fall short of the user's.
typedef struct allowance {
    float arms; // The share by which the user's reach is the longer.
    float legs; // The share by which the tracking is scaled down, to keep the heels on the floor.
} allowance;

// What the input pointed at, so that the frame can be run again for another avatar.
typedef struct surroundings {
    bool has_ground, has_play_space, has_desktop;
    limber_ground ground[SIDE_COUNT];
    limber_play_space play_space;
    limber_desktop desktop;
} surroundings;

typedef struct body_state {
    bool started; // Whether the headset has been seen.
    bool settled; // Whether all from `tracker` on is this avatar's.
    bool solved;  // Whether the last update went further than the targets.
    double time;
    follower followers[LIMBER_ROLE_COUNT];
    leaps leaps;
    surroundings given;
    space space;
    flight_watch flight;
    user_size user;
    presence headset;                 // Held in steady space, at the user's scale.
    transform headset_was;            // Likewise.
    limber_ground ground[SIDE_COUNT]; // Likewise.
    vec3 foothold[SIDE_COUNT];        // Likewise.
    limber_seat seat;                 // Likewise: the last one.
    float seated;                     // 0 to 1.
    float yaw, yaw_goal;
    posture_state posture;

    tracker_state tracker[LIMBER_ROLE_COUNT - LIMBER_ROLE_HIPS];
    tracker_state hips_rotation; // Which can outlast the position.
    float earlier_for;           // Seconds since the trackers' earlier poses were last moved on.
    float trust;                 // In the hints, 0 to 1.
    allowance allowance;
    inertia_state inertia;
    smoothed desktop_dip; // How far walking lowers a desktop player's head.
    motion_state motion;
    torso_state torso;
    arm_state arm[SIDE_COUNT];
    gait_state gait;
    leg_state leg[SIDE_COUNT];
    handover_state handover[SIDE_COUNT];
} body_state;

#endif
