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
#include "rig/pose.h"

#if LANES == 1
#include "body/tracked_state.h"
#endif

enum { PACE_QUICK, PACE_BRISK, PACE_SLOW, PACE_COUNT }; // The half-lives over which motion is averaged.

// Recent motion, as each input's lead over its smoothed selves. Room space.
typedef struct motion_state {
    real warmth[PACE_COUNT]; // The share of each average that is backed by frames, rising to 1.
    real head_height;
    vec3 nod;
    vec3 head_lead[PACE_COUNT];
    vec3 gaze, gaze_brisk, gaze_slow;
    struct wrist_motion {
        vec3 place, quick, slow; // From the head joint.
    } wrist[SIDE_COUNT];
    real yaw_lead[PACE_COUNT];
    vec3 roam; // The head's lead over where it has been for the last few seconds.
    real rooted;
    real bounce; // 1 during a jump, fading after.
} motion_state;

typedef struct posture_state {
    lane_int current, candidate; // Each a limber_posture.
    real candidate_for;          // Seconds.
    real settled_for;            // Since the candidate or the head's height last changed.
    vec3 stood_at;               // Under the head when it was last at standing height. Room space.
    real kneel, sit, lie;        // How far each has been taken up, 0 to 1.
    real recline;                // Where a low body's hips are from its head: radians to the left of straight behind.
} posture_state;

// The turns toward hands that are out of reach, by axis. Body space.
typedef struct give_state {
    smoothed neck[3], chest[3];
} give_state;

typedef struct torso_state {
    smoothed turn[3][3]; // Of the hips, chest and neck, by axis. Body space.
    give_state give;
    smoothed slouch;
    vec3 balance, drift; // The point that the plain torso balances on, and its lead over the feet. Room space.
    vec3 pelvis;         // Last frame's, in body space.
    transform chest;     // Last frame's, from the head joint, in body axes.
} torso_state;

// In the chest's space.
typedef struct arm_state {
    transform wrist; // As last shown.
    vec3 direction, pole;
    smoothed swivel;
    smoothed distance; // From the shoulder to the wrist.
    smoothed bend;     // The least that the elbow has.
    real haste;        // 0 to 1, by how fast that has been changing.
    real extension;    // What the hand asks of the arm, in its lengths.
} arm_state;

// A place on the ground, under a flat foot's ankle.
typedef struct footing {
    vec3 place, normal;
    real yaw;
} footing;

// Room space.
typedef struct step_state {
    footing from, to; // A planted foot is at `to`.
    real phase;       // Of the swing between them; 1 when planted.
    real duration;    // Of the swing, in seconds.
    real height;      // Of the swing's arc.
    real down_for;    // Seconds since the swing ended.
    real gap;         // How far the leg fell short of the foot in the last frame.
} step_state;

typedef struct gait_state {
    step_state step[SIDE_COUNT];
    vec3 centre, centre_lead; // Of the body's weight. Room space.
    vec3 spread;              // From the left foot to the right, along the floor. Body space.
    smoothed travel, flight;  // Each 0 to 1.
} gait_state;

typedef struct leg_state {
    smoothed distance;    // From the hip to the ankle.
    smoothed bend[2];     // The knee's, smoothed twice so that its speed is smooth too.
    absorber line, toes;  // Of the leg's direction and the foot's. Room space.
    absorber_axis fold;   // Of the leg's bend.
    vec3 direction, pole; // Of the leg, in the last frame. Body space.
    quat foot;            // Likewise.
    real shortfall;       // How far the leg is from reaching its foot, were that flat.
} leg_state;

// Near the floor the rules can change their mind at once, and a body cannot.
typedef struct inertia_state {
    real weight; // 0 to 1: how far the limits apply.
    real age;    // Frames since they began to, up to 2.
} inertia_state;

// The joints that those limits hold back. Stale while the weight is 0.
typedef struct slews {
    slew hips, chest;        // Room space.
    slew leg[SIDE_COUNT][3]; // The thigh in room space, then the knee and the ankle.
} slews;

// What play has shown of how the avatar's limbs fall short of the user's.
typedef struct allowance {
    real arms; // The share by which the user's reach is the longer.
    real legs; // The share by which the tracking is scaled down, to keep the heels on the floor.
} allowance;

// What a plain body seldom uses comes first, up to the end of the trackers' followers.
typedef struct body_state {
    // The avatar's.
    slews slews;
#if LANES == 1
    tracker_state tracker[LIMBER_ROLE_COUNT - LIMBER_ROLE_HIPS];
    tracker_state hips_rotation; // Which can outlast the position.
    float earlier_for;           // Seconds since the trackers' earlier poses were last moved on.
    sole_state sole[SIDE_COUNT];
    smoothed desktop_dip; // How far walking lowers a desktop player's head.

    // The user's, which outlasts a change of avatar.
    seat_state seat;
    followers followers;
    bool started; // Whether the headset has been seen.
    bool settled; // Whether all that is the avatar's is this avatar's.
    bool solved;  // Whether the last update went further than the targets.
    uint8_t tick; // Counts updates, for what is done only now and then.
    double time;
    leaps leaps;
    surroundings given;
    flight_watch flight;
    user_size user;
    presence headset;                 // Held in steady space, at the user's scale.
    transform headset_was;            // Likewise.
    limber_ground ground[SIDE_COUNT]; // Likewise.
    vec3 foothold[SIDE_COUNT];        // Likewise.
    float seated;                     // 0 to 1.
#endif
    real yaw, yaw_goal;
    posture_state posture;

    // The avatar's again.
#if LANES == 1
    bool has_trackers; // Whether any has weight.
    bool planted[SIDE_COUNT];
    float trust; // In the hints, 0 to 1.
    hand_state hand[SIDE_COUNT];
    handover_state handover[SIDE_COUNT];
#endif
    allowance allowance;
    motion_state motion;
    torso_state torso;
    arm_state arm[SIDE_COUNT];
    gait_state gait;
    leg_state leg[SIDE_COUNT];
    inertia_state inertia;
} body_state;

#define USER_STATE_START offsetof(body_state, seat)
#define USER_STATE_END offsetof(body_state, has_trackers)

#endif
