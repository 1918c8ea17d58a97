// The anatomical constraints between devices. A device's motion takes calibration space to where its part of the body
// is now. So every constraint holds exactly in the calibration pose, and none needs a length of its own.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_CONSTRAINTS_H
#define LIMBER_TRACK_CALIBRATION_FIT_CONSTRAINTS_H

#include "track/calibration/record.h"

enum { MOST_CONSTRAINTS = 32 };

typedef enum constraint_kind {
    CONSTRAINT_BALL,     // Both devices put one joint at the same position.
    CONSTRAINT_DISTANCE, // A joint on each device: the distance between the two is constant.
    CONSTRAINT_HINGE,    // The second device's joint stays in the plane in which the first's joint bends.
    CONSTRAINT_LIMIT,    // An elbow does not bend backward.
} constraint_kind;

typedef struct constraint {
    constraint_kind kind;
    limber_role role[2];
    int joint[2];
    int axis;    // For a hinge, the index of its axis among the joints.
    float sigma; // The standard deviation of its residual, in metres.
} constraint;

typedef struct constraint_list {
    constraint item[MOST_CONSTRAINTS];
    int count;
} constraint_list;

void lb_constraints_make(const limber_calibration *record, constraint_list *made);

// Whether a constraint joins this role to a body tracker, as opposed to the head or a hand.
bool lb_constraints_join_tracker(const constraint_list *constraints, limber_role role);

#endif
