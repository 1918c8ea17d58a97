// What ties the devices together on a body. A device's motion takes stance space to where that part of the body now
// is, so every link holds exactly in the calibration pose, and none needs a length of its own.
#ifndef LIMBER_TRACK_CALIBRATION_LINKS_H
#define LIMBER_TRACK_CALIBRATION_LINKS_H

#include "track/calibration/record.h"

enum { MOST_LINKS = 32 };

typedef enum link_kind {
    LINK_BALL,  // Both devices carry one joint.
    LINK_ROD,   // Their two joints keep their distance.
    LINK_HINGE, // The second's joint stays in the plane in which the first's folds.
    LINK_FOLD,  // An elbow does not fold backward.
} link_kind;

typedef struct body_link {
    link_kind kind;
    limber_role role[2];
    int joint[2];
    int axis;    // Of a hinge, as a joint's number.
    float slack; // The usual error, in metres.
} body_link;

typedef struct links {
    body_link link[MOST_LINKS];
    int count;
} links;

void lb_links_make(const limber_calibration *record, links *made);

bool lb_links_tie_to_tracker(const links *links, limber_role role);

#endif
