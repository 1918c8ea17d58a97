// Where each ankle goes and how its foot is turned. Body space.
#ifndef LIMBER_BODY_FEET_H
#define LIMBER_BODY_FEET_H

#include "body/gait.h"

#define KNEE_CLEARANCE 0.04f // An adult's metres, from the floor to the middle of a knee or an ankle that lies on it.

// The planner's foot, rolled so that a leg from `hip` reaches it, or as near to the ground as that leg allows.
foot_pose lb_foot_stand(limber_body *body, const frame *frame, vec3 hip, limber_side side);

// Changes it for a body that kneels, lies or is upside down.
void lb_foot_free(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose);

// A foot that went straight under a low hip would whip the knee right round. It goes by the outside instead.
void lb_foot_skirt(const limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose);

// Softens a sudden change of plan, or a leg that runs out of reach in mid-swing. A planted foot is left alone.
void lb_foot_absorb(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose);

// The last guard against crossed legs moves whichever inferred foot is in the air.
void lb_feet_keep_apart(const limber_body *body, const frame *frame, foot_pose foot[SIDE_COUNT]);

// The tracker's foot, kept out of the ground and from skating on it. Says whether it is down.
foot_pose lb_foot_track(limber_body *body, const frame *frame, limber_side side, bool *planted);

// Keeps the planner under a foot that it does not drive, to take over from there, and to time the other foot by.
void lb_foot_inform_planner(limber_body *body, const frame *frame, transform ankle, bool planted, limber_side side);

bool lb_base_foot_is_down(const limber_body *body, const frame *frame, limber_side side);

// Passes a foot to the base pose's walk or back, with no sliding. False, changing nothing, if it is wholly its own.
bool lb_foot_hand_over(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose,
                       bool *planted);

#endif
