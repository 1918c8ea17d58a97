// The body object. update.c takes a frame through its three stages, none of which sees the whole of it:
//
//     devices -> observe/ -> observation.h -> estimate/ -> targets.h -> solve/ -> solution.h -> pose
#ifndef LIMBER_BODY_BODY_H
#define LIMBER_BODY_BODY_H

#include "body/estimate/estimate.h"
#include "body/observe/observe.h"
#include "body/observer.h"
#include "body/remote.h"
#include "body/solve/solve.h"
#include "track/calibration/record.h"

// All that a body remembers between frames. It holds no pointers, so a copy saves or restores it.
typedef struct body_state {
    observe_memory observe;
    estimate_memory estimate;
    solve_memory solve;
    last_frame last;
    bool base_moves_fingers[SIDE_COUNT]; // It has done so since the last reset.
    bool was_solved;                     // The last update went further than a game's targets.
} body_state;

// The last update, or the last late update since, for reports.
typedef struct body_frame {
    bool is_whole; // It was solved, and led to the state as it is now. A late update needs that.
    tracking tracking;
    observation seen;
    targets targets;
    solve_memory solve_before; // So that a late update can solve the same frame again.
    solution solved;
    uint32_t foot_flags[SIDE_COUNT];
} body_frame;

struct limber_body {
    limber_allocator allocator;
    body_observer observer;

    // What the host has set, and what follows from it.
    const limber_rig *rig;
    const rest_body *rest;
    uint32_t node_count; // The rig's.
    figure figure;
    preferences prefs; // Those in force.
    transform wrist_on_device[SIDE_COUNT];
    binding binding;
    limber_controls controls; // It points at `base` and `seat`, if at anything.

    // What a receiver has set, and what follows from it.
    bool is_remote;
    remote_state remote_state;
    tracking_fit remote_fit;

    body_state state;
    body_frame frame;
    limber_pose pose;
    bool has_details;            // The pose's eyes, jaw or fingers are away from rest.
    bool has_new_details;        // The last update may have moved them.
    bool has_given_details;      // They are the input's or the base pose's, or the floor has moved them.
    float idle_grip[SIDE_COUNT]; // That `idle` was made for, or LIMBER_NONE.
    limber_pose idle;            // The rest pose, with fingers that nothing drives.

    limber_pose base;
    limber_seat seat;

    // These are kept only so that a change to one can be combined with the others.
    preferences own_prefs;
    remote_player player;
    limber_calibration calibration;
};

static inline void notify_observer(const limber_body *body, body_event event, const limber_input *input) {
    if (body->observer.notify)
        body->observer.notify(body->observer.context, event, body, input);
}

static inline bool has_started(const limber_body *body) {
    return body->state.observe.user.has_started;
}

typedef struct body_update {
    limber_body *body;
    const limber_input *input; // It has been checked, and is of this version's size.
} body_update;

// Whole updates of up to MOST_LANES different bodies.
void lb_bodies_run(const body_update *updates, size_t count);

static inline void lb_body_run(limber_body *body, const limber_input *input) {
    lb_bodies_run(&(body_update){body, input}, 1);
}

// Brings all that follows from the preferences up to date.
void lb_body_apply_prefs(limber_body *body);

// The preferences, binding and fit that are in force for a remote player.
preferences lb_remote_prefs(const preferences *own, const preferences *theirs);
binding lb_remote_binding(const remote_player *player);
tracking_fit lb_remote_fit(const remote_player *player, const rest_body *rest);

// Makes the binding from the calibration and the preferences.
void lb_body_bind(limber_body *body);

// Writes the frame's solution into the pose, over the host's base pose.
void lb_pose_write(limber_body *body);
void lb_pose_blend_base(limber_body *body, limber_bone first, int count, float weight);

// Writes the fingers, eyes and jaw. The second is for a new rig or new preferences.
void lb_hands_write(limber_body *body, const limber_input *input);
void lb_hands_forget(limber_body *body);

// A wrist pose is a tracked hand's or a motion capture's. Any other is a controller's.
static inline bool holds_controllers(const preferences *prefs) {
    return prefs->hand_pose != HAND_POSE_WRIST;
}

// Where a tracked role's device asks for its joint, and where the pose has that joint. The pose's space.
transform lb_role_target(const limber_body *body, limber_role role);
vec3 lb_solved_joint(const limber_body *body, limber_role role);

#endif
