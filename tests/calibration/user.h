// A simulated user: a skeleton that wears devices, whose true mounts are therefore known.
#ifndef LIMBER_TESTS_CALIBRATION_USER_H
#define LIMBER_TESTS_CALIBRATION_USER_H

#include "rig/rest_body.h"
#include "support/check.h"

enum { MOST_STRAPS = 14, USER_RATE = 60 };

// Sets of roles.
#define ROLE(name) (1U << LIMBER_ROLE_##name)
#define PAIR(name) (ROLE(LEFT_##name) | ROLE(RIGHT_##name))
#define SIX_POINTS (ROLE(HIPS) | PAIR(FOOT))
#define ELEVEN_POINTS (SIX_POINTS | ROLE(CHEST) | PAIR(KNEE) | PAIR(ELBOW))

typedef struct strap {
    char name[16];
    limber_role role, runtime_role; // A spare has no role.
    limber_bone bone;               // LIMBER_NONE for a spare, whose `pose` is then in the user's corner of the room.
    transform pose;                 // On the bone.
    transform wobble;
    vec3 give; // The axis about which flesh turns it.
} strap;

typedef enum strapping {
    STRAP_USUAL,    // Hips at the front or back, knees and elbows above the joint, feet on the instep.
    STRAP_ANY_SIDE, // The same bones, anywhere round them.
    STRAP_LOW,      // Anywhere round the shin, the forearm and the ankle.
} strapping;

// Degrees.
typedef struct posture {
    float arm_drop, knee_bend, leg_spread, head_pitch, head_roll, head_yaw;
    bool seated;
} posture;

#define T_POSE ((posture){0})
#define A_POSE ((posture){.arm_drop = 45})
#define ARMS_DOWN ((posture){.arm_drop = 82})
#define SLOPPY_POSE ((posture){.arm_drop = 15, .knee_bend = 20, .head_pitch = -12, .head_roll = 8})

typedef struct user {
    const limber_rig *rig;
    dice dice;
    transform corner; // Where in the room they are.
    bool lacks_hand[SIDE_COUNT];
    float wobble; // How far a tracker strays on its strap: RMS, in metres, and five times that in radians.
    float flesh;  // The degrees by which a tracker is turned when the joints next to it are well bent.
    strap straps[MOST_STRAPS];
    int strap_count;
    limber_device devices[3 + MOST_STRAPS];
    limber_input input;
} user;

// Somewhere in the room, with no trackers. Hands give wrist poses.
user user_make(const limber_rig *rig, uint64_t seed);

// Straps on unlabelled trackers at any rotation, in a shuffled order.
void user_wear(user *user, uint32_t roles, strapping strapping);
strap *user_add_spare(user *user, vec3 place);
strap *user_strap(user *user, limber_role role);

// Turns a tracker round its limb, or its trunk, and slides it along.
void user_slip(user *user, limber_role role, float degrees, float metres);

// Takes all the trackers off, and straps each on again in its role with a new place and rotation.
void user_restrap(user *user, strapping strapping);

limber_pose user_pose(const user *user, posture posture);

// Every joint swings, and the lower foot stays on the floor.
limber_pose user_dance(const user *user, double time);

// The next frame. It lasts until the one after.
const limber_input *user_show(user *user, const limber_pose *pose);
const limber_input *user_show_bones(user *user, const transform bones[BODY_BONE_COUNT]);

typedef struct mount_error {
    double metres, degrees;
} mount_error;

// How far a body that has the user's own skeleton would put a tracked joint from the truth.
mount_error user_mount_error(user *user, const limber_body *body, limber_role role);

#endif
