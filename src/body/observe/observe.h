// The first stage of a frame: from devices, calibration and the host's controls to what is known of the body.
#ifndef LIMBER_BODY_OBSERVE_OBSERVE_H
#define LIMBER_BODY_OBSERVE_OBSERVE_H

#include "base/smooth.h"
#include "body/figure.h"
#include "body/observation.h"
#include "body/observe/remote_state.h"
#include "body/observe/tracking.h"
#include "body/solution.h"
#include "limber/controls.h"
#include "track/flyaway.h"
#include "track/follow.h"

// What the host has set.
typedef struct observe_setup {
    const rest_body *rest;
    const figure *figure;
    const preferences *prefs;
    const limber_controls *controls;
    const limber_pose *last_base; // It outlasts the controls' pointer, so that a foot can always leave it smoothly.
    const binding *binding;
    const transform *wrist_on_device; // By side, in the user's metres.
    const remote_state *remote;       // NULL for a local body.
    tracking_fit remote_fit;
} observe_setup;

// What the last frame showed, which carries the devices that are lost. Its room space.
typedef struct last_frame {
    quat facing; // The body's heading, as a rotation.
    limber_posture posture;
    transform chest; // From the head joint.
    solved_foot foot[SIDE_COUNT];
} last_frame;

// A device's loss of tracking, and its return.
typedef struct dropout {
    transform held; // Where it was last shown, in the space of whatever carries it.
    float lost_for; // Seconds. Stays until the return is complete.
    float returned; // 0 while lost, rising to 1.
} dropout;

typedef struct joint_memory {
    dropout dropout;
    transform earlier[2]; // From before any flyaway can have begun. The first is the older.
    float weight;
    float weight_then;  // When it was lost or came back.
    float fade_seconds; // Of this loss.
    float slowness;     // 1 until a tracker that had no mount has glided in, and otherwise 0.
} joint_memory;

// What the input pointed at, so that the frame can be run again for another avatar.
typedef struct surroundings {
    bool has_ground, has_play_space, has_desktop;
    limber_play_space play_space;
    limber_desktop desktop;
} surroundings;

// This outlasts a change of avatar. Steady space, at the user's scale.
typedef struct user_memory {
    double time;
    bool has_started; // The headset has been seen.
    followers followers;
    teleports teleports;
    flyaway_detector flyaway;
    surroundings given;
    user_size size;
    dropout headset_dropout;
    transform headset; // As last shown.
    limber_ground ground[SIDE_COUNT];
    vec3 foothold[SIDE_COUNT];
    limber_seat seat; // The last, which outlasts the host's while the body gets up.
    float seated;     // 0 to 1.
} user_memory;

typedef struct stick_memory {
    quat rotation;     // Of the play space, in the last frame.
    smoothed rise;     // The travel's speed upward.
    float falling_for; // Seconds.
} stick_memory;

// This is cleared for another avatar.
typedef struct fitting_memory {
    bool is_settled; // It has had a frame.
    joint_memory joint[LIMBER_ROLE_COUNT], hips_turn;
    float since_earlier;             // Seconds since the joints' earlier poses were moved on.
    quat smoothed_hand[SIDE_COUNT];  // Room space.
    float unclaimed_arm[SIDE_COUNT]; // 0 to 1: how far an arm with no device has passed to the base pose.
    float walk_share,
        release_share;     // 0 to 1: how far the feet have passed to the host's walk, and left their trackers.
    float heel_allowance;  // The share by which tracking is scaled down, to keep the heels on the floor.
    smoothed desktop_dip;  // How far walking lowers a desktop player's head.
    vec3 desktop_position; // Steady space.
    stick_memory stick;
} fitting_memory;

typedef struct observe_memory {
    user_memory user;
    fitting_memory fitting;
} observe_memory;

void lb_observe(const observe_setup *setup, const limber_input *input, const last_frame *last, observe_memory *memory,
                tracking *tracking, observation *seen);

// Moves the head and hands of a frame that has been observed to fresher devices. Nothing is remembered.
void lb_observe_late(const observe_setup *setup, const limber_input *input, const observe_memory *memory,
                     tracking *tracking, observation *seen);

// A foot of the last base pose, with this weight.
imposed_foot lb_base_foot(const observe_setup *setup, const tracking *tracking, limber_side side, float weight);

// The steady space of the last frame.
space lb_last_space(const user_memory *memory);

static inline uint32_t owned_roles(const limber_controls *controls) {
    return (controls->owns_hand[LIMBER_LEFT] ? role_bit(LIMBER_ROLE_LEFT_HAND) : 0) |
           (controls->owns_hand[LIMBER_RIGHT] ? role_bit(LIMBER_ROLE_RIGHT_HAND) : 0);
}

#endif
