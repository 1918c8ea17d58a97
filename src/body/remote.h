// What a body needs to know of a remote player, beyond the input that their receiver gives.
//
// The sender has already followed, checked and calibrated its devices, so a remote body takes their joints as they are.
// From there on it is an ordinary body.
#ifndef LIMBER_BODY_REMOTE_H
#define LIMBER_BODY_REMOTE_H

#include "body/observe/remote_state.h"
#include "track/user_size.h"

// What seldom changes.
typedef struct remote_player {
    float eye_height, arm_span; // In their own metres.
    float lift;          // Of their own body's fit, in its avatar's eye heights. At 0, this body finds its own fit.
    uint32_t worn_above; // Bit (1 << role) for each tracker that is on the bone above its joint.
    preferences prefs;   // Theirs. The viewer's are laid over them.
} remote_player;

// What a receiver needs to know of its body.
typedef struct remote_view {
    float eye_height; // The avatar's.
    tracking_fit fit;
    vec3 foothold[SIDE_COUNT]; // In steady space, at the player's scale.
} remote_view;

// The body is remote from then on, until it is given a calibration.
void lb_body_set_remote_player(limber_body *body, const remote_player *player);
void lb_body_set_remote_state(limber_body *body, remote_state state);

bool lb_body_is_remote(const limber_body *body);
remote_view lb_body_remote_view(const limber_body *body);

#endif
