// Where each ankle goes and how its foot is turned. Body space.
#ifndef LIMBER_BODY_FEET_H
#define LIMBER_BODY_FEET_H

#include "body/gait.h"

#define KNEE_CLEARANCE 0.04f // An adult's metres, from the floor to the middle of a knee or an ankle that lies on it.

// For loops over the legs. lanes/sides.c changes these, to solve both at once as the first.
#define SOLVED_SIDES SIDE_COUNT
// NOLINTNEXTLINE(bugprone-macro-parentheses): `member` starts with a dot.
#define of_other_side(array, side, member) ((array)[other_side(side)] member)

// The planner's foot, rolled so that a leg from `hip` reaches it, or as near to the ground as that leg allows.
EACH_WIDTH foot_pose lb_foot_stand(limber_body *body, const frame *frame, vec3 hip, limber_side side);

// Changes it for a body that kneels, lies or is upside down.
EACH_WIDTH void lb_foot_free(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose);

// A foot that went straight under a low hip would whip the knee right round. It goes by the outside instead.
EACH_WIDTH void lb_foot_skirt(const limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose);

// Softens a sudden change of plan, or a leg that runs out of reach in mid-swing. A planted foot is left alone.
EACH_WIDTH void lb_foot_absorb(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose);

// The last guard against crossed legs moves whichever inferred foot is in the air.
EACH_WIDTH void lb_feet_keep_apart(const limber_body *body, const frame *frame, foot_pose foot[SIDE_COUNT]);

// A leg as its two bones, from the hip.
typedef struct leg_job {
    const limb *leg;
    vec3 hip;
    vec3 outward; // Along the knee's hinge.
    limb_pose pose;
} leg_job;

// The leg with its knee moved, and its shin aimed from there at the ankle's old place, or at least at its old height.
EACH_WIDTH limb_pose lb_knee_moved(const leg_job *job, vec3 knee, bool keep_height);

// ---- For one body at a time ----

// The planner's foot, or as much of the tracker's or the host's walk's as there should be. Reports it too.
foot_pose lb_foot_choose(limber_body *body, frame *frame, vec3 hip, limber_side side, foot_pose planned);

// Reports a foot that is wholly the planner's.
void lb_foot_report_planned(limber_body *body, const frame *frame, limber_side side);

// Puts a foot on its seat's target, if it has one, and returns how far.
float lb_foot_seat(const limber_body *body, const frame *frame, limber_side side, foot_pose *foot);

// A tracked knee corrects the pole and the distance of its leg, and then the solved leg of an inferred foot.
void lb_knee_aim(const frame *frame, const leg_job *job, limber_side side, vec3 direction, vec3 *pole, real *distance);
void lb_knee_lead(const limber_body *body, const frame *frame, leg_job *job, limber_side side);

// A home for a foot whose knee is tracked.
vec3 lb_knee_home(const limber_body *body, const frame *frame, limber_side side, vec3 home);

// The tracker's foot, kept out of the ground and from skating on it. Says whether it is down.
foot_pose lb_foot_track(limber_body *body, const frame *frame, limber_side side, bool *planted);

// Keeps the planner under a foot that it does not drive, to take over from there, and to time the other foot by.
void lb_foot_inform_planner(limber_body *body, const frame *frame, transform ankle, bool planted, limber_side side);

bool lb_base_foot_is_down(const limber_body *body, const frame *frame, limber_side side);

// Passes a foot to the base pose's walk or back, with no sliding. False, changing nothing, if it is wholly its own.
bool lb_foot_hand_over(limber_body *body, const frame *frame, vec3 hip, limber_side side, foot_pose *pose,
                       bool *planted);

#endif
