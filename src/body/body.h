// What is done for one body at a time: its devices, its trackers and its host's controls.
#ifndef LIMBER_BODY_BODY_H
#define LIMBER_BODY_BODY_H

#include "body/steps.h"

static inline void notify_observer(const limber_body *body, body_event event, const limber_input *input) {
    if (body->observer.notify)
        body->observer.notify(body->observer.context, event, body, input);
}

static inline uint32_t owned_roles(const limber_body *body) {
    const uint32_t *owns = body->controls.owns_hand;
    if (!(owns[LIMBER_LEFT] | owns[LIMBER_RIGHT]))
        return 0;
    return (owns[LIMBER_LEFT] ? role_bit(LIMBER_ROLE_LEFT_HAND) : 0) |
           (owns[LIMBER_RIGHT] ? role_bit(LIMBER_ROLE_RIGHT_HAND) : 0);
}

// Whether anything moves the eyes, jaw or fingers.
static inline bool wants_details(const limber_body *body, const limber_input *input) {
    return body->controls.base || input->fingers[LIMBER_LEFT] || input->fingers[LIMBER_RIGHT];
}

// A whole update of a checked input. A batch runs the steps between the last two by itself.
void lb_body_run(limber_body *body, const limber_input *input);
void lb_body_begin(limber_body *body, const limber_input *input);
void lb_body_pose_alone(limber_body *body, bool pairs_sides);
void lb_body_end(limber_body *body, const limber_input *input);

// Whether a body that has begun its update has nothing that the steps leave out in lanes.
bool lb_is_plain(const limber_body *body);

// Makes the binding from the calibration and the preferences.
void lb_body_bind(limber_body *body);

// ---- Before the steps ----

// Returns the height of the ground under the user.
float lb_intake_read(limber_body *body, const limber_input *input, frame *frame);
void lb_targets_read(limber_body *body, const limber_input *input, frame *frame);
space lb_last_space(const body_state *state);
void lb_pin_find(limber_body *body, frame *frame);
void lb_hands_follow(limber_body *body, frame *frame);

// A headset for a desktop player, in steady space, and a wrist that swings with their stride, in the chest's.
transform lb_desktop_headset(limber_body *body, const frame *frame);
vec3 lb_desktop_arm_swing(const limber_body *body, limber_side side);

// ---- Among them ----

// Moves a heading, in radians from the gaze, to that of a seat or else the torso's trackers, and returns how far.
float lb_known_heading(const limber_body *body, const frame *frame, vec3 gaze, float *heading);

void lb_trackers_place(limber_body *body, frame *frame);
void lb_handover_release(limber_body *body, frame *frame);
void lb_pin_apply(frame *frame);

// Bring the inferred torso to the hips' and chest's trackers. The first turns it, before the hands have pulled on it;
// the second bends it once it is hung.
void lb_torso_turn_to_trackers(const limber_body *body, frame *frame);
void lb_torso_reach_trackers(limber_body *body, frame *frame);

// Moves the solved torso whole, head and all.
void lb_torso_shift(frame *frame, vec3 by);

void lb_pin_shift_torso(frame *frame);
void lb_torso_blend(const limber_body *body, frame *frame);

// Poses the arms and legs with the two sides in lanes. False, doing nothing, for a body or a machine that cannot.
bool lb_limbs_pose_in_lanes(limber_body *body);

// ---- After them ----

void lb_game_targets_finish(limber_body *body, frame *frame);
void lb_hips_write(limber_body *body, const frame *frame);
void lb_details_pose(limber_body *body, const limber_input *input);

// Lay the limbs, or one of them, over the base pose.
void lb_limbs_blend(limber_body *body);
void lb_arm_blend(limber_body *body, limber_side side);
void lb_leg_blend(limber_body *body, limber_side side);

// Where a tracked role's device asks for its joint, and where the pose has that joint. The pose's space.
transform lb_role_target(const limber_body *body, limber_role role);
vec3 lb_solved_joint(const limber_body *body, limber_role role);

#endif
